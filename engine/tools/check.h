// All that can be checked without any IR.
#ifndef LLRW_TOOLS_CHECK_H
#define LLRW_TOOLS_CHECK_H

#include "rewrite/session.h"

// For the one file that the session has loaded without errors. False after reporting an error.
bool check_session(Session *session);

#endif
