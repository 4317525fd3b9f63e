// Chooses the pieces of a sample, with their opcodes and predicates, from the root down.
#include "eval/floats.h"
#include "prove/chooser.h"

#include <math.h>

static Piece *add_piece(Chooser *c, Piece piece) {
    Piece *added = arena_copy(c->sample->arena, &piece, sizeof piece);
    added->index = c->sample->pieces.count;
    added->places = c->place;
    arena_push(c->sample->arena, &c->sample->pieces, added);
    return added;
}

static void mark_place(Piece *piece, unsigned place) {
    if (piece->places & place)
        return;
    piece->places |= place;
    for (size_t i = 0; piece->blueprint.opcode != IR_PHI && i < piece->count; i++)
        mark_place(piece->operands[i], place);
}

bool binds(Chooser *c, const Term *term, Datum datum) {
    c->rejected |= term && !match_part(c->sample->matcher, term, datum);
    return !c->rejected;
}

static IrValue literal_of(Chooser *c, const Term *term, IrType type) {
    IrTypeKind kind = ir_scalar_kind(type);
    if (term->kind == TERM_UNDEF || term->kind == TERM_POISON)
        return term->kind == TERM_UNDEF ? ir_undef(type) : ir_poison(type);
    if (term->kind == TERM_ZERO || term->kind == TERM_NULL)
        return ir_zero(type);
    Term untyped = *term;
    untyped.type = NULL;
    Datum number = evaluate(c->environment, &untyped, 0);
    Bits bits;
    IrRounding rounding;
    if (kind == IR_TYPE_FLOAT)
        return datum_to_float(c->sample->arena, datum_among_floats(term, number), type, &rounding);
    return kind == IR_TYPE_INTEGER &&
                   datum_to_bits(c->sample->arena, number, ir_type_width(type), &bits)
               ? ir_int_constant(type, bits)
               : NULL;
}

static Piece *give_vector(Chooser *c, const Term *term, IrType type) {
    if (!is_vector(type) || ir_type_length(type) != term->count)
        return term->count && term->parts[term->count - 1]->kind == TERM_REST
                   ? give_up(c, "it leaves lanes out")
                   : reject(c);
    Piece **lanes = ARENA_ARRAY(c->sample->arena, Piece *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        if (!(lanes[i] = give(c, term->parts[i], ir_type_scalar(type))))
            return NULL;
        if (lanes[i]->kind == PIECE_INSTRUCTION)
            return reject(c);
        lanes[i]->may_have_poison |= lanes[i]->kind == PIECE_INPUT;
        lanes[i]->kind = lanes[i]->kind == PIECE_INPUT ? PIECE_CONSTANT : lanes[i]->kind;
    }
    return add_piece(c, (Piece){PIECE_VECTOR, term, NO_SLOT, .type = type, .operands = lanes,
                                .count = term->count});
}

static Piece *give_constant(Chooser *c, const Term *term, IrType type, int slot) {
    if (!(1U << ir_scalar_kind(type) & SCALAR_KINDS))
        return reject(c);
    bool is_null = ir_scalar_kind(type) == IR_TYPE_POINTER;
    return add_piece(c, (Piece){is_null ? PIECE_LITERAL : PIECE_CONSTANT, term, slot, .type = type,
                                .value = is_null ? ir_zero(type) : NULL});
}

static Piece *give_variable(Chooser *c, const Term *term, IrType type) {
    const Variable *variable = &c->sample->rule->variables.items[term->slot];
    Piece **known = &c->sample->by_slot[term->slot];
    if (variable->sort == SORT_CONSTANT &&
        !variable->has_lanes) { // it may be a splat here and a scalar there
        if (*known && ir_type_scalar((*known)->type) != ir_type_scalar(type))
            return reject(c);
        Piece *piece = give_constant(c, term, type, term->slot);
        *known = *known ? *known : piece;
        return piece;
    }
    if (*known) {
        if (!(*known)->type)
            return give_up(c, "it matches a cycle");
        mark_place(*known, c->place);
        return (*known)->type == type ? *known : reject(c);
    }
    if (variable->has_lanes) {
        if (!is_vector(type) || !(*known = give_constant(c, term, type, term->slot)))
            return reject(c);
        (*known)->may_have_poison = true;
        return *known;
    }
    *known = ARENA_NEW(c->sample->arena, Piece); // until it is known
    *known = variable->definition ? give(c, variable->definition, type)
                                  : add_piece(c, (Piece){PIECE_INPUT, term, NO_SLOT, .type = type});
    if (*known && (*known)->slot == NO_SLOT)
        (*known)->slot = term->slot;
    return *known;
}

static bool opcode_may_give(IrOpcode opcode, IrType type) {
    return ir_result_kinds(opcode) & 1U << ir_scalar_kind(type);
}

static IrOpcode pick_opcode(Chooser *c, const Term *term, IrType type) {
    const Operation *operation = term->operation;
    if (operation->opcode)
        return operation->opcode;
    IrOpcode choices[IR_OPCODE_COUNT] = {0};
    size_t count = 0;
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        if (match_opcode(term, opcode) && opcode_may_give(opcode, type) &&
            !(operation->flags & ~ir_opcode_flags(opcode)))
            choices[count++] = opcode;
    IrOpcode chosen = choices[pick(c, count)];
    return !c->rejected && binds(c, operation->opcode_term, datum_string(ir_opcode_name(chosen)))
               ? chosen
               : IR_NO_OPCODE;
}

