// The methods that change instructions and blocks. Each refuses what would leave LLVM with a
// dangling or ill-typed reference; the verifier sees to the rest when the script returns.
#include "edit/changes.h"
#include "ir/create.h"
#include "script/state.h"

static const char *text_of(lua_State *L, IrValue value) {
    return ir_operand_text(check_module(L)->module, value, false, &script_of(L)->scratch);
}

static void check_belongs(lua_State *L, IrValue value, IrValue function) {
    if (ir_function_of(value) && ir_function_of(value) != function)
        fail(L, "this %s belongs to another function, @%.*s", value_kind_name(value),
             SLICE_ARGS(ir_name(ir_function_of(value))));
}

static void changed_at(Editor *editor, IrValue instruction) {
    editor_changed(editor, ir_function_of(instruction),
                   ir_is_terminator(instruction) ? CHANGE_CONTROL_FLOW : CHANGE_CODE);
}

static bool is_inside(IrValue user, IrValue container) {
    return user == container || ir_function_of(user) == container ||
           (ir_opcode(user) && ir_block_of(user) == container);
}

// A constant counts only if something uses it in turn.
static IrValue outside_user(IrValue value, IrValue container) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        bool is_expression = ir_value_kind(user) == IR_VALUE_CONSTANT && ir_is_constant(value);
        user = is_expression ? outside_user(user, container) : user;
        if (user && !is_inside(user, container))
            return user;
    }
    return NULL;
}

static void check_unused(lua_State *L, IrValue value, IrValue container) {
    if (outside_user(value, container))
        fail(L, "%s is still used\nhint: replace its uses first, with replace_uses",
             text_of(L, value));
}

static void check_block_unused(lua_State *L, IrValue block, IrValue container) {
    check_unused(L, block, container);
    IR_EACH_INSTRUCTION (instruction, block)
        check_unused(L, instruction, container);
}

static void detach_successors(IrValue terminator) {
    for (size_t i = 0; i < ir_successor_count(terminator); i++)
        editor_remove_edge(ir_block_of(terminator), ir_successor(terminator, i));
}

static void remove_entries(IrValue phi, IrValue block) {
    for (size_t entry = ir_operand_count(phi) / 2; entry-- > 0;)
        if (ir_operand(phi, 2 * entry + 1) == block)
            ir_phi_remove(phi, entry);
}

static int erase(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue value = check_value(L, 1, ON_INSTRUCTION | ON_BLOCK | ON_FUNCTION | ON_VARIABLE);
    IrValueKind kind = ir_value_kind(value);
    if (kind == IR_VALUE_BLOCK) {
        // The phis that it feeds lose those entries, so they do not count as uses.
        check_unused(L, value, value);
        IR_EACH_INSTRUCTION (instruction, value)
            IR_EACH_USE (use, instruction)
                if (!is_inside(ir_user(use), value) &&
                    !(ir_opcode(ir_user(use)) == IR_PHI &&
                      ir_operand(ir_user(use), 2 * ir_use_index(use) + 1) == value))
                    check_unused(L, instruction, value);
        IR_EACH_BLOCK (other, ir_function_of(value))
            IR_EACH_INSTRUCTION (phi, other)
                if (ir_opcode(phi) == IR_PHI)
                    remove_entries(phi, value);
    } else {
        check_unused(L, value, value);
    }
    for (IrValue block = kind == IR_VALUE_FUNCTION ? ir_first_block(value) : NULL; block;
         block = ir_next_block(block))
        check_block_unused(L, block, value);
    if (kind == IR_VALUE_INSTRUCTION && ir_is_terminator(value))
        detach_successors(value);
    editor_erase(editor, value);
    return 0;
}

static int erase_and_sweep(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    check_unused(L, instruction, instruction);
    if (ir_is_terminator(instruction))
        detach_successors(instruction);
    editor_erase_and_sweep(editor, instruction);
    return 0;
}

static bool holds(IrValue constant, IrValue global) {
    for (size_t i = 0; ir_value_kind(constant) == IR_VALUE_CONSTANT && i < ir_input_count(constant);
         i++)
        if (holds(ir_input(constant, i), global))
            return true;
    return constant == global;
}

