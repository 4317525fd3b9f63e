// Proves rules on several threads, each with a solver of its own.
#ifndef LLRW_PROVE_WORKERS_H
#define LLRW_PROVE_WORKERS_H

#include "prove/prove.h"

typedef struct Workers Workers;

// Each member of `tasks` holds the alternatives of one rule. They must outlive them.
Workers *workers_start(const ProofSettings *settings, const Rules *tasks, size_t count,
                       size_t threads);
const Proof *workers_wait(Workers *workers, size_t task); // it lasts as long as they do
void workers_free(Workers *workers);                      // once the proofs under way have ended

#endif
