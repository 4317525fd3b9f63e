// The top-level parts of a module: which were changed, removed or added.
#include "ir/module.h"
#include "text/splicer.h"
#include "tools/diff.h"

typedef VEC(const Part *) Parts;

static IrValue global_of(const Splicer *splicer, const Part *part) {
    return slice_starts_with(part->key, "@") ? ir_global_named(splicer->module, part_name(part))
                                             : NULL;
}

Splicer *splicer_new(const Selection *selection, IrModule module, IrNumbers numbers) {
    Splicer *splicer = mem_zeroed(1, sizeof *splicer);
    *splicer = (Splicer){selection, selection->outline, module, numbers};
    printed_make(&splicer->before, module, numbers, &splicer->newcomers);
    note_local_values(splicer);
    for (size_t i = 0; i < splicer->before.outline.parts.count; i++) {
        Part *part = &splicer->before.outline.parts.items[i];
        if (global_of(splicer, part))
            map_put(&splicer->old_parts, global_of(splicer, part), part);
    }
    return splicer;
}

void splicer_free(Splicer *splicer) {
    if (!splicer)
        return;
    printed_free(&splicer->before);
    printed_free(&splicer->after);
    vec_free(&splicer->newcomers.all);
    string_map_free(&splicer->newcomers.by_content);
    arena_free(&splicer->newcomers.arena);
    map_free(&splicer->old_numbers);
    map_free(&splicer->old_places);
    map_free(&splicer->old_parts);
    string_map_free(&splicer->written_names);
    arena_free(&splicer->arena);
    free(splicer);
}

static bool is_present(const Splicer *splicer, const Part *part) {
    return splicer->selection->is_whole || !part->body.length ||
           splicer->selection->has_body[part - splicer->outline->parts.items];
}

static void look_over_text(Splicer *splicer) {
    const Outline *outline = splicer->outline;
    for (size_t i = 0; i < outline->parts.count; i++) {
        const Part *part = &outline->parts.items[i];
        size_t number =
            part->kind == PART_METADATA ? strtoul(part->key.bytes + 1, NULL, 10) + 1 : 0;
        splicer->next_metadata = number > splicer->next_metadata ? number : splicer->next_metadata;
    }
    for (size_t i = 0; ir_llvm_major() >= 19 && i < outline->mentions.count; i++)
        splicer->writes_debug_calls |= slice_starts_with(outline->mentions.items[i], "@llvm.dbg.");
}