static void replace_global(lua_State *L, Editor *editor, IrValue global, IrValue replacement) {
    if (!ir_is_constant(replacement) || holds(replacement, global))
        fail(L, "a global can only be replaced by a constant that does not hold it");
    if (ir_value_kind(global) == IR_VALUE_FUNCTION)
        IR_EACH_BLOCK (block, global)
            check_unused(L, block, global); // its address may be taken
    editor_forget_constant_users(editor, global);
    ir_replace_uses(global, replacement);
    analyses_clear(&editor->analyses);
    editor_changed(editor, NULL, CHANGE_CODE);
}

// The replacement's own use of the value stays, so a value can be wrapped.
static int replace_uses(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue value = check_value(L, 1, ON_INSTRUCTION | ON_ARGUMENT | ON_GLOBAL);
    IrValue replacement = check_operand(L, 2, ir_type_of(value));
    if (replacement == value)
        return 0;
    if (ir_is_global(value)) {
        replace_global(L, editor, value, replacement);
        return 0;
    }
    check_belongs(L, replacement, ir_function_of(value));
    VEC(size_t) own = {0};
    Arena *arena = scratch(L);
    for (size_t i = 0; ir_opcode(replacement) && i < ir_input_count(replacement); i++)
        if (ir_input(replacement, i) == value &&
            (ir_opcode(replacement) != IR_PHI || ir_opcode(value) != IR_PHI))
            arena_push(arena, &own, i);
    ir_replace_uses(value, replacement);
    for (size_t i = 0; i < own.count; i++)
        ir_set_input(replacement, own.items[i], value);
    editor_changed(editor, ir_function_of(value), CHANGE_CODE);
    return 0;
}

static int replace_with(lua_State *L) {
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    IrValue replacement = check_operand(L, 2, ir_type_of(instruction));
    for (size_t i = 0; ir_opcode(replacement) && i <= ir_input_count(replacement); i++)
        if ((i ? ir_input(replacement, i - 1) : replacement) == instruction)
            fail(L, "an instruction cannot be replaced by a value that uses it\nhint: replace_uses "
                    "keeps it");
    replace_uses(L);
    if (ir_opcode(replacement) && !ir_name(replacement).length)
        ir_take_name(replacement, instruction);
    return erase_and_sweep(L);
}

static int set_operand(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    size_t stride = ir_opcode(instruction) == IR_PHI ? 2 : 1,
           index = (size_t)luaL_checkinteger(L, 2) - 1;
    if (index >= ir_operand_count(instruction) / stride)
        fail(L, "this '%s' has operands 1 to %zu", ir_opcode_name(ir_opcode(instruction)),
             ir_operand_count(instruction) / stride);
    IrValue old = ir_operand(instruction, index * stride),
            operand = check_operand(L, 3, ir_type_of(old));
    check_belongs(L, operand, ir_function_of(instruction));
    bool is_immediate =
        ir_calls_intrinsic(instruction) && ir_is_immediate_parameter(ir_callee(instruction), index);
    if (ir_value_kind(old) == IR_VALUE_METADATA || (is_immediate && !ir_scalar_constant(operand)) ||
        !ir_set_operand(instruction, index * stride, operand))
        fail(L, "operand %zu of this '%s' cannot be that; build a new instruction", index + 1,
             ir_opcode_name(ir_opcode(instruction)));
    changed_at(editor, instruction);
    return 0;
}

static int set_callee(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue call = check_value(L, 1, ON_INSTRUCTION), callee = check_value(L, 2, ON_FUNCTION);
    if (!ir_called_value(call) || ir_subject_type(call) != ir_global_value_type(callee) ||
        ir_type_of(callee) != ir_type_of(ir_called_value(call)))
        fail(L, "set_callee needs a call, and a function of the type that it calls");
    for (size_t i = 0; i < ir_operand_count(call); i++)
        if (ir_is_immediate_parameter(callee, i) && !ir_scalar_constant(ir_operand(call, i)))
            fail(L, "argument %zu of %s must be a constant", i + 1, text_of(L, callee));
    ir_set_input(call, ir_input_count(call) - 1, callee);
    ir_set_convention(call, ir_convention(callee));
    changed_at(editor, call);
    return 0;
}

