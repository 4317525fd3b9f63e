// Completion goes by the characters before the cursor, since the line is seldom whole.
#include "eval/builtins.h"
#include "ir/create.h"
#include "lsp/names.h"
#include "script/exports.h"
#include "tools/test.h"

#include <ctype.h>

enum { MOST_INTRINSICS = 600 };

// Numbered as in the protocol.
typedef enum ItemKind {
    ITEM_FUNCTION = 3,
    ITEM_VARIABLE = 6,
    ITEM_MODULE = 9,
    ITEM_PROPERTY = 10,
    ITEM_KEYWORD = 14,
    ITEM_FILE = 17,
    ITEM_REFERENCE = 18,
    ITEM_ENUM_MEMBER = 20,
    ITEM_OPERATOR = 24,
    ITEM_TYPE = 25,
} ItemKind;

typedef struct Completer {
    Query *query;
    const Index *index;
    const Node *declaration; // around the cursor; or NULL
    Span typed;              // what an item replaces
    StringMap offered;
    json_t *items;
    bool is_incomplete;
} Completer;

static void offer(Completer *completer, const char *label, ItemKind kind, const char *detail,
                  const char *meaning) {
    if (string_map_get(&completer->offered, slice_of(label)))
        return;
    string_map_put(&completer->offered, slice_of(label), completer);
    json_array_append_new(
        completer->items,
        json_pack("{so si so* so* so}", "label", json_text(label), "kind", (int)kind, "detail",
                  detail ? json_text(detail) : NULL, "documentation",
                  meaning ? json_pack("{ss so}", "kind", "markdown", "value", json_text(meaning))
                          : NULL,
                  "textEdit", edit_of(completer->query, completer->typed, label)));
}

static void offer_keywords(Completer *completer, const char *words) {
    Arena *arena = completer->query->arena;
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        const char *word = arena_strndup(arena, words, length = strcspn(words, " "));
        offer(completer, word, ITEM_KEYWORD, NULL, keyword_meaning(arena, word));
    }
}

static void offer_declared(Completer *completer, NodeKind kind, const char *lead, ItemKind item) {
    Query *query = completer->query;
    Declarations found = declarations_for(query, query->file, kind, NULL);
    for (size_t i = 0; i < found.count; i++) {
        const char *start = span_text(found.items[i].node->span).bytes;
        offer(
            completer,
            arena_printf(query->arena, "%s%.*s", lead, SLICE_ARGS(span_text(found.items[i].name))),
            item, arena_strndup(query->arena, start, strcspn(start, "{\n")), NULL);
    }
}

// The name that is being typed is not among them, unless it also stands elsewhere.
static void offer_variables(Completer *completer, const char *sigils) {
    const Node *here = completer->declaration;
    for (size_t i = 0; here && i < completer->index->mentions.count; i++) {
        const Mention *mention = &completer->index->mentions.items[i];
        bool is_visible = mention->scope == here ||
                          (mention->declares && mention->scope->span.begin <= here->span.begin &&
                           here->span.end <= mention->scope->span.end);
        if (mention->kind == NAME_VARIABLE && is_visible && strchr(sigils, *mention->name) &&
            mention->span.begin != completer->typed.begin)
            offer(completer, mention->name, ITEM_VARIABLE, NULL, NULL);
    }
}

// LLVM has too many intrinsics for one list, so the editor asks again as the name grows.
static void offer_globals(Completer *completer) {
    offer_declared(completer, NODE_DECLARE, "", ITEM_FUNCTION);
    Slice typed = span_text(completer->typed);
    const char *part = arena_strndup(completer->query->arena, typed.bytes + 1, typed.length - 1),
               *name;
    completer->is_incomplete = true;
    for (unsigned i = 0, count = 0; count < MOST_INTRINSICS && (name = ir_intrinsic_name(i)); i++)
        if (strstr(name, part) && ++count)
            offer(completer, arena_printf(completer->query->arena, "@%s", name), ITEM_FUNCTION,
                  "intrinsic", NULL);
}

static void offer_options(Completer *completer, const char *lead) {
    Query *query = completer->query;
    offer_declared(completer, NODE_OPTION, lead, ITEM_PROPERTY);
    for (size_t i = 0; i < query->session.program.lua_imports.count; i++) {
        Exports exports = script_exports(&query->session.program, &query->session.scripting,
                                         query->session.program.lua_imports.items[i], query->arena);
        for (size_t j = 0; j < exports.info.options.count; j++)
            offer(completer,
                  arena_printf(query->arena, "%s%s", lead, exports.info.options.items[j].name),
                  ITEM_PROPERTY, exports.info.options.items[j].help, NULL);
    }
}

