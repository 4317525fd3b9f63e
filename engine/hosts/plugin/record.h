// -llrw-record: the files that the rules read, from which the CMake package knows when to rebuild.
#ifndef LLRW_HOSTS_PLUGIN_RECORD_H
#define LLRW_HOSTS_PLUGIN_RECORD_H

#include "llrw/llrw.h"

// Adds to the list the absolute paths that it lacks, one a line. Many compilers may do so at once.
// Returns 0 or an errno value: EINVAL for a path that holds a newline.
int record_files(llrw_rewriter *rewriter, const char *list_path);

#endif
