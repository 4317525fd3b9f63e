// The table of flags. Parsing and --help read it, bash completion reads --help, and
// tests/cli/flags.sh holds docs/cli.md and the man page to it.
#include "cli/cli.h"

#include <errno.h>

typedef enum FlagKind { SWITCH, WORD, NUMBER, POSITIVE, REPEATED, NAMES, RULES, POSITION } FlagKind;

typedef struct Flag {
    const char *name, *alias, *value;
    FlagKind kind;
    size_t offset;        // in Options; for a POSITION, its kind
    const char *commands; // NULL for all
    const char *help;
} Flag;

#define AT(field) offsetof(Options, field)

static const Flag flags[] = {
    {"-r", "--rules", "RULES", RULES, AT(rules), "run exec why bisect find lint",
     "a .llrw file, a .lua file or a shipped name; several run in order"},
    {"--before", NULL, "PASS", POSITION, POSITION_BEFORE, "exec bisect",
     "the rules that follow run before this pass of the command"},
    {"--after", NULL, "PASS", POSITION, POSITION_AFTER, "exec bisect", "they run after it"},
    {"--instead", NULL, "PASS", POSITION, POSITION_INSTEAD, "exec bisect", "they run in its place"},
    {"--against", NULL, "PASS", POSITION, POSITION_AGAINST, "exec",
     "they run on a copy, which is compared with the pass's result"},
    {"--list", NULL, NULL, SWITCH, AT(list), "exec",
     "print the command's passes; PASS#2 is a second occurrence"},
    {"--dump", NULL, "DIR", WORD, AT(dump), "exec",
     "write the module to DIR before and after each position"},
    {"--print-env", NULL, NULL, SWITCH, AT(print_env), "exec",
     "print the variables that do the same without llrw, and run nothing"},
    {"--platform", NULL, "NAME", WORD, AT(setup.platform),
     "run exec test find why bisect check prove lsp lint",
     "a shipped platform, or the path of your own"},
    {"-D", NULL, "KEY=VALUE", REPEATED, AT(setup.defines),
     "run exec test find why bisect check prove lsp lint", "set an option that the rules declare"},
    {"-I", NULL, "DIR", REPEATED, AT(setup.folders), NULL,
     "look for rules, scripts and platforms in DIR too"},
    {"-o", "--output", "FILE", WORD, AT(output), "run", "write to FILE; bitcode if it ends in .bc"},
    {"--out-dir", NULL, "DIR", WORD, AT(out_dir), "run",
     "write each result to DIR, under its input's name"},
    {"-i", "--in-place", NULL, SWITCH, AT(in_place), "run", "replace each input by its result"},
    {"--preserve", NULL, NULL, SWITCH, AT(preserve), "run",
     "keep every byte of the text that the rules do not change"},
    {"--emit", NULL, "ll|bc", WORD, AT(emit), "run", "write text or bitcode"},
    {"--remarks", NULL, "FILE", WORD, AT(remarks), "run exec",
     "write the scripts' remarks to FILE as JSON Lines"},
    {"--depfile", NULL, "FILE", WORD, AT(depfile), "run",
     "list in FILE, for Make or Ninja, the rule files and scripts that were read"},
    {"--diff", NULL, NULL, SWITCH, AT(diff), "run exec",
     "print what changed; for run, instead of the module"},
    {"--stats", NULL, NULL, SWITCH, AT(stats), "run exec",
     "report how often each rule was tried and fired, and its time"},
    {"--phases", NULL, NULL, SWITCH, AT(phases), "run",
     "report the time of each phase, for each input"},
    {"-j", "--jobs", "N", NUMBER, AT(jobs), "run find prove lint",
     "work on N inputs or proofs at once; 0 for one on each processor"},
    {"--trace", NULL, NULL, SWITCH, AT(trace), "run exec", "report each rewrite"},
    {"--fuel", NULL, "N", NUMBER, AT(setup.fuel), "run exec",
     "stop after N rewrites of each module, and keep the result"},
    {"--only", NULL, "NAMES", NAMES, AT(setup.only), "run exec bisect prove test lint",
     "use just these rules, or tests; commas separate, and * is a wildcard"},
    {"--skip", NULL, "NAMES", NAMES, AT(setup.skip), "run exec bisect prove lint",
     "leave these rules out"},
    {"--watch", NULL, NULL, SWITCH, AT(watch), "run test",
     "run again whenever a rule file, script or input is saved"},
    {"--format", NULL, "text|sarif", WORD, AT(format), "lint",
     "report like a compiler, or as SARIF 2.1.0"},
    {"--count", "-c", NULL, SWITCH, AT(count), "find", "print only the number of matches"},
    {"--function", NULL, "NAME", WORD, AT(function), "find why", "look only in this function"},
    {"--at", "--instruction", "%NAME", WORD, AT(at), "why", "look only at this instruction"},
    {"--most", NULL, "N", POSITIVE, AT(most), "why", "show at most N places"},
    {"--widths", NULL, "LIST", WORD, AT(widths), "prove", "try integers at just these widths"},
    {"--lanes", NULL, "LIST", WORD, AT(lanes), "prove", "try vectors at just these lengths"},
    {"--strict", NULL, NULL, SWITCH, AT(strict), "prove",
     "a skipped rule or an assumption makes the status 1"},
    {"--counterexamples", NULL, "DIR", WORD, AT(counterexamples), "prove",
     "save each in DIR, as IR and as a test"},
    {"--timeout", NULL, "MS", POSITIVE, AT(timeout), "prove",
     "give the solver this many milliseconds for each choice of types"},
    {"--update", NULL, NULL, SWITCH, AT(update), "test",
     "write the actual result into each test that fails"},
    {"--keep-dead", NULL, NULL, SWITCH, AT(setup.keep_dead), "run exec test bisect",
     "leave operands that a rewrite made dead"},
    {"--no-verify", NULL, NULL, SWITCH, AT(setup.no_verify), "run exec find why bisect lint",
     "verify neither the input nor the output"},
    {"--max-rewrites", NULL, "N", POSITIVE, AT(setup.max_rewrites), "run exec test bisect lint",
     "give up on a function after N rewrites in one step"},
    {"--lua-memory", NULL, "MIB", POSITIVE, AT(setup.lua_memory), "run exec test bisect lint",
     "let scripts use this much memory"},
    {"--lua-instructions", NULL, "N", POSITIVE, AT(setup.lua_instructions),
     "run exec test bisect lint", "let scripts run this long on one input"},
    {"--check", NULL, NULL, SWITCH, AT(check), "fmt",
     "change no file; print the diff, and end with status 1 if there is one"},
    {"--stdio", NULL, NULL, SWITCH, AT(stdio), "lsp", "changes nothing; some editors pass it"},
    {"--json", NULL, NULL, SWITCH, AT(json), NULL, "give reports and diagnostics as JSON Lines"},
    {"--color", NULL, "WHEN", WORD, AT(color), NULL, "always, never or auto"},
    {"--help", "-h", NULL, SWITCH, AT(help), NULL, "show this"},
};

