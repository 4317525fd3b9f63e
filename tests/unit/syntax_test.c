// The syntax tree loses nothing, whatever the text, and rule files can come from memory.
#include "sema/program.h"
#include "unit.h"

#include <stdio.h>

typedef struct Parsed {
    Arena arena;
    Diagnostics diagnostics;
    const Source *source;
    SyntaxTree tree;
    bool *in_node; // for each token: some node was made from it, or a broken one covers it
    size_t broken;
} Parsed;

static void parse(Parsed *parsed, Slice text) {
    *parsed = (Parsed){0};
    parsed->source = source_from_text(&parsed->arena, "test.llrw", text);
    parsed->tree = syntax_tree(parsed->source, &parsed->arena, &parsed->diagnostics);
    parsed->in_node = ARENA_ARRAY(&parsed->arena, bool, parsed->tree.tokens.count + 1);
}

static Slice token_text(const Parsed *parsed, size_t index) {
    SyntaxToken token = parsed->tree.tokens.items[index];
    return span_text((Span){parsed->source, token.begin, token.end});
}

static void require(const Parsed *parsed, bool holds, uint32_t offset, const char *what) {
    if (!holds)
        fail_msg("%s, at byte %u of:\n%s", what, offset, parsed->source->text);
}

static bool is_boundary(const Parsed *parsed, uint32_t offset) {
    size_t index = syntax_token_at(&parsed->tree, offset);
    return index == parsed->tree.tokens.count ? offset == parsed->source->length
                                              : parsed->tree.tokens.items[index].begin == offset;
}

static void mark(Parsed *parsed, Span span) {
    size_t end = syntax_token_at(&parsed->tree, span.end);
    for (size_t i = syntax_token_at(&parsed->tree, span.begin); i < end; i++)
        parsed->in_node[i] = true;
}

static void check_node(Parsed *parsed, const Node *node, Span parent) {
    Span span = node->span;
    require(parsed, parent.begin <= span.begin && span.begin <= span.end && span.end <= parent.end,
            span.begin, "a node is outside its parent");
    require(parsed, is_boundary(parsed, span.begin) && is_boundary(parsed, span.end), span.begin,
            "a node splits a token");
    parsed->broken += node->kind == NODE_BROKEN;
    if (node->length || (!node->first && node->kind != NODE_LIST))
        mark(parsed, node_name(node));
    if (node->type)
        check_node(parsed, node->type, span);
    EACH_CHILD (child, node)
        check_node(parsed, child, span);
}

static bool is_space(Slice text) {
    static const char bytes[] = " \t\r\n\f\v\xC2\xA0\xEF\xBB\xBF"; // with no-break space and BOM
    return strspn(text.bytes, bytes) >= text.length;
}

// Returns the number of syntax errors.
static size_t check_lossless(Slice text) {
    Parsed parsed;
    parse(&parsed, text);
    const Node *root = parsed.tree.root;
    check_node(&parsed, root, (Span){parsed.source, 0, (uint32_t)text.length});
    Text rebuilt = {0};
    const Node *declaration = root->first;
    for (size_t i = 0; i < parsed.tree.tokens.count; i++) {
        SyntaxToken token = parsed.tree.tokens.items[i];
        Slice written = token_text(&parsed, i);
        text_append(&rebuilt, written.bytes, written.length);
        if (token.kind == TOKEN_SPACE)
            require(&parsed, is_space(written), token.begin, "text passes for space");
        if (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT || token.kind == TOKEN_IGNORED)
            continue;
        while (declaration && declaration->span.end <= token.begin)
            declaration = declaration->next;
        require(&parsed, declaration && declaration->span.begin <= token.begin, token.begin,
                "a token is in no declaration");
        require(&parsed,
                parsed.in_node[i] || token.kind == TOKEN_KEYWORD || token.kind == TOKEN_PUNCTUATION,
                token.begin, "a token has no node");
    }
    require(&parsed, slice_equal(text_slice(&rebuilt), text), 0, "the tokens differ from the text");
    size_t errors = parsed.diagnostics.errors;
    require(&parsed, !errors == !parsed.broken, 0, "errors and broken nodes do not go together");
    text_free(&rebuilt);
    arena_free(&parsed.arena);
    return errors;
}

// Every kind of declaration, and the tokens that mean nothing or that the parser splits or adds.
static const char sample[] =
    "; a comment\n"
    "import \"other\" ; another\n"
    "import lua \"script\" as script\n"
    "option limit = -4 \"help\"\n"
    "declare i32 @f(i8 addrspace(1)* nocapture, ...) #0 \"key\"=\"value\"\n"
    "pattern twice(%x) = {\n  add %x, %x\n  shl %x, 1 where !one_use(%x)\n}\n"
    "for ($op, $c) in (add, 0),\n    (mul, splat (i32 1)) {\n"
    "  rule unit { %r = $op <4 x $T> %x, $c => %r = %x }\n"
    "}\n"
    "rule jump\n{\r\n"
    "  %v = tail call i32 @f|@g(ptr getelementptr inrange(0, 8) (i8, ptr @t, i64 1)) #1 "
    "[\"deopt\"(i32 %d)]\n"
    "  switch i32 %v, label %a [\n    i32 0, label %b i32 1, label %c\n    i32 2, label %c\n  ]\n"
    "  where !option.limit && (~1 ult 2)\n"
    "=>\n  %w = zext %d to i64 like %v\n  attach %v, !kind !{!\"text\"}\n  keep\n}\n"
    "steps {\n  once unit, jump\n  run script.main\n}\n"
    "test one platform \"p\", limit=2 { ; in the IR\n"
    "  define void @f() {\n    ret void\n  }\n=>\n}\n";

