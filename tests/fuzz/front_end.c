// Any bytes, as a rule file, give errors or a decision tree.
#include "fuzz.h"

static void build_tree(Session *session, const RuleFile *file) {
    (void)session;
    if (file->rules.count)
        tree_free(tree_build(&file->rules));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    with_rules(data, size, build_tree);
    return 0;
}
