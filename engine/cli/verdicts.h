// What `llrw prove` says and saves about one rule.
#ifndef LLRW_CLI_VERDICTS_H
#define LLRW_CLI_VERDICTS_H

#include "cli/cli.h"
#include "tools/proofs.h"

// `saved` is the path of its counterexample, or NULL.
void say_verdict(Cli *cli, const RuleGroup *group, const Proof *proof, const char *saved);
// Writes STEM.counterexample.ll and STEM.counterexample.llrw in the folder that the options name,
// with a stem that is not among `taken`. Returns the first path; or NULL after an error.
const char *save_counterexample(Cli *cli, const RuleGroup *group, const Proof *proof,
                                Strings *taken);

#endif