TEST(every_prefix_and_suffix_is_kept) {
    Slice text = slice_of(sample);
    assert_int_equal(check_lossless(text), 0);
    for (size_t i = 0; i < text.length; i++) {
        check_lossless((Slice){text.bytes, i});
        check_lossless((Slice){text.bytes + i, text.length - i});
    }
}

TEST(every_typo_is_kept) {
    static const char *const typos[] = {"", "{", "}", "(", "]", "\"", "\n", "=>", "?"};
    for (int i = 0; sample[i]; i++) {
        for (size_t j = 0; j < COUNT_OF(typos); j++) {
            Text text = {0};
            text_printf(&text, "%.*s%s%s", i, sample, typos[j], sample + i + 1);
            check_lossless(text_slice(&text));
            text_free(&text);
        }
    }
    check_lossless((Slice){"rule\0a", 6});
}

TEST(every_rule_file_is_kept) {
    static const char *const folders[] = {"rules", "tests"};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = path_join(&arena, getenv("SOURCE_DIR"), folders[i]);
        Strings names = {0};
        list_files(&arena, folder, ".llrw", &names);
        assert_true(names.count > 0);
        for (size_t j = 0; j < names.count; j++) {
            Text text = {0};
            const char *path = arena_printf(&arena, "%s/%s.llrw", folder, names.items[j]);
            assert_int_equal(file_read(path, SIZE_MAX / 2, &text), 0);
            check_lossless(text_slice(&text));
            text_free(&text);
        }
    }
    arena_free(&arena);
}

TEST(one_missing_brace_loses_no_declaration) {
    size_t tried = 0;
    for (const char *brace = sample; (brace = strstr(brace + 1, "\n}\n")); tried++) {
        Text text = {0};
        text_printf(&text, "%.*s%s", (int)(brace - sample), sample, brace + 2);
        Parsed parsed;
        parse(&parsed, text_slice(&text));
        assert_int_equal(parsed.diagnostics.errors, 1);
        assert_int_equal(parsed.tree.root->count, 9);
        arena_free(&parsed.arena);
        text_free(&text);
    }
    assert_int_equal(tried, 5);
}

TEST(tokens_have_kinds_and_a_rule_has_a_name) {
    static const SyntaxTokenKind kinds[] = {
        TOKEN_KEYWORD,     TOKEN_NAME,        TOKEN_PUNCTUATION, TOKEN_OPCODE,      TOKEN_TYPE,
        TOKEN_GLOBAL,      TOKEN_PUNCTUATION, TOKEN_VARIABLE,    TOKEN_PUNCTUATION, TOKEN_IGNORED,
        TOKEN_PUNCTUATION, TOKEN_KEYWORD,     TOKEN_PUNCTUATION, TOKEN_COMMENT};
    Parsed parsed;
    parse(&parsed, slice_of(" rule add { call void @f(%x) #0 => erase } ; why\n"));
    size_t count = 0;
    for (size_t i = 0; i < parsed.tree.tokens.count; i++) {
        if (parsed.tree.tokens.items[i].kind == TOKEN_SPACE)
            continue;
        assert_true(count < COUNT_OF(kinds));
        assert_int_equal(parsed.tree.tokens.items[i].kind, kinds[count++]);
    }
    assert_int_equal(count, COUNT_OF(kinds));
    const Node *rule = parsed.tree.root->first;
    assert_true(
        slice_equal(span_text(rule->span), slice_of("rule add { call void @f(%x) #0 => erase }")));
    assert_true(slice_equal(span_text(node_name(rule)), slice_of("add")));
    arena_free(&parsed.arena);
}

TEST(overlays_stand_in_for_saved_and_unsaved_files) {
    FILE *saved = fopen("saved.llrw", "w");
    assert_non_null(saved);
    fputs("rule on_disk { call @f() => erase }", saved);
    fclose(saved);

    Diagnostics diagnostics = {0};
    SearchPath search = {0};
    Program program = {.search = &search, .diagnostics = &diagnostics};
    Arena *arena = &program.arena;
    program_overlay(&program, path_absolute(arena, "saved.llrw"),
                    slice_of("import \"unsaved\"\rrule edited { call @f() => erase }"));
    program_overlay(&program, "./unsaved.llrw", slice_of("rule fresh { call @g() => erase }"));
    const RuleFile *file = program_load_source(
        &program,
        source_from_text(arena, "memory", slice_of("import \"saved\"\nimport \"./unsaved\"")));
    assert_int_equal(diagnostics.errors, 0);
    assert_int_equal(file->rules.count, 2);
    assert_string_equal(file->rules.items[0]->group->name, "fresh");
    assert_string_equal(file->rules.items[1]->group->name, "edited");
    Place place = span_place(file->rules.items[1]->group->span);
    assert_string_equal(place.file, "saved.llrw");
    assert_int_equal(place.line, 2);
    assert_int_equal(place.column, 6);
    assert_ptr_equal(program_load(&program, "unsaved"), file->imports.items[1]);
    program_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_and_suffix_is_kept),
        cmocka_unit_test(every_typo_is_kept),
        cmocka_unit_test(every_rule_file_is_kept),
        cmocka_unit_test(one_missing_brace_loses_no_declaration),
        cmocka_unit_test(tokens_have_kinds_and_a_rule_has_a_name),
        cmocka_unit_test(overlays_stand_in_for_saved_and_unsaved_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
