// Builds a sample as a function. Its inputs are the parameters, and it returns the root.
#include "prove/sample.h"

#include "edit/scratch.h"
#include "eval/floats.h"
#include "ir/io.h"
#include "ir/module.h"

typedef struct Builder {
    Sample *sample;
    const Filling *filling;
    Environment *environment;
    IrValue entry, join;
} Builder;

// Odd, so that `like` assumes the least of an offset's alignment; and a valid lane or alignment.
IrValue placeholder_of(IrType type) {
    if (ir_scalar_kind(type) == IR_TYPE_POINTER)
        return ir_zero(type);
    return ir_scalar_kind(type) == IR_TYPE_FLOAT ? ir_float_constant(type, 1, NULL)
                                                 : ir_small_int(type, 1);
}

static const char *name_of(const Sample *sample, const Piece *piece, const char *otherwise) {
    const char *name =
        piece->slot == NO_SLOT ? NULL : sample->rule->variables.items[piece->slot].name;
    return name ? name + 1 : otherwise;
}

static IrValue filled(const Builder *b, const Piece *piece) {
    return b->filling ? b->filling->values[piece->index] : NULL;
}

bool sample_has_parameter_for(const Piece *piece, const Filling *filling) {
    return piece->kind == PIECE_INPUT && !(filling && filling->inputs_are_constants &&
                                           ir_scalar_kind(piece->type) != IR_TYPE_POINTER);
}

static bool is_parameter(const Builder *b, const Piece *piece) {
    return sample_has_parameter_for(piece, b->filling);
}

// With phis, a last parameter says which edge is taken.
static void add_function(Builder *b) {
    Sample *sample = b->sample;
    VEC(IrType) types = {0};
    for (size_t i = 0; i < sample->pieces.count; i++)
        if (is_parameter(b, sample->pieces.items[i]))
            arena_push(sample->arena, &types, sample->pieces.items[i]->type);
    if (sample->edge_count)
        arena_push(sample->arena, &types, ir_integer_type(b->environment->context, 32));
    sample->function =
        scratch_function(b->environment->module, "source",
                         ir_function_type(sample->root->type, types.items, types.count, false));
    for (size_t i = 0, next = 0; i < sample->pieces.count; i++) {
        Piece *piece = sample->pieces.items[i];
        if (is_parameter(b, piece))
            scratch_name(piece->value = ir_parameter(sample->function, next++),
                         name_of(sample, piece, "any"));
    }
    b->entry = b->join = scratch_block(sample->function, "entry");
    for (size_t i = 0; i < sample->edge_count; i++)
        sample->edge_blocks[i] = scratch_block(sample->function, "from");
    if (sample->edge_count) {
        b->join = scratch_block(sample->function, "join");
        scratch_name(ir_parameter(sample->function, types.count - 1), "edge");
    }
}

// A `$n` that a type has bound is no longer any constant.
static IrValue constant_of(Builder *b, Piece *piece) {
    Datum bound = piece->slot == NO_SLOT ? UNDEFINED : b->environment->slots[piece->slot];
    Bits bits;
    IrRounding rounding;
    if (!bound.kind || bound.kind == DATUM_VALUE)
        return filled(b, piece) ? filled(b, piece) : placeholder_of(piece->type);
    piece->kind = PIECE_LITERAL;
    if (ir_scalar_kind(piece->type) == IR_TYPE_FLOAT)
        return datum_to_float(b->sample->arena, bound, piece->type, &rounding);
    return datum_to_bits(b->sample->arena, bound, ir_type_width(piece->type), &bits)
               ? ir_int_constant(piece->type, bits)
               : NULL;
}

static IrValue declare_callee(Builder *b, const Piece *piece, IrBlueprint *blueprint) {
    Arena *arena = b->sample->arena;
    IrType *types = ARENA_ARRAY(arena, IrType, piece->count);
    for (size_t i = 0; i < piece->count; i++)
        types[i] = piece->operands[i]->type;
    blueprint->type = ir_function_type(piece->type, types, piece->count, false);
    const char *base = arena_printf(arena, "llvm.%s", piece->intrinsic->name), *name;
    if (ir_is_known_intrinsic(base)) {
        name = ir_intrinsic_full_name(b->environment->module, base, blueprint->type, arena);
    } else { // it is newer than this LLVM
        Text mangled = {0};
        text_add(&mangled, base);
        for (const char *letter = piece->intrinsic->signature; *letter; letter++) {
            if (*letter != 'W' && *letter != 'V' &&
                letter != strchr(piece->intrinsic->signature, 'T'))
                continue;
            size_t place = (size_t)(letter - piece->intrinsic->signature);
            text_add(&mangled, ".");
            ir_type_mangle(place ? types[place - 1] : piece->type, &mangled);
        }
        name = text_move_to(arena, &mangled);
    }
    if (!name || !(string_is(piece->callee, base) || string_is(piece->callee, name)))
        return NULL;
    return scratch_function(b->environment->module, name, blueprint->type);
}

static IrValue block_of(const Builder *b, const Piece *piece) {
    for (size_t edge = 0; edge < b->sample->edge_count; edge++)
        if (piece->places == ON_EDGE(edge))
            return b->sample->edge_blocks[edge];
    return piece->places == AT_ROOT ? b->join : b->entry;
}

