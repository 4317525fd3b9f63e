// The protocol's framing: a header with Content-Length, an empty line, and the message.
#ifndef LLRW_LSP_FRAMES_H
#define LLRW_LSP_FRAMES_H

#include "support/json.h"

// Takes the first whole message off the front of `unread`; false if there is none yet. Whatever
// stands before a usable header is dropped.
bool frame_take(Slice *unread, Slice *message);
void frame_add(const json_t *message, Text *out);

#endif
