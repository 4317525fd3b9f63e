#include "cli/test_update.h"

#include "cli/aside.h"
#include "cli/output.h"
#include "cli/test_trial.h"
#include "support/limits.h"
#include "text/expectation.h"

// Offsets are those of the text as it was loaded: in UTF-8, and with "\n" for every line end.
struct Update {
    struct TestFile *file;
    uint32_t begin, end; // of the expected half
    unsigned line;       // of its `=>`
    const char *fresh;   // NULL if the test stays as it is
};

typedef struct TestFile {
    const char *real_path;
    const Source *source; // a copy
    VEC(Update *) updates;
    bool is_refused, is_written;
} TestFile;

static const char *real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = arena_strdup(arena, real ? real : path);
    free(real);
    return copy;
}

static TestFile *find_file(const Updates *updates, const char *path) {
    const char *real = real_path(&updates->cli->arena, path);
    for (size_t i = 0; i < updates->files.count; i++)
        if (string_is(updates->files.items[i]->real_path, real))
            return updates->files.items[i];
    return NULL;
}

static TestFile *file_of(Updates *updates, const Source *source) {
    Arena *arena = &updates->cli->arena;
    TestFile *file = find_file(updates, source->path);
    if (file)
        return file;
    file = ARENA_NEW(arena, TestFile);
    file->real_path = real_path(arena, source->path);
    file->source = source_from_text(arena, arena_strdup(arena, source->path), source_text(source));
    arena_push(arena, &updates->files, file);
    return file;
}

static void refuse_file(Cli *cli, TestFile *file, const char *hint, const char *reason) {
    if (!file->is_refused)
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN, hint, "cannot update '%s': %s",
               file->source->path, reason);
    file->is_refused = true;
}

static void refuse_changed_file(Cli *cli, TestFile *file) {
    refuse_file(cli, file, "run the command again", "it has changed since it was read");
}

static void check_file(Cli *cli, const Suite *suite, TestFile *file, const Source *source,
                       const char *argument) {
    const SearchPath *search = &suite->session->search;
    if (!path_is_regular(source->path))
        refuse_file(cli, file, NULL, "it is not a regular file");
    else if (search_is_shipped(search, &cli->arena, source->path) &&
             !search_is_shipped(search, &cli->arena, argument))
        refuse_file(cli, file, "if that is meant, name the file by its path",
                    "it is one of llrw's shipped rule files");
    else if (!slice_equal(source_text(source), source_text(file->source)))
        refuse_changed_file(cli, file); // between two suites that read it
}

// Whether the file, with `fresh` in place, has the same test with just that as its expected half,
// and the test then passes.
static bool passes_with(Cli *cli, const Tester *tester, Suite *suite, const TestCase *test_case,
                        Slice fresh) {
    Test test = *test_case->test;
    const Source *old = test.span.source;
    Text text = {0};
    text_append(&text, old->text, test.expected.begin);
    text_append(&text, fresh.bytes, fresh.length);
    text_append(&text, old->text + test.expected.end, old->length - test.expected.end);
    Source source = {old->path, text.bytes, text.length};
    test.expected = (Span){&source, test.expected.begin, test.expected.begin + fresh.length};

    Arena arena = {0};
    Hush hush = hush_begin(cli);
    const Node *declarations = syntax_parse(&source, SYNTAX_FILE, &arena, &cli->diagnostics);
    bool is_whole = !cli->diagnostics.errors, is_found = false;
    hush_end(&hush);
    for (const Node *node = is_whole ? declarations->first : NULL; node; node = node->next)
        is_found |= node->kind == NODE_TEST && node->last->span.begin == test.expected.begin &&
                    node->last->span.end == test.expected.end;
    bool passes = is_found &&
                  try_test(cli, tester, suite, &(TestCase){&test, test_case->rules}) == TEST_PASSED;
    arena_free(&arena);
    text_free(&text);
    return passes;
}

// NULL after reporting an error.
static const char *fresh_half(Cli *cli, const Tester *tester, Suite *suite,
                              const TestCase *test_case, const char *result) {
    const Test *test = test_case->test;
    const char *line = span_place(test->span).line_text.bytes;
    Text text = {0};
    expectation_write(span_text(test->expected), slice_of(result),
                      (Slice){line, strspn(line, " \t")}, &text);
    const char *fresh = text_move_to(&cli->arena, &text);
    if (passes_with(cli, tester, suite, test_case, slice_of(fresh)))
        return fresh;
    report(&cli->diagnostics, SEVERITY_ERROR, test->span,
           "LLVM may change or drop some of this IR as it reads it",
           "cannot update '%s': it would not pass even with its own result as the expected half",
           test->name);
    return NULL;
}