static IrValue add_instruction(Builder *b, const Piece *piece) {
    Sample *sample = b->sample;
    IrBlueprint blueprint = piece->blueprint;
    size_t stride = blueprint.opcode == IR_PHI ? 2 : 1;
    blueprint.count = stride * piece->count;
    blueprint.operands = ARENA_ARRAY(sample->arena, IrValue, blueprint.count);
    for (size_t i = 0; i < piece->count; i++) {
        blueprint.operands[stride * i] = piece->operands[i]->value;
        if (stride == 2)
            blueprint.operands[2 * i + 1] = sample->edge_blocks[i];
    }
    blueprint.flags |= b->filling ? b->filling->flags[piece->index] : 0;
    if (piece->intrinsic && !(blueprint.callee = declare_callee(b, piece, &blueprint)))
        return NULL;
    IrValue instruction = scratch_add(block_of(b, piece), &blueprint, sample->arena);
    if (!instruction || ir_type_of(instruction) != piece->type)
        return NULL;
    scratch_name(instruction, name_of(sample, piece, "t"));
    if (b->filling && b->filling->ranges[piece->index])
        scratch_attach(instruction, "range", b->filling->ranges[piece->index]);
    return instruction;
}

static bool build_piece(Builder *b, Piece *piece) {
    IrValue *lanes = ARENA_ARRAY(b->sample->arena, IrValue, piece->count);
    switch (piece->kind) {
    case PIECE_INPUT:
        piece->value = is_parameter(b, piece) ? piece->value : filled(b, piece);
        break;
    case PIECE_CONSTANT: piece->value = constant_of(b, piece); break;
    case PIECE_INSTRUCTION: piece->value = add_instruction(b, piece); break;
    case PIECE_VECTOR:
        for (size_t i = 0; i < piece->count; i++)
            lanes[i] = piece->operands[i]->value;
        piece->value = ir_aggregate(piece->type, lanes, piece->count);
        break;
    default: break;
    }
    return piece->value != NULL;
}

// Phis come first in their block, and the root last.
static int turn_of(const Sample *sample, const Piece *piece) {
    if (piece->kind != PIECE_INSTRUCTION || piece->places != AT_ROOT)
        return 0;
    return piece->blueprint.opcode == IR_PHI ? 1 : piece == sample->root ? 3 : 2;
}

static void add_simple(Builder *b, IrValue block, IrOpcode opcode, IrValue *operands,
                       size_t count) {
    scratch_add(block, &(IrBlueprint){opcode, .operands = operands, .count = count},
                b->sample->arena);
}

static void add_terminators(Builder *b) {
    Sample *sample = b->sample;
    for (size_t i = 0; b->filling && b->filling->has_more_uses && i < sample->pieces.count; i++) {
        Piece *piece = sample->pieces.items[i];
        if (piece != sample->root && !ir_is_constant(piece->value))
            add_simple(b, block_of(b, piece), IR_FREEZE, &piece->value, 1);
    }
    add_simple(b, b->join, IR_RET, &sample->root->value,
               ir_type_kind(sample->root->type) != IR_TYPE_VOID);
    if (!sample->edge_count)
        return;
    IrValue cases[2 * MOST_EDGES];
    for (size_t i = 0; i < sample->edge_count; i++) {
        add_simple(b, sample->edge_blocks[i], IR_BR, &b->join, 1);
        cases[2 * i] = ir_small_int(ir_integer_type(b->environment->context, 32), (int64_t)i);
        cases[2 * i + 1] = sample->edge_blocks[i];
    }
    cases[0] = ir_parameter(sample->function, ir_parameter_count(sample->function) - 1);
    add_simple(b, b->entry, IR_SWITCH, cases, 2 * sample->edge_count);
}

static void bind_value(Builder *b, int slot, IrValue value) {
    const Variable *variable = &b->sample->rule->variables.items[slot];
    Datum *slots = b->environment->slots;
    if (!slots[slot].kind || slots[slot].kind == DATUM_VALUE)
        slots[slot] = datum_value(value);
    if (variable->repetition)
        slots[variable->list] =
            (Datum){DATUM_LIST, .list = {arena_copy(b->sample->arena, &value, sizeof value), 1}};
}

bool sample_build(Sample *sample, const Filling *filling) {
    Builder builder = {sample, filling, &sample->matcher->environment};
    add_function(&builder);
    for (int turn = 0; turn <= 3; turn++)
        for (size_t i = 0; i < sample->pieces.count; i++)
            if (turn_of(sample, sample->pieces.items[i]) == turn &&
                !build_piece(&builder, sample->pieces.items[i]))
                return false;
    add_terminators(&builder);
    for (size_t i = 0; i < sample->rule->variables.count; i++)
        if (sample->by_slot[i])
            bind_value(&builder, (int)i, sample->by_slot[i]->value);
    for (size_t i = 0; i < sample->edge_count; i++)
        if (sample->edge_slots[i] != NO_SLOT)
            bind_value(&builder, sample->edge_slots[i], sample->edge_blocks[i]);
    builder.environment->root = sample->root->value;
    return true;
}

void sample_clear(const Sample *sample, Editor *editor) {
    IrModule module = editor->module;
    matcher_forget_names(sample->matcher);
    editor_free(editor);
    *editor = (Editor){module};
    scratch_clear(module);
}

const char *sample_text(const Sample *sample) {
    Text text = {0};
    ir_write_text(sample->matcher->environment.module, &text);
    return text_move_to(sample->arena, &text);
}
