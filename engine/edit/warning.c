#include "edit/warning.h"

// Of the rule, the text and the first `count` frames. Function names count only where there is no
// line, so the instances of a template give one warning.
static uint64_t hash_of(const Warning *warning, size_t count) {
    Text key = {0};
    text_printf(&key, "%s\n%s", warning->rule, warning->message);
    for (size_t i = 0; i < count; i++) {
        const Frame *frame = &warning->origin.frames.items[i];
        if (frame->path)
            text_printf(&key, "\n%s:%u:%u:%.*s", frame->path, frame->place.line,
                        frame->place.column, (int)frame->file_id.length,
                        frame->file_id.length ? frame->file_id.bytes : "");
        else
            text_printf(&key, "\n%s:%s", frame->place.file ? frame->place.file : "",
                        frame->symbol ? frame->symbol : "");
    }
    uint64_t hash = hash_more(1, text_slice(&key));
    text_free(&key);
    return hash;
}

static const void *as_key(uint64_t hash) {
    return (const void *)(uintptr_t)(hash | 1);
}

static bool is_exact(const Origin *origin) {
    for (size_t i = 0; i < origin->frames.count; i++)
        if (!origin->frames.items[i].path || origin->frames.items[i].is_vague)
            return false;
    return true;
}

static uint64_t identity_of(Warner *warner, const Warning *warning) {
    uint64_t hash = hash_of(warning, warning->origin.frames.count);
    if (is_exact(&warning->origin))
        return hash;
    // These may come from different lines. Numbering them keeps them apart, while another step or
    // run that meets them again repeats the numbers.
    size_t number = map_get_index(&warner->alike, as_key(hash)) + 1;
    map_put_index(&warner->alike, as_key(hash), number);
    return hash_more(hash, (Slice){(const char *)&number, sizeof number});
}

// Whether an earlier run gave it at the same line of the user's, whatever the callers are now.
static bool was_given_earlier(Warner *warner, const Warning *warning) {
    const void *key = as_key(hash_of(warning, warning->origin.user + 1));
    if (map_get_index(&warner->first_run, key) == MAP_ABSENT)
        map_put_index(&warner->first_run, key, warner->run);
    return map_get_index(&warner->first_run, key) < warner->run;
}

void warner_send(Warner *warner, Diagnostics *diagnostics, Warning warning) {
    if (warner->remembers && is_exact(&warning.origin) && was_given_earlier(warner, &warning))
        return;
    warning.identity = identity_of(warner, &warning);
    if (warner->receive) {
        warner->receive(warner->receiver, &warning);
        return;
    }
    bool hints = warning.origin.lacks_debug_info && !warner->has_hinted;
    warner->has_hinted |= hints;
    warning_report(&warning, hints ? HOW_TO_GET_LINES : NULL, diagnostics);
}

void warner_begin_step(Warner *warner) {
    if (warner->alike.count)
        map_clear(&warner->alike);
}

void warner_end_run(Warner *warner) {
    source_files_free(&warner->files);
    warner_begin_step(warner);
    warner->has_hinted = false;
    warner->run++;
}

void warner_free(Warner *warner) {
    source_files_free(&warner->files);
    map_free(&warner->alike);
    map_free(&warner->first_run);
}

const char *warning_frame_text(const Origin *origin, size_t index, Arena *arena) {
    const Frame *frame = &origin->frames.items[index];
    const char *name =
        frame->name ? arena_printf(arena, "'%s'", frame->name) : "a function without a name";
    if (index > origin->user)
        return arena_printf(arena, "inlined into %s%s", name, frame->is_vague ? "" : " here");
    return arena_printf(arena, "in %s%s%s", index < origin->user ? "the inlined " : "", name,
                        frame->is_vague ? ", where the compiler kept no line for it" : "");
}

static void report_frame(const Origin *origin, size_t index, Place place,
                         Diagnostics *diagnostics) {
    Arena arena = {0};
    diagnostics_send(diagnostics, &(Diagnostic){SEVERITY_NOTE, place,
                                                warning_frame_text(origin, index, &arena)});
    arena_free(&arena);
}

// From the user's line down to the value, and then up through the callers.
void warning_report_inlining(const Origin *origin, Diagnostics *diagnostics) {
    for (size_t i = origin->user; i-- > 0;)
        report_frame(origin, i, origin->frames.items[i].place, diagnostics);
    for (size_t i = origin->user + 1; i < origin->frames.count; i++)
        report_frame(origin, i, origin->frames.items[i].place, diagnostics);
}

void warning_report(const Warning *warning, const char *hint, Diagnostics *diagnostics) {
    const Origin *origin = &warning->origin;
    const Frame *user = &origin->frames.items[origin->user];
    diagnostics_send(diagnostics, &(Diagnostic){SEVERITY_WARNING, user->place, warning->message,
                                                hint, warning->identity, warning->rule});
    if (user->name)
        report_frame(origin, origin->user, (Place){user->place.file}, diagnostics);
    warning_report_inlining(origin, diagnostics);
}
