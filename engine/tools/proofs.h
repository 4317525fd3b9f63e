// Which rules of a session to prove, and the wording of verdicts.
#ifndef LLRW_TOOLS_PROOFS_H
#define LLRW_TOOLS_PROOFS_H

#include "prove/prove.h"
#include "rewrite/session.h"

enum { DEFAULT_PROOF_MILLISECONDS = 1000 };

typedef VEC(Rules) ProofTasks; // each holds the alternatives of one rule

// For a prepared session. It also sets the program and the options. False after reporting an error.
bool plan_proofs(Session *session, ProofSettings *settings, ProofTasks *tasks);

const char *proof_status_name(ProofStatus status);
const char *proof_details(const Proof *proof, Arena *arena); // what follows that name
const char *proof_failure_hint(const Proof *proof);          // or NULL
const char *proof_never_matches(const RuleGroup *group, Arena *arena);

#endif
