// Lines up the `{`, `where` and `=>` of one-line rules that follow one another. Rules with a
// `where` and rules without make separate runs, and a run ends where padding would make a line too
// long.
#include "format/page.h"

enum { WIDEST_LINE = 120 };

typedef struct Widths {
    size_t of[COLUMN_COUNT];
} Widths;

static Widths widths_of(const Page *page, const Row *row) {
    Widths widths = {{0}};
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        for (size_t at = row->starts[i]; at < row->starts[i + 1]; at++)
            widths.of[i] += (page->text.bytes[at] & 0xC0) != 0x80;
    return widths;
}

static bool follows(const Page *page, const Row *above, const Row *row) {
    const char *text = page->text.bytes;
    return strchr(text + above->starts[COLUMN_COUNT], '\n') + 1 == text + row->starts[COLUMN_NAME];
}

// The end of the run that starts at `first`.
static size_t measure_run(const Page *page, size_t first, Widths *run) {
    const Row *rows = page->rows.items;
    *run = widths_of(page, &rows[first]);
    size_t end = first + 1;
    for (; end < page->rows.count && follows(page, &rows[end - 1], &rows[end]); end++) {
        Widths wider = widths_of(page, &rows[end]);
        if (!wider.of[COLUMN_GUARD] != !run->of[COLUMN_GUARD])
            break;
        size_t total = 0;
        for (size_t i = 0; i < COLUMN_COUNT; i++)
            total += wider.of[i] = wider.of[i] > run->of[i] ? wider.of[i] : run->of[i];
        if (total > WIDEST_LINE)
            break;
        *run = wider;
    }
    return end;
}

void align_rows(const Page *page, Text *out) {
    const char *text = text_string(&page->text);
    size_t copied = 0, end = 0;
    Widths run = {{0}};
    for (size_t i = 0; i < page->rows.count; i++) {
        if (i == end)
            end = measure_run(page, i, &run);
        const Row *row = &page->rows.items[i];
        Widths own = widths_of(page, row);
        for (size_t column = 0; column < COLUMN_RESULT; copied = row->starts[++column])
            text_printf(out, "%.*s%*s", (int)(row->starts[column + 1] - copied), text + copied,
                        (int)(run.of[column] - own.of[column]), "");
    }
    text_add(out, text + copied);
}
