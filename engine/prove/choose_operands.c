// An operand's type follows from its instruction's where LLVM says so, and is otherwise each type
// that could stand there.
#include "prove/chooser.h"

static bool give_operand(Chooser *c, Piece *piece, size_t index, IrType type) {
    return (piece->operands[index] = give(c, piece->term->parts[index], type)) != NULL;
}

// An operand that LLVM wants to be a constant.
static bool give_immediate(Chooser *c, Piece *piece, size_t index, IrType type) {
    if (!give_operand(c, piece, index, type))
        return false;
    Piece *operand = piece->operands[index];
    operand->is_index = true;
    if (operand->kind == PIECE_INPUT) {
        operand->kind = PIECE_CONSTANT;
        operand->may_have_poison = is_vector(type);
    }
    return operand->kind != PIECE_INSTRUCTION;
}

static bool give_index(Chooser *c, Piece *piece, size_t index, IrType type) {
    const Term *term = piece->term->parts[index];
    const Piece *earlier = term->kind == TERM_VARIABLE ? c->sample->by_slot[term->slot] : NULL;
    if (!give_operand(c, piece, index, type))
        return false;
    piece->operands[index]->is_index |=
        (!earlier || earlier->is_index) && piece->operands[index]->kind != PIECE_INSTRUCTION;
    return true;
}

static IrType overloaded_type(Chooser *c, const Piece *piece) {
    const Intrinsic *intrinsic = piece->intrinsic;
    const Term *first = piece->term->parts[0];
    switch (intrinsic->signature[0]) {
    case 'T': return piece->type;
    case 'P':
        return ir_type_kind(piece->type) == IR_TYPE_STRUCT && ir_type_length(piece->type) == 2 &&
                       pair_of(c, ir_type_member(piece->type, 0)) == piece->type
                   ? ir_type_member(piece->type, 0)
                   : NULL;
    default:
        if (ir_scalar_kind(piece->type) != IR_TYPE_INTEGER ||
            (ir_type_width(piece->type) == 1) != (intrinsic->signature[0] == 'B'))
            return NULL;
        IrType type = TYPE_OF(first, pick_in_shape(c, piece->type, intrinsic->kinds));
        return type && ir_type_with_element(type, ir_type_scalar(piece->type)) == piece->type
                   ? type
                   : NULL;
    }
}

static bool give_arguments(Chooser *c, Piece *piece) {
    const NameSet *names = piece->term->operation->callee->names;
    piece->callee = names->choices.items[pick(c, names->choices.count)].items[0].text.bytes;
    const Intrinsic *intrinsic = piece->intrinsic = intrinsic_named(piece->callee, piece->count);
    IrType type = overloaded_type(c, piece);
    if (!type || !(intrinsic->kinds & 1U << ir_scalar_kind(type)) ||
        (intrinsic->theory == OF_VECTORS && is_vector(type)) ||
        (intrinsic->theory == OF_MEMORY && !is_vector(type)) ||
        (string_is(intrinsic->name, "bswap") && ir_type_width(type) % 16))
        return false;
    bool fits = true;
    for (size_t i = 0; fits && i < piece->count; i++) {
        const Term *part = piece->term->parts[i];
        switch (intrinsic->signature[i + 1]) {
        case 'b': fits = give_immediate(c, piece, i, integer(c, 1)); break;
        case 'i': fits = give_immediate(c, piece, i, integer(c, 32)); break;
        case 'B':
            fits = give_operand(c, piece, i, ir_type_with_element(type, integer(c, 1)));
            break;
        case 'p':
            fits =
                give_operand(c, piece, i, TYPE_OF(part, pick_scalar(c, IR_KIND(POINTER), false))) &&
                ir_type_kind(piece->operands[i]->type) == IR_TYPE_POINTER;
            break;
        case 'V':
            fits = give_operand(c, piece, i, TYPE_OF(part, vector_of(type, pick_length(c)))) &&
                   is_vector(piece->operands[i]->type) &&
                   ir_type_scalar(piece->operands[i]->type) == type;
            break;
        default: fits = give_operand(c, piece, i, type);
        }
    }
    return fits;
}

// Phis whose entries name the same blocks are in one block, and so were reached by one edge.
static size_t edge_of(Chooser *c, const Term *block, size_t entry, bool is_first_phi) {
    Sample *sample = c->sample;
    int slot = block->kind == TERM_VARIABLE ? block->slot : NO_SLOT;
    const Variable *variable = slot != NO_SLOT ? &sample->rule->variables.items[slot] : NULL;
    size_t known = 0;
    while (known < (is_first_phi ? entry : sample->edge_count) &&
           (!variable || sample->edge_slots[known] != slot))
        known++;
    if ((variable ? variable->definition || variable->sort != SORT_VALUE
                  : block->kind != TERM_ANY) ||
        (is_first_phi ? known < entry : known == sample->edge_count))
        give_up(c, "its phis may be in different blocks, or name a block twice");
    if (is_first_phi)
        sample->edge_slots[entry] = slot;
    return known;
}

