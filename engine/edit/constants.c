#include "edit/constants.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "ir/constant.h"
#include "ir/expression.h"

const char *editor_check_constant(Editor *editor, IrValue value) {
    if (!ir_is_constant(value))
        return editor_refuse(editor, "a constant cannot hold this %s",
                             ir_value_kind_name(ir_value_kind(value)));
    if (ir_value_kind(value) == IR_VALUE_FUNCTION && slice_starts_with(ir_name(value), "llvm."))
        return editor_refuse(editor, "the intrinsic %s has no address",
                             editor_operand_text(editor, value));
    return editor_check_owner(editor, value, NULL);
}

typedef struct Expansion {
    Editor *editor;
    IrValue only;
    PointerMap verdicts; // a constant -> whether it is expanded
    PointerMap made;     // a constant -> its instruction at `point`
    IrPoint point;
    IrValue located_like;
    size_t count;
} Expansion;

static bool is_aggregate(IrValue value) {
    return ir_value_kind(value) == IR_VALUE_CONSTANT && !ir_constant_opcode(value) &&
           ir_type_length(ir_type_of(value)) && ir_input_count(value);
}

// Whether it is an expression that is asked for, or holds one.
static bool is_expanded(Expansion *expansion, IrValue value) {
    bool is_expression = ir_constant_opcode(value) != IR_NO_OPCODE;
    if (!is_expression && !is_aggregate(value))
        return false;
    size_t known = map_get_index(&expansion->verdicts, value);
    if (known != MAP_ABSENT)
        return known;
    bool verdict = is_expression && !expansion->only;
    for (size_t i = 0; !verdict && i < ir_input_count(value); i++)
        verdict =
            ir_input(value, i) == expansion->only || is_expanded(expansion, ir_input(value, i));
    map_put_index(&expansion->verdicts, value, verdict);
    return verdict;
}

static IrValue place(Expansion *expansion, IrValue instruction) {
    editor_insert(expansion->editor, instruction, expansion->point);
    ir_inherit_location(instruction, expansion->located_like);
    editor_note_made(expansion->editor, instruction, NULL);
    expansion->count++;
    return instruction;
}

static IrValue expand(Expansion *expansion, IrValue constant);

static IrValue expand_expression(Expansion *expansion, IrValue expression) {
    IrValue instruction = ir_expression_as_instruction(expression);
    for (size_t i = 0; i < ir_input_count(instruction); i++)
        if (is_expanded(expansion, ir_input(instruction, i)))
            ir_set_input(instruction, i, expand(expansion, ir_input(instruction, i)));
    return place(expansion, instruction);
}

static bool is_inserted(Expansion *expansion, IrValue member) {
    return member == expansion->only || is_expanded(expansion, member);
}

// The members that stay constants are kept together, and the others inserted one by one.
static IrValue expand_aggregate(Expansion *expansion, IrValue aggregate) {
    IrType type = ir_type_of(aggregate), i32 = ir_integer_type(ir_type_context(type), 32);
    IrOpcode opcode = ir_type_kind(type) == IR_TYPE_VECTOR ? IR_INSERTELEMENT : IR_INSERTVALUE;
    size_t count = ir_input_count(aggregate);
    IrValue *kept = mem_zeroed(count, sizeof(IrValue));
    for (size_t i = 0; i < count; i++) {
        IrValue member = ir_input(aggregate, i);
        kept[i] = is_inserted(expansion, member) ? ir_poison(ir_type_of(member)) : member;
    }
    IrValue value = ir_aggregate(type, kept, count);
    free(kept);
    for (size_t i = 0; i < count; i++) {
        IrValue member = ir_input(aggregate, i);
        if (!is_inserted(expansion, member))
            continue;
        IrValue operands[] = {value, member == expansion->only ? member : expand(expansion, member),
                              ir_small_int(i32, (int64_t)i)};
        value = place(expansion, ir_create(&(IrBlueprint){opcode, .operands = operands, .count = 3},
                                           expansion->editor->module));
    }
    return value;
}

static IrValue expand(Expansion *expansion, IrValue constant) {
    IrValue value = map_get(&expansion->made, constant);
    if (value)
        return value;
    value = (is_aggregate(constant) ? expand_aggregate : expand_expression)(expansion, constant);
    map_put(&expansion->made, constant, value);
    return value;
}

