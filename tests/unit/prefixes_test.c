// The language server gives diagnostics for a file at every stage of its being typed.
#include "../fuzz/served.h"
#include "lsp/places.h"
#include "unit.h"

static const char *largest_shipped(Arena *arena, bool may_be_tests) {
    const char *folder = path_join(arena, getenv("SOURCE_DIR"), "rules"), *largest = NULL;
    Strings names = {0};
    list_files(arena, folder, ".llrw", &names);
    for (size_t i = 0, most = 0; i < names.count; i++) {
        const char *path = arena_printf(arena, "%s/%s.llrw", folder, names.items[i]);
        size_t length = source_load(arena, path, NO_SPAN, &(Diagnostics){0})->length;
        if (length > most && (may_be_tests || !string_ends_with(path, ".test.llrw"))) {
            most = length;
            largest = path;
        }
    }
    return largest;
}

static void type_prefixes(bool may_be_tests, size_t stride) {
    enum { PREFIXES_PER_REQUEST = 29 };
    Arena arena = {0};
    const char *path = largest_shipped(&arena, may_be_tests);
    const Source *source = source_load(&arena, path, NO_SPAN, &(Diagnostics){0});
    Served served;
    served_start(&served, uri_of_path(&arena, path));
    for (size_t length = source->length % stride, count = 0; length <= source->length;
         length += stride) {
        Slice prefix = {source->text, length};
        served_type(&served, prefix);
        // Only an indented line is sure to be within a block.
        const char *newline = memrchr(prefix.bytes, '\n', length);
        if (newline && newline[1] == ' ')
            assert_int_not_equal(json_array_size(served.published), 0);
        LspPosition end = position_after((LspPosition){0}, prefix);
        if (++count % PREFIXES_PER_REQUEST == 0)
            served_ask(&served, count, (int)end.line, (int)end.character);
    }
    assert_int_equal(json_array_size(served.published), 0);
    served_stop(&served);
    arena_free(&arena);
}

static void every_prefix_of_the_largest_file(void **state) {
    (void)state;
    type_prefixes(true, 1);
}

// That file holds only tests. Rules take longer to load, so STRIDE=1 is left to whoever has time.
static void prefixes_of_the_largest_file_of_rules(void **state) {
    (void)state;
    const char *stride = getenv("STRIDE");
    type_prefixes(false, stride ? strtoul(stride, NULL, 10) : 13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_of_the_largest_file),
        cmocka_unit_test(prefixes_of_the_largest_file_of_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
