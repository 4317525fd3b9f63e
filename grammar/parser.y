/* The rule language. Actions only build the tree: which parts an instruction may have, and what
   they mean, is for engine/sema to say. */
%require "3.6"
%define api.pure full
%define api.prefix {rule_parser_}
%define api.value.type {Node *}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "tokens.h"
}

%code {
/* A symbol that matches nothing has an empty span, at the end of the symbol before it. */
#define YYLLOC_DEFAULT(current, parts, count)                                                      \
    ((current) = (Span){parser->source,                                                            \
                        (count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end,               \
                        YYRHSLOC(parts, count).end})

#define NEW(kind, span, first, second) node_new(parser, NODE_##kind, span, first, second)
#define LEAF(kind, token) node_leaf(parser, NODE_##kind, token)
#define NAMED(kind, span, name, first, second) node_named(parser, NODE_##kind, span, name, first, second)
#define LIST(span, first) NEW(LIST, span, first, NULL)
#define ADD(parent, child) node_add(parser, parent, child)
#define ADOPT(parent, list) node_adopt(parser, parent, list)
#define AT(name, node) node_point_at(node, name)
#define CLOSED(declaration, missing) check_closed(parser, declaration, missing)
#define OF(kind, span, list) ADOPT(NEW(kind, span, NULL, NULL), list)

static int yylex(Node **value, Span *span, Parser *parser) {
    Token token = parser->tokens.items[parser->next];
    parser->next += token.kind != END;
    *value = NULL;
    *span = (Span){parser->source, token.begin, token.end};
    return parser->too_deep ? END : token.kind;
}

static void yyerror(const Span *span, Parser *parser, const char *message) {
    report_error(parser->diagnostics, *span, "%s", message);
}
}

%token END 0 "end of file"
%token START_FILE START_LINES START_OPERAND
%token COMMENT IGNORED BEFORE_DECLARATION /* the scanner's own; they never reach the grammar */
%token MISSING_CLOSE "end of block"
%token NEWLINE "end of line" STRAY "stray character" UNCLOSED_STRING "unclosed string"
%token RULE "'rule'" FOR "'for'" IN "'in'" PATTERN "'pattern'" IMPORT "'import'" LUA "'lua'"
%token AS "'as'" DECLARE "'declare'" OPTION "'option'" STEPS "'steps'" TEST "'test'"
%token IR "'ir'" DEFINE "'define'" IR_LINE "line of IR"
%token STEP "'once', 'repeat', 'run', 'passes' or 'include'" NAME "a name" RAW "IR" TEST_ARROW "=>"
%token WHERE "'where'" LET "'let'" KEEP "'keep'" ERASE "'erase'" ATTACH "'attach'"
%token DETACH "'detach'" LIKE "'like'" THROUGH "'through'" TO "'to'" UNWIND "'unwind'"
%token ALIGN "'align'" CLAUSE "'catch'" TAIL "'tail'" X "'x'" VSCALE "'vscale'" PTR "'ptr'"
%token OPCODE "an instruction" CALL "'call'" WORD "a word" WORD_VARIABLE "$word"
%token COMPARISON "a comparison" LITERAL "a literal" FUNCTION "a function" SETTING_NAME "a setting"
%token LOCAL "a %name" REST "'...'" GLOBAL "a @name" CONSTANT_VARIABLE "a $constant"
%token INTEGER "a number" FLOAT "a float" STRING "a string" BYTES "a c-string"
%token METADATA_NAME "a !kind" METADATA_NUMBER "a !number" TUPLE_OPEN "'!{'" SPLAT "'splat'"
%token TYPE_WORD "a type" TYPE_VARIABLE "a $Type" TYPE_NAME "a %type" TYPE_ANY "_"
%token PTR_IN "ptr" STAR "*" ADDRSPACE "'addrspace'" PARAMETERS_OPEN "(" VECTOR_OPEN "<" ARRAY_OPEN "["
%token PACKED_OPEN "'<{'" BLOCK_OPEN "{" BLOCK_CLOSE "}" ARROW "'=>'"
%token GUARD "'guard'" WITH "'with'" WARN "'warn'" CALLED "'named'" ELLIPSIS "..."
%token CONDITION_OPEN "'?('" CONDITION_CLOSE ")"
%token ASM "'asm'" TARGET_OPEN "'target'"
%token UNTYPED_OPCODE "a constant expression"
%token MARKER "'no_cfi' or 'dso_local_equivalent'" PTRAUTH "'ptrauth'"
%token EQUAL "'=='" UNEQUAL "'!='" AND "'&&'" OR "'||'" SHIFT "'<<'"

%left OR
%left AND
%nonassoc EQUAL UNEQUAL COMPARISON IN
%left '|'
%left '^'
%left '&'
%left SHIFT
%left '+' '-'
%left '*'
%precedence '!'

%%

start:
    START_FILE declarations          { parser->result = $2; }
  | START_LINES lines                { parser->result = $2; }
  | START_OPERAND member NEWLINE     { parser->result = LIST(@$, $2); }

/* Declarations */

declarations:
    %empty                           { $$ = LIST(@$, NULL); }
  | declarations NEWLINE
  | declarations declaration NEWLINE { $$ = ADD($1, $2); }
  | declarations error NEWLINE       { $$ = ADD($1, skip_broken(parser, @2.begin)); yyerrok; }

declaration:
    RULE NAME BLOCK_OPEN lines ARROW lines close
        { $$ = CLOSED(NAMED(RULE, @$, @2, $4, ADD($6, $7)), $7); }
  | RULE NAME BLOCK_OPEN lines close
        { $$ = CLOSED(NAMED(RULE, @$, @2, ADD($4, $5), NULL), $5); }
  | FOR row IN rows BLOCK_OPEN declarations close
        { $$ = CLOSED(ADD(AT(@1, NEW(FAMILY, @$, $2, $4)), ADD($6, $7)), $7); }
  | PATTERN FUNCTION arguments ')' '=' alternative
        { $$ = NAMED(PATTERN, @$, @2, $3, LIST(@6, $6)); }
  | PATTERN FUNCTION arguments ')' '=' BLOCK_OPEN alternatives close
        { $$ = CLOSED(NAMED(PATTERN, @$, @2, $3, ADD($7, $8)), $8); }
  | GUARD FUNCTION arguments ')' '=' expression
        { $$ = NAMED(PATTERN, @$, @2, $3, LIST(@6, NEW(WHERE, @6, $6, NULL))); }
  | IMPORT STRING                    { $$ = NAMED(IMPORT, @$, @2, NULL, NULL); }
  | IMPORT LUA STRING AS name        { $$ = NAMED(IMPORT_LUA, @$, @3, $5, NULL); }
  | IMPORT IR STRING                 { $$ = NAMED(IMPORT_IR, @$, @3, NULL, NULL); }
  | IR_LINE                          { $$ = NEW(IR, @$, NULL, NULL); }
  | DEFINE                           { $$ = NEW(IR, @$, NULL, NULL); }
  | DEFINE missing_close             { $$ = CLOSED(NEW(IR, @$, $2, NULL), $2); }
  | DECLARE numbered_attachments words type global '(' parameters ')' attributes
        { $$ = ADOPT(ADD(ADD(ADD(AT(@5, OF(DECLARE, @$, ADOPT($2, $3))), $4), $5), OF(ARGUMENTS, @7, $7)), $9); }
  | OPTION NAME '=' value            { $$ = NAMED(OPTION, @$, @2, $4, NULL); }
  | OPTION NAME '=' value STRING     { $$ = NAMED(OPTION, @$, @2, $4, LEAF(STRING, @5)); }
  | STEPS BLOCK_OPEN steps close     { $$ = CLOSED(AT(@1, OF(STEPS, @$, ADD($3, $4))), $4); }
  | TEST NAME settings BLOCK_OPEN raw TEST_ARROW raw close
        { $$ = CLOSED(ADD(ADD(NAMED(TEST, @$, @2, $3, $5), $7), $8), $8); }
  | TEST NAME settings BLOCK_OPEN raw missing_close
        { $$ = CLOSED(ADD(NAMED(TEST, @$, @2, $3, $5), $6), $6); }

close:
    BLOCK_CLOSE                      { $$ = NULL; }
  | missing_close

missing_close: MISSING_CLOSE         { $$ = NEW(BROKEN, @1, NULL, NULL); }

name:
    NAME                             { $$ = LEAF(WORD, @1); }
  | STRING                           { $$ = LEAF(WORD, @1); }

names:
    name                             { $$ = LIST(@$, $1); }
  | names ',' name                   { $$ = ADD($1, $3); }

rows:
    row                              { $$ = LIST(@$, $1); }
  | rows ',' row                     { $$ = ADD($1, $3); }

row:
    cell                             { $$ = LIST(@$, $1); }
  | '(' cells ')'                    { $$ = $2; }

cells:
    expression                       { $$ = LIST(@$, $1); }
  | cells ',' expression             { $$ = ADD($1, $3); }

cell: atom | type | bare_word

alternatives:
    %empty                           { $$ = LIST(@$, NULL); }
  | alternatives NEWLINE
  | alternatives alternative NEWLINE { $$ = ADD($1, $2); }
  | alternatives error NEWLINE       { $$ = ADD($1, skip_broken(parser, @2.begin)); yyerrok; }

alternative:
    source                           { $$ = NEW(ALTERNATIVE, @$, $1, NULL); }
  | source WHERE expression          { $$ = NEW(ALTERNATIVE, @$, $1, $3); }

parameters:
    %empty                           { $$ = LIST(@$, NULL); }
  | parameter_list

parameter_list:
    parameter                        { $$ = LIST(@$, $1); }
  | parameter_list ',' parameter     { $$ = ADD($1, $3); }

parameter:
    operand
  | type words                       { $$ = node_typed(parser, @$, $1, $2, LEAF(ANY, @1)); }

steps:
    %empty                           { $$ = LIST(@$, NULL); }
  | steps NEWLINE
  | steps STEP NEWLINE               { $$ = ADD($1, LEAF(STEP, @2)); }
  | steps STEP names NEWLINE         { $$ = ADD($1, ADOPT(LEAF(STEP, @2), $3)); }
  | steps error NEWLINE              { $$ = ADD($1, skip_broken(parser, @2.begin)); yyerrok; }

settings:
    %empty                           { $$ = LIST(@$, NULL); }
  | settings ','
  | settings NAME STRING             { $$ = ADD($1, NAMED(STEP, @2, @2, LEAF(WORD, @3), NULL)); }
  | settings NAME '=' name           { $$ = ADD($1, NAMED(SETTING, @2, @2, $4, NULL)); }

raw: RAW                             { $$ = NEW(RAW, @1, NULL, NULL); }

/* Lines */

lines:
    %empty                           { $$ = LIST(@$, NULL); }
  | lines NEWLINE
  | lines line NEWLINE               { $$ = ADD($1, $2); }
  | lines error NEWLINE              { $$ = ADD($1, skip_broken(parser, @2.begin)); yyerrok; }

description:
    instruction
  | application
  | local '=' source                 { $$ = NEW(DEFINE, @$, $1, $3); }

line:
    description
  | WITH description                 { $$ = NEW(WITH, @$, $2, NULL); }
  | WHERE expression                 { $$ = NEW(WHERE, @$, $2, NULL); }
  | LET member '=' expression        { $$ = NEW(LET, @$, $2, $4); }
  | KEEP                             { $$ = NEW(KEEP, @$, NULL, NULL); }
  | ERASE                            { $$ = NEW(ERASE, @$, NULL, NULL); }
  | ERASE local                      { $$ = NEW(ERASE, @$, $2, NULL); }
  | ATTACH value ',' attachments     { $$ = ADOPT(NEW(ATTACH, @$, $2, NULL), $4); }
  | DETACH value ',' attachments     { $$ = ADOPT(NEW(DETACH, @$, $2, NULL), $4); }
  | WARN STRING                      { $$ = NAMED(WARN, @$, @2, NULL, NULL); }

source: instruction | operand

attachments:
    attachment                       { $$ = LIST(@$, $1); }
  | attachments ',' attachment       { $$ = ADD($1, $3); }

attachment:
    METADATA_NAME                    { $$ = LEAF(ATTACHMENT, @1); }
  | METADATA_NAME value              { $$ = NAMED(ATTACHMENT, @$, @1, $2, NULL); }

numbered_attachments:
    %empty                           { $$ = LIST(@$, NULL); }
  | numbered_attachments numbered_attachment { $$ = ADD($1, $2); }

numbered_attachment:
    METADATA_NAME METADATA_NUMBER    { $$ = NAMED(ATTACHMENT, @$, @1, LEAF(METADATA_NUMBER, @2), NULL); }

/* Instructions */

instruction:
    unnamed
  | unnamed CALLED STRING            { $$ = ADD($1, NAMED(NAMED, ((Span){@2.source, @2.begin, @3.end}), @3, NULL, NULL)); }
  | THROUGH opcodes operand          { $$ = NEW(THROUGH, @$, $2, $3); }

unnamed:
    parts                            { $$ = OF(INSTRUCTION, @$, $1); }
  | parts LIKE locals                { $$ = ADD(OF(INSTRUCTION, @$, $1), AT(@3, OF(LIKE, @2, $3))); }

locals:
    local                            { $$ = LIST(@$, $1); }
  | locals ',' local                 { $$ = ADD($1, $3); }

opcodes:
    name                             { $$ = LIST(@$, $1); }
  | opcodes '|' name                 { $$ = ADD($1, $3); }

parts:
    head
  | head item                        { $$ = ADOPT($1, $2); }
  | call
  | parts ',' item                   { $$ = ADOPT($1, $3); }

head:
    OPCODE                           { $$ = LIST(@$, LEAF(WORD, @1)); }
  | WORD_VARIABLE                    { $$ = LIST(@$, LEAF(WORD_VARIABLE, @1)); }
  | head modifier                    { $$ = ADD($1, $2); }

condition:
    '?'                              { $$ = NEW(CONDITION, @$, NULL, NULL); }
  | CONDITION_OPEN expression CONDITION_CLOSE { $$ = NEW(CONDITION, @$, $2, NULL); }

modifier:
    bare_word
  | condition
  | WORD_VARIABLE                    { $$ = LEAF(WORD_VARIABLE, @1); }

bare_word:
    WORD                             { $$ = LEAF(WORD, @1); }
  | COMPARISON                       { $$ = LEAF(WORD, @1); }

/* What stands between two commas, as a list of parts. */
item:
    operand words                    { $$ = ADOPT(LIST(@$, $1), $2); }
  | operand TO element_type          { $$ = NEW(LIST, @$, $1, NEW(TO, @2, $3, NULL)); }
  | operand TO application           { $$ = NEW(LIST, @$, $1, NEW(TO, @2, $3, NULL)); }
  | operand brackets                 { $$ = NEW(LIST, @$, $1, $2); }
  | clauses
  | ALIGN value                      { $$ = LIST(@$, NEW(ALIGN, @$, $2, NULL)); }
  | address_space                    { $$ = LIST(@$, NEW(ADDRESS_SPACE, @$, $1, NULL)); }
  | attachment                       { $$ = LIST(@$, $1); }

clauses:
    type words                       { $$ = ADOPT(LIST(@$, $1), $2); }
  | clauses CLAUSE operand           { $$ = ADD($1, $3); }

words:
    %empty                           { $$ = LIST(@$, NULL); }
  | words word                       { $$ = ADD($1, $2); }

word:
    WORD                             { $$ = LEAF(WORD, @1); }
  | ALIGN INTEGER                    { $$ = LEAF(WORD, @$); }
  | ALIGN CONSTANT_VARIABLE          { $$ = LEAF(WORD, @$); }
  | ALIGN '(' expression ')'         { $$ = LEAF(WORD, @$); }

attributes:
    %empty                           { $$ = LIST(@$, NULL); }
  | attributes word                  { $$ = ADD($1, $2); }
  | attributes STRING                { $$ = ADD($1, LEAF(RAW, @2)); }
  | attributes STRING '=' attribute_value
        { $$ = ADD($1, LEAF(RAW, ((Span){@2.source, @2.begin, @4.end}))); }

attribute_value: STRING | CONSTANT_VARIABLE | WORD_VARIABLE

call:
    call_head callee                 { $$ = ADD($1, $2); }
  | call_head type callee            { $$ = ADD(ADD($1, $2), $3); }
  | call_head
  | applied_call
  | applied_call TO operand UNWIND operand { $$ = ADD($1, NEW(EDGES, @2, $3, $5)); }

call_head:
    CALL                             { $$ = LIST(@$, LEAF(WORD, @1)); }
  | TAIL CALL                        { $$ = NEW(LIST, @$, LEAF(WORD, @2), LEAF(WORD, @1)); }
  | call_head word                   { $$ = ADD($1, $2); }
  | call_head condition              { $$ = ADD($1, $2); }
  | call_head address_space          { $$ = ADD($1, NEW(ADDRESS_SPACE, @2, $2, NULL)); }
  | call_head WORD_VARIABLE          { $$ = ADD($1, LEAF(WORD_VARIABLE, @2)); }

applied_call:
    call_head callee call_tail       { $$ = ADOPT(ADD($1, $2), $3); }
  | call_head type callee call_tail  { $$ = ADOPT(ADD(ADD($1, $2), $3), $4); }

call_tail:
    '(' call_arguments ')' attributes bundles { $$ = ADD(ADOPT(LIST(@$, $2), $4), $5); }

callee:
    global
  | local
  | '_'                              { $$ = LEAF(ANY, @1); }
  | CONSTANT_VARIABLE                { $$ = LEAF(CONSTANT_VARIABLE, @1); }
  | constant_expression
  | special_constant
  | ASM asm_flags asm_text ',' asm_text { $$ = ADD(NEW(ASSEMBLY, @$, $2, $3), $5); }

asm_flags:
    %empty                           { $$ = LIST(@$, NULL); }
  | asm_flags WORD                   { $$ = ADD($1, LEAF(WORD, @2)); }
  | asm_flags UNWIND                 { $$ = ADD($1, LEAF(WORD, @2)); }

asm_text:
    STRING                           { $$ = LEAF(STRING, @1); }
  | CONSTANT_VARIABLE                { $$ = LEAF(CONSTANT_VARIABLE, @1); }
  | '_'                              { $$ = LEAF(ANY, @1); }

call_arguments:
    %empty                           { $$ = NEW(ARGUMENTS, @$, NULL, NULL); }
  | call_argument_list               { $$ = OF(ARGUMENTS, @$, $1); }

call_argument_list:
    call_argument                    { $$ = LIST(@$, $1); }
  | call_argument_list ',' call_argument { $$ = ADD($1, $3); }

call_argument:
    operand
  | word words value                 { $$ = node_typed(parser, @$, NULL, ADOPT(LIST(@1, $1), $2), $3); }

bundles:
    %empty                           { $$ = NULL; }
  | '[' bundle_list ']'              { $$ = OF(BUNDLES, @$, $2); }

bundle_list:
    bundle                           { $$ = LIST(@$, $1); }
  | bundle_list ',' bundle           { $$ = ADD($1, $3); }

bundle: STRING '(' call_arguments ')' { $$ = NAMED(STRING, @$, @1, $3, NULL); }

/* Operands */

operand:
    value
  | type words value                 { $$ = node_typed(parser, @$, $1, $2, $3); }
  | type words typed_constant        { $$ = node_typed(parser, @$, $1, $2, $3); }

typed_constant:
    constant_expression
  | '{' members '}'                  { $$ = OF(AGGREGATE, @$, $2); }
  | PACKED_OPEN members '}' '>'      { $$ = OF(AGGREGATE, @$, $2); }

constant_expression:
    OPCODE words '(' items ')'
        { $$ = ADOPT(ADOPT(NEW(CONSTANT_EXPRESSION, @$, LEAF(WORD, @1), NULL), $2), $4); }

items:
    item
  | items ',' item                   { $$ = ADOPT($1, $3); }

value:
    atom
  | '(' instruction ')'              { $$ = $2; }
  | '(' expression ')'               { $$ = $2; }
  | '(' instruction ')' ELLIPSIS     { $$ = NEW(REPETITION, @$, $2, NULL); }
  | '(' expression ')' ELLIPSIS      { $$ = NEW(REPETITION, @$, $2, NULL); }
  | brackets ELLIPSIS                { $$ = NEW(REPETITION, @$, $1, NULL); }
  | UNTYPED_OPCODE words '(' items ')'
        { $$ = ADOPT(ADOPT(NEW(CONSTANT_EXPRESSION, @$, LEAF(WORD, @1), NULL), $2), $4); }

atom:
    local
  | global
  | application
  | brackets
  | special_constant
  | '_'                              { $$ = LEAF(ANY, @1); }
  | REST                             { $$ = LEAF(REST, @1); }
  | CONSTANT_VARIABLE                { $$ = LEAF(CONSTANT_VARIABLE, @1); }
  | INTEGER                          { $$ = LEAF(INTEGER, @1); }
  | FLOAT                            { $$ = LEAF(FLOAT, @1); }
  | LITERAL                          { $$ = LEAF(LITERAL, @1); }
  | STRING                           { $$ = LEAF(STRING, @1); }
  | BYTES                            { $$ = LEAF(BYTES, @1); }
  | SETTING_NAME                     { $$ = LEAF(SETTING_NAME, @1); }
  | METADATA_NUMBER                  { $$ = LEAF(METADATA_NUMBER, @1); }
  | TUPLE_OPEN members '}'           { $$ = OF(TUPLE, @$, $2); }
  | '<' members '>'                  { $$ = OF(AGGREGATE, @$, $2); }
  | '<' CONSTANT_VARIABLE ELLIPSIS '>' { $$ = NAMED(LANES, @$, @2, NULL, NULL); }
  | SPLAT operand ')'                { $$ = NEW(SPLAT, @$, $2, NULL); }

/* These read as applications, which `blockaddress(@f, %b)` is as it stands. */
special_constant:
    MARKER global                    { $$ = NAMED(APPLY, @$, @1, $2, NULL); }
  | PTRAUTH '(' members ')'          { $$ = ADOPT(NAMED(APPLY, @$, @1, NULL, NULL), $3); }

local: LOCAL                         { $$ = LEAF(LOCAL, @1); }
global: GLOBAL                       { $$ = LEAF(GLOBAL, @1); }
brackets: '[' members ']'            { $$ = OF(BRACKETS, @$, $2); }

members:
    %empty                           { $$ = LIST(@$, NULL); }
  | member_list

member_list:
    member                           { $$ = LIST(@$, $1); }
  | member_list ',' member           { $$ = ADD($1, $3); }

member: operand | type

/* Expressions */

application:
    FUNCTION arguments ')'           { $$ = ADOPT(NAMED(APPLY, @$, @1, NULL, NULL), $2); }

arguments:
    %empty                           { $$ = LIST(@$, NULL); }
  | argument_list

argument_list:
    argument                         { $$ = LIST(@$, $1); }
  | argument_list ',' argument       { $$ = ADD($1, $3); }

argument:
    expression
  | expression ':' expression        { $$ = NEW(ENTRY, @$, $1, $3); }

expression:
    member
  | bare_word
  | METADATA_NAME                    { $$ = LEAF(STRING, @1); }
  | '!' expression                   { $$ = NAMED(APPLY, @$, @1, $2, NULL); }
  | '~' expression %prec '!'         { $$ = NAMED(APPLY, @$, @1, $2, NULL); }
  | '-' expression %prec '!'         { $$ = NAMED(APPLY, @$, @1, $2, NULL); }
  | expression '*' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression '+' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression '-' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression SHIFT expression      { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression '&' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression '^' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression '|' expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression EQUAL expression      { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression UNEQUAL expression    { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression COMPARISON expression { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression IN '(' cells ')'      { $$ = ADOPT(NAMED(APPLY, @$, @2, $1, NULL), $4); }
  | expression AND expression        { $$ = NAMED(APPLY, @$, @2, $1, $3); }
  | expression OR expression         { $$ = NAMED(APPLY, @$, @2, $1, $3); }

/* Types */

type:
    TYPE_WORD                        { $$ = LEAF(TYPE_WORD, @1); }
  | TYPE_VARIABLE                    { $$ = LEAF(TYPE_VARIABLE, @1); }
  | TYPE_NAME                        { $$ = LEAF(TYPE_NAME, @1); }
  | TYPE_ANY                         { $$ = LEAF(TYPE_ANY, @1); }
  | PTR                              { $$ = NEW(POINTER_TYPE, @$, LEAF(TYPE_ANY, @1), NULL); }
  | type STAR                        { $$ = NEW(POINTER_TYPE, @$, $1, NULL); }
  | type address_space STAR          { $$ = NEW(POINTER_TYPE, @$, $1, $2); }
  | PTR_IN address_space             { $$ = NEW(POINTER_TYPE, @$, LEAF(TYPE_ANY, @1), $2); }
  | VECTOR_OPEN value X element_type '>' { $$ = NEW(VECTOR_TYPE, @$, $2, $4); }
  | VECTOR_OPEN VSCALE X value X element_type '>' { $$ = NAMED(VECTOR_TYPE, @$, @2, $4, $6); }
  | ARRAY_OPEN value X element_type ']'  { $$ = NEW(ARRAY_TYPE, @$, $2, $4); }
  | '{' members '}'                  { $$ = OF(STRUCT_TYPE, @$, $2); }
  | PACKED_OPEN members '}' '>'      { $$ = ADOPT(NAMED(STRUCT_TYPE, @$, @1, NULL, NULL), $2); }
  | TARGET_OPEN STRING ')'           { $$ = NAMED(TARGET_TYPE, @$, @2, NULL, NULL); }
  | TARGET_OPEN STRING ',' member_list ')' { $$ = ADOPT(NAMED(TARGET_TYPE, @$, @2, NULL, NULL), $4); }
  | type PARAMETERS_OPEN members ')' { $$ = ADOPT(NEW(FUNCTION_TYPE, @$, $1, NULL), $3); }

address_space: ADDRSPACE expression ')' { $$ = $2; }

element_type:
    type
  | LOCAL                            { $$ = LEAF(TYPE_NAME, @1); }
  | '_'                              { $$ = LEAF(TYPE_ANY, @1); }

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    Strings expected = {0};
    for (int i = 0; i < count; i++)
        if (kinds[i] != YYSYMBOL_MISSING_CLOSE)
            vec_push(&expected, yysymbol_name(kinds[i]));
    report_unexpected(parser, *yypcontext_location(context),
                      yysymbol_name(yypcontext_token(context)), &expected);
    vec_free(&expected);
    return 0;
}