static void offer_members(Completer *completer, const char *word) {
    Query *query = completer->query;
    completer->typed.begin += (uint32_t)strcspn(word, ".") + 1;
    const LuaImport *import = lua_import_for(query->file, word);
    if (string_starts_with(word, "option.")) {
        offer_options(completer, "");
    } else if (import) {
        Exports exports = script_exports(&query->session.program, &query->session.scripting, import,
                                         query->arena);
        for (size_t i = 0; i < exports.count; i++) {
            Span line = exports.items[i].line;
            offer(completer, exports.items[i].name, ITEM_FUNCTION,
                  line.source
                      ? arena_strndup(query->arena, span_text(line).bytes, span_text(line).length)
                      : NULL,
                  NULL);
        }
    }
}

static void offer_aliases(Completer *completer) {
    const RuleFile *file = completer->query->file;
    for (size_t i = 0; i < file->lua_imports.count; i++)
        offer(completer, file->lua_imports.items[i]->alias, ITEM_MODULE,
              file->lua_imports.items[i]->module, NULL);
}

static void offer_files(Completer *completer, bool are_scripts) {
    Query *query = completer->query;
    const SearchPath *search = &query->session.search;
    const char *extension = are_scripts ? ".lua" : ".llrw";
    Strings names = {0};
    list_files(query->arena, path_directory(query->arena, query->document->path), extension,
               &names);
    for (size_t i = 0; i < search->folders.count; i++)
        list_files(query->arena, search->folders.items[i], extension, &names);
    list_files(query->arena, path_join(query->arena, search->data, are_scripts ? "lua" : "rules"),
               extension, &names);
    for (size_t i = 0; i < names.count; i++) {
        for (char *slash; are_scripts && (slash = strchr(names.items[i], '/'));)
            *slash = '.';
        if (!is_test_sibling(names.items[i]))
            offer(completer, names.items[i], ITEM_FILE, NULL, NULL);
    }
}

static void offer_qualifiers(Completer *completer, IrOpcode opcode) {
    for (IrQualifier qualifier = 0; ir_opcode_has_qualifier(opcode) && qualifier <= IR_SLE;
         qualifier++)
        if (ir_qualifier_name(opcode, qualifier))
            offer(completer, ir_qualifier_name(opcode, qualifier), ITEM_ENUM_MEMBER, NULL, NULL);
}

// IR_NO_OPCODE stands for any.
static void offer_modifiers(Completer *completer, IrOpcode opcode) {
    IrFlags flags = opcode ? ir_opcode_flags(opcode) : IR_FLAG_END - 1;
    for (IrFlags flag = 1; flag < IR_FLAG_END; flag <<= 1)
        if (flags & flag)
            offer(completer, ir_flag_name(flag), ITEM_ENUM_MEMBER, "flag", NULL);
    if ((flags & IR_FAST) == IR_FAST)
        offer(completer, "fast", ITEM_ENUM_MEMBER, "flag", NULL);
    offer_qualifiers(completer, opcode);
}

// The opcode before the cursor, if only flags stand between. `is_variable` tells of a `$op` there.
static IrOpcode opcode_before(const Completer *completer, bool *is_variable) {
    const char *text = completer->typed.source->text;
    for (uint32_t end = completer->typed.begin, begin;; end = begin) {
        while (end && strchr(" \t", text[end - 1]))
            end--;
        for (begin = end;
             begin && (islower((unsigned char)text[begin - 1]) || text[begin - 1] == '_');)
            begin--;
        *is_variable = begin && text[begin - 1] == '$';
        if (begin == end || (begin && strchr("%$@", text[begin - 1])))
            return IR_NO_OPCODE;
        IrOpcode opcode =
            ir_opcode_named(arena_strndup(completer->query->arena, text + begin, end - begin));
        if (opcode)
            return opcode;
    }
}

static void offer_instruction_words(Completer *completer, const char *line) {
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        offer(completer, ir_opcode_name(opcode), ITEM_OPERATOR, "instruction", NULL);
    bool is_atomic = strstr(line, "atomic") || strstr(line, "cmpxchg") || strstr(line, "fence");
    for (IrOrdering ordering = IR_UNORDERED; is_atomic && ordering <= IR_SEQ_CST; ordering++)
        if (ir_ordering_name(ordering))
            offer(completer, ir_ordering_name(ordering), ITEM_ENUM_MEMBER, "ordering", NULL);
}

static void offer_in_rule(Completer *completer, const char *line) {
    static const char *const builtins[] = {
#define ROW(id, name, ...) name,
#include "eval/builtins.def"
    };
    static const char *const types[] = {"i1", "i8", "i16", "i32", "i64", "ptr"};
    Arena *arena = completer->query->arena;
    bool after_variable;
    IrOpcode after = opcode_before(completer, &after_variable);
    if (after || after_variable)
        offer_modifiers(completer, after);
    if (!after)
        offer_qualifiers(completer, IR_ICMP); // which are the comparisons of guards
    if (!after || after == IR_FENCE)
        offer_instruction_words(completer, line);
    offer_variables(completer, "%$");
    offer_declared(completer, NODE_PATTERN, "", ITEM_REFERENCE);
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const char *meaning = builtin_meaning(arena, builtins[i]); // operators have none
        if (meaning)
            offer(completer, builtins[i], ITEM_FUNCTION, "builtin", meaning);
    }
    offer_aliases(completer);
    offer_declared(completer, NODE_OPTION, "option.", ITEM_PROPERTY);
    for (size_t i = 0; i < COUNT_OF(types) + IR_NO_PRIMITIVE; i++)
        offer(completer,
              i < COUNT_OF(types) ? types[i]
                                  : ir_primitive_name((IrPrimitive)(i - COUNT_OF(types))),
              ITEM_TYPE, NULL, NULL);
    offer_keywords(completer, "true false null undef poison zeroinitializer");
    if (!after)
        offer_keywords(completer, "where let with keep erase attach detach warn like named through "
                                  "any to option platform");
}

