#include "edit/signature.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "edit/placement.h"
#include "ir/constant.h"

static IrType old_type(const SignatureChange *change) {
    return ir_global_value_type(change->old);
}

static bool is_void(IrType type) {
    return ir_type_kind(type) == IR_TYPE_VOID;
}

static bool keeps_result(const SignatureChange *change) {
    return change->type && ir_type_result(change->type) == ir_type_result(old_type(change)) &&
           !change->builds_returns;
}

static IrSignature signature_of(const SignatureChange *change) {
    return (IrSignature){change->type, change->sources, keeps_result(change)};
}

static bool is_dropped(const SignatureChange *change, size_t old_index) {
    for (size_t i = 0; i < ir_type_length(change->type); i++)
        if (change->sources[i] == (int)old_index)
            return false;
    return old_index < ir_parameter_count(change->old);
}

static bool adds_parameters(const SignatureChange *change) {
    for (size_t i = 0; i < ir_type_length(change->type); i++)
        if (change->sources[i] < 0)
            return true;
    return false;
}

// Which uses can follow

static bool is_call_of(IrValue user, IrValue function) {
    return (ir_opcode(user) == IR_CALL || ir_opcode(user) == IR_INVOKE) &&
           ir_callee(user) == function;
}

static bool passes_as(IrType given, IrType wanted) {
    return given == wanted || ir_types_differ_in_pointee(given, wanted);
}

// A call through a cast fits if its values differ from the function's in their pointees at most.
static bool call_fits(IrValue call, IrType type) {
    size_t count = ir_type_length(type), given = ir_operand_count(call);
    if (ir_type_is_variadic(type) ? given < count : given != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!passes_as(ir_type_of(ir_operand(call, i)), ir_type_member(type, i)))
            return false;
    return !ir_has_uses(call) || passes_as(ir_type_result(type), ir_type_of(call));
}

static bool is_exact_call(const SignatureChange *change, IrValue call) {
    return ir_called_value(call) == change->old && ir_subject_type(call) == old_type(change);
}

// Nothing may follow a musttail call, and under most conventions it has its caller's parameters.
static bool musttail_can_stay(const SignatureChange *change, IrValue call, bool is_recursive) {
    int convention = ir_convention(call);
    return keeps_result(change) && !change->builds_results &&
           (is_recursive || convention == ir_convention_named("tailcc") ||
            convention == ir_convention_named("swifttailcc"));
}

static bool can_follow(const SignatureChange *change, IrValue user) {
    if (!is_call_of(user, change->old) || !call_fits(user, old_type(change)))
        return false;
    IrValue body = change->function ? change->function : change->old;
    return !placement_is_musttail(user) ||
           (is_exact_call(change, user) &&
            musttail_can_stay(change, user, ir_function_of(user) == body));
}

typedef struct Uses {
    IrValues calls, others; // those that can follow; and instructions and globals that cannot
} Uses;

static void sort_uses(const SignatureChange *change, IrValue value, PointerMap *seen, Uses *uses) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        if (ir_value_kind(user) == IR_VALUE_CONSTANT) {
            if (!ir_is_block_address(user) && map_add(seen, user))
                sort_uses(change, user, seen, uses);
        } else if (ir_use_index(use) + 1 == ir_input_count(user) && can_follow(change, user)) {
            vec_push(&uses->calls, user);
        } else {
            vec_push(&uses->others, user);
        }
    }
}

static Uses find_uses(const SignatureChange *change) {
    Uses uses = {0};
    PointerMap seen = {0};
    sort_uses(change, change->old, &seen, &uses);
    map_free(&seen);
    return uses;
}

static void uses_free(Uses *uses) {
    vec_free(&uses->calls);
    vec_free(&uses->others);
}

static const char *describe_use(Editor *editor, IrValue function, IrValue user) {
    Arena *arena = &editor->scratch;
    if (!ir_opcode(user))
        return arena_printf(arena, "the %s %s refers to it",
                            ir_value_kind_name(ir_value_kind(user)),
                            editor_operand_text(editor, user));
    const char *how = "takes its address";
    if (is_call_of(user, function) && placement_is_musttail(user))
        how = "calls it with musttail";
    else if (is_call_of(user, function) && !call_fits(user, ir_global_value_type(function)))
        how = "calls it with another type";
    return arena_printf(arena, "%s %s, in `%s`", editor_operand_text(editor, ir_function_of(user)),
                        how, editor_line(editor, user, arena));
}

