// Compiles the pieces of rules that scripts and `llrw find` give as text.
#include "sema/stages.h"

bool program_compile_pattern(Program *program, RuleFile *file, const Source *source, Rules *rules) {
    size_t errors = program->diagnostics->errors;
    const Node *lines = syntax_parse(source, SYNTAX_LINES, &program->arena, program->diagnostics);
    RuleGroup *group = ARENA_NEW(&program->arena, RuleGroup);
    *group = (RuleGroup){"pattern", "pattern", {source, 0, (uint32_t)source->length}, 0, file};
    lower_rule(program, file, NULL, group, lines, NULL, rules);
    return program->diagnostics->errors == errors;
}

Rule *program_compile_fragment(Program *program, RuleFile *file, const Source *source) {
    return lower_fragment(program, file,
                          syntax_parse(source, SYNTAX_LINES, &program->arena, program->diagnostics),
                          false);
}

Rule *program_compile_operand(Program *program, RuleFile *file, const Source *source) {
    return lower_fragment(
        program, file, syntax_parse(source, SYNTAX_OPERAND, &program->arena, program->diagnostics),
        true);
}

const Declaration *program_compile_declaration(Program *program, const Source *source) {
    const Node *nodes = syntax_parse(source, SYNTAX_FILE, &program->arena, program->diagnostics);
    if (nodes->count != 1 || nodes->first->kind != NODE_DECLARE) {
        report_error(program->diagnostics, span_of_line(source, 1),
                     "expected just one declaration");
        return NULL;
    }
    return resolve_declare(program, program_scratch_file(program, source), nodes->first);
}
