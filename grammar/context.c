// Decides ("settles") what a token means where that depends on its neighbours: which newlines end
// a statement, which words are keywords, whether `%x` is a type, and which `*`, `(`, `[`, `<` and
// `{` are meant. This is what leaves the grammar without conflicts.
//
// It also closes any block that the text leaves open, with a MISSING_CLOSE, so that the parser can
// always go on with the next declaration.
#include "ir/opcode.h"
#include "ir/type.h"
#include "parser.h"
#include "support/limits.h"
#include "support/map.h"

typedef struct Keyword {
    const char *word;
    int kind;
} Keyword;

static int keyword_kind(const Keyword *keywords, const char *word, int otherwise) {
    for (; keywords->word; keywords++)
        if (string_is(keywords->word, word))
            return keywords->kind;
    return otherwise;
}

enum { LONGEST_KEYWORD = 20 };

static const char *short_word(Slice word, char buffer[LONGEST_KEYWORD + 1]) {
    size_t length = word.length <= LONGEST_KEYWORD ? word.length : 0;
    memcpy(buffer, word.bytes, length);
    buffer[length] = '\0';
    return buffer;
}

static int look_up_word(Slice text) {
    static const Keyword keywords[] = {
        {"where", WHERE},    {"let", LET},       {"keep", KEEP},     {"erase", ERASE},
        {"attach", ATTACH},  {"detach", DETACH}, {"like", LIKE},     {"through", THROUGH},
        {"to", TO},          {"unwind", UNWIND}, {"align", ALIGN},   {"catch", CLAUSE},
        {"filter", CLAUSE},  {"x", X},           {"vscale", VSCALE}, {"ptr", PTR},
        {"call", CALL},      {"invoke", CALL},   {"asm", ASM},       {"any", OPCODE},
        {"true", LITERAL},   {"false", LITERAL}, {"null", LITERAL},  {"undef", LITERAL},
        {"poison", LITERAL}, {"nan", LITERAL},   {"inf", LITERAL},   {"zeroinitializer", LITERAL},
        {NULL, 0},
    };
    char buffer[LONGEST_KEYWORD + 1];
    const char *word = short_word(text, buffer);
    if (word[0] == 'i' && word[1] && strspn(word + 1, "0123456789") == text.length - 1)
        return TYPE_WORD;
    int kind = keyword_kind(keywords, word, WORD);
    if (kind != WORD)
        return kind;
    if (ir_opcode_named(word))
        return OPCODE;
    if (ir_primitive_named(word) != IR_NO_PRIMITIVE)
        return TYPE_WORD;
    return text.length <= 3 && ir_qualifier_named(IR_ICMP, word) != IR_NO_QUALIFIER ? COMPARISON
                                                                                    : WORD;
}

int word_kind(Parser *parser, Slice word) {
    size_t hash = hash_word(word.length << 16 | (uint8_t)word.bytes[0] << 8 |
                            (uint8_t)word.bytes[word.length - 1]);
    KnownWord *known = &parser->known_words[hash % COUNT_OF(parser->known_words)];
    if (!slice_equal(known->word, word))
        *known = (KnownWord){word, look_up_word(word)};
    return known->kind;
}

typedef struct Open {
    int kind;       // the settled token that opened it
    int owner;      // for a block, the keyword of its declaration
    uint32_t begin; // of the token that opened it
} Open;

typedef struct Context {
    Parser *parser;
    const Token *at; // the token being settled; an END follows the last
    Tokens out;
    VEC(Open) opens;
    int statement;   // the first token of the current statement; 0 before it
    bool after_type; // the last token ended a type
    bool top_is_file;
    uint32_t unclosed_for; // where the block of a `for` without `}` opens, once known; else 0
} Context;