// The first in the alphabet, since the order of uses must not show.
static const char *describe_first_use(Editor *editor, IrValue function, const IrValues *users) {
    const char *first = NULL;
    for (size_t i = 0; i < users->count; i++) {
        const char *text = describe_use(editor, function, users->items[i]);
        if (!first || strcmp(text, first) < 0)
            first = text;
    }
    return first;
}

// Checks. Each gives a reason, which may live in the editor's scratch arena; or NULL.

bool editor_is_changing_signature(const Editor *editor, IrValue function) {
    for (size_t i = 0; i < editor->changing_signature.count; i++)
        if (editor->changing_signature.items[i] == function)
            return true;
    return false;
}

static const char *check_function(Editor *editor, IrValue function) {
    if (editor_is_changing_signature(editor, function))
        return "it is in the middle of another change";
    if (slice_starts_with(ir_name(function), "llvm."))
        return "it is an intrinsic";
    if (ir_find_attribute(function, IR_ON_FUNCTION, "naked", NULL))
        return "it is naked, so its assembly reads the parameters";
    if (ir_is_unsplit_coroutine(function))
        return "it is a coroutine that has not been split";
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        if (ir_find_attribute(function, (int)i, "inalloca", NULL) ||
            ir_find_attribute(function, (int)i, "preallocated", NULL))
            return "its callers lay out its arguments in memory, by inalloca or preallocated";
    if (ir_first_block(function) && edit_check_terminated(editor, function))
        return "a block of it lacks its terminator";
    return NULL;
}

// To be passed to a recursive call as a parameter that is dropped is no use.
static bool is_needed(const SignatureChange *change, IrValue parameter) {
    IR_EACH_USE (use, parameter)
        if (!can_follow(change, ir_user(use)) || !is_dropped(change, ir_use_index(use)) ||
            change->keeps_calls)
            return true;
    return false;
}

static const char *check_body(Editor *editor, const SignatureChange *change) {
    bool replaces_pointer = false;
    for (size_t i = 0; change->type && i < ir_parameter_count(change->old); i++) {
        IrValue parameter = ir_parameter(change->old, i);
        if (!is_dropped(change, i) || !is_needed(change, parameter))
            continue;
        replaces_pointer |= ir_scalar_kind(ir_type_of(parameter)) == IR_TYPE_POINTER;
        if (!change->builds_entry)
            return arena_printf(&editor->scratch,
                                "%s is dropped but still used\nhint: replace its uses in at_entry",
                                editor_operand_text(editor, parameter));
    }
    IR_EACH_BLOCK (block, change->old) {
        IrValue last = ir_terminator(block), call = placement_musttail_before(last);
        bool is_recursive = call && !change->keeps_calls && can_follow(change, call);
        if (call && (replaces_pointer || !musttail_can_stay(change, call, is_recursive)))
            return arena_printf(&editor->scratch,
                                "it makes a musttail call, in `%s`\n"
                                "hint: set_flag(\"musttail\", false) makes that an ordinary call",
                                editor_line(editor, call, &editor->scratch));
        if (change->type && ir_opcode(last) == IR_RET && !keeps_result(change) &&
            !change->builds_returns && !is_void(ir_type_result(change->type)))
            return "nothing gives its new result\nhint: return that from at_return";
    }
    return NULL;
}

static bool needs_thunk(const SignatureChange *change, const Uses *uses) {
    return uses->others.count || (change->allows_thunk && ir_first_block(change->old) &&
                                  !ir_has_local_linkage(change->old));
}

static const char *check_uses(Editor *editor, const SignatureChange *change, const Uses *uses) {
    if (uses->others.count && !change->allows_thunk)
        return arena_printf(&editor->scratch,
                            "%s\nhint: with thunk = true, that use gets a function of the old type",
                            describe_first_use(editor, change->old, &uses->others));
    bool has_thunk = needs_thunk(change, uses);
    if (has_thunk && ir_type_is_variadic(old_type(change)))
        return "it needs a thunk, which cannot pass on variadic arguments";
    if (!change->type)
        return NULL;
    if ((has_thunk || uses->calls.count) && adds_parameters(change) && !change->builds_arguments)
        return "its calls have nothing to pass for the new parameters\n"
               "hint: return a list of those arguments from before_call";
    IrType result = ir_type_result(old_type(change));
    bool result_is_used = has_thunk && !is_void(result);
    for (size_t i = 0; i < uses->calls.count; i++)
        result_is_used |= ir_has_uses(uses->calls.items[i]);
    if (result_is_used && result != ir_type_result(change->type) && !change->builds_results)
        return "its callers use the old result\nhint: return a value for that from after_call";
    return NULL;
}

