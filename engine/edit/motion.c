// A result that reads memory in place of a matched load reads it later, at the root. One that
// takes over a convergent call runs it under the root's control flow. Both must be safe.
#include "edit/draft.h"
#include "support/limits.h"

static bool is_reader(IrValue instruction) {
    return ir_opcode(instruction) == IR_LOAD ||
           (ir_opcode_is_call(ir_opcode(instruction)) && ir_may_read_memory(instruction) &&
            !ir_may_write_memory(instruction));
}

static bool has_input(IrValue user, IrValue value) {
    for (size_t i = ir_input_count(user); i-- > 0;)
        if (ir_input(user, i) == value)
            return true;
    return false;
}

// Whether the result still uses a matched instruction, directly or through others of the match.
static bool is_still_used(const Draft *draft, IrValue matched, unsigned depth) {
    const Environment *environment = draft->environment;
    if (matched == draft->outcome.value ||
        (matched == environment->root && environment->rule->fate == ROOT_KEPT))
        return true;
    for (size_t i = 0; i < draft->outcome.made.count; i++)
        if (has_input(draft->outcome.made.items[i], matched))
            return true;
    for (size_t i = 0; depth && i < environment->rule->variables.count; i++) {
        Datum user = environment->slots[i];
        if (environment->rule->variables.items[i].definition && user.kind == DATUM_VALUE &&
            ir_opcode(user.value) && has_input(user.value, matched) &&
            is_still_used(draft, user.value, depth - 1))
            return true;
    }
    return false;
}

bool draft_absorbs(const Draft *draft, IrValue matched) {
    bool convergent = ir_is_convergent(matched), could_absorb = false;
    IrValue address = ir_input_count(matched) ? ir_strip_pointer_casts(ir_input(matched, 0)) : NULL;
    for (size_t i = 0; i < draft->outcome.made.count; i++) {
        IrValue made = draft->outcome.made.items[i];
        if (!ir_may_read_memory(made) && !(convergent && ir_opcode_is_call(ir_opcode(made))))
            continue;
        could_absorb = true;
        for (size_t j = 0; j < ir_operand_count(made); j++)
            if (ir_strip_pointer_casts(ir_operand(made, j)) == address &&
                (ir_opcode(made) == IR_LOAD ||
                 (ir_callee(made) && ir_callee(made) == ir_callee(matched))))
                return true; // it is repeated
    }
    return could_absorb && !is_still_used(draft, matched, 4);
}

static const char *obstacle(const Draft *draft, IrValue matched) {
    IrValue root = draft->environment->root, block = ir_block_of(root), at = root;
    if (ir_is_convergent(matched) && ir_block_of(matched) != block)
        return "it is convergent and in another block";
    bool reads = ir_may_read_memory(matched);
    if (!reads && ir_opcode(root) != IR_PHI)
        return NULL;
    // New instructions may follow a root that is kept.
    if (draft->made_before_keep < draft->outcome.made.count && ir_may_write_memory(root))
        return "the root may write to memory";
    for (unsigned steps = 0; steps < LIMIT_MOTION; steps++) {
        at = ir_previous_instruction(at);
        if (!at) {
            if (!(block = ir_single_predecessor(block)))
                return "other paths lead to the root";
            at = ir_last_instruction(block);
        }
        if (at == matched)
            return NULL;
        if (ir_may_write_memory(at))
            return "something in between may write to memory";
    }
    return "it is too far away";
}

static void check_matched(Draft *draft, const Term *line, IrValue matched) {
    if (matched == draft->environment->root || !(is_reader(matched) || ir_is_convergent(matched)) ||
        !draft_absorbs(draft, matched))
        return;
    IrFlags unasked = ir_flags(matched) & (IR_VOLATILE | IR_ATOMIC) & ~line->operation->flags;
    const char *why = unasked ? "it is volatile or atomic" : obstacle(draft, matched);
    if (why)
        draft_fail(draft, BUILD_REFUSED, line->span, "this %s cannot move to the root: %s",
                   ir_opcode_name(ir_opcode(matched)), why);
}

bool draft_check_motion(Draft *draft) {
    const Rule *rule = draft->environment->rule;
    for (size_t i = 0; draft->outcome.made.count && i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        const Term *line = variable->definition;
        // That of a `with` line was checked when it matched.
        if (!line || line->kind != TERM_OPERATION || variable->is_with)
            continue;
        Datum matched =
            draft->environment->slots[variable->repetition ? (size_t)variable->list : i];
        if (matched.kind == DATUM_VALUE)
            check_matched(draft, line, matched.value);
        for (size_t j = 0; matched.kind == DATUM_LIST && j < matched.list.count; j++)
            check_matched(draft, line, matched.list.items[j]);
    }
    return !draft_failed(draft);
}
