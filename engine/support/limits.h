// Every limit on what users may ask for. docs/limits.md states them.
#ifndef LLRW_SUPPORT_LIMITS_H
#define LLRW_SUPPORT_LIMITS_H

enum {
    LIMIT_SOURCE_MIB = 16,        // one rule file or script
    LIMIT_LIBRARY_MIB = 1024,     // one file of imported IR
    LIMIT_NESTING = 200,          // brackets, operators, named patterns, imports, metadata
    LIMIT_RULES = 100000,         // after expanding families and alternatives
    LIMIT_TERMS = 4000000,        // operands and operators in all those rules
    LIMIT_RULE_TERMS = 10000,     // and in one
    LIMIT_COMMUTED_BITS = 12,     // a rule has at most 2^12 commuted forms
    LIMIT_FORMS = 1000000,        // commuted forms of all rules
    LIMIT_STEPS = 10000,          // after expanding includes
    LIMIT_INTEGER_BITS = 1 << 16, // a number in a rule

    // Searches, in instructions, which would otherwise take quadratic time in a long function.
    LIMIT_MOTION = 4096,
    LIMIT_WITH_USES = 256,
    LIMIT_WITH_DISTANCE = 1024,

    // Defaults that flags can raise.
    DEFAULT_REWRITES = 10000, // in one function and step, and on top of that:
    REWRITES_PER_INSTRUCTION = 32,
    DEFAULT_LUA_MIB = 1024,
    DEFAULT_LUA_INSTRUCTIONS = 200000000, // for one input, and on top of that:
    LUA_INSTRUCTIONS_PER_INSTRUCTION = 10000,
};

#endif
