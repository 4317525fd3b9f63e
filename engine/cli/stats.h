// What the rules did: --stats and --phases, on standard error.
#ifndef LLRW_CLI_STATS_H
#define LLRW_CLI_STATS_H

#include "cli/cli.h"

// `stats` is indexed as the session's groups are.
void stats_report(Cli *cli, const Session *session, const RuleStats *stats);
// Adds the statistics of `count` rules, as another process has sent them.
void stats_add(RuleStats *totals, const char *bytes, size_t count);
// Counts the time since the last call towards `phase`; PHASE_COUNT just starts the clock.
void phase_end(Cli *cli, Phase phase);
void phase_end_rewrite(Cli *cli, const Session *session); // and tells its verifying apart
void phases_report(Cli *cli);

#endif
