#include "support/diagnostics.h"
#include "support/file.h"
#include "unit.h"

static bool globs(const char *glob, const char *name) {
    return glob_matches(slice_of(glob), slice_of(name));
}

TEST(a_star_stands_for_any_run) {
    assert_true(globs("a*c", "ac"));
    assert_true(globs("a*c", "acbc"));
    assert_true(globs("*", ""));
    assert_false(globs("a*c", "acb"));
    assert_false(globs("ab", "abc"));
}

TEST(suggestions_are_near_or_absent) {
    Suggestion swapped = {.typed = "lsrh"}, far = {.typed = "banana"};
    const char *known[] = {"ashr", "lshr", "shl"};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        suggestion_offer(&swapped, known[i]);
        suggestion_offer(&far, known[i]);
    }
    assert_string_equal(swapped.best, "lshr");
    assert_null(far.best);
}

TEST(wide_text_becomes_utf8) {
    static const char little[] = "\xFF\xFE"
                                 "a\0\xE9\0\r\0\n\0";
    Text text = {0};
    text_append(&text, little, sizeof little - 1);
    assert_true(text_decode(&text));
    text_normalize_newlines(&text);
    assert_string_equal(text.bytes, "a\xC3\xA9\n");
    text_free(&text);
}

TEST(the_caret_counts_characters_and_keeps_tabs) {
    const char *line = "one\n\t\xC3\xA9 bad\n";
    Source source = {"f", line, strlen(line)};
    Text text = {0};
    diagnostic_format(
        &(Diagnostic){SEVERITY_ERROR, span_place((Span){&source, 8, 11}), "no", "yes"}, false,
        &text);
    assert_string_equal(text.bytes, "f:2:5: error: no\n\t\xC3\xA9 bad\n\t  ^~~\nhint: yes\n");
    text_free(&text);
}

TEST(a_map_keeps_its_entries_as_it_grows) {
    static char keys[1000];
    PointerMap map = {0};
    for (size_t i = 0; i < sizeof keys; i += 2)
        map_put_index(&map, &keys[i], i);
    for (size_t i = 0; i < sizeof keys; i++)
        assert_int_equal(map_get_index(&map, &keys[i]), i % 2 ? MAP_ABSENT : i);
    map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_stands_for_any_run),
        cmocka_unit_test(suggestions_are_near_or_absent),
        cmocka_unit_test(wide_text_becomes_utf8),
        cmocka_unit_test(the_caret_counts_characters_and_keeps_tabs),
        cmocka_unit_test(a_map_keeps_its_entries_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
