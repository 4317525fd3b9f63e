// Reads from the tree where statements and blocks start, and which signs are operators.
#include "format/page.h"

typedef struct Marker {
    const SyntaxTree *tree;
    const char *text;
    Role *roles; // by token
} Marker;

static void mark(const Marker *marker, uint32_t offset, Role role) {
    marker->roles[syntax_token_at(marker->tree, offset)] = role;
}

static void mark_statements(const Marker *marker, const Node *list) {
    EACH_CHILD (node, list)
        mark(marker, node->span.begin,
             node->kind == NODE_RULE    ? ROLE_RULE
             : node->kind == NODE_WHERE ? ROLE_WHERE
                                        : ROLE_STATEMENT);
}

// `inside` is the offset after the `{`.
static void mark_block(const Marker *marker, const Node *declaration, uint32_t inside) {
    uint32_t end = declaration->span.end;
    mark(marker, inside - 1,
         memchr(marker->text + inside, '\n', end - inside) ? ROLE_OPEN : ROLE_OPEN_INLINE);
    mark(marker, end - 1, ROLE_CLOSE);
}

// The offset of the first token from this one on that is the character `sign`.
static uint32_t find_sign(const Marker *marker, uint32_t offset, char sign) {
    const SyntaxToken *token = &marker->tree->tokens.items[syntax_token_at(marker->tree, offset)];
    while (marker->text[token->begin] != sign)
        token++;
    return token->begin;
}

static void mark_node(const Marker *marker, const Node *node) {
    switch (node->kind) {
    case NODE_RULE:
        mark_block(marker, node, node->first->span.begin);
        EACH_CHILD (side, node)
            mark_statements(marker, side);
        if (node->count == 2)
            mark(marker, node->last->span.begin - 1, ROLE_ARROW);
        break;
    case NODE_FAMILY:
    case NODE_PATTERN:
        if (marker->text[node->last->span.begin - 1] == '{') {
            mark_block(marker, node, node->last->span.begin);
            mark_statements(marker, node->last);
        }
        break;
    case NODE_STEPS:
        mark_block(marker, node, find_sign(marker, node->span.begin, '{') + 1);
        mark_statements(marker, node);
        break;
    case NODE_TEST:
        mark_block(marker, node, node->first->next->span.begin);
        mark(marker, node->last->span.begin - 1, ROLE_ARROW);
        break;
    case NODE_SETTING: mark(marker, find_sign(marker, node->span.begin, '='), ROLE_JOINT); break;
    case NODE_TUPLE: mark(marker, node->span.end - 1, ROLE_JOINT); break;
    case NODE_APPLY:
        if (node->name_begin != node->span.begin)
            mark(marker, node->name_begin, ROLE_BINARY);
        else if (strchr("!~-", marker->text[node->name_begin]))
            mark(marker, node->name_begin, ROLE_UNARY);
        break;
    default: break;
    }
    if (node->type)
        mark_node(marker, node->type);
    EACH_CHILD (child, node)
        mark_node(marker, child);
}

Pieces pieces_of(const SyntaxTree *tree, Arena *arena) {
    Marker marker = {tree, tree->root->span.source->text,
                     ARENA_ARRAY(arena, Role, tree->tokens.count + 1)};
    mark_statements(&marker, tree->root);
    mark_node(&marker, tree->root);
    Pieces pieces = {0};
    Piece next = {.touches = true};
    for (size_t i = 0; i < tree->tokens.count; i++) {
        SyntaxToken token = tree->tokens.items[i];
        next.text = (Slice){marker.text + token.begin, token.end - token.begin};
        next.kind = token.kind;
        next.role = marker.roles[i];
        if (token.kind == TOKEN_SPACE) {
            next.touches = false;
            for (size_t j = 0; j < next.text.length; j++)
                next.newlines += next.text.bytes[j] == '\n';
        } else {
            arena_push(arena, &pieces, next);
            next = (Piece){.touches = true};
        }
    }
    return pieces;
}
