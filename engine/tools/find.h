// Lists the places where a pattern matches.
#ifndef LLRW_TOOLS_FIND_H
#define LLRW_TOOLS_FIND_H

#include "match/explain.h"
#include "rewrite/session.h"

// A compiled pattern.
typedef struct Finder {
    Session *session;
    Rules alternatives;
    DecisionTree *tree;
} Finder;

// Its texts last until the next call of search_next.
typedef struct Match {
    const char *function, *instruction;
    Slice callee; // the name of the function that it calls; or empty
    Captures captures;
    IrLocation location; // its line is 0 without debug info
    Slice source_line;   // its bytes are NULL if that file cannot be read or has no such line
} Match;

typedef struct Search Search;

// The pattern may use the named patterns and scripts of the session's rule files, whose steps are
// dropped. False after reporting an error; call finder_free either way.
bool finder_init(Finder *finder, Session *session, const char *pattern);
void finder_free(Finder *finder);

// Whether --function means this symbol: it is its name, or holds `::` and fits its demangled name.
bool names_function(const char *wanted, const char *symbol);

typedef struct SearchScope {
    IrModule module;
    const char *function; // the name of the one to search; or NULL for all
    IrNumbers numbers;    // of its text; or NULL
    bool (*has_own_body)(void *self, IrValue function); // NULL if all definitions have
    void *self;
} SearchScope;

// NULL after reporting an error.
Search *search_begin(const Finder *finder, SearchScope scope);
// Moves to the next match, in program order. False if there is none.
bool search_next(Search *search);
// Puts the current match into words, which takes much longer than finding it.
Match search_match(Search *search);
// Whether the module has a body for the function that is asked for, or for any without one.
bool search_has_function(const Search *search);
// Frees it. False if a guard reported an error on the way.
bool search_end(Search *search);

#endif
