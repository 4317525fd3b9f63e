// Builds the nodes that the grammar's actions ask for.
#include "parser.h"
#include "support/limits.h"

#include <ctype.h>

static int hex_value(char digit) {
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

Slice syntax_unescape(Arena *arena, Slice text) {
    char *out = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *at = &text.bytes[i];
        size_t left = text.length - i;
        if (at[0] == '\\' && left > 2 && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            out[length++] = (char)(16 * hex_value(at[1]) + hex_value(at[2]));
            i += 2;
        } else {
            out[length++] = at[0];
            i += at[0] == '\\' && left > 1 && at[1] == '\\';
        }
    }
    return (Slice){out, length};
}

// A token's text without its sigil, quotes, or trailing `(` or `...`.
static Slice bare_text(Parser *parser, NodeKind kind, Span token) {
    Slice text = span_text(token);
    if (kind == NODE_REST)
        text.length -= strlen("...");
    bool verbatim = kind == NODE_GLOBAL || kind == NODE_RAW;
    bool has_sigil = text.length > 1 && text.bytes[1] != '=' &&
                     (text.bytes[0] == '%' || text.bytes[0] == '$' || text.bytes[0] == '!' ||
                      kind == NODE_BYTES);
    if (!verbatim && has_sigil)
        text = (Slice){text.bytes + 1, text.length - 1};
    if (!verbatim && text.length >= 2 && text.bytes[0] == '"')
        return syntax_unescape(parser->arena, (Slice){text.bytes + 1, text.length - 2});
    if (text.length && text.bytes[text.length - 1] == '(')
        text.length--;
    return (Slice){arena_strndup(parser->arena, text.bytes, text.length), text.length};
}

// Later passes recurse over the tree, so its depth has a limit.
static void track_depth(Parser *parser, Node *parent, const Node *child) {
    if (child->depth >= parent->depth)
        parent->depth = child->depth + (parent->kind != NODE_LIST);
    if (parent->depth > LIMIT_NESTING)
        report_too_deep(parser, child->span);
}

Node *node_add(Parser *parser, Node *parent, Node *child) {
    if (!child)
        return parent;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    child->next = NULL;
    parent->count++;
    if (child->span.end > parent->span.end)
        parent->span.end = child->span.end;
    track_depth(parser, parent, child);
    return parent;
}

Node *node_adopt(Parser *parser, Node *parent, Node *list) {
    for (Node *child = list->first, *next; child; child = next) {
        next = child->next;
        node_add(parser, parent, child);
    }
    return parent;
}

Node *node_new(Parser *parser, NodeKind kind, Span span, Node *first, Node *second) {
    Node *node = arena_take(parser->arena, sizeof *node);
    *node = (Node){
        .kind = kind, .span = span, .name_begin = span.begin, .name_end = span.end, .text = ""};
    return node_add(parser, node_add(parser, node, first), second);
}

Node *node_point_at(Node *node, Span name) {
    node->name_begin = name.begin;
    node->name_end = name.end;
    return node;
}

Node *node_named(Parser *parser, NodeKind kind, Span span, Span name, Node *first, Node *second) {
    Node *node = node_new(parser, kind, span, first, second);
    Slice text = bare_text(parser, kind, name);
    node->text = text.bytes;
    node->length = (uint32_t)text.length;
    return node_point_at(node, name);
}

Node *node_leaf(Parser *parser, NodeKind kind, Span token) {
    return node_named(parser, kind, token, token, NULL, NULL);
}

Node *node_typed(Parser *parser, Span span, Node *type, Node *attributes, Node *value) {
    Node *node = node_new(parser, NODE_TYPED, span, NULL, NULL);
    node->type = type;
    if (type)
        track_depth(parser, node, type);
    return node_add(parser, node_adopt(parser, node, attributes), value);
}
