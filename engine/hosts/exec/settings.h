// What `llrw exec` asks of a compiler: which rules run where, and what is reported. It travels as
// the text of one environment variable, which users may store.
#ifndef LLRW_HOSTS_EXEC_SETTINGS_H
#define LLRW_HOSTS_EXEC_SETTINGS_H

#include "tools/reporter.h"

// In the order in which they run at one pass.
typedef enum PositionKind {
    POSITION_START,
    POSITION_BEFORE,
    POSITION_AGAINST,
    POSITION_INSTEAD,
    POSITION_AFTER,
    POSITION_KIND_COUNT
} PositionKind;

// A whole pipeline counts as a pass of this name.
#define PIPELINE "pipeline"

typedef struct Position {
    PositionKind kind;
    const char *pass; // NAME or NAME#N; NULL at the start
    Strings rules;
} Position;

typedef struct Positions {
    Position *items;
    size_t count, capacity;
} Positions;

// How bisecting knows a module again in the next run of the command.
typedef enum ModuleIdentity {
    IDENTITY_NONE,
    IDENTITY_BY_TEXT,
    IDENTITY_BY_FUNCTIONS, // for texts that vary, as with the name of a temporary file
} ModuleIdentity;

typedef struct ExecSettings {
    Setup setup;
    const char *data; // the shipped rules and scripts
    Positions positions;
    const char *dump, *remarks;
    bool diff, stats, trace, json, output_has_color, messages_have_color;
    // For bisecting. Modules with a lower key get every rewrite, and those with a higher one none.
    uint64_t identity; // a ModuleIdentity
    uint64_t fuelled_module;
    uint64_t culprit_among; // if not 0: report that module's last rewrite, as one of so many
} ExecSettings;

// Gives the rules to the last position, or to the start if there is none yet.
void positions_add_rules(Positions *positions, Arena *arena, const char *rules);
const char *position_kind_name(PositionKind kind);
// Whether it is at this occurrence, counted from 1, of a pass; with 0, at any.
bool position_is_at(const Position *position, const char *pass, uint64_t occurrence);

// The text needs no quoting in a shell.
const char *exec_settings_encode(const ExecSettings *settings, Arena *arena);
bool exec_settings_decode(const char *text, ExecSettings *settings, Arena *arena,
                          Diagnostics *diagnostics);

// Loads and prepares one position's rules. An option, or a name in --only or --skip, that they do
// not know is left for the other positions. False after reporting an error.
bool position_start(const ExecSettings *settings, const Position *position, Session *session,
                    Reporter *reporter, Diagnostics *diagnostics);

#endif
