// What the commands share: their options, their session, and their output.
#ifndef LLRW_CLI_CLI_H
#define LLRW_CLI_CLI_H

#include "cli/options.h"
#include "tools/reporter.h"

// Freeing a large module takes a tenth of a run, so it is done only for the leak checker.
#ifdef __SANITIZE_ADDRESS__
enum { FREES_AT_EXIT = true };
#else
enum { FREES_AT_EXIT = false };
#endif

typedef enum Phase {
    PHASE_LOAD,
    PHASE_READ,
    PHASE_VERIFY_INPUT,
    PHASE_REWRITE,
    PHASE_VERIFY_OUTPUT,
    PHASE_WRITE,
    PHASE_COUNT
} Phase;

// A rule file that came through a pipe, and so cannot be read again.
typedef struct PipedRules {
    const char *argument; // it points into argv
    Slice text;
} PipedRules;

struct Cli {
    Arena arena;
    Options options;
    const Command *command;
    Diagnostics diagnostics;
    const char *executable; // its real path
    char **argv;
    struct {
        bool is_one; // this process was forked to work on one input of several
        int result;  // the descriptor that its result goes to
    } worker;
    bool rules_ask_sizes; // so they depend on the data layout
    VEC(PipedRules) piped_rules;
    uint64_t phase_start, phases[PHASE_COUNT]; // nanoseconds
    Reporter reporter;
    int output_error; // the first errno from writing to standard output
    Text remarks;     // JSON Lines, for --remarks
};

int command_run(Cli *cli);
int command_exec(Cli *cli);
int command_find(Cli *cli);
int command_lint(Cli *cli);
int command_why(Cli *cli);
int command_check(Cli *cli);
int command_prove(Cli *cli);
int command_test(Cli *cli);
int command_bisect(Cli *cli);
int command_list(Cli *cli);
int command_fmt(Cli *cli);
int command_lsp(Cli *cli);

// console.c
typedef enum Style { PLAIN, BOLD, GOOD, BAD, WARNING, FAINT } Style;

void console_init(Cli *cli);
void say(Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3); // to standard output
void say_slice(Cli *cli, Slice text);
void say_json(Cli *cli, json_t *report); // releases it
void tell(Slice text);                   // to standard error
void tell_json(json_t *report);
// `text` in a style, if standard output takes colour.
const char *styled(Cli *cli, Style style, const char *text);
void say_captures(Cli *cli, Style style, const Captures *captures); // a line for each
void say_demangled(Cli *cli, const char *lead, Slice symbol);       // a line, if it is mangled
// Keeps a line on a terminal up to date, and wipes it when all are done.
void show_progress(const Cli *cli, size_t done, size_t count);
// Reports an error with the command's usage as its hint, and returns false.
bool usage_error(Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

// setup.c
size_t job_count(const Cli *cli); // by -j
const char *installation_prefix(Cli *cli);
// Applies the options to a new session, and loads `rules` into it.
bool start_session(Cli *cli, Session *session, const Strings *rules);

#endif
