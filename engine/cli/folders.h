// A folder among the inputs stands for the .ll and .bc files below it.
#ifndef LLRW_CLI_FOLDERS_H
#define LLRW_CLI_FOLDERS_H

#include "cli/cli.h"

// Names the one input that a build is handed, which may be in a folder.
#define FOLDER_MEMBER_VARIABLE "LLRW_INTERNAL_INPUT"

// For the arguments from `first` on. False after reporting an error; the other inputs are
// still listed.
bool expand_folders(Cli *cli, size_t first);
bool expand_build_folders(Cli *cli); // to object files that are bitcode too
bool expand_rule_folders(Cli *cli);  // likewise, to the .llrw files
bool folder_has_member(Cli *cli, const char *folder, const char *input);

#endif
