// Lines that occur once on each side anchor the diff, as in "patience diff": IR is full of them,
// and they keep the time near linear. The short stretches between anchors get an exact LCS.
#include "tools/diff.h"

#include "support/map.h"

enum { CONTEXT = 3, LARGEST_EXACT_TABLE = 1 << 22 };

typedef struct Line {
    Slice text;
    struct Distinct *distinct;
    bool is_changed;
} Line;
typedef VEC(Line) Lines;

typedef struct Distinct {
    size_t count[2], last_after; // within the stretch being compared
} Distinct;

typedef struct Stretch {
    Line *before, *after;
    size_t before_count, after_count;
} Stretch;

static Line line_of(Slice text, StringMap *distinct, Arena *arena) {
    Line line = {text, string_map_get(distinct, text), true};
    if (!line.distinct)
        string_map_put(distinct, text, line.distinct = ARENA_NEW(arena, Distinct));
    return line;
}

// Each with its line end, if it has one.
static Lines split(Slice text, StringMap *distinct, Arena *arena) {
    Lines lines = {0};
    for (const char *at = text.bytes, *end = at + text.length; at < end;
         at += vec_last(&lines).text.length) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        vec_push(&lines, line_of((Slice){at, (size_t)((newline ? newline + 1 : end) - at)},
                                 distinct, arena));
    }
    return lines;
}

static void pair(Line *before, Line *after) {
    before->is_changed = after->is_changed = false;
}

static void compare_exactly(Stretch s) {
    size_t width = s.after_count + 1;
    if ((s.before_count + 1) * width > LARGEST_EXACT_TABLE)
        return;
    uint32_t *common = mem_zeroed((s.before_count + 1) * width, sizeof *common);
    for (size_t i = s.before_count; i-- > 0;) {
        for (size_t j = s.after_count; j-- > 0;) {
            uint32_t *cell = &common[i * width + j];
            *cell = s.before[i].distinct == s.after[j].distinct ? cell[width + 1] + 1
                    : cell[width] > cell[1]                     ? cell[width]
                                                                : cell[1];
        }
    }
    for (size_t i = 0, j = 0; i < s.before_count && j < s.after_count;) {
        if (s.before[i].distinct == s.after[j].distinct)
            pair(&s.before[i++], &s.after[j++]);
        else if (common[(i + 1) * width + j] >= common[i * width + j + 1])
            i++;
        else
            j++;
    }
    free(common);
}

