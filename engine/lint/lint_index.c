// A pattern that spells out a global's name or an integer covers only rules that spell out the
// same word. Each rule is filed under the rarest word that it demands.
#include "lint/lint_index.h"

typedef struct Word {
    size_t demands;
    Indices rules;
} Word;

typedef struct Reader {
    RuleIndex *index;
    const Rule *rule;
    VEC(Word *) words;
    PointerMap seen; // terms
} Reader;

static void note_word(Reader *reader, const Term *term) {
    Arena *arena = reader->index->arena;
    const char *text = term->kind == TERM_INTEGER ? bits_text(arena, term->integer, true)
                       : term->kind == TERM_GLOBAL && term->names->choices.count == 1
                           ? term->names->exact
                           : NULL;
    if (!text)
        return;
    Word *word = string_map_get(&reader->index->by_word, slice_of(text));
    if (!word)
        string_map_put(&reader->index->by_word, slice_of(text), word = ARENA_NEW(arena, Word));
    vec_push(&reader->words, word);
}

// Only the places that lint_cover.c is sure to compare.
static void note_demanded(Reader *reader, const Term *term) {
    term = term_definition(reader->rule, term);
    if (!map_add(&reader->seen, term))
        return;
    note_word(reader, term);
    bool is_operation = term->kind == TERM_OPERATION;
    if (is_operation && term->operation->callee)
        note_demanded(reader, term->operation->callee);
    if (term->kind == TERM_BUILTIN || (is_operation && !term->operation->any_operands))
        for (size_t i = 0; i < term->count; i++)
            note_demanded(reader, term->parts[i]);
}

static Reader demanded_words(RuleIndex *index, const Rule *rule) {
    Reader reader = {index, rule};
    note_demanded(&reader, rule->root);
    for (size_t i = 0; i < rule->guards.count; i++)
        if (rule->guards.items[i].kind == ACTION_WHERE)
            note_demanded(&reader, rule->guards.items[i].source);
    map_free(&reader.seen);
    return reader;
}

void rule_index_build(RuleIndex *index, const Rule *const *rules, size_t count, Arena *arena) {
    *index = (RuleIndex){arena};
    Reader *readers = ARENA_ARRAY(arena, Reader, count);
    for (size_t i = 0; i < count; i++) {
        readers[i] = demanded_words(index, rules[i]);
        for (size_t j = 0; j < readers[i].words.count; j++)
            readers[i].words.items[j]->demands++;
    }
    for (size_t i = 0; i < count; i++) {
        Word *rarest = NULL;
        for (size_t j = 0; j < readers[i].words.count; j++)
            if (!rarest || readers[i].words.items[j]->demands < rarest->demands)
                rarest = readers[i].words.items[j];
        vec_free(&readers[i].words);
        if (rarest)
            arena_push(arena, &rarest->rules, i);
        IrOpcode root = term_definition(rules[i], rules[i]->root)->operation->opcode;
        for (IrOpcode opcode = 0; !rarest && opcode < IR_OPCODE_COUNT; opcode++)
            if (!root || root == opcode)
                arena_push(arena, &index->wordless[opcode], i);
    }
}

void rule_index_free(RuleIndex *index) {
    string_map_free(&index->by_word);
}

static void note_all(void *reader, const Term *term) {
    note_word(reader, term);
    term_each_inner(term, note_all, reader);
}

static void note_all_in(Reader *reader, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++)
        if (actions->items[i].source)
            note_all(reader, actions->items[i].source);
}

static void add_all(Indices *found, const Indices *more) {
    for (size_t i = 0; i < more->count; i++)
        vec_push(found, more->items[i]);
}

static int compare_indices(const void *first, const void *second) {
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

void rule_index_search(RuleIndex *index, const Rule *subject, IrOpcode opcode, Indices *found) {
    Reader reader = {index, subject};
    note_all(&reader, subject->root);
    for (size_t i = 0; i < subject->variables.count; i++)
        if (subject->variables.items[i].definition)
            note_all(&reader, subject->variables.items[i].definition);
    note_all_in(&reader, &subject->guards);
    note_all_in(&reader, &subject->actions);
    found->count = 0;
    add_all(found, &index->wordless[opcode]);
    for (size_t i = 0; i < reader.words.count; i++)
        if (map_add(&reader.seen, reader.words.items[i]))
            add_all(found, &reader.words.items[i]->rules);
    if (found->count)
        qsort(found->items, found->count, sizeof *found->items, compare_indices);
    vec_free(&reader.words);
    map_free(&reader.seen);
}
