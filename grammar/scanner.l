/* Cuts a rule file into tokens. The IR inside a test is kept whole, for LLVM to read. */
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

static bool starts_declaration(const Parser *parser) {
    int last = parser->tokens.count ? vec_last(&parser->tokens).kind : NEWLINE;
    return parser->braces <= 0 && (last == NEWLINE || last == '}');
}
%}

%x TEST_HEAD TEST_VALUE TEST_BODY

BLANK     [ \t\r\f\v]|\xC2\xA0|\xEF\xBB\xBF
NAME      [A-Za-z0-9_.]*[A-Za-z0-9_]
WORD      [A-Za-z_]{NAME}?
QUOTED    \"[^"\n]*\"
GLOB      [A-Za-z0-9_.*]*[A-Za-z0-9_*]
GLOBAL    @({GLOB}|{QUOTED})
EXPONENT  [eE][-+]?[0-9]+
PARENS    \(([^()\n]|\([^()\n]*\))*\)
ATTRIBUTE (dereferenceable|dereferenceable_or_null|byval|byref|sret|inalloca|preallocated|elementtype|range|nofpclass|captures|initializes|memory|allocsize|allockind|alignstack|uwtable|vscale_range|syncscope)

%%

<INITIAL,TEST_HEAD,TEST_VALUE>{BLANK}+ ;
<INITIAL,TEST_HEAD,TEST_BODY>;[^\n]*   ;

\n                          EMIT(NEWLINE);
%({NAME}|{QUOTED})          EMIT(LOCAL);
(%{NAME}|_)?"..."           EMIT(REST);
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
#[0-9]+                     ; /* the attribute groups of a dump mean nothing here */
"inrange"{PARENS}           ; /* nor does this promise about a constant GEP, */
"inrange"/" i"[0-9]         ; /* in either spelling */
{ATTRIBUTE}{PARENS}|cc[ ]?[0-9]+ EMIT(WORD);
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
[-+*&|^~!=,()<>\[\]]        EMIT(yytext[0]);
[\xC0-\xFF][\x80-\xBF]*|.   EMIT(STRAY);

<TEST_HEAD>{
\n          ;
{WORD}      EMIT(NAME);
{QUOTED}    EMIT(STRING);
","         EMIT(',');
"="         { EMIT('='); BEGIN(TEST_VALUE); }
"{"         { yyextra->raw_begin = yyextra->offset; yyextra->raw_braces = 1; BEGIN(TEST_BODY); }
.           EMIT(STRAY);
}

<TEST_VALUE>{
{QUOTED}         { EMIT(STRING); BEGIN(TEST_HEAD); }
[^ \t\n,{";]+    { EMIT(NAME); BEGIN(TEST_HEAD); }
.|\n             { GIVE_BACK(0); BEGIN(TEST_HEAD); }
}

<TEST_BODY>{
{QUOTED}|[^{}=;"]+ ;
"{"         yyextra->raw_braces++;
"}"         {
                if (--yyextra->raw_braces == 0) {
                    emit(yyextra, RAW, yyextra->raw_begin, yyextra->offset - 1);
                    EMIT(NEWLINE);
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
    yy_scan_bytes(parser->source->text, (int)parser->source->length, scanner);
    yylex(scanner);
    yylex_destroy(scanner);
}
