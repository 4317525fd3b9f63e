// `like %a, %b`: what the models share, as far as it still applies to the new instruction.
#include "edit/draft.h"

IrValues draft_models(Draft *draft, const Term *term) {
    IrValues models = {0};
    const Details *details = term->operation->details;
    for (size_t i = 0; details && i < details->like.count; i++) {
        Datum model = evaluate(draft->environment, details->like.items[i], 0);
        if (model.kind != DATUM_VALUE || !ir_opcode(model.value))
            return (IrValues){0}; // what is no instruction has nothing to share
        arena_push(draft->arena, &models, model.value);
    }
    return models;
}

// The weakest ordering that is as strong as both.
static IrOrdering join_orderings(IrOrdering a, IrOrdering b) {
    bool are_opposite =
        (a == IR_ACQUIRE && b == IR_RELEASE) || (a == IR_RELEASE && b == IR_ACQUIRE);
    return are_opposite ? IR_ACQ_REL : a > b ? a : b;
}

// It is ordered as each model of its kind is. Scopes have no order, so where they differ it gets
// the widest, which has no name.
static void like_atomics(IrBlueprint *blueprint, const IrValues *models) {
    IrOrdering ordering = IR_NOT_ATOMIC, failure_ordering = IR_NOT_ATOMIC;
    const char *scope = NULL;
    for (size_t i = 0; i < models->count; i++) {
        IrValue model = models->items[i];
        if (!ir_ordering(model))
            continue;
        const char *own = ir_sync_scope(model).bytes;
        scope = !scope || string_is(scope, own) ? own : "";
        if (ir_opcode(model) == blueprint->opcode) {
            ordering = join_orderings(ordering, ir_ordering(model));
            failure_ordering = join_orderings(failure_ordering, ir_failure_ordering(model));
        }
    }
    if (!blueprint->ordering) {
        blueprint->ordering = ordering;
        blueprint->failure_ordering = failure_ordering;
    }
    if (blueprint->ordering && !blueprint->sync_scope)
        blueprint->sync_scope = scope;
}

void like_blueprint(IrBlueprint *blueprint, const IrValues *models) {
    if (!models->count)
        return;
    IrValue first = models->items[0];
    uint64_t alignment = UINT64_MAX;
    for (size_t i = 0; i < models->count; i++)
        if (ir_alignment(models->items[i]) && ir_alignment(models->items[i]) < alignment)
            alignment = ir_alignment(models->items[i]);
    if (!blueprint->alignment && alignment != UINT64_MAX &&
        ir_opcode_shape(blueprint->opcode) == IR_SHAPE_MEMORY)
        blueprint->alignment = alignment;
    like_atomics(blueprint, models);
    if (!blueprint->type && blueprint->opcode == ir_opcode(first) &&
        (blueprint->opcode == IR_GEP || blueprint->opcode == IR_ALLOCA))
        blueprint->type = ir_subject_type(first);
}

// Whether it can be taken to compute what the models do, so that their ranges and the like hold.
static bool has_their_value(const Draft *draft, const Term *term, IrValue instruction,
                            const IrValues *models) {
    const Rule *rule = draft->environment->rule;
    bool is_replacement = false, found = false;
    for (size_t i = 0; i < rule->actions.count; i++)
        is_replacement |= rule->actions.items[i].source == term && rule->actions.items[i].target &&
                          rule->actions.items[i].target->slot == rule->replacement;
    for (size_t i = 0; i < models->count; i++) {
        IrValue model = models->items[i];
        // A script has no root, and a call with the same arguments is how it builds a replacement.
        bool repeats = ir_operand_count(instruction) == ir_operand_count(model) &&
                       (!rule->root || ir_called_value(instruction) == ir_called_value(model));
        for (size_t j = 0; repeats && j < ir_operand_count(model); j++)
            repeats = ir_operand(instruction, j) == ir_operand(model, j);
        found |= repeats || (is_replacement && model == draft->environment->root);
    }
    return found;
}

static const char *const value_facts[] = {"range",    "nonnull",         "noundef",
                                          "align",    "dereferenceable", "dereferenceable_or_null",
                                          "nofpclass"};

// Metadata that LLVM does not know belongs to a target, and is always kept.
static bool still_applies(const char *kind, IrValue instruction, IrValue model) {
    IrOpcode opcode = ir_opcode(instruction),
             was = ir_opcode(model) == IR_INVOKE ? IR_CALL : ir_opcode(model);
    bool same_type = ir_type_of(instruction) == ir_type_of(model);
    bool both_access = ir_pointer_operand(instruction) && opcode != IR_GEP &&
                       ir_pointer_operand(model) && was != IR_GEP;
    if (word_in(kind, "annotation nosanitize pcsections"))
        return true;
    if (word_in(
            kind,
            "tbaa alias.scope noalias nontemporal llvm.access.group llvm.mem.parallel_loop_access"))
        return both_access || opcode == was;
    if (string_is(kind, "fpmath"))
        return same_type && (ir_allowed_flags(instruction) & IR_FAST);
    if (opcode != was)
        return false;
    if (string_is(kind, "prof")) // weights hold only for the same choice
        return ir_successor_count(instruction) == ir_successor_count(model) && opcode != IR_CALL &&
               ir_input_count(instruction) && ir_input(instruction, 0) == ir_input(model, 0);
    if (word_in(kind, "invariant.load noundef llvm.loop unpredictable"))
        return true;
    if (string_is(kind, "callees"))
        return ir_called_value(instruction) == ir_called_value(model);
    return same_type;
}

