// The rule files beyond the document and its imports. Private to this folder.
#ifndef LLRW_LSP_WORKSPACE_H
#define LLRW_LSP_WORKSPACE_H

#include "lsp/query.h"

typedef VEC(const RuleFile *) RuleFiles;

// The open files, those of the workspace and their imports that hold either text. `also` may be
// NULL.
RuleFiles files_holding(Query *query, const char *word, const char *also);
// False for a shipped file, unless the document is one too.
bool may_change(Query *query, const char *path);
// An option belongs to a whole run. These are the files of each run that may mean the document's.
RuleFiles files_sharing_option(Query *query, const char *name);

#endif
