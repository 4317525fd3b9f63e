// The names of globals. Which name patterns one fits is worked out once.
#include "match/terms.h"

#include "ir/create.h"
#include "ir/demangle.h"

static bool fits_demangled(Arena *arena, const NameChoice *choice, Slice name, Slice *captures) {
    bool is_absolute = choice->count && slice_starts_with(choice->items[0].text, "::");
    const char *spellings[IR_SPELLINGS];
    if (!ir_source_spellings(name, is_absolute, arena, spellings))
        return false;
    for (size_t i = 0; i < IR_SPELLINGS; i++)
        if (name_choice_matches(choice, slice_of(spellings[i]), captures))
            return true;
    return false;
}

static const NameChoice *matching_choice(Matcher *matcher, const NameSet *names, IrValue global,
                                         Slice *captures) {
    Slice name = ir_name(global), base = ir_overload_base_name(global);
    for (size_t i = 0; i < names->choices.count; i++) {
        const NameChoice *choice = &names->choices.items[i];
        if (name_choice_matches(choice, name, captures) ||
            (base.length != name.length && name_choice_matches(choice, base, captures)) ||
            (names->is_demangled && fits_demangled(&matcher->scratch, choice, name, captures)))
            return choice;
    }
    return NULL;
}

bool name_set_may_hold(const NameSet *names, Slice name, Arena *arena) {
    for (size_t i = 0; i < names->choices.count; i++) {
        const NameChoice *choice = &names->choices.items[i];
        if (name_choice_matches(choice, name, NULL) ||
            (names->is_demangled && fits_demangled(arena, choice, name, NULL)))
            return true;
        for (size_t end = 0; slice_starts_with(name, "llvm.") && end < name.length; end++)
            if (name.bytes[end] == '.' &&
                name_choice_matches(choice, (Slice){name.bytes, end}, NULL))
                return true;
    }
    return false;
}

OUT_OF_LINE static const NameMatches *find_names(Matcher *matcher, IrValue global) {
    const Program *program = matcher->program;
    VEC(const NameSet *) found = {0};
    PointerMap seen = {0};
    Slice names[] = {ir_name(global), ir_overload_base_name(global)};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (const NameSetList *link = string_map_get(&program->exact_names, names[i]); link;
             link = link->next)
            if (map_add(&seen, link->names))
                vec_push(&found, link->names);
    for (size_t i = 0; i < program->globs.count; i++)
        if (matching_choice(matcher, program->globs.items[i], global, NULL) &&
            map_add(&seen, program->globs.items[i]))
            vec_push(&found, program->globs.items[i]);
    NameMatches *matches =
        arena_alloc(&matcher->lasting, sizeof *matches + found.count * sizeof(NameSet *));
    for (; matches->count < found.count; matches->count++)
        matches->sets[matches->count] = found.items[matches->count];
    vec_free(&found);
    map_free(&seen);
    map_put(&matcher->names, global, matches);
    return matches;
}

const NameMatches *matcher_names_of(Matcher *matcher, IrValue global) {
    const NameMatches *matches = map_get(&matcher->names, global);
    return matches ? matches : find_names(matcher, global);
}

OUT_OF_LINE bool match_global(Matcher *matcher, const Term *term, IrValue value) {
    IrValue global = ir_is_constant(value) ? ir_strip_pointer_casts(value) : value;
    const NameMatches *matches = ir_is_global(global) ? matcher_names_of(matcher, global) : NULL;
    size_t i = 0;
    while (matches && i < matches->count && matches->sets[i] != term->names)
        i++;
    if (!matches || i == matches->count)
        return miss(matcher, MISS_NAME, term, datum_value(global));
    if (!term->count)
        return true;
    Slice *captures = ARENA_ARRAY(&matcher->scratch, Slice, term->count);
    const NameChoice *choice = matching_choice(matcher, term->names, global, captures);
    for (i = 0; i < choice->count; i++) {
        size_t capture = choice->items[i].capture;
        if (choice->items[i].kind == PIECE_CAPTURE &&
            !match_optional(matcher, term->parts[capture],
                            (Datum){DATUM_STRING, .string = captures[capture]}))
            return false;
    }
    return true;
}
