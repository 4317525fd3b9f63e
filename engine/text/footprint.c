// A rule's footprint is what a body must spell out for the rule to match in it: the opcodes,
// globals and kinds of metadata of its match. Once any rule has fired in a body, that body is
// selected anyway, so what one step makes for the next needs no thought.
#include "eval/builtins.h"
#include "ir/module.h"
#include "match/matcher.h"
#include "text/selection.h"

typedef struct Footprint {
    VEC(size_t) words; // in Scanner.words
    VEC(const NameSet *) names;
} Footprint;

typedef struct Scanner {
    const Outline *outline;
    Arena arena;
    Strings words;
    Footprint *footprint; // being made
    bool needs_everything;
    StringMap answers; // a global's name -> for each name set, whether it may hold that
    VEC(PointerMap *) all_answers;
} Scanner;

static void need_word(Scanner *scanner, const char *word) {
    size_t at = 0;
    while (at < scanner->words.count && !string_is(scanner->words.items[at], word))
        at++;
    if (at == scanner->words.count)
        arena_push(&scanner->arena, &scanner->words, word);
    arena_push(&scanner->arena, &scanner->footprint->words, at);
}

// Only what the match cannot do without: a repetition may be empty, and `through` find nothing.
static void note_required(Scanner *scanner, const Rule *rule, const Term *term, PointerMap *seen) {
    term = term_definition(rule, term);
    if (term->kind == TERM_GLOBAL)
        arena_push(&scanner->arena, &scanner->footprint->names, term->names);
    if (term->kind != TERM_OPERATION || !map_add(seen, term))
        return;
    const Operation *operation = term->operation;
    if (operation->opcode && !ir_opcode_is_call(operation->opcode))
        need_word(scanner, ir_opcode_name(operation->opcode));
    if (operation->callee)
        note_required(scanner, rule, operation->callee, seen);
    // A kind may be spelled with escapes, and LLVM renames some of its own while reading.
    for (size_t i = 0; operation->details && i < operation->details->attachments.count; i++) {
        Slice kind = operation->details->attachments.items[i].kind;
        if (strspn(kind.bytes,
                   "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._") ==
                kind.length &&
            !slice_starts_with(kind, "llvm."))
            need_word(scanner, arena_printf(&scanner->arena, "!%s", kind.bytes));
    }
    for (size_t i = 0; i < term->count; i++)
        note_required(scanner, rule, term->parts[i], seen);
}

// A question about the module at large.
static void note_questions(void *self, const Term *term) {
    Scanner *scanner = self;
    scanner->needs_everything |= term_calls(term, BUILTIN_IS_DECLARED);
    for (size_t i = 0; term->kind == TERM_BUILTIN && i < term->count; i++)
        scanner->needs_everything |= term->parts[i]->kind == TERM_GLOBAL;
    term_each_inner(term, note_questions, scanner);
}

static void note_actions(Scanner *scanner, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        if (action->source)
            note_questions(scanner, action->source);
        scanner->needs_everything |=
            action->source && action->source->kind == TERM_GLOBAL && action->kind != ACTION_DEFINE;
    }
}

static Footprint footprint_of(Scanner *scanner, const Rule *rule) {
    Footprint footprint = {0};
    PointerMap seen = {0};
    scanner->footprint = &footprint;
    note_required(scanner, rule, rule->root, &seen);
    for (size_t i = 0; i < rule->guards.count; i++)
        if (rule->guards.items[i].kind == ACTION_WITH)
            note_required(scanner, rule, rule->guards.items[i].target, &seen);
    scanner->footprint = NULL;
    map_free(&seen);
    note_actions(scanner, &rule->guards);
    note_actions(scanner, &rule->actions);
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].definition)
            note_questions(scanner, rule->variables.items[i].definition);
    return footprint;
}

static bool names_one_of(Scanner *scanner, const Part *part, const NameSet *names) {
    const Slice *mentions = scanner->outline->mentions.items;
    for (size_t i = part->first_in_body; i < part->end_of_mentions; i++) {
        if (i > part->first_in_body && slice_equal(mentions[i], mentions[i - 1]))
            continue;
        PointerMap *answers = string_map_get(&scanner->answers, mentions[i]);
        if (!answers) {
            string_map_put(&scanner->answers, mentions[i],
                           answers = ARENA_NEW(&scanner->arena, PointerMap));
            arena_push(&scanner->arena, &scanner->all_answers, answers);
        }
        if (map_get_index(answers, names) == MAP_ABSENT)
            map_put_index(answers, names,
                          name_set_may_hold(names,
                                            (Slice){mentions[i].bytes + 1, mentions[i].length - 1},
                                            &scanner->arena));
        if (map_get_index(answers, names))
            return true;
    }
    return false;
}

typedef enum Presence { NOT_LOOKED_FOR, PRESENT, ABSENT } Presence;

static bool fits(Scanner *scanner, const Footprint *footprint, const Part *part,
                 uint8_t *presence) {
    for (size_t i = 0; i < footprint->names.count; i++)
        if (!names_one_of(scanner, part, footprint->names.items[i]))
            return false;
    for (size_t i = 0; i < footprint->words.count; i++) {
        size_t word = footprint->words.items[i];
        if (!presence[word])
            presence[word] = memmem(part->body.bytes, part->body.length, scanner->words.items[word],
                                    strlen(scanner->words.items[word]))
                                 ? PRESENT
                                 : ABSENT;
        if (presence[word] == ABSENT)
            return false;
    }
    return true;
}

// From LLVM 19 on an intrinsic need not be declared, and then nothing shows that it was upgraded.
static bool names_undeclared(const Outline *outline, const Part *part) {
    for (size_t i = part->first_in_body; ir_llvm_major() >= 19 && i < part->end_of_mentions; i++)
        if (!outline_find(outline, outline->mentions.items[i]))
            return true;
    return false;
}

void select_footprints(Selection *selection, const Session *session, const Rules *rules) {
    const Program *program = &session->program;
    Scanner scanner = {selection->outline, .needs_everything = program->lua_imports.count ||
                                                               program->asks_uniformity ||
                                                               program->libraries.count};
    Footprint *footprints = ARENA_ARRAY(&scanner.arena, Footprint, rules->count);
    for (size_t i = 0; i < rules->count; i++)
        footprints[i] = footprint_of(&scanner, rules->items[i]);
    selection->is_whole |= scanner.needs_everything;
    uint8_t *presence = ARENA_ARRAY(&scanner.arena, uint8_t, scanner.words.count + 1);
    for (size_t i = 0; i < selection->outline->parts.count && !selection->is_whole; i++) {
        const Part *part = &selection->outline->parts.items[i];
        memset(presence, NOT_LOOKED_FOR, scanner.words.count);
        selection->has_body[i] |= names_undeclared(selection->outline, part);
        for (size_t j = 0; j < rules->count && part->body.length && !selection->has_body[i]; j++)
            selection->has_body[i] = fits(&scanner, &footprints[j], part, presence);
    }
    for (size_t i = 0; i < scanner.all_answers.count; i++)
        map_free(scanner.all_answers.items[i]);
    string_map_free(&scanner.answers);
    arena_free(&scanner.arena);
}
