// Any bytes, as a rule file, give a syntax tree that holds them all, and errors or a decision tree.
#include "fuzz.h"

static void build_tree(Session *session, const RuleFile *file) {
    (void)session;
    if (file->rules.count)
        tree_free(tree_build(&file->rules));
}

static void check_tokens(Slice text) {
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    SyntaxTree tree =
        syntax_tree(source_from_text(&arena, "fuzz.llrw", text), &arena, &diagnostics);
    size_t covered = 0;
    for (size_t i = 0; i < tree.tokens.count; i++) {
        if (tree.tokens.items[i].begin != covered)
            abort();
        covered = tree.tokens.items[i].end;
    }
    if (covered != text.length)
        abort();
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_tokens((Slice){(const char *)data, size});
    with_rules(data, size, build_tree);
    return 0;
}
