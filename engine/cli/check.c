// llrw check
#include "tools/check.h"
#include "cli/cli.h"

// Each file has a session of its own, so that an error in one does not hide another's warnings.
static int check_file(Cli *cli, const char *name) {
    Session session;
    diagnostics_forget(&cli->diagnostics);
    bool ok = start_session(cli, &session, &(Strings){&name, 1, 1}) && check_session(&session);
    session_free(&session);
    return !ok ? STATUS_ERROR : cli->diagnostics.warnings ? STATUS_NEGATIVE : STATUS_SUCCESS;
}

int command_check(Cli *cli) {
    const Strings *files = &cli->options.arguments;
    if (!files->count)
        return usage_error(cli, "no rules to check"), STATUS_ERROR;
    int worst = STATUS_SUCCESS;
    for (size_t i = 0; i < files->count; i++) {
        int status = check_file(cli, files->items[i]);
        worst = status > worst ? status : worst;
    }
    return worst;
}
