#include "edit/placement.h"

#include "edit/changes.h"

bool placement_is_musttail(IrValue instruction) {
    return instruction && ir_opcode(instruction) == IR_CALL &&
           (ir_flags(instruction) & IR_MUSTTAIL);
}

bool placement_is_pad(IrValue instruction) {
    IrOpcode opcode = instruction ? ir_opcode(instruction) : IR_NO_OPCODE;
    return opcode == IR_CATCHSWITCH || ir_opcode_shape(opcode) == IR_SHAPE_PAD;
}

IrValue placement_musttail_before(IrValue instruction) {
    IrValue previous = ir_previous_instruction(instruction);
    if (previous && ir_opcode(previous) == IR_BITCAST && ir_opcode(instruction) == IR_RET)
        previous = ir_previous_instruction(previous);
    return placement_is_musttail(previous) ? previous : NULL;
}

bool placement_belongs_in_entry(IrValue instruction) {
    if (ir_opcode(instruction) != IR_CALL || !ir_calls_intrinsic(instruction))
        return ir_is_static_alloca(instruction);
    const char *name = ir_name(ir_callee(instruction)).bytes;
    if (!string_is(name, "llvm.localescape") && !string_is(name, "llvm.gcroot") &&
        !string_is(name, "llvm.experimental.convergence.entry"))
        return false;
    for (size_t i = 0; i < ir_operand_count(instruction); i++)
        if (ir_opcode(ir_operand(instruction, i)) &&
            !ir_is_static_alloca(ir_operand(instruction, i)))
            return false;
    return true;
}

IrPoint placement_after_phis(IrValue block) {
    IrValue at = ir_first_instruction(block);
    while (at && ir_opcode(at) == IR_PHI)
        at = ir_next_instruction(at);
    return (IrPoint){block, at};
}

static IrPoint past_phis_and_pads(IrValue block, IrValue at) {
    while (at && (ir_opcode(at) == IR_PHI || ir_opcode_shape(ir_opcode(at)) == IR_SHAPE_PAD))
        at = ir_next_instruction(at);
    return (IrPoint){block, at};
}

IrPoint placement_at_start(IrValue block) {
    return past_phis_and_pads(block, ir_first_instruction(block));
}

IrPoint placement_before(IrValue instruction) {
    IrValue call = placement_musttail_before(instruction);
    return past_phis_and_pads(ir_block_of(instruction), call ? call : instruction);
}

// Code at the start of the normal block would run for other edges too, or too late for a phi.
bool placement_after_splits_edge(IrValue instruction) {
    if (ir_opcode(instruction) != IR_INVOKE)
        return false;
    IrValue normal = ir_successor(instruction, 0), first = ir_first_instruction(normal);
    return !ir_single_predecessor(normal) || (first && ir_opcode(first) == IR_PHI);
}

const char *placement_after(Editor *editor, IrValue instruction, IrPoint *point) {
    if (ir_opcode(instruction) == IR_INVOKE) {
        *point = placement_at_start(placement_after_splits_edge(instruction)
                                        ? editor_split_edge(editor, instruction, 0)
                                        : ir_successor(instruction, 0));
        return NULL;
    }
    IrValue next = ir_next_instruction(instruction);
    if (ir_is_terminator(instruction) || placement_is_musttail(instruction) ||
        (next && placement_musttail_before(next)))
        return "nothing can follow a terminator or a musttail call";
    *point = past_phis_and_pads(ir_block_of(instruction), next);
    return NULL;
}