// Unrolled, this is a few comparisons with constants.
__attribute__((always_inline)) static inline bool among(int kind, const int *kinds, size_t count) {
    bool found = false;
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        found |= kinds[i] == kind;
    return found;
}
#define AMONG(kind, ...)                                                                           \
    among(kind, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static int last_kind(const Context *c, size_t back) {
    return c->out.count > back ? c->out.items[c->out.count - 1 - back].kind : 0;
}

static int open_kind(const Context *c) {
    return c->opens.count ? vec_last(&c->opens).kind : BLOCK_OPEN;
}

// The keyword whose block we are directly in. The top of a file is like the body of a `for`.
static int block_owner(const Context *c) {
    if (!c->opens.count)
        return c->top_is_file ? FOR : RULE;
    return vec_last(&c->opens).owner;
}

static Slice text_of(const Context *c, const Token *token) {
    return (Slice){c->parser->source->text + token->begin, token->end - token->begin};
}

// Whether the token is one of these space-separated words.
static bool reads(const Context *c, const Token *token, const char *words) {
    char buffer[LONGEST_KEYWORD + 1];
    return word_in(short_word(text_of(c, token), buffer), words);
}

static bool is_word(const Context *c, const Token *token) {
    char first = c->parser->source->text[token->begin];
    return !AMONG(token->kind, FUNCTION, BYTES, END, RAW, DEFINE, IR_LINE, MISSING_CLOSE) &&
           (first == '_' || ((first | 32) >= 'a' && (first | 32) <= 'z'));
}

static bool touches_next(const Token *token) {
    return token[0].end == token[1].begin;
}

static void emit_range(Context *c, int kind, uint32_t begin, uint32_t end) {
    vec_push(&c->out, (Token){kind, begin, end});
    c->statement = AMONG(kind, NEWLINE, BLOCK_OPEN, ARROW) ? 0 : c->statement ? c->statement : kind;
    c->after_type = AMONG(kind, TYPE_WORD, TYPE_VARIABLE, TYPE_NAME, TYPE_ANY, PTR, PTR_IN, STAR);
}

static void emit(Context *c, int kind) {
    emit_range(c, kind, c->at->begin, c->at->end);
}

// Supplies a comma that the text leaves out.
static void emit_comma(Context *c) {
    uint32_t end = vec_last(&c->out).end;
    emit_range(c, ',', end, end);
}

static void end_statement(Context *c) {
    if (c->statement)
        emit_range(c, NEWLINE, c->at->begin, c->at->end);
}

// After an error the parser skips to a NEWLINE, so one must stand between a misplaced `=>` and the
// end of its block.
static void end_last_statement(Context *c) {
    if (c->statement || last_kind(c, 0) == ARROW)
        emit(c, NEWLINE);
}

// A bracket left open must not swallow the rest of the file.
static void abandon_brackets(Context *c) {
    while (open_kind(c) != BLOCK_OPEN)
        c->opens.count--;
}

static void open_bracket(Context *c, int kind) {
    vec_push(&c->opens, (Open){kind, kind == BLOCK_OPEN ? c->statement : 0, c->at->begin});
    if (c->opens.count > LIMIT_NESTING)
        report_too_deep(c->parser, (Span){c->parser->source, c->at->begin, c->at->end});
    emit(c, kind);
}

static void close_bracket(Context *c) {
    int closer = c->at->kind, opener = open_kind(c);
    if (closer == '}' && !AMONG(opener, '{', TUPLE_OPEN, PACKED_OPEN) && c->opens.count) {
        end_last_statement(c);
        abandon_brackets(c);
        c->opens.count -= c->opens.count > 0;
        emit(c, BLOCK_CLOSE);
        end_statement(c);
        return;
    }
    bool ends_packed = closer == '>' && last_kind(c, 0) == '}' && !AMONG(opener, '<', VECTOR_OPEN);
    if (opener != BLOCK_OPEN && (closer != '>' || AMONG(opener, '<', VECTOR_OPEN)))
        c->opens.count--;
    emit(c, opener == CONDITION_OPEN && closer == ')' ? CONDITION_CLOSE : closer);
    c->after_type = ends_packed || AMONG(opener, ADDRSPACE, PARAMETERS_OPEN, VECTOR_OPEN,
                                         ARRAY_OPEN, '{', TARGET_OPEN);
}

static bool in_header(const Context *c) {
    return open_kind(c) == BLOCK_OPEN && AMONG(c->statement, RULE, FOR, STEPS);
}

// Supplies the `}` of the innermost block, just after its last token.
static void close_unclosed_block(Context *c) {
    const Token *last = &vec_last(&c->out);
    while (last->kind == NEWLINE)
        last--;
    uint32_t end = last->end;
    c->opens.count--;
    emit_range(c, MISSING_CLOSE, end, end);
    end_statement(c);
}

static size_t indentation_at(const Context *c, uint32_t offset) {
    const char *text = c->parser->source->text, *newline = memrchr(text, '\n', offset);
    return strspn(newline ? newline + 1 : text, " \t");
}

// A `for` holds declarations, so only indentation can tell where an unclosed one was meant to end.
static bool ends_unclosed_for(const Context *c, const Token *declaration) {
    return c->opens.count && vec_last(&c->opens).begin == c->unclosed_for &&
           last_kind(c, 0) != BLOCK_OPEN &&
           indentation_at(c, declaration->begin) <= indentation_at(c, c->unclosed_for);
}

static void end_before_declaration(Context *c, const Token *declaration) {
    abandon_brackets(c);
    end_last_statement(c);
    while (c->opens.count && (block_owner(c) != FOR || ends_unclosed_for(c, declaration))) {
        close_unclosed_block(c);
        abandon_brackets(c);
    }
}

// Several newlines count as one, which has the place of the first.
static void settle_newline(Context *c, const Token *next) {
    // In the rows of a `for`, even `steps {` is a word and the start of the block.
    bool in_rows = c->statement == FOR && in_header(c) && AMONG(last_kind(c, 0), ',', IN);
    if (next[-1].kind == BEFORE_DECLARATION && !in_rows) {
        end_before_declaration(c, next);
        return;
    }
    int last = last_kind(c, 0);
    if (open_kind(c) != BLOCK_OPEN) {
        bool new_line_starts = AMONG(next->kind, ARROW, WHERE, LET, END) ||
                               (next->kind == LOCAL && next[1].kind == '=');
        if (!new_line_starts) {
            // The cases of a switch stand one on a line.
            if (open_kind(c) == '[' && !AMONG(last, '[', ',') && !AMONG(next->kind, ']', ','))
                emit_comma(c);
            return;
        }
        abandon_brackets(c);
    } else if (AMONG(last, ',', AND, OR, '=', IN) || AMONG(next->kind, AND, OR, TO, CLAUSE, LIKE) ||
               (next->kind == WORD && reads(c, next, "cleanup named")) ||
               (next->kind == '{' && in_header(c)) ||
               (next->kind == WHERE && (c->statement == PATTERN || block_owner(c) == PATTERN))) {
        if (!AMONG(next->kind, ARROW, '}', END))
            return;
    }
    end_statement(c);
}

static bool starts_type(const Token *token) {
    return AMONG(token->kind, TYPE_WORD, TYPE_VARIABLE, PTR, '{', PACKED_OPEN, TARGET_OPEN) ||
           (AMONG(token->kind, '<', '[') && token[1].kind != END &&
            (token[1].kind == VSCALE || token[2].kind == X));
}

static bool starts_value(const Token *token) {
    if (token->kind == '-')
        return touches_next(token) && !touches_next(token - 1) &&
               AMONG(token[1].kind, INTEGER, FLOAT, LITERAL);
    return AMONG(token->kind, LOCAL, REST, GLOBAL, CONSTANT_VARIABLE, INTEGER, FLOAT, LITERAL,
                 BYTES, FUNCTION, SETTING_NAME, SPLAT, ASM, '_', '(');
}

static const Token *skip_words(const Token *token) {
    while (token->kind == WORD)
        token++;
    return token;
}

// Whether this `%x` or `_` names a type: before `*`, `addrspace` or another operand.
static bool names_type(const Context *c) {
    const Token *next = c->at + 1;
    if (next->kind == '(' && touches_next(c->at))
        return false; // an indirect call
    return AMONG(next->kind, '*', ADDRSPACE, '{', PACKED_OPEN) || starts_value(skip_words(next));
}

static bool gives_name(const Context *c, const Token *token) {
    return token[1].kind == STRING && reads(c, token, "named");
}

// Anywhere else, `warn` is a name.
static bool starts_warning(const Context *c, const Token *token) {
    return token[1].kind == STRING && block_owner(c) == RULE && reads(c, token, "warn");
}

// Whether this `$x` stands for an opcode, a flag or a predicate.
static bool names_word(const Context *c) {
    const Token *next = c->at + 1;
    int last = last_kind(c, 0);
    bool in_place =
        !c->statement ||
        AMONG(last, '(', OPCODE, CALL, WORD, WORD_VARIABLE, WITH, '?', CONDITION_CLOSE) ||
        (last == '=' && !AMONG(c->statement, LET, GUARD));
    if (!in_place || (next->kind == '(' && touches_next(c->at)))
        return false;
    return starts_type(next) || starts_value(next) || AMONG(next->kind, '?', CONDITION_OPEN) ||
           (next->kind == WORD && c->statement != FOR && !gives_name(c, next) &&
            !starts_warning(c, next));
}

static bool ends_value(const Context *c) {
    return !c->after_type &&
           AMONG(last_kind(c, 0), CONSTANT_VARIABLE, INTEGER, FLOAT, LOCAL, ')', SETTING_NAME);
}

static bool in_expression(const Context *c) {
    int next = c->at[1].kind;
    return AMONG(last_kind(c, 0), EQUAL, UNEQUAL) || AMONG(next, EQUAL, UNEQUAL) ||
           c->statement == FOR || (open_kind(c) == FUNCTION && AMONG(next, ',', ')', ':'));
}

// Whether the last tokens are this opcode and its flags.
static bool after_opcode(const Context *c, const char *opcode) {
    size_t back = 0;
    while (last_kind(c, back) == WORD)
        back++;
    return last_kind(c, back) == OPCODE && reads(c, &c->out.items[c->out.count - 1 - back], opcode);
}

// Whether the last tokens are `call`, its convention and the attributes of its result.
static bool in_call_head(const Context *c) {
    size_t back = 0;
    while (AMONG(last_kind(c, back), WORD, ALIGN, INTEGER, CONSTANT_VARIABLE))
        back++;
    return last_kind(c, back) == CALL;
}

static int settle_word(Context *c) {
    static const Keyword declarations[] = {
        {"rule", RULE},       {"for", FOR},       {"pattern", PATTERN}, {"import", IMPORT},
        {"declare", DECLARE}, {"option", OPTION}, {"steps", STEPS},     {NULL, 0},
    };
    static const Keyword connectives[] = {{"in", IN}, {"lua", LUA}, {"as", AS}, {NULL, 0}};
    int kind = c->at->kind, last = last_kind(c, 0);
    if (kind == NAME || kind == TEST)
        return kind;
    if (AMONG(last, RULE, OPTION, AS, THROUGH) || (last == '|' && last_kind(c, 1) == NAME))
        return NAME;
    char buffer[LONGEST_KEYWORD + 1];
    const char *word = short_word(text_of(c, c->at), buffer);
    if (block_owner(c) == STEPS) {
        // `passes` may also be the name of a rule, which no string follows.
        bool is_step = string_is(word, "passes")
                           ? !c->statement || c->at[1].kind == STRING
                           : !AMONG(last, STEP, ',') && word_in(word, "once repeat run include");
        if (!is_step)
            return NAME;
        end_statement(c);
        return STEP;
    }
    if (block_owner(c) == FOR && !c->statement && string_is(word, "guard"))
        return GUARD;
    if (block_owner(c) == RULE && !c->statement && string_is(word, "with"))
        return WITH;
    if (kind == WORD && gives_name(c, c->at))
        return CALLED;
    if (kind == WORD && starts_warning(c, c->at)) {
        end_statement(c);
        return WARN;
    }
    if (block_owner(c) == FOR && (!c->statement || (last == ')' && c->statement == DECLARE)))
        return keyword_kind(declarations, word, kind);
    if (last == IMPORT && string_is(word, "ir"))
        return IR;
    if (AMONG(c->statement, FOR, IMPORT) && keyword_kind(connectives, word, 0))
        return keyword_kind(connectives, word, 0);
    if (kind == ASM && in_expression(c))
        return WORD;
    if (kind == WORD && c->at[1].kind == CALL && word_in(word, "tail musttail notail"))
        return TAIL;
    if (AMONG(kind, OPCODE, CALL) && (in_expression(c) || after_opcode(c, "atomicrmw")))
        return WORD;
    // A dump gives no type to the second operand of `add`, or to an entry of a phi.
    if (kind == OPCODE && AMONG(last, ',', '[', '<', START_OPERAND) &&
        skip_words(c->at + 1 + (c->at[1].kind == COMPARISON))->kind == '(')
        return UNTYPED_OPCODE;
    if (kind == COMPARISON && AMONG(last, OPCODE, UNTYPED_OPCODE) && c->at[1].kind == '(')
        return WORD; // which a constant expression takes too
    if (kind == WORD && c->at[1].kind == GLOBAL && word_in(word, "no_cfi dso_local_equivalent"))
        return MARKER;
    if (kind == WORD && c->at[1].kind == '(' && string_is(word, "ptrauth"))
        return PTRAUTH;
    if (kind == WORD && last == TYPE_WORD && string_is(word, "none") &&
        reads(c, c->at - 1, "token"))
        return LITERAL;
    if (kind == LITERAL && c->at[1].kind != ',' && after_opcode(c, "fcmp"))
        return WORD;
    if (kind == PTR && c->at[1].kind == ADDRSPACE)
        return PTR_IN;
    if (AMONG(kind, WHERE, LET, KEEP, ERASE, ATTACH, DETACH) && block_owner(c) == RULE)
        end_statement(c);
    return kind;
}

static void settle_metadata_name(Context *c) {
    const Token *token = c->at;
    bool applied = token[1].kind == '(' && touches_next(token);
    if (last_kind(c, 0) == ',' && !applied) {
        emit(c, METADATA_NAME);
        return;
    }
    Slice name = text_of(c, token);
    bool is_setting = slice_starts_with(name, "!option.") || slice_starts_with(name, "!platform.");
    if (!applied && !is_setting) {
        emit(c, METADATA_NAME);
        return;
    }
    emit_range(c, '!', token->begin, token->begin + 1);
    if (applied)
        vec_push(&c->opens, (Open){FUNCTION, 0});
    c->at += applied;
    emit_range(c, applied ? FUNCTION : SETTING_NAME, token->begin + 1, c->at->end);
}

// Whether this `...` belongs to what it touches: `(zext %xs)...`, `[%v, %b]...` or `<$m...>`.
static bool repeats(const Context *c) {
    bool is_vector = last_kind(c, 0) == CONSTANT_VARIABLE && last_kind(c, 1) == '<';
    return (is_vector || (AMONG(last_kind(c, 0), ')', ']') && !c->after_type)) &&
           touches_next(c->at - 1) && text_of(c, c->at).bytes[0] == '.';
}

static bool opens_block(const Context *c) {
    int last = last_kind(c, 0);
    if (c->statement == PATTERN)
        return last == '=';
    return (in_header(c) && !AMONG(last, IN, ',')) ||
           (block_owner(c) == FOR && c->statement == WORD); // a mistyped `rule`
}

static void settle(Context *c) {
    const Token *token = c->at;
    switch (token->kind) {
    case NEWLINE:
    case BEFORE_DECLARATION: {
        const Token *next = token + 1;
        while (AMONG(next->kind, NEWLINE, BEFORE_DECLARATION))
            next++;
        settle_newline(c, next);
        c->at = next - 1;
        break;
    }
    case ARROW:
        abandon_brackets(c);
        end_statement(c);
        emit(c, ARROW);
        break;
    case LOCAL: emit(c, names_type(c) ? TYPE_NAME : LOCAL); break;
    case '_': emit(c, names_type(c) ? TYPE_ANY : '_'); break;
    case CONSTANT_VARIABLE: emit(c, names_word(c) ? WORD_VARIABLE : CONSTANT_VARIABLE); break;
    case REST: emit(c, repeats(c) ? ELLIPSIS : REST); break;
    case METADATA_NAME: settle_metadata_name(c); break;
    case '*': emit(c, c->after_type ? STAR : '*'); break;
    case '-':
        if (ends_value(c) || !touches_next(token) ||
            !(AMONG(token[1].kind, INTEGER, FLOAT) || reads(c, token + 1, "inf"))) {
            emit(c, '-');
        } else {
            c->at++;
            emit_range(c, c->at->kind, token->begin, c->at->end);
        }
        break;
    case '(': {
        bool parameters = starts_type(token + 1) || AMONG(token[1].kind, ')', REST, LOCAL, '_');
        bool lists_choices = last_kind(c, 0) == IN && c->statement != FOR;
        open_bracket(c, c->after_type && parameters ? PARAMETERS_OPEN : '(');
        if (lists_choices) // which are read as a function's arguments are
            vec_last(&c->opens).kind = FUNCTION;
        break;
    }
    case '<': open_bracket(c, starts_type(token) ? VECTOR_OPEN : '<'); break;
    case '[': open_bracket(c, starts_type(token) ? ARRAY_OPEN : '['); break;
    case '{': open_bracket(c, opens_block(c) ? BLOCK_OPEN : '{'); break;
    case ADDRSPACE: {
        bool in_type = c->after_type || in_call_head(c) ||
                       (last_kind(c, 0) == ',' && open_kind(c) != FUNCTION &&
                        AMONG(token[1].kind, INTEGER, CONSTANT_VARIABLE, '_'));
        open_bracket(c, in_type ? ADDRSPACE : FUNCTION);
        break;
    }
    case FUNCTION:
    case CONDITION_OPEN:
    case TARGET_OPEN:
    case SPLAT:
    case TUPLE_OPEN:
    case PACKED_OPEN: open_bracket(c, token->kind); break;
    case ')':
    case ']':
    case '>':
    case '}': close_bracket(c); break;
    default:
        if (token->kind == TYPE_WORD && open_kind(c) == '[' && last_kind(c, 0) == LOCAL)
            emit_comma(c); // the cases of a switch, on one line
        emit(c, is_word(c, token) ? settle_word(c) : token->kind);
    }
}

// Returns where the outermost block that is open at the end began, if it is a `for`'s; else 0.
static uint32_t settle_all(Parser *parser, SyntaxGoal goal, uint32_t unclosed_for, Tokens *out) {
    static const int starts[] = {START_FILE, START_LINES, START_OPERAND};
    Context c = {
        .parser = parser, .top_is_file = goal == SYNTAX_FILE, .unclosed_for = unclosed_for};
    c.out.capacity = parser->tokens.count + parser->tokens.count / 4;
    c.out.items = mem_resize(NULL, c.out.capacity * sizeof(Token));
    vec_push(&c.out, (Token){starts[goal], 0, 0});
    for (c.at = parser->tokens.items; c.at->kind != END; c.at++)
        settle(&c);
    uint32_t left_open =
        c.opens.count && c.opens.items[0].owner == FOR ? c.opens.items[0].begin : 0;
    end_last_statement(&c);
    for (abandon_brackets(&c); c.opens.count; abandon_brackets(&c))
        close_unclosed_block(&c);
    emit(&c, END);
    vec_free(&c.opens);
    *out = c.out;
    return left_open;
}

void settle_tokens(Parser *parser, SyntaxGoal goal) {
    uint32_t end = parser->end;
    while (end && parser->source->text[end - 1] == '\n')
        end--;
    for (int padding = 0; padding < 3; padding++) // for lookahead
        vec_push(&parser->tokens, (Token){END, end, end});
    Tokens settled;
    uint32_t unclosed_for = settle_all(parser, goal, 0, &settled);
    if (unclosed_for) { // only the end of the file shows that, so start again
        vec_free(&settled);
        settle_all(parser, goal, unclosed_for, &settled);
    }
    vec_free(&parser->tokens);
    parser->tokens = settled;
}
