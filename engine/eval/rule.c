#include "eval/rule.h"

int term_list_slot(const Rule *rule, const Term *rest) {
    for (size_t i = 0; rest->count && i < rule->variables.count; i++)
        if (rule->variables.items[i].repetition == rest)
            return rule->variables.items[i].list;
    return rest->slot;
}

static void visit_present(const Term *const *terms, size_t count,
                          void (*visit)(void *, const Term *), void *visitor) {
    for (size_t i = 0; i < count; i++)
        if (terms[i])
            visit(visitor, terms[i]);
}

static void visit_attributes(const Attributes *attributes, void (*visit)(void *, const Term *),
                             void *visitor) {
    for (size_t i = 0; attributes->has_terms && i < attributes->count; i++)
        for (size_t j = 0; j < attributes->items[i].arguments.count; j++)
            visit(visitor, attributes->items[i].arguments.items[j]);
}

void term_each_inner(const Term *term, void (*visit)(void *, const Term *), void *visitor) {
    bool is_operation = term->kind == TERM_OPERATION || term->kind == TERM_CONSTANT_EXPRESSION;
    const Operation *o = is_operation ? term->operation : NULL;
    const Details *d = o ? o->details : NULL;
    for (size_t i = 0; d && i < d->attachments.count; i++)
        if (d->attachments.items[i].node)
            visit(visitor, d->attachments.items[i].node);
    if (term->type)
        visit(visitor, term->type);
    if (o)
        visit_present((const Term *[]){o->opcode_term, o->qualifier_term, o->callee}, 3, visit,
                      visitor);
    if (d) {
        visit_present((const Term *[]){d->subject_type, d->alignment, d->address_space, d->normal,
                                       d->unwind, d->sync_scope, d->name},
                      7, visit, visitor);
        for (size_t i = 0; i < d->conditions.count; i++)
            visit(visitor, d->conditions.items[i].condition);
        visit_attributes(&d->function_attributes, visit, visitor);
        visit_attributes(&d->result_attributes, visit, visitor);
    }
    if (term->attributes)
        visit_attributes(term->attributes, visit, visitor);
    for (size_t i = 0; i < term->count; i++)
        visit(visitor, term->parts[i]);
}

static void visit_actions(const Actions *actions, void (*visit)(void *, const Term *),
                          void *visitor) {
    for (size_t i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        visit_present((const Term *[]){action->target, action->source}, 2, visit, visitor);
        for (size_t j = 0; j < action->attachments.count; j++)
            visit_present((const Term *[]){action->attachments.items[j].node}, 1, visit, visitor);
        for (size_t j = 0; action->message && j < action->message->pieces.count; j++)
            visit(visitor, action->message->pieces.items[j]);
    }
}

void rule_each_term(const Rule *rule, void (*visit)(void *, const Term *), void *visitor) {
    for (size_t i = 0; i < rule->variables.count; i++)
        visit_present((const Term *[]){rule->variables.items[i].definition}, 1, visit, visitor);
    visit_actions(&rule->guards, visit, visitor);
    visit_actions(&rule->actions, visit, visitor);
}

bool type_term_is_concrete(const Term *type) {
    for (size_t i = 0; i < type->count; i++)
        if (!type_term_is_concrete(type->parts[i]))
            return false;
    return term_is_type(type) || type->kind == TERM_INTEGER;
}

static bool same_head(const Term *a, const Term *b) {
    switch (a->kind) {
    case TERM_INTEGER:
    case TERM_FLOAT_BITS:
        return (a->kind == TERM_INTEGER || a->float_format == b->float_format) &&
               a->integer.width == b->integer.width && bits_compare(IR_EQ, a->integer, b->integer);
    case TERM_FLOAT:
        return a->real == b->real && __builtin_signbit(a->real) == __builtin_signbit(b->real);
    case TERM_STRING:
    case TERM_BYTES:
    case TERM_TARGET_TYPE:
    case TERM_NAMED_TYPE: return slice_equal(a->string, b->string);
    case TERM_PRIMITIVE_TYPE: return a->primitive == b->primitive;
    case TERM_INTEGER_TYPE: return a->width == b->width;
    case TERM_BOOLEAN: return a->flag == b->flag;
    case TERM_NULL:
    case TERM_UNDEF:
    case TERM_POISON:
    case TERM_ZERO: return true;
    default: return term_is_type(a) && a->flag == b->flag;
    }
}

bool terms_spell_the_same(const Term *a, const Term *b) {
    if (a->kind != b->kind || a->count != b->count || !same_head(a, b))
        return false;
    // With opaque pointers a pointee makes no difference.
    for (size_t i = a->kind == TERM_POINTER_TYPE; i < a->count; i++)
        if (!terms_spell_the_same(a->parts[i], b->parts[i]))
            return false;
    return true;
}

// Like a glob, each gap takes as little as it can, and only the latest gap ever grows.
bool name_choice_matches(const NameChoice *choice, Slice name, Slice *captures) {
    size_t piece = 0, at = 0, gap = SIZE_MAX, gap_begin = 0, gap_end = 0;
    for (;;) {
        const NamePiece *next = piece < choice->count ? &choice->items[piece] : NULL;
        if (!next && at == name.length)
            return true;
        if (next && next->kind == PIECE_TEXT && next->text.length <= name.length - at &&
            memcmp(name.bytes + at, next->text.bytes, next->text.length) == 0) {
            at += next->text.length;
            piece++;
            continue;
        }
        if (next && next->kind != PIECE_TEXT) {
            gap = piece;
            gap_begin = at;
            gap_end = at + (next->kind == PIECE_CAPTURE);
        } else {
            gap_end++;
        }
        if (gap == SIZE_MAX || gap_end > name.length)
            return false;
        if (captures && choice->items[gap].kind == PIECE_CAPTURE)
            captures[choice->items[gap].capture] =
                (Slice){name.bytes + gap_begin, gap_end - gap_begin};
        piece = gap + 1;
        at = gap_end;
    }
}

const char *type_class_text(const TypeClass *facts, Arena *arena) {
    if (facts->written && facts->written->kind != TERM_VARIABLE)
        return arena_printf(arena, "%.*s", SLICE_ARGS(span_text(facts->written->span)));
    if (facts->width && facts->kinds == IR_KIND(INTEGER))
        return arena_printf(arena, "i%u", facts->width);
    Text text = {0};
    for (IrTypeKind kind = 0; kind <= IR_TYPE_OTHER; kind++)
        if (facts->kinds & 1U << kind)
            text_printf(&text, "%s%s%s", text.length ? " or " : "",
                        kind == IR_TYPE_VOID                       ? ""
                        : strchr("ia", ir_type_kind_name(kind)[0]) ? "an "
                                                                   : "a ",
                        ir_type_kind_name(kind));
    return text_move_to(arena, &text);
}