// The longest run of unique lines that both sides have in the same order, as indices into `before`.
static size_t find_anchors(Stretch s, size_t *anchors) {
    for (size_t i = 0; i < s.before_count; i++)
        *s.before[i].distinct = (Distinct){0};
    for (size_t j = 0; j < s.after_count; j++)
        *s.after[j].distinct = (Distinct){0};
    for (size_t i = 0; i < s.before_count; i++)
        s.before[i].distinct->count[0]++;
    for (size_t j = 0; j < s.after_count; j++) {
        s.after[j].distinct->count[1]++;
        s.after[j].distinct->last_after = j;
    }
    size_t *previous = mem_zeroed(s.before_count, sizeof *previous), length = 0;
    for (size_t i = 0; i < s.before_count; i++) {
        const Distinct *line = s.before[i].distinct;
        if (line->count[0] != 1 || line->count[1] != 1)
            continue;
        size_t low = 0;
        for (size_t high = length; low < high;) {
            size_t middle = (low + high) / 2;
            if (s.before[anchors[middle]].distinct->last_after < line->last_after)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? anchors[low - 1] : 0;
        anchors[low] = i;
        length += low == length;
    }
    for (size_t k = length; k-- > 1;)
        anchors[k - 1] = previous[anchors[k]];
    free(previous);
    return length;
}

static void compare(Stretch s, int depth) {
    for (; s.before_count && s.after_count && s.before->distinct == s.after->distinct;
         s.before_count--, s.after_count--)
        pair(s.before++, s.after++);
    while (s.before_count && s.after_count &&
           s.before[s.before_count - 1].distinct == s.after[s.after_count - 1].distinct)
        pair(&s.before[--s.before_count], &s.after[--s.after_count]);
    if (!s.before_count || !s.after_count)
        return;
    size_t *anchors = mem_zeroed(2 * s.before_count, sizeof *anchors),
           *partners = anchors + s.before_count;
    size_t count = depth < 32 ? find_anchors(s, anchors) : 0, i = 0, j = 0;
    for (size_t k = 0; k < count; k++)
        partners[k] = s.before[anchors[k]].distinct->last_after;
    for (size_t k = 0; k < count; k++) {
        compare((Stretch){s.before + i, s.after + j, anchors[k] - i, partners[k] - j}, depth + 1);
        pair(&s.before[anchors[k]], &s.after[partners[k]]);
        i = anchors[k] + 1;
        j = partners[k] + 1;
    }
    free(anchors);
    if (count)
        compare((Stretch){s.before + i, s.after + j, s.before_count - i, s.after_count - j},
                depth + 1);
    else
        compare_exactly(s);
}

static bool changes_at(const Lines *lines, size_t index) {
    return index < lines->count && lines->items[index].is_changed;
}

static void add_line(Text *out, char sign, Slice text, bool color) {
    bool is_colored = color && sign != ' ';
    text_printf(out, "%s%c", !is_colored ? "" : sign == '-' ? "\033[31m" : "\033[32m", sign);
    bool has_end = text.bytes[text.length - 1] == '\n';
    text_append(out, text.bytes, text.length - has_end);
    text_add(out, is_colored ? "\033[0m\n" : "\n");
    text_add(out, has_end ? "" : "\\ No newline at end of file\n");
}

// Adds the hunk whose first change is at `*i` and `*j`, and moves those past it.
static void add_hunk(const Lines *before, const Lines *after, size_t *i, size_t *j, Slice heading,
                     bool color, Text *out) {
    size_t lead = *i < CONTEXT || *j < CONTEXT ? (*i < *j ? *i : *j) : CONTEXT;
    size_t first_before = *i - lead, first_after = *j - lead;
    Text body = {0};
    for (size_t k = first_before; k < *i && k < before->count; k++)
        add_line(&body, ' ', before->items[k].text, color);
    for (bool more = true; more;) {
        for (; changes_at(before, *i); ++*i)
            add_line(&body, '-', before->items[*i].text, color);
        for (; changes_at(after, *j); ++*j)
            add_line(&body, '+', after->items[*j].text, color);
        size_t same = 0;
        while (same <= 2 * (size_t)CONTEXT && *i + same < before->count &&
               !changes_at(before, *i + same) && !changes_at(after, *j + same))
            same++;
        more = same <= 2 * (size_t)CONTEXT &&
               (changes_at(before, *i + same) || changes_at(after, *j + same));
        for (size_t k = 0; k < same && (more || k < CONTEXT); k++, ++*i, ++*j)
            add_line(&body, ' ', before->items[*i].text, color);
    }
    text_printf(out, "%s@@ -%zu,%zu +%zu,%zu @@%s%s%.*s\n", color ? "\033[36m" : "",
                first_before + (*i > first_before), *i - first_before,
                first_after + (*j > first_after), *j - first_after, color ? "\033[0m" : "",
                heading.length ? " " : "", SLICE_ARGS(heading));
    text_append(out, body.bytes, body.length);
    text_free(&body);
}

// The name of the function that line `index` is in. `*scanned` lines were looked at before.
static Slice heading_at(const Lines *lines, size_t index, size_t *scanned, Slice heading) {
    for (; *scanned < index && *scanned < lines->count; ++*scanned) {
        Slice line = lines->items[*scanned].text;
        const char *name =
            slice_starts_with(line, "define ") ? memchr(line.bytes, '@', line.length) : NULL;
        if (name || slice_starts_with(line, "}"))
            heading = name ? (Slice){name, strcspn(name, "(\r\n")} : slice_of("");
    }
    return heading;
}

void diff_lines(Slice before_text, Slice after_text, const char *before_name,
                const char *after_name, bool color, Text *out) {
    Arena arena = {0};
    StringMap distinct = {0};
    Lines before = split(before_text, &distinct, &arena),
          after = split(after_text, &distinct, &arena);
    compare((Stretch){before.items, after.items, before.count, after.count}, 0);
    Slice heading = slice_of("");
    size_t start = out->length;
    for (size_t i = 0, j = 0, scanned = 0; i < before.count || j < after.count;) {
        if (!changes_at(&before, i) && !changes_at(&after, j)) {
            i++, j++;
            continue;
        }
        if (out->length == start)
            text_printf(out, "%s--- %s\n+++ %s%s\n", color ? "\033[1m" : "", before_name,
                        after_name, color ? "\033[0m" : "");
        heading = heading_at(&before, i, &scanned, heading);
        add_hunk(&before, &after, &i, &j, heading, color, out);
    }
    vec_free(&before);
    vec_free(&after);
    string_map_free(&distinct);
    arena_free(&arena);
}

// A path as `patch` reads it in a diff's heading.
static const char *diff_file_name(Arena *arena, const char *path) {
    if (!strpbrk(path, " \t\n\"\\"))
        return path;
    Text quoted = {0};
    for (const char *at = path; *at; at++)
        text_printf(&quoted, strchr("\t\n\"\\", *at) ? "\\%03o" : "%c", *at);
    return arena_printf(arena, "\"%s\"", text_move_to(arena, &quoted));
}

void diff_sequences(const Slice *before, size_t before_count, const Slice *after,
                    size_t after_count, bool *is_changed) {
    Arena arena = {0};
    StringMap distinct = {0};
    size_t count = before_count + after_count;
    Line *lines = ARENA_ARRAY(&arena, Line, count + 1);
    for (size_t i = 0; i < count; i++)
        lines[i] =
            line_of(i < before_count ? before[i] : after[i - before_count], &distinct, &arena);
    compare((Stretch){lines, lines + before_count, before_count, after_count}, 0);
    for (size_t i = 0; i < count; i++)
        is_changed[i] = lines[i].is_changed;
    string_map_free(&distinct);
    arena_free(&arena);
}

void diff_file(Arena *arena, const char *path, Text *before, Text *after, TextEncoding encoding,
               bool color, Text *out) {
    encoding.wide = NULL; // a diff is UTF-8, but must still match a byte-order mark
    text_encode(before, encoding);
    text_encode(after, encoding);
    const char *name = diff_file_name(arena, path);
    diff_lines(text_slice(before), text_slice(after), name, name, color, out);
}