static bool belongs(const Flag *flag, const Command *command) {
    return !flag->commands || word_in(command->name, flag->commands);
}

void options_help(const Command *command, Text *out) {
    text_printf(out, "usage: llrw %s %s\n\n%s\n\n", command->name, command->usage,
                command->summary);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (!belongs(&flags[i], command))
            continue;
        size_t start = out->length;
        text_printf(out, "  %s %s", flags[i].name, flags[i].value ? flags[i].value : "");
        text_printf(out, "%*s%s", (int)(26 - (out->length - start)), "", flags[i].help);
        if (flags[i].alias)
            text_printf(out, " (also %s)", flags[i].alias);
        text_add(out, "\n");
    }
}

// Whether `argument` spells this flag, as in `-D`, `-Dkey=1` or `--fuel=3`.
static bool spells(const char *argument, const char *name, const Flag *flag,
                   const char **attached) {
    if (!name || !string_starts_with(argument, name))
        return false;
    const char *rest = argument + strlen(name);
    bool is_long = name[1] == '-';
    *attached = *rest ? rest + is_long : NULL;
    return !*rest || (flag->kind != SWITCH && (!is_long || *rest == '='));
}

static bool store(Cli *cli, const Flag *flag, const char *value) {
    void *field = (char *)&cli->options + flag->offset;
    char *end;
    if (flag->kind != SWITCH && !*value) // as from a shell variable that is not set
        return usage_error(cli, "%s needs its %s, which cannot be empty", flag->name, flag->value);
    switch (flag->kind) {
    case SWITCH: *(bool *)field = true; break;
    case WORD: *(const char **)field = value; break;
    case POSITION:
        arena_push(&cli->arena, &cli->options.positions,
                   (Position){(PositionKind)flag->offset, value});
        break;
    case RULES:
        positions_add_rules(&cli->options.positions, &cli->arena, value);
        arena_push(&cli->arena, (Strings *)field, value);
        break;
    case REPEATED: arena_push(&cli->arena, (Strings *)field, value); break;
    case NAMES: split_rule_names(&cli->arena, value, field); break;
    default:
        errno = 0;
        *(uint64_t *)field = strtoull(value, &end, 10);
        if (value[0] < '0' || value[0] > '9' || *end || errno)
            return usage_error(cli, "%s takes a whole number, not '%s'", flag->name, value);
        if (flag->kind == POSITIVE && !*(uint64_t *)field)
            return usage_error(cli, "%s takes a number from 1 up", flag->name);
    }
    return true;
}

