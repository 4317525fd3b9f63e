// Lowers an attribute. The scanner keeps one whole, so its arguments are parsed here.
#include "ir/metadata.h"
#include "sema/lower.h"

const char *lower_quoted(Lowering *lowering, const char *quote) {
    return syntax_unescape(lowering->arena, (Slice){quote + 1, strcspn(quote + 1, "\"")}).bytes;
}

const Node *parse_inside(Lowering *lowering, const Node *token, const char *from, const char *to) {
    Span span = {token->span.source, token->span.begin + (uint32_t)(from - token->text),
                 token->span.begin + (uint32_t)(to - token->text)};
    const Node *parsed =
        syntax_parse_operand(span, lowering->arena, lowering->program->diagnostics)->first;
    lowering->failed |= parsed->kind == NODE_BROKEN;
    return parsed->kind == NODE_BROKEN ? NULL : parsed;
}

// `from` and `to` point into the text of `node`.
static void add_argument(Lowering *lowering, Attribute *attribute, const Node *node,
                         const char *from, const char *to) {
    const Node *parsed = parse_inside(lowering, node, from, to);
    if (!parsed)
        return;
    bool is_type = attribute->form == ATTRIBUTE_TYPE;
    Term *term = (is_type ? lower_type : lower_operand)(lowering, parsed);
    if (!is_type && (node_is_type(parsed) || parsed->kind == NODE_LOCAL))
        lower_error(lowering, parsed->span, NULL, "expected a constant in '%s'", attribute->name);
    arena_push(lowering->arena, &attribute->arguments, term);
}

// `open` is the parenthesis before the arguments.
static void add_arguments(Lowering *lowering, Attribute *attribute, const Node *node,
                          const char *open) {
    const char *from = open + 1;
    int depth = 0;
    for (const char *at = open; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (!depth || (depth == 1 && *at == ',')) {
            add_argument(lowering, attribute, node, from, at);
            from = at + 1;
        }
    }
}

static void lower_string_attribute(Lowering *lowering, Attribute *attribute, const Node *node) {
    attribute->name = lower_quoted(lowering, node->text);
    const char *rest = strchr(node->text + 1, '"') + 1, *value = strpbrk(rest, "\"$");
    if (value && *value == '"') {
        attribute->value = lower_quoted(lowering, value);
    } else if (value) {
        attribute->form = ATTRIBUTE_STRING;
        add_argument(lowering, attribute, node, value, value + strlen(value));
    }
}

static AttributeForm form_of(const char *name) {
    if (word_in(name, "byval byref sret inalloca preallocated elementtype"))
        return ATTRIBUTE_TYPE;
    if (word_in(name, "align dereferenceable dereferenceable_or_null alignstack allocsize "
                      "vscale_range"))
        return ATTRIBUTE_NUMBERS;
    return string_is(name, "range") ? ATTRIBUTE_RANGE : ATTRIBUTE_WORDS;
}

static bool is_one_name(const char *arguments) {
    size_t length = strcspn(arguments, " \t,:)");
    return strchr("$_", arguments[0]) && string_is(arguments + length, ")");
}

static void lower_known_attribute(Lowering *lowering, Attribute *attribute, const Node *node) {
    size_t length = strcspn(node->text, " \t($");
    attribute->name = arena_strndup(lowering->arena, node->text, length);
    if (!ir_is_attribute_name(attribute->name))
        lower_error(lowering, node->span, "an attribute of your own goes in quotes",
                    "'%s' is no flag, calling convention or attribute", attribute->name);
    const char *rest = node->text + length + strspn(node->text + length, " \t");
    if (!*rest)
        return;
    AttributeForm form = form_of(attribute->name);
    const char *inside = rest + (*rest == '(');
    size_t digits = strspn(inside, "0123456789");
    if (word_in(attribute->name, "align dereferenceable dereferenceable_or_null") && digits &&
        (!inside[digits] || string_is(inside + digits, ")"))) {
        attribute->value = arena_strndup(lowering->arena, inside, digits);
        return;
    }
    bool has_names = strchr(rest, '$') || strstr(rest, "(_") || strstr(rest, "_)") ||
                     strstr(rest, "_,") ||
                     word_in(attribute->name, "align dereferenceable dereferenceable_or_null");
    // LLVM reads what is written out, except that a type in a pattern is matched like any other.
    if (!has_names && (form != ATTRIBUTE_TYPE || lowering->side != SIDE_PATTERN)) {
        attribute->form = ATTRIBUTE_LITERAL;
        return;
    }
    attribute->form = form;
    if (form == ATTRIBUTE_WORDS && !is_one_name(inside))
        lower_error(lowering, node->span, NULL,
                    "one $name can stand for all the arguments of '%s', but not for a part",
                    attribute->name);
    else if (form == ATTRIBUTE_TYPE || *rest != '(' || !strchr(rest, ','))
        add_argument(lowering, attribute, node, rest, rest + strlen(rest));
    else
        add_arguments(lowering, attribute, node, rest);
    if (form == ATTRIBUTE_RANGE && attribute->arguments.count != 2 && !lowering->failed)
        lower_error(lowering, node->span, NULL, "a range is written range(TYPE LOW, HIGH)");
}

void lower_attribute(Lowering *lowering, Attributes *attributes, const Node *node) {
    Attribute attribute = {.text = node->text, .span = node->span};
    (node->text[0] == '"' ? lower_string_attribute : lower_known_attribute)(lowering, &attribute,
                                                                            node);
    attributes->has_terms |= attribute.arguments.count > 0;
    arena_push(lowering->arena, attributes, attribute);
}