// One round of a repetition stands for all, since they do not depend on each other.
static bool give_entries(Chooser *c, Piece *piece) {
    Sample *sample = c->sample;
    const Term *entries = piece->term->operation->has_rest ? piece->term->parts[0] : piece->term;
    bool is_first = !sample->edge_count;
    piece->count = entries->count / 2;
    piece->operands = ARENA_ARRAY(sample->arena, Piece *, piece->count);
    if (c->place != AT_ROOT || !piece->count || piece->count > MOST_EDGES ||
        (!is_first && piece->count != sample->edge_count))
        return give_up(c, "its phis may be in different blocks, or name a block twice");
    if (is_first) {
        sample->edge_count = piece->count;
        sample->edge = pick(c, piece->count);
    }
    for (size_t i = 0; i < piece->count && !c->rejected; i++) {
        size_t edge = edge_of(c, entries->parts[2 * i + 1], i, is_first);
        if (c->rejected || piece->operands[edge])
            return give_up(c, "its phis may be in different blocks, or name a block twice");
        c->place = ON_EDGE(edge);
        piece->operands[edge] = give(c, entries->parts[2 * i], piece->type);
        c->place = AT_ROOT;
    }
    for (size_t i = 0; entries != piece->term && !c->rejected && i < sample->rule->variables.count;
         i++) {
        const Piece *member =
            sample->rule->variables.items[i].repetition == entries ? sample->by_slot[i] : NULL;
        if (member && member->kind == PIECE_INPUT && member->type != piece->type &&
            !member->term->type)
            return give_up(c, "the values on its edges may differ in type; give that type a name");
    }
    return !c->rejected;
}

static bool give_address(Chooser *c, Piece *piece) {
    Term *const *parts = piece->term->parts;
    const Term *written =
        piece->term->operation->details ? piece->term->operation->details->subject_type : NULL;
    IrType indexed = written ? evaluate_type(c->environment, written) : NULL;
    if (!indexed && (piece->count > 2 ||
                     (written && written->kind != TERM_VARIABLE && written->kind != TERM_ANY)))
        return give_up(c, "it indexes a type that it does not spell out");
    if (!indexed) {
        IrType byte = integer(c, 8);
        indexed = (IrType[]){byte, integer(c, 32), ir_array_type(byte, 3)}[pick(c, 3)];
    }
    piece->blueprint.type = indexed;
    IrType shape = piece->type;
    if (!binds(c, written, datum_type(indexed)) ||
        !give_operand(
            c, piece, 0,
            TYPE_OF(parts[0], is_vector(shape) && pick(c, 2) ? ir_type_scalar(shape) : shape)))
        return false;
    for (size_t i = 1; i < piece->count; i++) {
        bool names_member = i > 1 && ir_type_kind(indexed) == IR_TYPE_STRUCT;
        if (names_member && parts[i]->kind != TERM_INTEGER)
            return give_up(c, "it leaves open which member of a struct it takes");
        IrType type = names_member ? integer(c, 32) : known_type(c, parts[i]);
        if (!type && (type = pick_index(c, 64, 32, 8), is_vector(shape)) && !pick(c, 2))
            type = ir_type_with_element(shape, type);
        if (i > 1)
            indexed = ir_type_member(indexed, names_member ? bits_low_word(parts[i]->integer) : 0);
        if (!indexed || !give_index(c, piece, i, type))
            return false;
    }
    return true;
}

static bool give_access(Chooser *c, Piece *piece) {
    const Numbers *alignments = &c->survey->alignments;
    const Details *details = piece->term->operation->details;
    const Term *written = details ? details->alignment : NULL;
    uint64_t *alignment = &piece->blueprint.alignment;
    if (!written || !datum_to_index(evaluate(c->environment, written, 0), alignment))
        *alignment = alignments->items[pick(c, alignments->count)];
    if (c->place != AT_ROOT)
        return give_up(c, "it has memory accesses on the edges of a phi");
    size_t last = piece->count - 1;
    Term *const *parts = piece->term->parts;
    return binds(c, written, datum_number((int64_t)*alignment)) &&
           (!last || give_operand(c, piece, 0, TYPE_OF(parts[0], pick_any(c, SCALAR_KINDS)))) &&
           give_index(c, piece, last,
                      TYPE_OF(parts[last], pick_scalar(c, IR_KIND(POINTER), false)));
}

