#include "edit/scratch.h"

#include "edit/changes.h"

void scratch_set_layout(IrModule module, const char *layout, Arena *arena) {
    ir_set_data_layout(module, layout, arena);
}

IrValue scratch_function(IrModule module, const char *name, IrType type) {
    IrValue function = ir_global_named(module, slice_of(name));
    return function ? function : ir_add_function(module, name, type);
}

IrValue scratch_block(IrValue function, const char *name) {
    return ir_add_block(function, name, NULL);
}

IrValue scratch_add(IrValue block, const IrBlueprint *blueprint, Arena *arena) {
    IrValue function = ir_function_of(block);
    if (ir_blueprint_fault(blueprint, function, arena))
        return NULL;
    IrValue instruction = ir_create(blueprint, ir_global_module(function));
    ir_insert(instruction, (IrPoint){block, NULL});
    return instruction;
}

void scratch_attach(IrValue instruction, const char *kind, IrMetadata node) {
    IrContext context = ir_type_context(ir_type_of(instruction));
    ir_attach(instruction, ir_attachment_kind(context, slice_of(kind)), node);
}

void scratch_name(IrValue value, const char *name) {
    if (ir_type_kind(ir_type_of(value)) != IR_TYPE_VOID)
        ir_set_name(value, slice_of(name));
}

void scratch_clear(IrModule module) {
    Editor editor = {.module = module};
    while (ir_first_function(module))
        editor_erase(&editor, ir_first_function(module));
    editor_free(&editor);
}
