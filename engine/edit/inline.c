// Inlining a call.
#include "edit/changes.h"
#include "edit/cloning.h"
#include "edit/control_flow.h"
#include "edit/placement.h"

static bool has_attribute(IrValue holder, const char *name) {
    return ir_find_attribute(holder, IR_ON_FUNCTION, name, NULL);
}

static bool calls_intrinsic(IrValue instruction, const char *prefix) {
    return ir_calls_intrinsic(instruction) &&
           slice_starts_with(ir_name(ir_callee(instruction)), prefix);
}

// What ties an instruction of the callee to its own frame; or NULL.
static const char *check_instruction(IrValue instruction, IrValue call) {
    if (!ir_called_value(instruction))
        return NULL;
    if (calls_intrinsic(instruction, "llvm.va_start"))
        return "it reads its variadic arguments";
    if (calls_intrinsic(instruction, "llvm.localescape") ||
        calls_intrinsic(instruction, "llvm.icall.branch.funnel"))
        return "it needs a frame of its own";
    if (has_attribute(instruction, "returns_twice") && !has_attribute(call, "returns_twice"))
        return "it calls a function that returns twice";
    if (placement_is_musttail(instruction) && placement_is_musttail(call))
        return "both it and the call have musttail";
    return NULL;
}

static const char *reason_against(Editor *editor, IrValue call, IrValue callee) {
    IrValue caller = ir_function_of(call);
    if (!ir_first_block(callee))
        return "it has no body";
    if (ir_called_value(call) != callee || ir_subject_type(call) != ir_global_value_type(callee))
        return "it is called with another type";
    if (callee == caller)
        return "it is the caller";
    if (ir_is_interposable(callee))
        return "the linker may pick another definition";
    if (editor_has_block_address(callee))
        return "the address of one of its blocks is taken";
    IrValue first = ir_first_instruction(ir_first_block(callee));
    if (first && ir_opcode(first) == IR_PHI) // valid without entries, but it crashes the inliner
        return "its entry block has a phi";
    if (has_attribute(callee, "naked"))
        return "it is naked";
    if (ir_is_unsplit_coroutine(callee))
        return "it is a coroutine that has not been split";
    if (has_attribute(callee, "strictfp") && !has_attribute(caller, "strictfp"))
        return "it is strictfp, and the caller is not";
    if (editor_is_changing_signature(editor, callee))
        return "its signature is changing";
    const char *reason = NULL;
    IR_EACH_BLOCK (block, callee)
        IR_EACH_INSTRUCTION (instruction, block)
            if ((reason = check_instruction(instruction, call)))
                return reason;
    return ir_inlining_obstacle(call);
}

static const char *refuse(Editor *editor, IrValue callee, const char *reason) {
    return editor_refuse(editor, "%s cannot be inlined here: %s",
                         editor_operand_text(editor, callee), reason);
}

// LLVM's inliner takes valid IR for granted.
static const char *check_valid(Editor *editor, IrValue function) {
    const char *problem = edit_check_terminated(editor, function);
    Text complaint = {0};
    if (!problem && !ir_verify_function(function, &complaint)) {
        const char *text = text_string(&complaint);
        problem = editor_refuse(editor, "@%.*s is not valid as it stands: %.*s",
                                SLICE_ARGS(ir_name(function)), (int)strcspn(text, "\n"), text);
    }
    text_free(&complaint);
    return problem;
}

// Whether the inliner looks beyond the call's own block. Only then is the caller verified, which
// would make inlining all its calls quadratic.
static bool involves_caller(IrValue call) {
    if (ir_opcode(call) != IR_INVOKE)
        return ir_has_bundles(call);
    IrValue from = ir_block_of(call), unwind = ir_successor(call, 1);
    IrValue at = ir_first_instruction(unwind);
    for (; ir_opcode(at) == IR_PHI; at = ir_next_instruction(at))
        if (!ir_phi_value_from(at, from))
            return true;
    return ir_opcode(at) != IR_LANDINGPAD || ir_has_bundles(call) ||
           unwind == ir_successor(call, 0);
}

const char *edit_check_inline(Editor *editor, IrValue call) {
    IrValue callee =
        ir_opcode(call) == IR_CALL || ir_opcode(call) == IR_INVOKE ? ir_callee(call) : NULL;
    if (!callee || ir_value_kind(callee) != IR_VALUE_FUNCTION || !ir_block_of(call))
        return "only a direct call or invoke of a function can be inlined";
    const char *reason = reason_against(editor, call, callee);
    if (reason)
        return refuse(editor, callee, reason);
    const char *problem = edit_check_terminated(editor, ir_function_of(call));
    if (!problem && involves_caller(call))
        problem = check_valid(editor, ir_function_of(call));
    return problem ? problem : check_valid(editor, callee);
}

// The inlined code lies between `previous`, or the start of `block`, and `next` or `next_block`.
typedef struct Surroundings {
    IrValue block, previous, next, next_block;
} Surroundings;

static void note_inlined(Editor *editor, Surroundings around, IrNovelty novelty) {
    for (IrValue block = around.block; block != around.next_block; block = ir_next_block(block)) {
        IrValue at = block == around.block && around.previous ? ir_next_instruction(around.previous)
                                                              : ir_first_instruction(block);
        for (; at; at = ir_next_instruction(at)) {
            if (at == around.next)
                return;
            if (!ir_is_inert(at))
                editor_note_edit(editor, at, novelty);
        }
    }
}

const char *edit_inline(Editor *editor, IrValue call, IrValue *result) {
    const char *problem = edit_check_inline(editor, call);
    if (problem)
        return problem;
    IrValue caller = ir_function_of(call), callee = ir_callee(call), block = ir_block_of(call);
    Surroundings around = {block, ir_previous_instruction(call), ir_next_instruction(call),
                           ir_next_block(block)};
    bool is_new = editor_has_edits(editor, callee, call);
    editor_changed(editor, caller, CHANGE_CONTROL_FLOW);
    // The inliner frees the call at once, so it is given a copy.
    IrValue copy = ir_clone(call);
    ir_insert(copy, (IrPoint){block, call});
    ir_take_name(copy, call);
    ir_replace_uses(call, copy);
    editor_erase(editor, call);
    const char *failure = ir_inline(copy, result);
    if (failure) { // a case that edit_check_inline does not foresee
        editor_note_edit(editor, copy, is_new ? IR_NEW : IR_REPEATED);
        return refuse(editor, callee, failure);
    }
    if (is_new || has_attribute(caller, "strictfp"))
        note_inlined(editor, around, is_new ? IR_NEW : IR_REPEATED);
    editor_changed(editor, caller, CHANGE_CONTROL_FLOW);
    editor_changed(editor, NULL, CHANGE_CODE); // it may have declared intrinsics
    return NULL;
}