bool is_overflow_call(const Rule *rule, const Term *term) {
    term = term_definition(rule, term);
    const Term *callee = term->kind == TERM_OPERATION ? term->operation->callee : NULL;
    return callee && callee->kind == TERM_GLOBAL &&
           strstr(callee->names->spelling, ".with.overflow");
}

static bool give_member(Chooser *c, Piece *piece) {
    Term *const *parts = piece->term->parts;
    if (piece->count != 2 || parts[1]->kind != TERM_INTEGER ||
        !is_overflow_call(c->sample->rule, parts[0]))
        return give_up(c, "it has aggregates");
    IrType pair = known_type(c, parts[0]);
    if (!pair) {
        const Term *call = term_definition(c->sample->rule, parts[0]);
        IrType value =
            !bits_population(parts[1]->integer)
                ? piece->type
                : TYPE_OF(call->parts[0], pick_in_shape(c, piece->type, IR_KIND(INTEGER)));
        pair = value && ir_scalar_kind(value) == IR_TYPE_INTEGER ? pair_of(c, value) : NULL;
    }
    return give_operand(c, piece, 0, pair) && give_immediate(c, piece, 1, integer(c, 32));
}

static bool give_cast_operand(Chooser *c, Piece *piece) {
    IrOpcode opcode = piece->blueprint.opcode;
    IrType to = piece->type;
    IrType from = TYPE_OF(piece->term->parts[0],
                          opcode == IR_BITCAST
                              ? pick_same_size(c, to)
                              : pick_in_shape(c, to, ir_role_kinds(ir_operand_role(opcode, 1, 0))));
    return from && ir_cast_is_valid(opcode, from, to) && give_operand(c, piece, 0, from);
}

// Two operands of one type.
static bool give_both(Chooser *c, Piece *piece, size_t first, IrType type) {
    return give_operand(c, piece, first, type) && give_operand(c, piece, first + 1, type);
}

bool give_operands(Chooser *c, Piece *piece) {
    Term *const *parts = piece->term->parts;
    IrOpcode opcode = piece->blueprint.opcode;
    IrType type = piece->type, lane = ir_type_scalar(type), bit = integer(c, 1);
    switch (opcode) {
    case IR_CALL: return give_arguments(c, piece);
    case IR_PHI: return give_entries(c, piece);
    case IR_GEP: return give_address(c, piece);
    case IR_LOAD:
    case IR_STORE: return ir_type_kind(type) != IR_TYPE_STRUCT && give_access(c, piece);
    case IR_EXTRACTVALUE: return give_member(c, piece);
    case IR_ICMP:
    case IR_FCMP:
        return lane == bit &&
               give_both(
                   c, piece, 0,
                   TYPE_OF(parts[0],
                           TYPE_OF(parts[1],
                                   pick_in_shape(c, type,
                                                 ir_role_kinds(ir_operand_role(opcode, 2, 0))))));
    case IR_SELECT:
        return give_operand(c, piece, 0,
                            TYPE_OF(parts[0], is_vector(type) && !pick(c, 2)
                                                  ? ir_type_with_element(type, bit)
                                                  : bit)) &&
               give_both(c, piece, 1, type);
    case IR_EXTRACTELEMENT:
        return (1U << ir_type_kind(type) & SCALAR_KINDS) &&
               give_operand(c, piece, 0, TYPE_OF(parts[0], vector_of(type, pick_length(c)))) &&
               give_index(c, piece, 1, TYPE_OF(parts[1], pick_index(c, 32, 64, 2)));
    case IR_INSERTELEMENT:
        return is_vector(type) && give_operand(c, piece, 0, type) &&
               give_operand(c, piece, 1, lane) &&
               give_index(c, piece, 2, TYPE_OF(parts[2], pick_index(c, 32, 64, 2)));
    case IR_SHUFFLEVECTOR:
        return is_vector(type) &&
               give_both(c, piece, 0,
                         TYPE_OF(parts[0], TYPE_OF(parts[1], vector_of(lane, pick_length(c))))) &&
               give_immediate(c, piece, 2, ir_type_with_element(type, integer(c, 32)));
    default: break;
    }
    if (ir_opcode_shape(opcode) == IR_SHAPE_CAST)
        return give_cast_operand(c, piece);
    return piece->count == 2 ? give_both(c, piece, 0, type) : give_operand(c, piece, 0, type);
}
