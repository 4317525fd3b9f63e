#include "edit/tidy.h"

#include "ir/mutate.h"

static void name_if_unnamed(IrValue value, Numbering *numbering) {
    if (ir_name(value).length)
        return;
    Text name = {0};
    text_printf(&name, "%s%zu", numbering->prefix, numbering->next++);
    ir_set_name(value, text_slice(&name));
    text_free(&name);
}

static void name_locals(IrValue function, Numbering *numbering) {
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        name_if_unnamed(ir_parameter(function, i), numbering);
    IR_EACH_BLOCK (block, function) {
        name_if_unnamed(block, numbering);
        IR_EACH_INSTRUCTION (instruction, block)
            if (ir_type_kind(ir_type_of(instruction)) != IR_TYPE_VOID)
                name_if_unnamed(instruction, numbering);
    }
}

void tidy_name_unnamed(IrModule module, Numbering *numbering) {
    for (IrValue at = ir_first_variable(module); at; at = ir_next_variable(at))
        name_if_unnamed(at, numbering);
    IR_EACH_FUNCTION (function, module)
        name_if_unnamed(function, numbering);
    IR_EACH_FUNCTION (function, module) {
        if (numbering->restarts)
            numbering->next = 0;
        if (!ir_is_declaration(function))
            name_locals(function, numbering);
    }
}

static void strip_names(IrValue function) {
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        ir_set_name(ir_parameter(function, i), slice_of(""));
    IR_EACH_BLOCK (block, function) {
        ir_set_name(block, slice_of(""));
        IR_EACH_INSTRUCTION (instruction, block)
            if (ir_name(instruction).length)
                ir_set_name(instruction, slice_of(""));
    }
}

void tidy_strip_local_names(IrModule module) {
    IR_EACH_FUNCTION (function, module)
        if (!ir_is_declaration(function))
            strip_names(function);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(ir_name(*(const IrValue *)a).bytes, ir_name(*(const IrValue *)b).bytes);
}

void tidy_declarations(IrModule module) {
    IrValues declarations = {0};
    IR_EACH_FUNCTION (function, module)
        if (ir_is_declaration(function))
            vec_push(&declarations, function);
    if (declarations.count)
        qsort(declarations.items, declarations.count, sizeof(IrValue), compare_names);
    for (size_t i = 0; i < declarations.count; i++) {
        IrValue function = declarations.items[i];
        ir_remove_dead_constant_users(function);
        ir_move_function_to_end(function);
        if (!ir_has_uses(function) && !ir_is_in_metadata(function)) {
            ir_unlink(function);
            ir_delete(function);
        }
    }
    vec_free(&declarations);
}
