#include "text/selection.h"

#include "ir/module.h"

#define PARTS (selection->outline->parts)

Selection selection_new(const Outline *outline) {
    return (Selection){outline, mem_zeroed(outline->parts.count + 1, sizeof(bool)),
                       outline->ties_functions_together};
}

void selection_free(Selection *selection) {
    free(selection->has_body);
}

size_t selection_bytes(const Selection *selection) {
    size_t bytes = 0;
    for (size_t i = 0; i < PARTS.count; i++)
        bytes += selection->has_body[i] ? PARTS.items[i].body.length : 0;
    return bytes;
}

const Part *selection_part_of(const Selection *selection, IrValue global) {
    Text key = {0};
    text_add(&key, "@");
    text_append(&key, ir_name(global).bytes, ir_name(global).length);
    const Part *part = outline_find(selection->outline, text_slice(&key));
    text_free(&key);
    return part;
}

static const Part *mentioned(const Selection *selection, size_t mention) {
    return outline_find(selection->outline, selection->outline->mentions.items[mention]);
}

// By part, whether LLVM sees it at all. The caller frees that.
static bool *find_present(const Selection *selection) {
    bool *is_present = mem_zeroed(PARTS.count + 1, sizeof(bool));
    VEC(const Part *) pending = {0};
    for (size_t i = 0; i < PARTS.count; i++)
        if ((is_present[i] = selection->has_body[i] || !PARTS.items[i].body.length))
            vec_push(&pending, &PARTS.items[i]);
    while (pending.count) {
        const Part *part = vec_pop(&pending);
        size_t end =
            selection->has_body[part - PARTS.items] ? part->end_of_mentions : part->first_in_body;
        for (size_t i = part->first_mention; i < end; i++) {
            const Part *named = mentioned(selection, i);
            if (named && !is_present[named - PARTS.items]) {
                is_present[named - PARTS.items] = true;
                vec_push(&pending, named);
            }
        }
    }
    vec_free(&pending);
    return is_present;
}

void selection_cut(const Selection *selection, Patch *patch) {
    if (selection->is_whole)
        return;
    bool *is_present = find_present(selection);
    for (size_t i = 0; i < PARTS.count; i++)
        if (PARTS.items[i].body.length && !selection->has_body[i])
            patch_change(patch, is_present[i] ? PARTS.items[i].body : PARTS.items[i].text,
                         is_present[i] ? "{ unreachable }" : "");
    free(is_present);
}

bool select_upgraded_calls(Selection *selection, IrModule module) {
    bool grows = false;
    StringMap upgraded = {0};
    for (size_t i = 0; i < PARTS.count; i++) {
        Slice key = PARTS.items[i].key;
        if (PARTS.items[i].kind == PART_FUNCTION && slice_starts_with(key, "@llvm.") &&
            !ir_global_named(module, part_name(&PARTS.items[i])))
            string_map_put(&upgraded, key, &upgraded);
    }
    for (size_t i = 0; upgraded.count && i < PARTS.count; i++)
        for (size_t j = PARTS.items[i].first_in_body;
             !selection->has_body[i] && j < PARTS.items[i].end_of_mentions; j++)
            if (string_map_get(&upgraded, selection->outline->mentions.items[j]) &&
                !slice_starts_with(selection->outline->mentions.items[j], "@llvm.dbg."))
                grows = selection->has_body[i] = true;
    string_map_free(&upgraded);
    return grows;
}

size_t wants_size(const Selection *selection) {
    return sizeof(Wants) + PARTS.count;
}

void wants_note(Wants *wants, const Selection *selection, IrNeed need, IrValue function) {
    const Part *part = need == IR_NEEDS_EVERYTHING ? NULL : selection_part_of(selection, function);
    if (part)
        __atomic_or_fetch(&wants->by_part[part - PARTS.items],
                          need == IR_NEEDS_BODY ? WANTS_BODY : WANTS_CALLERS, __ATOMIC_RELAXED);
    else
        wants->everything = true;
}

void wants_note_clashes(Wants *wants, const Selection *selection, IrModule module) {
    bool *is_present = find_present(selection);
    for (size_t i = 0; i < PARTS.count; i++) {
        Slice key = PARTS.items[i].key;
        if (!is_present[i] && key.length && ir_global_named(module, part_name(&PARTS.items[i])))
            wants->everything = true;
    }
    free(is_present);
}

// What a caller gains, its own callers gain too, so they all come at once.
static void mark_callers(const Selection *selection, bool *is_called) {
    const Outline *outline = selection->outline;
    typedef struct Caller {
        size_t part, next; // from 1
    } Caller;
    VEC(Caller) callers = {0};
    VEC(size_t) pending = {0};
    size_t *first_caller = mem_zeroed(PARTS.count + 1, sizeof(size_t));
    for (size_t i = 0; i < PARTS.count; i++) {
        for (size_t j = PARTS.items[i].first_mention; j < PARTS.items[i].end_of_mentions; j++) {
            const Part *named = slice_starts_with(outline->mentions.items[j], "@llvm.")
                                    ? NULL
                                    : mentioned(selection, j);
            if (!named ||
                (PARTS.items[i].kind != PART_FUNCTION && PARTS.items[i].kind != PART_ALIAS))
                continue;
            vec_push(&callers, ((Caller){i, first_caller[named - PARTS.items]}));
            first_caller[named - PARTS.items] = callers.count;
        }
        if (is_called[i])
            vec_push(&pending, i);
    }
    while (pending.count) {
        for (size_t at = first_caller[vec_pop(&pending)]; at && callers.items;
             at = callers.items[at - 1].next) {
            size_t caller = callers.items[at - 1].part;
            if (!is_called[caller])
                vec_push(&pending, caller);
            is_called[caller] = true;
        }
    }
    free(first_caller);
    vec_free(&callers);
    vec_free(&pending);
}

bool select_wanted(Selection *selection, const Wants *wants) {
    bool *is_called = mem_zeroed(PARTS.count + 1, sizeof(bool)), has_called = false,
         grows = wants->everything;
    for (size_t i = 0; i < PARTS.count; i++)
        has_called |= is_called[i] = wants->by_part[i] & WANTS_CALLERS;
    if (has_called)
        mark_callers(selection, is_called);
    for (size_t i = 0; i < PARTS.count; i++)
        if ((wants->by_part[i] || is_called[i]) && PARTS.items[i].body.length &&
            !selection->has_body[i])
            grows = selection->has_body[i] = true;
    free(is_called);
    selection->is_whole |= wants->everything;
    return grows;
}
