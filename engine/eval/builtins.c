// Looking up builtins, and checking their arguments before and while a rule runs.
#include "eval/builtins.h"

#include "ir/facts.h"

#include <ctype.h>

static const Builtin *const tables[] = {arithmetic_builtins, query_builtins, choice_builtins,
                                        lane_builtins};

char builtin_parameter(const Builtin *builtin, size_t index) {
    size_t fixed = strcspn(builtin->parameters, "*");
    return builtin->parameters[index < fixed ? index : fixed - 1];
}

const Builtin *builtin_named(const char *name, size_t count) {
    const Builtin *found = NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Builtin *builtin = tables[i]; builtin->name; builtin++) {
            if (!string_is(builtin->name, name))
                continue;
            if (strlen(builtin->parameters) == count)
                return builtin;
            found = builtin;
        }
    }
    return found;
}

void builtins_offer(Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Builtin *builtin = tables[i]; builtin->name; builtin++)
            if (isalpha((unsigned char)builtin->name[0])) // the others are operators
                suggestion_offer(suggestion, builtin->name);
}

static char sort_of(const Rule *rule, const Term *term) {
    if (term->kind == TERM_VARIABLE) {
        Sort sort = rule->variables.items[term->slot].sort;
        return sort == SORT_VALUE ? 'v' : sort == SORT_TYPE ? 't' : 'a';
    }
    if (term->kind == TERM_BUILTIN)
        return term->builtin->result;
    if (term->kind == TERM_INTEGER || term->kind == TERM_FLOAT)
        return 'n';
    return term->kind == TERM_STRING   ? 's'
           : term->kind == TERM_GLOBAL ? 'v'
           : term_is_type(term)        ? 't'
                                       : 'a';
}

static const char *sort_name(char sort) {
    return sort == 'n'   ? "a number"
           : sort == 'v' ? "a value"
           : sort == 't' ? "a type"
           : sort == 's' ? "a word"
           : sort == 'c' ? "a vector"
                         : "a condition";
}

const char *builtin_misuse(const Rule *rule, const Term *call, Arena *arena, Span *where,
                           const char **hint) {
    const Builtin *builtin = call->builtin;
    size_t count = strcspn(builtin->parameters, "*");
    bool takes_more = builtin->parameters[count] == '*';
    if (takes_more ? call->count < count : call->count != count)
        return arena_printf(arena, "'%s' takes %s%zu argument%s, not %u", builtin->name,
                            takes_more ? "at least " : "", count, count == 1 ? "" : "s",
                            call->count);
    for (size_t i = 0; i < call->count; i++) {
        const Term *argument = call->parts[i];
        char wanted = builtin_parameter(builtin, i), given = sort_of(rule, argument);
        *where = argument->span;
        if (argument->kind >= TERM_UNDEF && argument->kind <= TERM_TUPLE &&
            argument->kind != TERM_STRING) {
            *hint = "match it instead, as in: let poison = %x";
            return "this constant cannot stand in an expression";
        }
        if (builtin->id == BUILTIN_IS_NEVER && argument->kind == TERM_STRING &&
            !ir_classes_named(argument->string.bytes)) {
            *hint = "they are nan, snan, qnan, and inf, norm, sub and zero, each also after n or p";
            return "expected classes of floats";
        }
        bool fits = wanted == given || strchr("alb", wanted) || given == 'a' ||
                    (wanted == 't' && given != 's') || (wanted == 'n' && strchr("bc", given)) ||
                    (wanted == 'c' && strchr("nv", given));
        if (fits)
            continue;
        if (wanted == 'n' && given == 'v')
            *hint = "a constant is written $c; %x may be any value";
        return arena_printf(arena, "'%s' needs %s here, not %s", builtin->name, sort_name(wanted),
                            sort_name(given));
    }
    return NULL;
}

Datum builtin_apply(const Call *call) {
    const Builtin *builtin = call->term->builtin;
    for (size_t i = 0; builtin->parameters[i]; i++) {
        Datum *argument = &call->arguments[i];
        bool fits = true;
        switch (builtin->parameters[i]) {
        case 'n':
            *argument = datum_unwrapped(*argument);
            fits = argument->kind >= DATUM_BOOLEAN && argument->kind <= DATUM_REAL;
            if (argument->kind == DATUM_BOOLEAN)
                *argument = (Datum){DATUM_INTEGER, .bits = {1, .word = argument->boolean}};
            break;
        case 't':
            *argument = datum_type(datum_type_of(call->environment, *argument));
            fits = argument->kind == DATUM_TYPE;
            break;
        case 'v': fits = argument->kind == DATUM_VALUE; break;
        case 'c': fits = datum_has_lanes(*argument); break;
        case 's': fits = argument->kind == DATUM_STRING; break;
        default: break;
        }
        if (!fits)
            return UNDEFINED;
    }
    return builtin->apply(call);
}
