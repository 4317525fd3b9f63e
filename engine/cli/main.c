// The llrw command: picks the subcommand, and ends with its status.
#include "cli/crash_handler.h"
#include "cli/heap.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

const Command commands[] = {
    {"run", "(-r RULES)... [--platform NAME] [-D KEY=VALUE]... INPUT...", "Rewrite LLVM IR.",
     command_run},
    {"exec", "[POSITION] (-r RULES)... [POSITION (-r RULES)...]... -- COMMAND...",
     "Run rules inside a compiler that uses a shared LLVM.", command_exec},
    {"find", "PATTERN INPUT...", "List the places where a pattern matches.", command_find},
    {"lint", "(-r RULES)... [--format text|sarif] INPUT...",
     "Report the warnings that rules give on LLVM IR.", command_lint},
    {"why", "-r RULES RULE INPUT", "Say where a rule came closest, and what stopped it.",
     command_why},
    {"check", "RULES...", "Find errors, hidden rules and loops, without any IR.", command_check},
    {"prove", "RULES...", "Prove rules right, or print a counterexample.", command_prove},
    {"bisect", "[POSITION] -r RULES [INPUT] -- COMMAND...",
     "Find the first rewrite that makes a command fail.", command_bisect},
    {"test", "RULES...", "Run the tests written inside rule files.", command_test},
    {"fmt", "[--check] FILE...", "Lay out rule files, in place; '-' is standard input.",
     command_fmt},
    {"lsp", "[--platform NAME] [-D KEY=VALUE]... [-I DIR]...",
     "Serve an editor, by the Language Server Protocol.", command_lsp},
    {"list", "[RULES...]", "Show the shipped rule sets, platforms and options.", command_list},
    {NULL, NULL, NULL, NULL},
};

static int show_help(Cli *cli) {
    Text help = {0};
    if (cli->command) {
        options_help(cli->command, &help);
    } else {
        text_add(&help, "llrw rewrites LLVM IR with rule files and Lua scripts.\n\nusage: llrw "
                        "COMMAND ...\n\n");
        for (const Command *command = commands; command->name; command++)
            text_printf(&help, "  %-8s %s\n", command->name, command->summary);
        text_add(&help,
                 "\n'llrw COMMAND --help' lists a command's flags, and 'llrw --version' names this "
                 "build.\n"
                 "The exit status is 0 for success, 1 for a negative answer and 2 for an error.\n");
    }
    if (cli->argv[1])
        say_slice(cli, text_slice(&help));
    else
        tell(text_slice(&help));
    text_free(&help);
    return cli->argv[1] ? STATUS_SUCCESS : STATUS_ERROR;
}

static bool find_command(Cli *cli, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (cli->command = commands; cli->command->name; cli->command++) {
        if (string_is(cli->command->name, name))
            return true;
        suggestion_offer(&suggestion, cli->command->name);
    }
    report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, &cli->arena, "see 'llrw --help'"), "unknown command '%s'",
           name);
    return false;
}

static int dispatch(Cli *cli, int count, char **arguments) {
    if (count < 2 || word_in(arguments[1], "--help -h help"))
        return count > 2 && !find_command(cli, arguments[2]) ? STATUS_ERROR : show_help(cli);
    if (word_in(arguments[1], "--version -V")) {
        say(cli, "llrw %s (LLVM %s)\n", LLRW_VERSION, ir_llvm_version());
        return STATUS_SUCCESS;
    }
    if (!find_command(cli, arguments[1]) ||
        !options_parse(cli, cli->command, count - 2, arguments + 2))
        return STATUS_ERROR;
    console_init(cli);
    return cli->options.help ? show_help(cli) : run_with_crash_handler(cli, cli->command->run);
}

static const char *find_executable(Arena *arena, const char *invoked_as) {
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length > 0)
        return arena_strndup(arena, path, (size_t)length);
    return realpath(invoked_as, path) ? arena_strdup(arena, path) : invoked_as;
}

int main(int count, char **arguments) {
    heap_warm_up();
    Cli cli = {.argv = arguments};
    cli.executable = find_executable(&cli.arena, arguments[0]);
    console_init(&cli);
    int status = dispatch(&cli, count, arguments);
    if (cli.output_error && cli.output_error != EPIPE)
        report_error(&cli.diagnostics, NO_SPAN, "cannot write 'standard output': %s",
                     strerror(cli.output_error));
    status = cli.output_error ? STATUS_ERROR : status;
    if (!FREES_AT_EXIT)
        _exit(status);
    diagnostics_forget(&cli.diagnostics);
    text_free(&cli.remarks);
    string_map_free(&cli.options.members);
    arena_free(&cli.arena);
    return status;
}