static bool unknown_flag(Cli *cli, const Command *command, const char *argument) {
    Suggestion suggestion = {.typed = arena_strndup(&cli->arena, argument, strcspn(argument, "="))};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (belongs(&flags[i], command) && strlen(flags[i].name) > 2)
            suggestion_offer(&suggestion, flags[i].name);
    report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, &cli->arena,
                           arena_printf(&cli->arena, "see 'llrw %s --help'", command->name)),
           "'llrw %s' has no flag '%s'", command->name, argument);
    return false;
}

bool options_parse(Cli *cli, const Command *command, int count, char **arguments) {
    Options *options = &cli->options;
    *options = (Options){.setup.fuel = UNLIMITED_FUEL, .jobs = 1, .color = "auto"};
    // --json is read first, so that an error in an earlier flag is JSON too.
    for (int i = 0; i < count && !string_is(arguments[i], "--"); i++)
        options->json |= string_is(arguments[i], "--json");
    console_init(cli);
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i], *value = NULL;
        if (flags_ended || argument[0] != '-' || !argument[1]) {
            bool is_command = flags_ended && word_in(command->name, "exec bisect");
            arena_push(&cli->arena, is_command ? &options->command : &options->arguments, argument);
            continue;
        }
        if ((flags_ended = string_is(argument, "--")))
            continue;
        const Flag *flag = flags;
        while (flag < flags + COUNT_OF(flags) &&
               !(belongs(flag, command) && (spells(argument, flag->name, flag, &value) ||
                                            spells(argument, flag->alias, flag, &value))))
            flag++;
        if (flag == flags + COUNT_OF(flags))
            return unknown_flag(cli, command, argument);
        if (flag->kind != SWITCH && !value && ++i == count)
            return usage_error(cli, "%s needs its %s", argument, flag->value);
        if (!store(cli, flag, value ? value : arguments[i]))
            return false;
    }
    if (!word_in(options->color, "always never auto"))
        return usage_error(cli, "--color takes always, never or auto");
    return true;
}
