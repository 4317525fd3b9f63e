// The types that could stand in a place, of which the odometer picks one.
#include "prove/chooser.h"

typedef VEC(IrType) Types;

size_t odometer_pick(Odometer *odometer, size_t count) {
    if (count == 1)
        return 0;
    if (odometer->next == odometer->wheels.count)
        vec_push(&odometer->wheels, ((Wheel){0, (unsigned)count}));
    return odometer->wheels.items[odometer->next++].at;
}

bool odometer_advance(Odometer *odometer) {
    odometer->wheels.count = odometer->next;
    odometer->next = 0;
    while (odometer->wheels.count &&
           ++vec_last(&odometer->wheels).at == vec_last(&odometer->wheels).count)
        odometer->wheels.count--;
    return odometer->wheels.count > 0;
}

void *reject(Chooser *c) {
    c->rejected = true;
    return NULL;
}

void *give_up(Chooser *c, const char *reason) {
    c->sample->skipped = reason;
    return reject(c);
}

size_t pick(Chooser *c, size_t count) {
    c->rejected |= !count;
    return c->rejected ? 0 : odometer_pick(c->odometer, count);
}

static IrType pick_type(Chooser *c, const Types *types) {
    size_t chosen = pick(c, types->count);
    c->sample->has_open_types = true;
    return c->rejected || !types->items ? NULL : types->items[chosen];
}

IrType integer(const Chooser *c, unsigned width) {
    return ir_integer_type(c->environment->context, width);
}

bool is_vector(IrType type) {
    return ir_type_kind(type) == IR_TYPE_VECTOR;
}

IrType pair_of(Chooser *c, IrType value) {
    IrType members[] = {value, ir_type_with_element(value, integer(c, 1))};
    return ir_struct_type(c->environment->context, members, 2, false);
}

// A scalar, or a lane if `is_lane`.
IrType pick_scalar(Chooser *c, unsigned kinds, bool is_lane) {
    const Survey *survey = c->survey;
    Arena *arena = c->sample->arena;
    IrContext context = c->environment->context;
    const Numbers *widths = is_lane ? &survey->lane_widths : &survey->widths;
    bool is_brief = is_lane && !survey->is_lanewise; // each lane costs the solver its own time
    Types types = {0};
    for (size_t i = 0; (kinds & IR_KIND(INTEGER)) && i < widths->count; i++)
        arena_push(arena, &types, integer(c, widths->items[i]));
    for (size_t i = 0; (kinds & IR_KIND(FLOAT)) && i < (!is_brief ? survey->formats.count
                                                        : survey->only_moves_lanes ? 1
                                                                                   : 2);
         i++)
        arena_push(arena, &types,
                   ir_primitive_type(context, (IrPrimitive)survey->formats.items[i]));
    for (size_t i = 0;
         (kinds & IR_KIND(POINTER)) && i < (is_brief ? 1 : survey->address_spaces.count); i++)
        arena_push(arena, &types, ir_pointer_type(context, NULL, survey->address_spaces.items[i]));
    if ((kinds & IR_KIND(STRUCT)) && !is_lane)
        arena_push(arena, &types, pair_of(c, integer(c, 8)));
    return pick_type(c, &types);
}

IrType vector_of(IrType lane, unsigned length) {
    bool is_scalable = length == SCALABLE_LENGTH;
    return lane ? ir_vector_type(lane, is_scalable ? 2 : length, is_scalable) : NULL;
}

unsigned pick_length(Chooser *c) {
    c->sample->has_open_types = true;
    return c->survey->lengths.items[pick(c, c->survey->lengths.count)];
}

static IrType pick_vector(Chooser *c, unsigned kinds) {
    unsigned length = pick_length(c);
    return vector_of(pick_scalar(c, kinds, true), length);
}

IrType pick_any(Chooser *c, unsigned kinds) {
    return pick(c, 2) ? pick_vector(c, kinds) : pick_scalar(c, kinds, false);
}

IrType pick_in_shape(Chooser *c, IrType shape, unsigned kinds) {
    IrType lane = pick_scalar(c, kinds & SCALAR_KINDS, is_vector(shape));
    return lane ? ir_type_with_element(shape, lane) : NULL;
}

IrType pick_index(Chooser *c, unsigned first, unsigned second, unsigned narrow) {
    return integer(c, (const unsigned[]){first, second, narrow}[pick(c, 3)]);
}

// Each type of as many bits.
IrType pick_same_size(Chooser *c, IrType type) {
    if (ir_scalar_kind(type) == IR_TYPE_POINTER || !ir_type_width(type))
        return type;
    uint64_t bits = ir_type_width(type) * (is_vector(type) ? ir_type_length(type) : 1);
    const Survey *survey = c->survey;
    Types types = {0};
    for (size_t i = 0; i <= survey->lengths.count && bits <= WIDEST_PROVED; i++) {
        unsigned length = i ? survey->lengths.items[i - 1] : 1;
        for (size_t j = 0; j <= survey->formats.count && bits % length == 0; j++) {
            IrType lane = j ? ir_primitive_type(c->environment->context,
                                                (IrPrimitive)survey->formats.items[j - 1])
                            : integer(c, (unsigned)(bits / length));
            if (ir_type_width(lane) == bits / length)
                arena_push(c->sample->arena, &types, i ? vector_of(lane, length) : lane);
        }
    }
    return pick_type(c, &types);
}

// The type that an operand has whatever its place; or NULL.
IrType known_type(Chooser *c, const Term *term) {
    for (;;) {
        IrType written = term->type ? evaluate_type(c->environment, term->type) : NULL;
        if (written || term->kind != TERM_VARIABLE)
            return written;
        const Variable *variable = &c->sample->rule->variables.items[term->slot];
        const Piece *piece = c->sample->by_slot[term->slot];
        if (piece && (variable->sort == SORT_VALUE || variable->has_lanes))
            return piece->type;
        if (!variable->definition)
            return NULL;
        term = variable->definition;
    }
}