static int set_flag(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    IrFlags flag = ir_flags_named(check_name(L, 2)), flags = ir_flags(instruction);
    bool on = lua_isnone(L, 3) || lua_toboolean(L, 3);
    if (!flag || (on && (flag & ~(ir_allowed_flags(instruction) & ~IR_ATOMIC))))
        fail(L, "this '%s' cannot be made '%s'", ir_opcode_name(ir_opcode(instruction)),
             lua_tostring(L, 2));
    ir_set_flags(instruction, on ? flags | flag : flags & ~flag);
    changed_at(editor, instruction);
    return 0;
}

// move_before and clone_before take an instruction, or a block for its end.
static IrPoint check_point(lua_State *L, IrValue moved) {
    IrValue anchor = check_value(L, 2, ON_INSTRUCTION | ON_BLOCK);
    check_belongs(L, anchor, ir_function_of(moved));
    return ir_opcode(anchor) ? (IrPoint){ir_block_of(anchor), anchor}
                             : (IrPoint){anchor, ir_terminator(anchor)};
}

static int move(lua_State *L, bool after) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    IrPoint point = check_point(L, instruction);
    if (after && point.before != instruction)
        point.before = ir_next_instruction(check_value(L, 2, ON_INSTRUCTION));
    if (point.before != instruction)
        ir_insert(instruction, point);
    editor_changed(editor, ir_function_of(instruction),
                   ir_is_terminator(instruction) || !point.before ? CHANGE_CONTROL_FLOW
                                                                  : CHANGE_CODE);
    return 0;
}

static int move_before(lua_State *L) {
    return move(L, false);
}

static int move_after(lua_State *L) {
    return move(L, true);
}

static int clone(lua_State *L) {
    Editor *editor = check_editable(L);
    if (!ir_opcode(check_value(L, 1, ON_INSTRUCTION | ON_FUNCTION)))
        return clone_function(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    IrPoint point = lua_isnoneornil(L, 2) ? (IrPoint){ir_block_of(instruction), instruction}
                                          : check_point(L, instruction);
    sandbox_charge(L, 200);
    script_of(L)->instructions_made++;
    IrValue copy = ir_clone(instruction);
    ir_insert(copy, point);
    editor_changed(editor, ir_function_of(copy),
                   ir_is_terminator(copy) || !point.before ? CHANGE_CONTROL_FLOW : CHANGE_CODE);
    push_value(L, copy);
    return 1;
}

static IrValue check_phi(lua_State *L) {
    IrValue phi = check_value(L, 1, ON_INSTRUCTION);
    if (ir_opcode(phi) != IR_PHI)
        fail(L, "expected a phi, not a '%s'", ir_opcode_name(ir_opcode(phi)));
    return phi;
}

static int add_incoming(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue phi = check_phi(L), value = check_operand(L, 2, ir_type_of(phi)),
            block = check_value(L, 3, ON_BLOCK);
    check_belongs(L, value, ir_function_of(phi));
    check_belongs(L, block, ir_function_of(phi));
    ir_phi_add(phi, value, block);
    changed_at(editor, phi);
    return 0;
}

static int remove_incoming(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue phi = check_phi(L), block = check_value(L, 2, ON_BLOCK);
    remove_entries(phi, block);
    changed_at(editor, phi);
    return 0;
}

static const char *optional_name(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? "" : check_name(L, index);
}

static int split_block(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION),
            previous = ir_previous_instruction(instruction);
    if (!ir_terminator(ir_block_of(instruction)))
        fail(L, "a block needs its terminator before it can be split");
    if (ir_opcode(instruction) == IR_PHI ||
        ir_opcode_shape(ir_opcode(instruction)) == IR_SHAPE_PAD ||
        (previous && (ir_flags(previous) & IR_MUSTTAIL)))
        fail(L, "a block cannot be split before a phi or a pad, nor after a musttail call");
    sandbox_charge(L, 400);
    script_of(L)->instructions_made++;
    IrValue rest = ir_split_block(instruction, optional_name(L, 2));
    editor_changed(editor, ir_function_of(rest), CHANGE_CONTROL_FLOW);
    push_value(L, rest);
    return 1;
}