static IrQualifier pick_predicate(Chooser *c, const Operation *operation, IrOpcode opcode) {
    if (ir_opcode_shape(opcode) != IR_SHAPE_COMPARE || operation->qualifier != IR_NO_QUALIFIER)
        return operation->qualifier;
    enum { FLOAT_PREDICATES = 16 };
    IrQualifier chosen = opcode == IR_ICMP ? IR_EQ + (int)pick(c, IR_SLE - IR_EQ + 1)
                                           : (int)pick(c, FLOAT_PREDICATES);
    binds(c, operation->qualifier_term, datum_string(ir_qualifier_name(opcode, chosen)));
    return chosen;
}

static Piece *give_instruction(Chooser *c, const Term *term, IrType type) {
    Piece piece = {PIECE_INSTRUCTION,
                   term,
                   NO_SLOT,
                   .type = type,
                   .count = term->count,
                   .operands = ARENA_ARRAY(c->sample->arena, Piece *, term->count)};
    IrOpcode opcode = pick_opcode(c, term, type);
    if (!opcode || !opcode_may_give(opcode, type))
        return reject(c);
    IrFlags flags = term->operation->flags;
    if ((flags & IR_FAST) && opcode != IR_FCMP &&
        !(opcode == IR_CALL && ir_scalar_kind(type) == IR_TYPE_FLOAT) &&
        ir_scalar_kind(type) != IR_TYPE_FLOAT)
        return reject(c);
    piece.blueprint = (IrBlueprint){opcode, flags, pick_predicate(c, term->operation, opcode),
                                    ir_type_is_chosen(opcode) ? type : NULL, .address_space = -1};
    if (c->rejected || !give_operands(c, &piece))
        return reject(c);
    return add_piece(c, piece);
}

Piece *give(Chooser *c, const Term *term, IrType type) {
    if (!type || c->rejected || !binds(c, term->type, datum_type(type)))
        return reject(c);
    if (term->kind == TERM_VARIABLE)
        return give_variable(c, term, type);
    if (term->kind == TERM_OPERATION)
        return give_instruction(c, term, type);
    if (term->kind == TERM_ANY)
        return add_piece(c, (Piece){PIECE_INPUT, term, NO_SLOT, .type = type});
    if (term->kind == TERM_AGGREGATE)
        return give_vector(c, term, type);
    bool is_any_nan = term->kind == TERM_FLOAT && isnan(term->real) && term->digits;
    if (term_is_computed(term) || (is_any_nan && ir_scalar_kind(type) == IR_TYPE_FLOAT))
        return give_constant(c, term, type, NO_SLOT);
    if (term->kind < TERM_INTEGER || term->kind > TERM_ZERO)
        return give_up(c, "it has strings, globals or constant expressions");
    IrValue literal = literal_of(c, term, type);
    if (!literal || !binds(c, term, datum_value(literal)))
        return reject(c);
    return add_piece(c, (Piece){PIECE_LITERAL, term, NO_SLOT, .type = type, .value = literal});
}

// The root, or the instruction of a `with` line: nothing asks for its type.
static Piece *give_line(Chooser *c, const Term *name) {
    const Rule *rule = c->sample->rule;
    const Term *line = term_definition(rule, name);
    IrOpcode opcode = line->operation->opcode;
    IrType type = known_type(c, name);
    for (size_t i = 0; !type && i < line->count; i++)
        if (opcode && ir_operand_is_as_result(opcode, line->count, i))
            type = known_type(c, line->parts[i]);
    if (opcode == IR_STORE) {
        type = ir_primitive_type(c->environment->context, IR_VOID);
    } else if (!type && is_overflow_call(rule, name)) {
        type = TYPE_OF(line->parts[0], pick_any(c, IR_KIND(INTEGER)));
        type = type ? pair_of(c, type) : NULL;
    } else if (!type &&
               (ir_opcode_gives(opcode) == IR_GIVES_BITS || line->operation->qualifier_term)) {
        IrType compared = known_type(c, line->parts[0]), bit = integer(c, 1);
        type = compared     ? ir_type_with_element(compared, bit)
               : pick(c, 2) ? vector_of(bit, pick_length(c))
                            : bit;
    } else if (!type) {
        type = pick_any(c, opcode ? ir_result_kinds(opcode) : IR_ANY_KIND);
    }
    return give(c, name, type);
}

bool sample_choose(Sample *sample, Odometer *odometer) {
    const Rule *rule = sample->rule;
    matcher_start(sample->matcher, rule);
    sample->by_slot = ARENA_ARRAY(sample->arena, Piece *, rule->variables.count);
    Chooser chooser = {sample, odometer, sample->survey, &sample->matcher->environment, AT_ROOT};
    sample->root = give_line(&chooser, rule->root);
    for (size_t i = 0; i < rule->guards.count && !chooser.rejected; i++)
        if (rule->guards.items[i].kind == ACTION_WITH)
            give_line(&chooser, rule->guards.items[i].target);
    return !chooser.rejected;
}