static const char *check(Editor *editor, SignatureChange *change) {
    Uses uses = find_uses(change);
    change->has_thunk = needs_thunk(change, &uses);
    change->keeps_calls =
        change->has_thunk && ir_first_block(change->old) && ir_is_interposable(change->old);
    const char *reason = check_function(editor, change->old);
    if (!reason)
        reason = check_body(editor, change);
    if (!reason)
        reason = check_uses(editor, change, &uses);
    uses_free(&uses);
    return reason ? editor_refuse(editor, "the signature of %s cannot change: %s",
                                  editor_operand_text(editor, change->old), reason)
                  : NULL;
}

const char *edit_check_signature(Editor *editor, const SignatureChange *change) {
    SignatureChange trial = *change;
    return check(editor, &trial);
}

// The function

static void move_parameters(Editor *editor, SignatureChange *change) {
    for (size_t i = 0; i < ir_type_length(change->type); i++) {
        if (change->sources[i] < 0)
            continue;
        IrValue old = ir_parameter(change->old, (size_t)change->sources[i]);
        ir_set_name(ir_parameter(change->function, i), ir_name(old));
        ir_replace_uses(old, ir_parameter(change->function, i));
        editor_remade(editor, old, ir_parameter(change->function, i));
    }
    for (size_t i = 0; i < ir_type_length(change->type); i++)
        if (change->names[i])
            ir_set_name(ir_parameter(change->function, i), slice_of(change->names[i]));
    IrValue entry = ir_first_block(change->function);
    for (size_t i = ir_parameter_count(change->old); i-- > 0;) {
        IrValue old = ir_parameter(change->old, i);
        change->placeholders[i] = NULL;
        if (!entry || !is_dropped(change, i))
            continue;
        change->replaces_parameter |= is_needed(change, old);
        change->placeholders[i] = ir_add_placeholder(ir_type_of(old), placement_at_start(entry));
        ir_replace_uses(old, change->placeholders[i]);
        editor_remade(editor, old, change->placeholders[i]);
    }
}

// Numbering all functions again would make a change to each of them quadratic.
static void take_place_in_order(Editor *editor, const SignatureChange *change) {
    PointerMap *numbers = &editor->analyses.function_numbers;
    if (!change->has_thunk && map_get(numbers, change->old))
        map_put(numbers, change->function, map_get(numbers, change->old));
}

const char *edit_begin_signature(Editor *editor, SignatureChange *change) {
    const char *problem = check(editor, change);
    if (problem)
        return problem;
    IrValue old = change->old;
    IrSignature signature = signature_of(change);
    // A declaration's name is a symbol elsewhere, so it never stays with a thunk.
    bool takes_symbol = !change->has_thunk || !ir_first_block(old);
    editor_changed(editor, old, CHANGE_CONTROL_FLOW);
    editor_forget_constant_users(editor, old);
    change->function = ir_function_with_signature(old, &signature, takes_symbol);
    vec_push(&editor->changing_signature, change->function);
    vec_push(&editor->changing_signature, old);
    ir_move_blocks(old, change->function);
    take_place_in_order(editor, change);
    editor_changed(editor, NULL, CHANGE_CODE);
    editor_changed(editor, change->function, CHANGE_CONTROL_FLOW);
    if (map_get(&editor->lost_definition, old))
        editor_lost_definition(editor, change->function);
    move_parameters(editor, change);
    editor_remade(editor, old, change->function);
    if (change->has_thunk) {
        IrValue call = ir_make_thunk(old);
        if (takes_symbol)
            ir_make_internal(old);
        if (ir_is_convergent(call)) // which may need a token
            editor_note_edit(editor, call, IR_REPEATED);
    }
    return NULL;
}