// It ties a store to the debug records of the variable that it assigns.
static bool is_same_assignment(const Draft *draft, IrValue instruction, IrValue model) {
    return ir_function_of(model) == draft->function &&
           ir_novelty(instruction, model) == IR_REPEATED;
}

// A pointer as a base and an offset, which is `offset` plus some multiple of `stride`.
typedef struct Address {
    IrValue base;
    uint64_t offset, stride;
} Address;

enum { LONGEST_ADDRESS = 16 };

// Follows GEPs back from the pointer of `access`, at most as far as `until`.
static Address address_of(IrModule module, IrValue access, IrValue until) {
    Address address = {ir_strip_pointer_casts(ir_pointer_operand(access)), 0, 0};
    for (int steps = 0; steps < LONGEST_ADDRESS && address.base != until &&
                        ir_gep_steps(module, address.base, &address.offset, &address.stride);
         steps++)
        address.base = ir_strip_pointer_casts(ir_input(address.base, 0));
    return address;
}

// An access at some distance from a model's is only as aligned as that distance.
static void lower_alignment(IrModule module, IrValue access, const IrValues *models) {
    uint64_t known = 0;
    for (size_t i = 0; i < models->count; i++) {
        IrValue model = models->items[i];
        if (!ir_alignment(model) || !ir_pointer_operand(model))
            continue;
        Address old = {ir_strip_pointer_casts(ir_pointer_operand(model)), 0, 0};
        Address new = address_of(module, access, old.base);
        if (new.base != old.base)
            old = address_of(module, model, NULL);
        uint64_t bits = (new.offset - old.offset) | new.stride | old.stride | ir_alignment(model);
        if (new.base == old.base && (bits & -bits) > known)
            known = bits & -bits;
    }
    if (known && known < ir_alignment(access))
        ir_set_alignment(access, known);
}

void like_instruction(Draft *draft, const Term *term, IrValue instruction, const IrValues *models) {
    if (!models->count)
        return;
    if (!term->operation->details->alignment && ir_alignment(instruction) &&
        ir_pointer_operand(instruction))
        lower_alignment(draft->editor->module, instruction, models);
    IrFlags shared = ir_allowed_flags(instruction) & ~IR_MUSTTAIL;
    for (size_t i = 0; i < models->count; i++)
        shared &= ir_flags(models->items[i]);
    // `tail` promises that the callee sees none of the caller's stack, which new pointers may be.
    for (size_t i = 0; (shared & IR_TAIL) && i < ir_operand_count(instruction); i++) {
        IrValue argument = ir_operand(instruction, i);
        bool is_old =
            ir_scalar_kind(ir_type_of(argument)) != IR_TYPE_POINTER || ir_is_constant(argument);
        for (size_t j = 0; j < ir_operand_count(models->items[0]); j++)
            is_old |= ir_operand(models->items[0], j) == argument;
        if (!is_old)
            shared &= ~IR_TAIL;
    }
    ir_set_flags(instruction, ir_flags(instruction) | shared);
    bool same_value = has_their_value(draft, term, instruction, models);
    if (ir_has_attributes(instruction)) {
        ir_copy_shared_attributes(instruction, models->items, models->count);
        bool same_callee = false;
        for (size_t i = 0; i < models->count; i++) {
            ir_inherit_restraints(instruction, models->items[i]);
            same_callee |= ir_called_value(models->items[i]) == ir_called_value(instruction);
        }
        if (!same_callee)
            ir_forget_other_callee(instruction);
        for (size_t i = 0; !same_value && i < COUNT_OF(value_facts); i++)
            ir_remove_attribute(instruction, IR_ON_RESULT, value_facts[i]);
        if (!ir_callee(instruction) && ir_has_attributes(models->items[0]))
            ir_set_convention(instruction, ir_convention(models->items[0]));
    }
    size_t count;
    IrAttachment *attachments = ir_attachments(models->items[0], draft->arena, &count);
    for (size_t i = 0; i < count; i++) {
        IrAttachmentKind kind = attachments[i].kind;
        const char *name = ir_attachment_is_llvms(kind)
                               ? ir_attachment_name(draft->environment->context, kind).bytes
                               : NULL;
        bool keeps = true;
        for (size_t j = 0; name && !same_value && j < COUNT_OF(value_facts); j++)
            keeps &= !string_is(name, value_facts[j]);
        if (name && string_is(name, "DIAssignID"))
            keeps = is_same_assignment(draft, instruction, models->items[0]);
        for (size_t j = 0; keeps && j < models->count; j++)
            keeps = ir_attachment(models->items[j], kind) == attachments[i].node &&
                    (!name || still_applies(name, instruction, models->items[j]));
        if (keeps)
            ir_attach(instruction, kind, attachments[i].node);
    }
}
