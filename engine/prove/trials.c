#include "prove/trials.h"

enum { NARROW_INTEGER = 4, NARROW_LENGTH = 2, VECTOR_RANK = 1 << 28 };

static IrType value_type(const Piece *piece) {
    return ir_type_kind(piece->type) == IR_TYPE_STRUCT ? ir_type_member(piece->type, 0)
                                                       : piece->type;
}

static unsigned length_of(IrType type) {
    return ir_type_kind(type) != IR_TYPE_VECTOR ? 0
           : ir_type_is_scalable(type)          ? SCALABLE_LENGTH
                                                : (unsigned)ir_type_length(type);
}

// A float outranks an integer of its width, and a pointer only the truth value of a comparison.
static unsigned rank_of(IrType lane) {

    return ir_type_kind(lane) == IR_TYPE_POINTER
               ? 3
               : 2 * ir_type_width(lane) + (ir_type_kind(lane) == IR_TYPE_FLOAT);
}

Tried sample_tried(const Sample *sample, Arena *arena) {
    IrType widest = ir_type_scalar(sample->root->type);
    unsigned length = 0, best = 0;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        IrType type = value_type(sample->pieces.items[i]), lane = ir_type_scalar(type);
        unsigned rank = rank_of(lane) + (length_of(type) ? VECTOR_RANK : 0);
        length = length_of(type) > length ? length_of(type) : length;
        if (!sample->pieces.items[i]->is_index && rank > best) {
            widest = lane;
            best = rank;
        }
    }
    IrTypeKind kind = ir_type_kind(widest);
    return (Tried){kind, ir_type_width(widest),
                   kind == IR_TYPE_POINTER ? "ptr" : ir_type_text(widest, arena), length};
}

bool sample_is_narrow(const Sample *sample) {
    bool is_narrow = true;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        IrType type = value_type(sample->pieces.items[i]), lane = ir_type_scalar(type);
        bool is_small = ir_type_kind(lane) == IR_TYPE_INTEGER
                            ? ir_type_width(lane) <= NARROW_INTEGER
                            : ir_type_primitive(lane) == IR_HALF && !length_of(type);
        is_narrow &=
            sample->pieces.items[i]->is_index || (is_small && length_of(type) <= NARROW_LENGTH);
    }
    return is_narrow;
}

static int compare(Tried a, Tried b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    if (a.kind != b.kind)
        return a.kind == IR_TYPE_INTEGER || b.kind == IR_TYPE_POINTER ? -1 : 1;
    return a.width != b.width ? (int)a.width - (int)b.width : strcmp(b.lane, a.lane);
}

bool trials_have(const Trials *trials, Tried tried) {
    for (size_t i = 0; i < trials->count; i++)
        if (!compare(trials->items[i], tried))
            return true;
    return false;
}

bool trials_reach(const Trials *trials, Tried tried) {
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].kind == tried.kind && trials->items[i].width <= tried.width &&
            trials->items[i].length <= tried.length)
            return true;
    return false;
}

void trials_add(Arena *arena, Trials *trials, Tried tried) {
    if (trials_have(trials, tried))
        return;
    arena_push(arena, trials, tried);
    size_t at = trials->count - 1;
    for (; at && compare(trials->items[at - 1], tried) > 0; at--)
        trials->items[at] = trials->items[at - 1];
    trials->items[at] = tried;
}

void trials_remove(Trials *trials, const Trials *others) {
    size_t kept = 0;
    for (size_t i = 0; i < trials->count; i++)
        if (!trials_have(others, trials->items[i]))
            trials->items[kept++] = trials->items[i];
    trials->count = kept;
}

const char *tried_text(Tried tried, Arena *arena) {
    if (tried.length == SCALABLE_LENGTH)
        return arena_printf(arena, "<vscale x 2 x %s>", tried.lane);
    return tried.length ? arena_printf(arena, "<%u x %s>", tried.length, tried.lane) : tried.lane;
}