static void move_before(Expansion *expansion, IrValue instruction) {
    expansion->point = (IrPoint){ir_block_of(instruction), instruction};
    expansion->located_like = instruction;
    map_free(&expansion->made);
}

// The block at whose end the value of a phi's entry can be computed; or NULL.
static IrValue block_for_entry(Editor *editor, IrValue phi, size_t entry) {
    IrValue from = ir_operand(phi, 2 * entry + 1), terminator = ir_terminator(from), middle;
    if (!terminator || ir_opcode(terminator) == IR_CATCHSWITCH)
        return NULL;
    if (ir_successor_count(terminator) == 1 || !ir_constant_may_trap(ir_input(phi, entry)))
        return from;
    // A division must not run on the way to another block.
    return edit_split_edge(editor, from, ir_block_of(phi), &middle) ||
                   ir_operand(phi, 2 * entry + 1) != middle
               ? NULL
               : middle;
}

static void expand_entries(Expansion *expansion, IrValue phi) {
    PointerMap values = {0}; // by block, since the entries for one block must have one value
    for (size_t i = 0; i < ir_input_count(phi); i++) {
        IrValue constant = ir_input(phi, i);
        IrValue block =
            is_expanded(expansion, constant) ? block_for_entry(expansion->editor, phi, i) : NULL;
        if (!block)
            continue;
        if (!map_get(&values, block)) {
            move_before(expansion, ir_terminator(block));
            map_put(&values, block, expand(expansion, constant));
        }
        ir_set_input(phi, i, map_get(&values, block));
    }
    map_free(&values);
}

static void expand_operands(Expansion *expansion, IrValue instruction) {
    if (ir_opcode(instruction) == IR_PHI) {
        expand_entries(expansion, instruction);
        return;
    }
    move_before(expansion, instruction);
    for (size_t i = 0; i < ir_input_count(instruction); i++)
        if (is_expanded(expansion, ir_input(instruction, i)) && ir_input_may_vary(instruction, i))
            ir_set_input(instruction, i, expand(expansion, ir_input(instruction, i)));
}

size_t edit_expand_constants(Editor *editor, IrValue holder, IrValue only) {
    Expansion expansion = {editor, only};
    IrValue function = ir_opcode(holder) ? ir_function_of(holder) : holder;
    IrValues users = {0};
    if (ir_opcode(holder))
        vec_push(&users, holder);
    else
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (instruction, block)
                vec_push(&users, instruction);
    for (size_t i = 0; i < users.count; i++)
        expand_operands(&expansion, users.items[i]);
    if (expansion.count)
        editor_changed(editor, function, CHANGE_CODE);
    vec_free(&users);
    map_free(&expansion.verdicts);
    map_free(&expansion.made);
    return expansion.count;
}

// A member must have a size, so no struct can come to hold itself.
static const char *check_body(Editor *editor, StructBody body) {
    for (size_t i = 0; i < body.count; i++)
        if (!ir_array_type(body.members[i], 1))
            return editor_refuse(editor, "member %zu of this struct needs a fixed size, and is %s",
                                 i + 1, ir_type_text(body.members[i], &editor->scratch));
    return NULL;
}

const char *edit_add_struct(Editor *editor, const char *name, StructBody body, IrType *type) {
    IrContext context = ir_module_context(editor->module);
    if (!name[0])
        return "a named struct needs a name";
    if (ir_named_struct(context, name))
        return editor_refuse(editor, "the module already has a type %%%s", name);
    const char *problem = check_body(editor, body);
    if (problem)
        return problem;
    *type = ir_add_struct(context, name);
    return body.members ? edit_set_struct_body(editor, *type, body) : NULL;
}

const char *edit_set_struct_body(Editor *editor, IrType type, StructBody body) {
    if (!ir_type_is_opaque(type))
        return editor_refuse(editor, "only an opaque struct can be given a body, and %s is none",
                             ir_type_text(type, &editor->scratch));
    const char *problem = check_body(editor, body);
    if (problem)
        return problem;
    ir_set_struct_body(type, body.members, body.count, body.is_packed);
    editor_changed(editor, NULL, CHANGE_CODE);
    return NULL;
}
