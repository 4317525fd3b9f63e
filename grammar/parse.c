// Runs the stages of parsing. tokens.h lists them.
#include "parser.h"

// The tokens stay in the parser, for the caller to free.
static Node *parse(Parser *parser, SyntaxGoal goal) {
    const Source *source = parser->source;
    if (memchr(source->text + parser->offset, '\0', parser->end - parser->offset)) {
        report_error(parser->diagnostics, span_of_file(source),
                     "this is not a rule file: it holds NUL bytes");
        vec_push(&parser->tokens, (Token){STRAY, 0, (uint32_t)source->length});
    } else {
        scan(parser);
        settle_tokens(parser, goal);
        if (!parser->too_deep && rule_parser_parse(parser) == 0 && !parser->too_deep)
            return parser->result;
    }
    Span all = {source, 0, (uint32_t)source->length};
    return node_new(parser, NODE_LIST, all, node_new(parser, NODE_BROKEN, all, NULL, NULL), NULL);
}

static void free_tokens(Parser *parser) {
    vec_free(&parser->tokens);
    vec_free(&parser->skipped);
}

Node *syntax_parse(const Source *source, SyntaxGoal goal, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {.source = source,
                     .end = (uint32_t)source->length,
                     .arena = arena,
                     .diagnostics = diagnostics};
    Node *list = parse(&parser, goal);
    free_tokens(&parser);
    return list;
}

Node *syntax_parse_operand(Span span, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {span.source, span.end, arena, diagnostics, .offset = span.begin};
    Node *list = parse(&parser, SYNTAX_OPERAND);
    free_tokens(&parser);
    return list;
}

SyntaxTree syntax_tree(const Source *source, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {.source = source,
                     .end = (uint32_t)source->length,
                     .arena = arena,
                     .diagnostics = diagnostics};
    Node *root = parse(&parser, SYNTAX_FILE);
    root->span.end = (uint32_t)source->length;
    SyntaxTree tree = {root};
    list_tokens(&parser, &tree);
    free_tokens(&parser);
    return tree;
}