const Update *updates_note(Updates *updates, const Tester *tester, Suite *suite,
                           const TestCase *test_case, const char *argument, const char *result) {
    Cli *cli = updates->cli;
    const Test *test = test_case->test;
    TestFile *file = file_of(updates, test->span.source);
    if (result)
        check_file(cli, suite, file, test->span.source, argument);
    const char *fresh =
        result && !file->is_refused ? fresh_half(cli, tester, suite, test_case, result) : NULL;
    // Two suites may run the same test, and not always with the same rules.
    for (size_t i = 0; i < file->updates.count; i++) {
        Update *update = file->updates.items[i];
        if (update->begin != test->expected.begin)
            continue;
        if (!file->is_refused &&
            !string_is(fresh ? fresh : "", update->fresh ? update->fresh : "")) {
            report_error(&cli->diagnostics, test->span,
                         "cannot update '%s': it runs more than once, with different results",
                         test->name);
            update->fresh = NULL;
        }
        return update;
    }
    Update *update = ARENA_NEW(&cli->arena, Update);
    *update = (Update){file, test->expected.begin, test->expected.end,
                       span_place(test->expected).line, fresh};
    arena_push(&cli->arena, &file->updates, update);
    return update;
}

// Where the byte at `offset` of the loaded text is in `saved`, whose line ends may be CRLF.
static const char *saved_position(const char *saved, size_t offset) {
    for (; offset; offset--)
        saved += saved[0] == '\r' && saved[1] == '\n' ? 2 : 1;
    return saved;
}

// Only the part that differs is changed, so the lines around it keep even line ends of their own.
static void add_change(Patch *patch, const Update *update) {
    const char *loaded = update->file->source->text, *fresh = update->fresh;
    size_t begin = update->begin, end = update->end, length = strlen(fresh);
    for (; begin < end && length && loaded[begin] == *fresh; length--)
        begin++, fresh++;
    while (begin < end && length && loaded[end - 1] == fresh[length - 1])
        end--, length--;
    const char *first = saved_position(patch->text.bytes, begin);
    patch_change(patch, slice_between(first, saved_position(first, end - begin)),
                 arena_strndup(&patch->arena, fresh, length));
}

static bool loads_as(Slice saved, const Source *source) {
    Text text = {0};
    text_append(&text, saved.bytes, saved.length);
    text_normalize_newlines(&text);
    bool is_same = slice_equal(text_slice(&text), source_text(source));
    text_free(&text);
    return is_same;
}

static void write_file(Cli *cli, TestFile *file) {
    const char *path = file->source->path;
    Text saved = {0}, updated = {0};
    TextEncoding encoding;
    if (file_read(path, (size_t)LIMIT_SOURCE_MIB << 20, &saved) != 0 ||
        !text_decode_noting(&saved, &encoding) || !loads_as(text_slice(&saved), file->source)) {
        refuse_changed_file(cli, file);
    } else {
        Patch patch = {text_slice(&saved)};
        for (size_t i = 0; i < file->updates.count; i++)
            if (file->updates.items[i]->fresh)
                add_change(&patch, file->updates.items[i]);
        patch_apply(&patch, &updated);
        patch_free(&patch);
        text_encode(&updated, encoding);
        file->is_written = output_text(cli, file->real_path, text_slice(&updated));
    }
    text_free(&saved);
    text_free(&updated);
}

void updates_write(Updates *updates) {
    for (size_t i = 0; i < updates->files.count; i++) {
        TestFile *file = updates->files.items[i];
        bool has_changes = false;
        for (size_t j = 0; j < file->updates.count; j++)
            has_changes |= file->updates.items[j]->fresh != NULL;
        if (has_changes && !file->is_refused)
            write_file(updates->cli, file);
    }
}

bool update_is_written(const Update *update) {
    return update->fresh && update->file->is_written;
}

static unsigned count_newlines(Slice text) {
    unsigned count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.bytes[i] == '\n';
    return count;
}

unsigned updates_line(const Updates *updates, Place place) {
    const TestFile *file = updates->files.count ? find_file(updates, place.file) : NULL;
    unsigned line = place.line;
    for (size_t i = 0; file && i < file->updates.count; i++) {
        const Update *update = file->updates.items[i];
        if (update_is_written(update) && update->line < place.line)
            line += count_newlines(slice_of(update->fresh)) -
                    count_newlines(span_text((Span){file->source, update->begin, update->end}));
    }
    return line;
}