static int split_edge(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue terminator = ir_terminator(check_value(L, 1, ON_BLOCK)),
            to = check_value(L, 2, ON_BLOCK);
    size_t index = 0;
    while (index < ir_successor_count(terminator) && ir_successor(terminator, index) != to)
        index++;
    if (index == ir_successor_count(terminator))
        fail(L, "there is no edge to %s", text_of(L, to));
    IrValue first = ir_first_instruction(to);
    while (first && ir_opcode(first) == IR_PHI)
        first = ir_next_instruction(first);
    if (first &&
        (ir_opcode_shape(ir_opcode(first)) == IR_SHAPE_PAD || ir_opcode(first) == IR_CATCHSWITCH))
        fail(L, "an unwind edge cannot be split");
    sandbox_charge(L, 400);
    script_of(L)->instructions_made++;
    push_value(L, editor_split_edge(editor, terminator, index));
    return 1;
}

// Redirects the edges to one block. The phis of the new target are the script's to fill.
static int replace_successor(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue block = check_value(L, 1, ON_BLOCK), terminator = ir_terminator(block);
    IrValue old = check_value(L, 2, ON_BLOCK), target = check_value(L, 3, ON_BLOCK);
    check_belongs(L, target, ir_function_of(block));
    for (size_t i = 0; old != target && i < ir_successor_count(terminator); i++) {
        if (ir_successor(terminator, i) == old) {
            editor_remove_edge(block, old);
            ir_set_successor(terminator, i, target);
        }
    }
    editor_changed(editor, ir_function_of(block), CHANGE_CONTROL_FLOW);
    return 0;
}

static int add_block(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue function = check_value(L, 1, ON_FUNCTION),
            after = lua_isnoneornil(L, 3) ? NULL : check_value(L, 3, ON_BLOCK);
    if (after)
        check_belongs(L, after, function);
    if (slice_starts_with(ir_name(function), "llvm."))
        fail(L, "an intrinsic cannot have a body");
    sandbox_charge(L, 200);
    if (!ir_first_block(function))
        editor_changed(editor, NULL, CHANGE_CODE);
    editor_changed(editor, function, CHANGE_CONTROL_FLOW);
    push_value(L, ir_add_block(function, optional_name(L, 2), after));
    return 1;
}

void check_terminated(lua_State *L, IrValue function) {
    if (!analyses_can_run(&check_module(L)->analyses, function))
        fail(L, "every block needs its terminator first, at its end and within the function");
}

static int remove_unreachable_blocks(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue function = check_value(L, 1, ON_FUNCTION);
    check_terminated(L, function);
    IrValues dead = {0};
    Arena *arena = scratch(L);
    IR_EACH_BLOCK (block, function)
        if (!ir_is_reachable(analyses_dominators(&editor->analyses, function), block))
            arena_push(arena, &dead, block);
    for (size_t i = 0; i < dead.count; i++)
        check_unused(L, dead.items[i], function); // its address may be taken
    // Halfway through an edit, a phi may name a block that is no predecessor, so all are searched.
    IrDominators dominators = analyses_dominators(&editor->analyses, function);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (phi, block)
            for (size_t entry = ir_opcode(phi) == IR_PHI ? ir_operand_count(phi) / 2 : 0;
                 entry-- > 0;)
                if (!ir_is_reachable(dominators, ir_operand(phi, 2 * entry + 1)))
                    ir_phi_remove(phi, entry);
    for (size_t i = 0; i < dead.count; i++) {
        IR_EACH_INSTRUCTION (instruction, dead.items[i])
            if (ir_has_uses(instruction) && ir_type_is_data(ir_type_of(instruction)))
                ir_replace_uses(instruction, ir_poison(ir_type_of(instruction)));
    }
    for (size_t i = 0; i < dead.count; i++)
        editor_erase(editor, dead.items[i]);
    lua_pushinteger(L, (lua_Integer)dead.count);
    return 1;
}

void open_editing(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"erase", erase},
        {"erase_and_sweep", erase_and_sweep},
        {"replace_uses", replace_uses},
        {"replace_with", replace_with},
        {"set_operand", set_operand},
        {"set_callee", set_callee},
        {"set_flag", set_flag},
        {"move_before", move_before},
        {"move_after", move_after},
        {"clone", clone},
        {"add_incoming", add_incoming},
        {"remove_incoming", remove_incoming},
        {"split_block", split_block},
        {"split_edge", split_edge},
        {"replace_successor", replace_successor},
        {"add_block", add_block},
        {"remove_unreachable_blocks", remove_unreachable_blocks},
        {NULL, NULL},
    };
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
}
