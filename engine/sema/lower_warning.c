// Lowers a `warn` line, whose text is cut into strings and names.
#include "sema/lower.h"

static Span span_between(const Source *source, const char *from, const char *to) {
    return (Span){source, (uint32_t)(from - source->text), (uint32_t)(to - source->text)};
}

static Term *lower_text(Lowering *lowering, Span span) {
    Term *term = term_new(lowering, TERM_STRING, span, 0);
    term->string = syntax_unescape(lowering->arena, span_text(span));
    return term;
}

static bool is_built(const Rule *rule, int slot) {
    for (size_t i = 0; i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind == ACTION_DEFINE && action->target && action->target->slot == slot)
            return true;
    }
    return false;
}

// A warning is about the code that was matched, even where the result has redefined a name.
static Term *as_matched(Lowering *lowering, Term *name) {
    const Rule *rule = lowering->rule;
    if (name->kind != TERM_VARIABLE || !is_built(rule, name->slot))
        return name;
    const char *wanted = rule->variables.items[name->slot].name;
    for (int slot = 0; slot < name->slot; slot++) {
        const Variable *variable = &rule->variables.items[slot];
        if (variable->name && !variable->is_private && string_is(variable->name, wanted))
            return term_for_slot(lowering, slot, name->span);
    }
    lower_error(lowering, name->span, NULL, "a warning cannot show %s, which the result builds",
                wanted);
    return name;
}

static Term *lower_name(Lowering *lowering, Span span) {
    Diagnostics unheard = {0};
    const Node *node = syntax_parse_operand(span, lowering->arena, &unheard)->first;
    if (!unheard.errors && sort_of_name(node) && node->span.end == span.end)
        return as_matched(lowering, lower_on_side(lowering, node, SIDE_EXPRESSION));
    lower_error(lowering, span, "'let' names a computed value, and \\7B is a plain brace",
                "expected just a name between these braces");
    return term_new(lowering, TERM_ANY, span, 0);
}

void lower_warning(Lowering *lowering, const Node *line) {
    if (!lowering->rule->root)
        lower_error(lowering, line->span, "a script calls llrw.warn",
                    "there is no root to warn at");
    if (!line->length)
        lower_error(lowering, line->span, NULL, "this warning has no text");
    Message *message = ARENA_NEW(lowering->arena, Message);
    message->text = line->text;
    // Escapes are read last, so that \7B opens nothing.
    const Source *source = line->span.source;
    Slice quoted = span_text(node_name(line));
    const char *text = strchr(quoted.bytes, '"') + 1, *end = quoted.bytes + quoted.length - 1;
    for (const char *at = text; at < end; at++) {
        if (at[0] != '{' || (at[1] != '$' && at[1] != '%'))
            continue;
        const char *close = memchr(at, '}', (size_t)(end - at));
        if (!close) {
            lower_error(lowering, span_between(source, at, end), "\\7B is a plain brace",
                        "this '{' has no '}'");
            break;
        }
        arena_push(lowering->arena, &message->pieces,
                   lower_text(lowering, span_between(source, text, at)));
        arena_push(lowering->arena, &message->pieces,
                   lower_name(lowering, span_between(source, at + 1, close)));
        at = close;
        text = close + 1;
    }
    arena_push(lowering->arena, &message->pieces,
               lower_text(lowering, span_between(source, text, end)));
    arena_push(lowering->arena, &lowering->rule->actions,
               (Action){.kind = ACTION_WARN, .span = line->span, .message = message});
    lowering->rule->warns = true;
}
