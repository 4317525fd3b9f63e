/* Cuts a rule file into tokens. A test's IR and the file's own are kept whole, for LLVM to read. */
%option reentrant noyywrap nounput noinput never-interactive nodefault 8bit full ecs
%option prefix="rule_scanner_" extra-type="Parser *"

%top{
#include "parser.h"
}

%{
#define YY_USER_ACTION yyextra->offset += (uint32_t)yyleng;
#define EMIT(kind) emit(yyextra, kind, yyextra->offset - (uint32_t)yyleng, yyextra->offset)
#define GIVE_BACK(kept) do { yyextra->offset -= (uint32_t)(yyleng - (kept)); yyless(kept); } while (0)

static void emit(Parser *parser, int kind, uint32_t begin, uint32_t end) {
    vec_push(&parser->tokens, (Token){kind, begin, end});
}

static void skip(Parser *parser, int kind, int length) {
    vec_push(&parser->skipped, (Token){kind, parser->offset - (uint32_t)length, parser->offset});
}

static bool starts_declaration(const Parser *parser) {
    int last = parser->tokens.count ? vec_last(&parser->tokens).kind : NEWLINE;
    return last == BEFORE_DECLARATION || (parser->braces <= 0 && (last == NEWLINE || last == '}'));
}

static void end_test(Parser *parser, int closer, uint32_t begin, uint32_t end) {
    emit(parser, RAW, parser->raw_begin, begin);
    emit(parser, closer, begin, end);
    emit(parser, NEWLINE, end, end);
}

static void begin_ir(Parser *parser, int kind, int length) {
    parser->raw_kind = kind;
    parser->raw_begin = parser->raw_end = parser->offset - (uint32_t)length;
    parser->raw_braces = 0;
}

// A `define` goes on to the `}` of its body, and other IR to the end of its line.
static bool ir_is_complete(const Parser *parser) {
    return parser->raw_braces <= 0 &&
           (parser->raw_kind != DEFINE || parser->source->text[parser->raw_end - 1] == '}');
}

// Whatever follows the last token of the IR is scanned as usual, so comments there are listed.
static void end_ir(Parser *parser) {
    bool is_cut_short = !ir_is_complete(parser);
    emit(parser, parser->raw_kind, parser->raw_begin, is_cut_short ? parser->offset : parser->raw_end);
    if (is_cut_short && parser->raw_kind == DEFINE)
        emit(parser, MISSING_CLOSE, parser->offset, parser->offset);
}
%}

%x TEST_HEAD TEST_VALUE TEST_BODY IN_IR