// The comment in which LLVM repeats a function's attributes; or an empty one.
static Slice summary_above(Slice text, const Part *function) {
    const char *end = function->text.bytes;
    while (end > text.bytes && (end[-1] == '\n' || end[-1] == '\r') &&
           function->text.bytes - end < 2)
        end--;
    const char *start = end;
    while (start > text.bytes && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return string_starts_with(start, "; Function Attrs:") && end < function->text.bytes
               ? slice_between(start, end)
               : (Slice){end};
}

static void update_summary(Splicer *splicer, const Part *written, const Part *before,
                           const Part *after) {
    Slice old = summary_above(splicer->outline->text, written);
    Slice now = after ? summary_above(splicer->after.outline.text, after) : slice_of("");
    if (!old.length || slice_equal(summary_above(splicer->before.outline.text, before), now))
        return;
    patch_change(splicer->patch, now.length ? old : slice_between(old.bytes, written->text.bytes),
                 arena_strndup(&splicer->arena, now.bytes, now.length));
}

static void splice_part(Splicer *splicer, const Part *written, const Part *before,
                        const Part *after) {
    Slice old = printed_in_numbers(&splicer->before, before->text),
          now = printed_in_numbers(&splicer->after, after->text);
    if (written->kind == PART_FUNCTION)
        update_summary(splicer, written, before, after);
    bool is_as_printed = slice_equal(written->text, old);
    splicer->is_as_printed &=
        is_as_printed || (!is_present(splicer, written) && slice_equal(old, now));
    if (have_same_tokens(old, now))
        return;
    if (is_as_printed)
        patch_change(splicer->patch, written->text, splicer_spelling(splicer, now));
    else if (written->body.length && after->body.length)
        splice_function(splicer, written, old, now, global_of(splicer, after));
    else
        patch_replace(splicer->patch, written->text, splicer_spelling(splicer, now));
}

static void add_part(Splicer *splicer, const Part *after, const Part *before) {
    const char *text = splicer_spelling(splicer, printed_in_numbers(&splicer->after, after->text));
    if (after->kind == PART_NAMED_METADATA && !before)
        arena_push(&splicer->arena, &splicer->named_metadata, text);
    else
        splicer_add_part(splicer, after->kind, text, before);
}

// LLVM adds some parts while reading, such as the source's name, or an upgraded intrinsic.
static Parts parts_of_kind(Splicer *splicer, const Printed *printed, PartKind kind, Slice **keys) {
    Parts parts = {0};
    const Outline *outline = &printed->outline;
    for (const Part *part = outline->parts.items;
         part < outline->parts.items + outline->parts.count; part++) {
        if (part->kind != kind || part_is_pin(part))
            continue;
        const Part *before = outline_find(&splicer->before.outline, part->key);
        bool is_implied = before && !outline_find(splicer->outline, part->key) &&
                          (printed == &splicer->before || kind == PART_FUNCTION ||
                           have_same_tokens(before->text, part->text));
        if (!is_implied)
            arena_push(&splicer->arena, &parts, part);
        splicer->is_as_printed &= !is_implied || kind == PART_HEADING;
    }
    *keys = ARENA_ARRAY(&splicer->arena, Slice, parts.count + 1);
    for (size_t i = 0; i < parts.count; i++) { // one that was renamed goes by its old name
        IrValue global = printed == &splicer->after ? global_of(splicer, parts.items[i]) : NULL;
        const Part *old = global ? map_get(&splicer->old_parts, global) : NULL;
        (*keys)[i] = old ? old->key : parts.items[i]->key;
    }
    return parts;
}

static void splice_in_order(Splicer *splicer, PartKind kind) {
    Slice *old_keys, *new_keys;
    Parts olds = parts_of_kind(splicer, &splicer->before, kind, &old_keys),
          news = parts_of_kind(splicer, &splicer->after, kind, &new_keys);
    bool *is_gone = ARENA_ARRAY(&splicer->arena, bool, olds.count + news.count + 1),
         *is_new = is_gone + olds.count;
    diff_sequences(old_keys, olds.count, new_keys, news.count, is_gone);
    for (size_t i = 0, j = 0; i < olds.count || j < news.count;) {
        const Part *written = i < olds.count ? outline_find(splicer->outline, old_keys[i]) : NULL;
        if (written && j < news.count && !is_gone[i] && !is_new[j]) {
            splice_part(splicer, written, olds.items[i++], news.items[j++]);
        } else if (j < news.count && is_new[j]) {
            add_part(splicer, news.items[j++], written);
        } else if (written) {
            if (kind == PART_FUNCTION)
                update_summary(splicer, written, olds.items[i], NULL);
            patch_remove(splicer->patch, written->text);
            i++;
        } else {
            return;
        }
    }
}

// LLVM prints types and comdats only while they are used, and in the order of their use.
static void splice_by_name(Splicer *splicer, PartKind kind) {
    const Outline *before = &splicer->before.outline, *after = &splicer->after.outline;
    for (const Part *part = after->parts.items; part < after->parts.items + after->parts.count;
         part++) {
        const Part *written = part->kind == kind ? outline_find(splicer->outline, part->key) : NULL;
        if (written && outline_find(before, part->key))
            splice_part(splicer, written, outline_find(before, part->key), part);
        else if (!written && part->kind == kind)
            add_part(splicer, part, NULL);
    }
    for (const Part *part = before->parts.items;
         kind == PART_COMDAT && part < before->parts.items + before->parts.count; part++)
        if (part->kind == kind && !outline_find(after, part->key) &&
            outline_find(splicer->outline, part->key))
            patch_remove(splicer->patch, outline_find(splicer->outline, part->key)->text);
}

static void splice_metadata(Splicer *splicer) {
    const Outline *outline = splicer->outline;
    for (const Part *part = outline->parts.items;
         part < outline->parts.items + outline->parts.count; part++) {
        const Part *before = part->kind == PART_METADATA
                                 ? string_map_get(&splicer->before.by_number, part->key)
                                 : NULL;
        const Part *after = before ? string_map_get(&splicer->after.by_number, part->key) : NULL;
        if (before && !after)
            patch_remove(splicer->patch, part->text);
        if (!after)
            continue;
        Slice now = printed_in_numbers(&splicer->after, part_content(after));
        if (!slice_equal(printed_in_numbers(&splicer->before, part_content(before)), now))
            patch_replace(splicer->patch, part_content(part), splicer_spelling(splicer, now));
    }
}

// Before LLVM 19, an intrinsic that the text has under an old name needs declaring under the new.
static void declare_upgraded(Splicer *splicer) {
    const Outline *after = &splicer->after.outline;
    for (const Part *part = after->parts.items;
         ir_llvm_major() < 19 && part < after->parts.items + after->parts.count; part++)
        if (part->kind == PART_FUNCTION && outline_find(&splicer->before.outline, part->key) &&
            !outline_find(splicer->outline, part->key) &&
            string_map_get(&splicer->written_names, part->key))
            add_part(splicer, part, NULL);
}

// They count uses, so LLVM would refuse them now.
static void remove_use_orders(Splicer *splicer) {
    const Outline *outline = splicer->outline;
    for (const Part *part = outline->parts.items;
         part < outline->parts.items + outline->parts.count; part++) {
        if (!is_present(splicer, part) ||
            !memmem(part->text.bytes, part->text.length, "uselistorder", strlen("uselistorder")))
            continue;
        const char *start = NULL;
        Token previous = {0}, last_brace = {0};
        EACH_TOKEN (token, part->text) {
            start = token_is_among(token, "uselistorder uselistorder_bb") ? token.begin : start;
            last_brace =
                token_is(token, "{") ? token_at(token.end, slice_end(part->text)) : last_brace;
            if (start && token_is(token, "}") && last_brace.kind &&
                strchr("0123456789", *last_brace.begin) && previous.kind == TEXT_WORD) {
                patch_remove(splicer->patch, slice_between(start, token.end));
                start = NULL;
            }
            previous = token;
        }
    }
}

// As LLVM prints it once it has read it; or nothing, if it cannot.
static void read_back(const Splicer *splicer, Slice text, Text *out) {
    IrReadReport report = {0};
    IrModule module = ir_read(text, ir_module_name(splicer->module).bytes, &report);
    if (module) {
        ir_verify_input(module, &report); // which drops broken debug info, as it did before
        ir_write_comparable(module, out);
        ir_module_free(module);
    }
    text_free(&report.error);
    text_free(&report.warning);
}

static bool reads_back_the_same(Splicer *splicer) {
    Patch cut = {splicer->patch->text};
    for (size_t i = 0; i < splicer->patch->changes.count; i++)
        vec_push(&cut.changes, splicer->patch->changes.items[i]);
    selection_cut(splicer->selection, &cut);
    Text patched = {0}, found = {0}, wanted = {0}, read = {0};
    patch_apply(&cut, &patched);
    read_back(splicer, text_slice(&patched), &found);
    ir_write_comparable(splicer->module, &wanted);
    bool is_same = have_same_tokens(text_slice(&found), text_slice(&wanted));
    if (!is_same && found.length) { // LLVM may change something of its own while it reads
        read_back(splicer, text_slice(&wanted), &read);
        is_same = have_same_tokens(text_slice(&found), text_slice(&read));
    }
    patch_free(&cut);
    Text *texts[] = {&patched, &found, &wanted, &read};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    return is_same;
}

bool splicer_finish(Splicer *splicer, Patch *patch) {
    splicer->patch = patch;
    splicer->is_as_printed = !splicer->selection->is_whole;
    printed_make(&splicer->after, splicer->module, splicer->numbers, &splicer->newcomers);
    look_over_text(splicer);
    splice_in_order(splicer, PART_HEADING);
    splice_by_name(splicer, PART_TYPE);
    splice_by_name(splicer, PART_COMDAT);
    for (PartKind kind = PART_VARIABLE; kind <= PART_FUNCTION; kind++)
        splice_in_order(splicer, kind);
    splice_in_order(splicer, PART_NAMED_METADATA);
    splice_metadata(splicer);
    declare_upgraded(splicer);
    splicer_add_newcomers(splicer);
    if (patch->changes.count)
        remove_use_orders(splicer);
    // Where LLVM's text was only replaced by LLVM's, and rules alone ran, there is nothing to
    // doubt.
    return (splicer->is_as_printed && !splicer->writes_debug_calls) || reads_back_the_same(splicer);
}