// `line` is the text before the word, on its line.
static void offer_for_word(Completer *completer, const char *word, const char *line) {
    const Node *declaration = completer->declaration;
    NodeKind kind = declaration && completer->typed.begin > declaration->span.begin
                        ? declaration->kind
                        : NODE_LIST;
    if (*word == '%' || *word == '$') {
        offer_variables(completer, *word == '%' ? "%" : "$");
    } else if (*word == '@') {
        offer_globals(completer);
    } else if (strchr(word, '.')) {
        offer_members(completer, word);
    } else if (kind == NODE_STEPS && string_ends_with(line, "run ")) {
        offer_aliases(completer);
    } else if (kind == NODE_STEPS) {
        offer_declared(completer, NODE_RULE, "", ITEM_REFERENCE);
        offer_keywords(completer, "once repeat run passes include");
    } else if (string_starts_with(line, "test ")) {
        offer_options(completer, "");
        offer_keywords(completer, "platform");
    } else if (string_starts_with(line, "import ")) {
        offer_keywords(completer, "lua ir as");
    } else if (kind == NODE_LIST || (kind == NODE_FAMILY && !*line)) {
        offer_keywords(completer,
                       kind == NODE_FAMILY
                           ? "rule for"
                           : "rule for pattern guard import option declare define steps test");
    } else {
        offer_in_rule(completer, line);
    }
}

static void offer_in_string(Completer *completer, const char *line) {
    Query *query = completer->query;
    if (string_starts_with(line, "import \"") || string_ends_with(line, "include \"") ||
        string_starts_with(line, "import lua "))
        offer_files(completer, string_starts_with(line, "import lua "));
    Strings platforms = string_ends_with(line, "platform \"")
                            ? script_platform_names(&query->session.search, query->arena)
                            : (Strings){0};
    for (size_t i = 0; i < platforms.count; i++)
        offer(completer, platforms.items[i], ITEM_MODULE, "platform", NULL);
}

// Only a name with a sigil may hold a `-`.
static uint32_t start_of_word(const char *text, uint32_t end) {
    uint32_t begin = end, plain = 0;
    for (; begin && (isalnum((unsigned char)text[begin - 1]) ||
                     (text[begin - 1] && strchr("_.-", text[begin - 1])));
         begin--)
        plain = text[begin - 1] == '-' && !plain ? begin : plain;
    if (begin &&
        (text[begin - 1] == '%' || text[begin - 1] == '@' || (text[begin - 1] == '$' && !plain)))
        return begin - 1;
    return plain ? plain : begin;
}

json_t *answer_completion(Query *query) {
    const Source *source = query->file->source;
    const char *text = source->text;
    const Index *index = index_file(query, query->file);
    uint32_t end = query->offset, begin = start_of_word(text, end);
    SyntaxToken token =
        end ? index->tree.tokens.items[syntax_token_at(&index->tree, end - 1)] : (SyntaxToken){0};
    bool in_template = begin && text[begin - 1] == '{' && begin < end && strchr("$%", text[begin]);
    bool in_string = !in_template && text[token.begin] == '"' &&
                     (token.kind == TOKEN_INVALID || end < token.end);
    begin = in_string ? token.begin + 1 : begin;
    const char *newline = memrchr(text, '\n', begin), *line = newline ? newline + 1 : text;
    line = arena_strndup(query->arena, line, (size_t)(text + begin - line));
    line += strspn(line, " \t");
    Completer completer = {
        query, index, declaration_at(index, end), {source, begin, end}, .items = json_array()};
    if (in_string) {
        offer_in_string(&completer, line);
    } else if (token.kind == TOKEN_IR && !strchr(line, ';') &&
               (begin == end || !strchr("%@", text[begin]))) {
        offer_instruction_words(&completer, line);
        offer_keywords(&completer, "define declare unchanged");
    } else if (token.kind != TOKEN_COMMENT && token.kind != TOKEN_IR) {
        offer_for_word(&completer, arena_strndup(query->arena, text + begin, end - begin), line);
    }
    string_map_free(&completer.offered);
    return json_pack("{sb so}", "isIncomplete", completer.is_incomplete, "items", completer.items);
}