BLANK     [ \t\r\f\v]|\xC2\xA0|\xEF\xBB\xBF
NAME      [A-Za-z0-9_.]*[A-Za-z0-9_]
WORD      [A-Za-z_]{NAME}?
QUOTED    \"[^"\n]*\"
SYMBOL    [-A-Za-z0-9_.$]+
GLOB      ([-A-Za-z0-9_.$*]|"::")+
GLOBAL    @({GLOB}|{QUOTED})
EXPONENT  [eE][-+]?[0-9]+
PLAIN_IR  [^{}=;"\n]|"= "
INNERMOST \([^()\n]*\)
INNER     \(([^()\n]|{INNERMOST})*\)
PARENS    \(([^()\n]|{INNER})*\)
ATTRIBUTE (dereferenceable|dereferenceable_or_null|byval|byref|sret|inalloca|preallocated|elementtype|range|nofpclass|captures|initializes|memory|allocsize|allockind|alignstack|uwtable|vscale_range|syncscope|riscv_vls_cc)

/* The start of a declaration, with enough of it to be sure that this is not a name, and not IR.
   A line that begins so ends whatever was left unclosed above it. */
GAP         [ \t]+
BRACE       [ \t\r\n]*"{"
WITH_BLOCK  "rule"{GAP}{WORD}{BRACE}|"steps"{BRACE}|"for"{GAP}[$(]|"test"{GAP}{WORD}[^\n{};]*"{"
ON_ONE_LINE ("pattern"|"guard"){GAP}{WORD}"("|"import"{GAP}(("lua"|"ir"){GAP})?\"|"option"{GAP}{WORD}[ \t]*"="
DECLARATION [ \t]*({WITH_BLOCK}|{ON_ONE_LINE})
DECLARE     [ \t]*"declare"{GAP}[^\n@;]*"@"

/* The start of a function, and of what one may need: a global, type, comdat, attribute group or
   metadata node. */
DEFINE      "define"{GAP}[^\n@;]*"@"
IR_NAME     ({SYMBOL}|{QUOTED})[ \t]*"="[ \t]*
IR_LINE     [@!]{IR_NAME}[a-z!]|"%"{IR_NAME}"type"[ \t{<]|"$"{IR_NAME}"comdat "|"attributes"{GAP}"#"

%%

<INITIAL,TEST_HEAD,TEST_VALUE>{BLANK}+ ;
<INITIAL,TEST_HEAD>;[^\n]*             skip(yyextra, COMMENT, yyleng);
<INITIAL,TEST_HEAD>\n/{DECLARATION}|{DECLARE} { EMIT(BEFORE_DECLARATION); BEGIN(INITIAL); }
\n/[ \t]*{DEFINE}                      EMIT(BEFORE_DECLARATION);

^[ \t]*({DEFINE}|{IR_LINE}) {
                                int blanks = (int)strspn(yytext, " \t");
                                begin_ir(yyextra, yytext[blanks] == 'd' ? DEFINE : IR_LINE, yyleng - blanks);
                                GIVE_BACK(blanks);
                                BEGIN(IN_IR);
                            }
\n                          EMIT(NEWLINE);
(%{NAME}|_)?"..."           EMIT(REST);
%({SYMBOL}|{QUOTED})        EMIT(LOCAL);
{GLOBAL}([ \t]*\|[ \t]*{GLOBAL}|\|{GLOB})* EMIT(GLOBAL);
\$[a-z_][A-Za-z0-9_]*       EMIT(CONSTANT_VARIABLE);
\$[A-Z][A-Za-z0-9_]*        EMIT(TYPE_VARIABLE);
[0-9]+|0x[0-9A-Fa-f]+       EMIT(INTEGER);
[0-9]+(\.[0-9]*{EXPONENT}?|{EXPONENT})|0x[HRKLM][0-9A-Fa-f]+ EMIT(FLOAT);
!?{QUOTED}                  EMIT(STRING);
c{QUOTED}                   EMIT(BYTES);
!?\"[^"\n]*                 EMIT(UNCLOSED_STRING);
![0-9]+                     EMIT(METADATA_NUMBER);
![A-Za-z_]([-A-Za-z0-9_.]*[A-Za-z0-9_])? EMIT(METADATA_NAME);
"!{"                        { yyextra->braces++; EMIT(TUPLE_OPEN); }
"<{"                        { yyextra->braces++; EMIT(PACKED_OPEN); }
#[0-9]+                     skip(yyextra, IGNORED, yyleng); /* a dump's attribute group */
"inrange"{PARENS}           skip(yyextra, IGNORED, yyleng); /* a promise about a constant GEP, */
"inrange"/" i"[0-9]         skip(yyextra, IGNORED, yyleng); /* and its older spelling */
{ATTRIBUTE}{PARENS}|cc[ ]?[0-9]+ EMIT(WORD);
"in"/{GAP}"("               EMIT(IN);
"?("                        EMIT(CONDITION_OPEN);
"addrspace("                EMIT(ADDRSPACE);
"target("/[ ]*\"            EMIT(TARGET_OPEN);
"splat"[ ]*"("              EMIT(SPLAT);
"_"/"("                     EMIT('_');
{WORD}"("                   EMIT(FUNCTION);
("option."|"platform."){WORD} EMIT(SETTING_NAME);
"_"                         EMIT('_');
"test"                      {
                                if (starts_declaration(yyextra))
                                    BEGIN(TEST_HEAD);
                                EMIT(YY_START == TEST_HEAD ? TEST : WORD);
                            }
{WORD}                      EMIT(word_kind(yyextra, (Slice){yytext, (size_t)yyleng}));
"=>"                        EMIT(ARROW);
"=="                        EMIT(EQUAL);
"!="                        EMIT(UNEQUAL);
"&&"                        EMIT(AND);
"||"                        EMIT(OR);
"<<"                        EMIT(SHIFT);
"{"                         { yyextra->braces++; EMIT('{'); }
"}"                         { yyextra->braces--; EMIT('}'); }
[-+*&|^~!=,:?()<>\[\]]      EMIT(yytext[0]);
[\xC0-\xFF][\x80-\xBF]*|.   EMIT(STRAY);

<TEST_HEAD>{
\n          ;
{WORD}      EMIT(NAME);
{QUOTED}    EMIT(STRING);
","         EMIT(',');
"="         { EMIT('='); BEGIN(TEST_VALUE); }
"{"         {
                EMIT(BLOCK_OPEN);
                yyextra->raw_begin = yyextra->offset;
                yyextra->raw_braces = 1;
                BEGIN(TEST_BODY);
            }
.           EMIT(STRAY);
}

<TEST_VALUE>{
{QUOTED}         { EMIT(STRING); BEGIN(TEST_HEAD); }
[^ \t\n,{";]+    { EMIT(NAME); BEGIN(TEST_HEAD); }
.|\n             { GIVE_BACK(0); BEGIN(TEST_HEAD); }
}

<IN_IR>{
\n/({DECLARATION}|[ \t]*{DEFINE})[^\n]* { GIVE_BACK(0); end_ir(yyextra); BEGIN(INITIAL); }
<<EOF>>     { end_ir(yyextra); yyterminate(); }
\n|;[^\n]*  {
                if (ir_is_complete(yyextra)) {
                    GIVE_BACK(0);
                    end_ir(yyextra);
                    BEGIN(INITIAL);
                }
            }
[ \t\r]+    ;
[{(\[]      { yyextra->raw_braces++; yyextra->raw_end = yyextra->offset; }
[})\]]      { yyextra->raw_braces--; yyextra->raw_end = yyextra->offset; }
{QUOTED}|.  yyextra->raw_end = yyextra->offset;
}

<TEST_BODY>{
\n/{DECLARATION}[^\n]* {
                GIVE_BACK(0);
                end_test(yyextra, MISSING_CLOSE, yyextra->offset, yyextra->offset);
                BEGIN(INITIAL);
            }
<<EOF>>     {
                end_test(yyextra, MISSING_CLOSE, yyextra->offset, yyextra->offset);
                yyterminate();
            }
{QUOTED}|;[^\n]* ;
(\n|{PLAIN_IR})({PLAIN_IR}|\n[ ]*"%")* ; /* stops before any line that might be a declaration */
"{"         yyextra->raw_braces++;
"}"         {
                if (--yyextra->raw_braces == 0) {
                    end_test(yyextra, BLOCK_CLOSE, yyextra->offset - 1, yyextra->offset);
                    BEGIN(INITIAL);
                }
            }
"=>"        {
                emit(yyextra, RAW, yyextra->raw_begin, yyextra->offset - 2);
                EMIT(TEST_ARROW);
                yyextra->raw_begin = yyextra->offset;
                yyextra->raw_braces = 1;
            }
.           ;
}

%%

void scan(Parser *parser) {
    yyscan_t scanner;
    if (yylex_init_extra(parser, &scanner) != 0)
        abort();
    /* Flex writes to its buffer and wants two NULs at the end. Its own copying goes byte by byte. */
    size_t length = parser->end - parser->offset;
    char *buffer = memcpy(mem_resize(NULL, length + 2), parser->source->text + parser->offset, length);
    buffer[length] = buffer[length + 1] = '\0';
    yy_scan_buffer(buffer, length + 2, scanner);
    yylex(scanner);
    yylex_destroy(scanner);
    free(buffer);
}
