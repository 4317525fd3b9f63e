// What the files of the reference matcher share. Private to this folder.
#ifndef LLRW_MATCH_TERMS_H
#define LLRW_MATCH_TERMS_H

#include "ir/metadata.h"
#include "match/matcher.h"

// Inlined, the rarer cases would make every level of the recursion pay for their frames.
#define OUT_OF_LINE __attribute__((noinline))

// The instructions above the one being matched, up to the nearest phi.
typedef struct Ancestor {
    IrValue instruction;
    const struct Ancestor *above;
} Ancestor;

// matcher.c
bool match_term(Matcher *matcher, const Term *term, Datum found, const Ancestor *above);
bool match_value(Matcher *matcher, const Term *term, IrValue value, const Ancestor *above);
bool match_guards(Matcher *matcher, size_t first);
void matcher_unbind_to(Matcher *matcher, size_t count); // of the trail

// with.c. Matches this guard, and all that follow it.
bool match_with(Matcher *matcher, size_t guard);

// repetition.c. For `count` operands from `first`.
bool match_repetition(Matcher *matcher, const Term *repetition, IrValue instruction, size_t first,
                      size_t count, const Ancestor *above);

// leaves.c
bool match_type(Matcher *matcher, const Term *term, IrType type);
bool match_constant(Matcher *matcher, const Term *term, Datum found);
bool match_assembly(Matcher *matcher, const Term *term, IrValue value);
Datum metadata_datum(IrMetadata metadata);

// names.c
bool match_global(Matcher *matcher, const Term *term, IrValue value);

// details.c
bool match_attributes(Matcher *matcher, const Term *term, IrValue call, int place,
                      const Attributes *attributes);
bool match_details(Matcher *matcher, const Term *term, IrValue instruction);

static inline bool miss(Matcher *matcher, MissKind kind, const Term *term, Datum found) {
    matcher->miss = (Miss){kind, term, found, NULL};
    return false;
}

// Matches a part that a pattern may leave out.
static inline bool match_optional(Matcher *matcher, const Term *term, Datum found) {
    return !term || match_term(matcher, term, found, NULL);
}

#endif
