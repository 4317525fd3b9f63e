// A file's declarations, as a tree, or as a list for clients that take no other.
#include "lsp/query.h"

// Numbered as in the protocol; 0 for what the outline leaves out.
static int symbol_kind(const Node *node) {
    enum {
        MODULE = 2,
        NAMESPACE = 3,
        METHOD = 6,
        PROPERTY = 7,
        INTERFACE = 11,
        FUNCTION = 12,
        ARRAY = 18,
        EVENT = 24
    };
    switch (node->kind) {
    case NODE_RULE: return FUNCTION;
    case NODE_FAMILY: return NAMESPACE;
    case NODE_PATTERN: return METHOD;
    case NODE_IMPORT:
    case NODE_IMPORT_LUA:
    case NODE_IMPORT_IR: return MODULE;
    case NODE_DECLARE: return INTERFACE;
    case NODE_OPTION: return PROPERTY;
    case NODE_STEPS: return ARRAY;
    case NODE_TEST: return EVENT;
    default: return 0;
    }
}

static const char *symbol_name(Query *query, const Node *node) {
    if (node->kind == NODE_FAMILY) {
        Text variables = {0};
        EACH_CHILD (variable, node->first)
            text_add_listed(&variables, arena_printf(query->arena, "%.*s",
                                                     SLICE_ARGS(span_text(variable->span))));
        return arena_printf(query->arena, "for %s", text_move_to(query->arena, &variables));
    }
    return node->text[strspn(node->text, " \t")]
               ? node->text
               : arena_printf(query->arena, "%.*s", SLICE_ARGS(span_text(node_name(node))));
}

static json_t *add_symbols(Query *query, const Node *list, const char *container, json_t *symbols) {
    bool nests = client_can(query, "documentSymbol.hierarchicalDocumentSymbolSupport");
    EACH_CHILD (node, list) {
        if (!symbol_kind(node))
            continue;
        const char *name = symbol_name(query, node), *keyword = span_text(node->span).bytes;
        json_t *symbol = json_pack("{so si}", "name", json_text(name), "kind", symbol_kind(node));
        json_array_append_new(symbols, symbol);
        json_object_update_new(
            symbol, nests ? json_pack("{ss% so so}", "detail", keyword,
                                      strspn(keyword, "abcdefghijklmnopqrstuvwxyz"), "range",
                                      range_of(&query->locator, node->span), "selectionRange",
                                      range_of(&query->locator, node_name(node)))
                          : json_pack("{so so*}", "location", location_of(query, node->span),
                                      "containerName", container ? json_text(container) : NULL));
        if (node->kind == NODE_FAMILY && nests)
            json_object_set_new(symbol, "children",
                                add_symbols(query, node->last, name, json_array()));
        else if (node->kind == NODE_FAMILY)
            add_symbols(query, node->last, name, symbols);
    }
    return symbols;
}

json_t *answer_outline(Query *query) {
    return add_symbols(query, query->file->syntax, NULL, json_array());
}
