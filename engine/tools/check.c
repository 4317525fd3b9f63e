#include "tools/check.h"

#include "lint/lint.h"

bool check_session(Session *session) {
    session->scripting.only_checking = true;
    bool ok = session_prepare(session) && session_check_ir(session);
    lint_file(&session->program, session->selected.items[0]);
    return ok;
}