static const char *check_under_way(const SignatureChange *change) {
    return ir_global_module(change->function) && ir_global_module(change->old)
               ? NULL
               : "the function was erased while its signature was changing";
}

const char *edit_replace_return(Editor *editor, const SignatureChange *change, IrValue ret,
                                IrValue value) {
    if (ir_function_of(ret) != change->function)
        return "this 'ret' left its function while the signature was changing";
    const char *problem = value ? editor_check_owner(editor, value, change->function) : NULL;
    if (problem)
        return problem;
    IrValue made = ir_create(&(IrBlueprint){IR_RET, .operands = &value, .count = value ? 1 : 0},
                             editor->module);
    editor_changed(editor, change->function, CHANGE_CONTROL_FLOW);
    editor_insert(editor, made, (IrPoint){ir_block_of(ret), ret});
    ir_inherit_location(made, ret);
    editor_note_made(editor, made, NULL);
    editor_remade(editor, ret, made);
    editor_erase(editor, ret);
    return NULL;
}

// The calls

static void insert_call(Editor *editor, IrValue made, IrValue call, IrNovelty novelty) {
    editor_changed(editor, ir_function_of(call),
                   ir_is_terminator(call) ? CHANGE_CONTROL_FLOW : CHANGE_CODE);
    editor_insert(editor, made, (IrPoint){ir_block_of(call), call});
    ir_inherit_location(made, call);
    if (!is_void(ir_type_of(made)))
        ir_take_name(made, call);
    vec_push(&editor->edits, ((IrEdit){made, call, novelty}));
    editor->edits_have_models = true;
}

// Replaces `call` by `made`. If `placeholder` is given, it gets an instruction just after `made`
// that has the uses.
static void replace_call(Editor *editor, IrValue call, IrValue made, IrNovelty novelty,
                         IrValue *placeholder) {
    IrType type = ir_type_of(call);
    IrValue result = ir_type_of(made) == type ? made : NULL;
    if (placeholder) {
        IrPoint after = {ir_block_of(call), ir_next_instruction(call)};
        if (ir_is_terminator(call)) {
            placement_after(editor, call, &after);
            ir_set_successor(made, 0, after.block);
        }
        result = *placeholder = ir_add_placeholder(
            is_void(type) ? ir_integer_type(ir_type_context(type), 1) : type, after);
        ir_inherit_location(result, call);
    }
    insert_call(editor, made, call, novelty);
    if (result && !is_void(type))
        ir_replace_uses(call, result);
    editor_remade(editor, call, made);
    editor_erase(editor, call);
}

static IrValue cast_before(Editor *editor, IrValue value, IrType type, IrValue anchor) {
    if (ir_type_of(value) == type)
        return value;
    if (ir_is_constant(value))
        return ir_constant_bitcast(value, type);
    IrValue cast = ir_create(
        &(IrBlueprint){IR_BITCAST, .type = type, .operands = &value, .count = 1}, editor->module);
    editor_insert(editor, cast, (IrPoint){ir_block_of(anchor), anchor});
    ir_inherit_location(cast, anchor);
    return cast;
}

IrValue edit_prepare_call(Editor *editor, const SignatureChange *change, IrValue user) {
    if (!can_follow(change, user) || (change->keeps_calls && ir_function_of(user) != change->old))
        return NULL;
    if (is_exact_call(change, user))
        return user;
    IrType type = old_type(change), used = ir_type_of(user);
    size_t count = ir_type_length(type);
    int *sources = ARENA_ARRAY(&editor->scratch, int, count);
    IrValue *arguments = ARENA_ARRAY(&editor->scratch, IrValue, count), placeholder = NULL;
    for (size_t i = 0; i < count; i++) {
        sources[i] = (int)i;
        arguments[i] = cast_before(editor, ir_operand(user, i), ir_type_member(type, i), user);
    }
    IrSignature same = {type, sources, used == ir_type_result(type)};
    IrValue exact = ir_call_with_signature(user, change->old, &same, count, arguments);
    arena_reset(&editor->scratch);
    replace_call(editor, user, exact, IR_REPEATED,
                 ir_has_uses(user) && !same.keeps_result ? &placeholder : NULL);
    if (placeholder) {
        ir_replace_uses(placeholder, cast_before(editor, exact, used, placeholder));
        editor_erase(editor, placeholder);
    }
    return exact;
}

const char *edit_redirect_call(Editor *editor, const SignatureChange *change, IrValue call,
                               IrValue *arguments, IrValue *placeholder) {
    const char *problem = check_under_way(change);
    if (problem)
        return problem;
    if (!can_follow(change, call) || !is_exact_call(change, call) ||
        (!change->builds_results && ir_has_uses(call) &&
         ir_type_of(call) != ir_type_result(change->type)))
        return "this call was changed in a way that cannot follow the signature";
    IrNovelty novelty = IR_REPEATED;
    for (size_t i = 0; i < ir_type_length(change->type); i++) {
        if (change->sources[i] >= 0) {
            arguments[i] = ir_operand(call, (size_t)change->sources[i]);
            continue;
        }
        if ((problem = editor_check_owner(editor, arguments[i], ir_function_of(call))))
            return problem;
        if (arguments[i] == call)
            return "a call cannot be its own argument";
        if (placement_is_musttail(call) && ir_points_into_frame(arguments[i]))
            return "a musttail call cannot be passed a pointer into its caller's frame";
        IrTypeKind kind = ir_scalar_kind(ir_type_of(arguments[i]));
        if (kind != IR_TYPE_INTEGER && kind != IR_TYPE_FLOAT)
            novelty = IR_REPOINTED;
    }
    IrSignature signature = signature_of(change);
    IrValue made = ir_call_with_signature(call, change->function, &signature,
                                          ir_parameter_count(change->old), arguments);
    *placeholder = NULL;
    replace_call(editor, call, made, novelty, change->builds_results ? placeholder : NULL);
    return NULL;
}

// The end

static bool has_frame(IrValue function) {
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        if (ir_points_into_frame(ir_parameter(function, i)))
            return true;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            if (ir_opcode(instruction) == IR_ALLOCA)
                return true;
    return false;
}

void editor_unmark_tail_calls(IrValue function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (call, block)
            if (ir_opcode(call) == IR_CALL && (ir_flags(call) & IR_TAIL))
                ir_set_flags(call, ir_flags(call) & ~IR_TAIL);
}

static const char *check_nothing_is_left(Editor *editor, const SignatureChange *change) {
    for (size_t i = 0; i < ir_parameter_count(change->old); i++)
        if (change->placeholders[i] && ir_has_uses(change->placeholders[i]))
            return editor_refuse(editor,
                                 "parameter %zu of %s is dropped but still used\n"
                                 "hint: replace its uses in at_entry",
                                 i + 1, editor_operand_text(editor, change->function));
    Uses uses = find_uses(change);
    bool is_used = uses.calls.count || uses.others.count;
    uses_free(&uses);
    return is_used && !change->has_thunk
               ? editor_refuse(editor, "a callback made a new use of the old %s",
                               editor_operand_text(editor, change->function))
               : NULL;
}

const char *edit_finish_signature(Editor *editor, const SignatureChange *change) {
    const char *problem = check_under_way(change);
    if (problem || (problem = check_nothing_is_left(editor, change)))
        return problem;
    for (size_t i = 0; i < ir_parameter_count(change->old); i++)
        if (change->placeholders[i] && ir_block_of(change->placeholders[i]))
            editor_erase(editor, change->placeholders[i]);
    if (change->replaces_parameter && has_frame(change->function))
        editor_unmark_tail_calls(change->function);
    if (!change->has_thunk) {
        // Metadata may name it through a cast.
        editor_forget_constant_users(editor, change->old);
        ir_replace_global(change->old,
                          ir_constant_bitcast(change->function, ir_type_of(change->old)), NULL, 0);
        editor_erase(editor, change->old);
    }
    IrValues *changing = &editor->changing_signature;
    size_t kept = 0;
    for (size_t i = 0; i < changing->count; i++)
        if (changing->items[i] != change->function && changing->items[i] != change->old)
            changing->items[kept++] = changing->items[i];
    changing->count = kept;
    return NULL;
}

const char *edit_check_signatures_finished(Editor *editor) {
    if (!editor->changing_signature.count)
        return NULL;
    return editor_refuse(editor,
                         "the script ended while the signature of @%.*s was changing\n"
                         "hint: an error in a callback of change_signature must end the script",
                         SLICE_ARGS(ir_name(editor->changing_signature.items[0])));
}
