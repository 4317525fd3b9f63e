// The IR that runs a counterexample. Each small object whose bounds matter becomes a
// global with the contents that matter. Any other pointer is made from its address.
#include "prove/model.h"

#include <inttypes.h>

enum { LARGEST_OBJECT = 256, OBJECT_ALIGNMENT = 64 };

typedef struct Object {
    uint64_t start, size;
    IrType type; // of its global, once that is written
} Object;

typedef struct Writer {
    Query *query;
    Object objects[1 << OBJECT_BITS];
    Text globals;
} Writer;

static uint64_t number_in(Query *query, Formula bits) {
    return bits_low_word(model_bits(query, bits, ADDRESS_BITS));
}

void prefer_small_objects(Encoder *encoder) {
    const Application *all = encoder->applications.items;
    for (size_t i = 0; i + 1 < encoder->applications.count; i++) {
        if (!string_is(all[i].function, "the start of a 64-bit object"))
            continue;
        Formula start = all[i].result, end = all[i + 1].result;
        arena_push(
            encoder->arena, &encoder->preferences,
            SMT("(and (bvule (bvsub %s %s) (_ bv%d 64)) (= %s (concat (_ bv0 48) %s (_ bv0 12))))",
                end, start, OBJECT_ALIGNMENT, start, all[i].key));
    }
}

static void find_objects(Writer *writer) {
    const Encoder *encoder = writer->query->encoder;
    const Application *all = encoder->applications.items;
    for (size_t i = 0; i + 1 < encoder->applications.count; i++) {
        if (!string_starts_with(all[i].function, "the start of"))
            continue;
        uint64_t start = number_in(writer->query, all[i].result),
                 size = number_in(writer->query, all[i + 1].result) - start;
        uint64_t object = number_in(writer->query, all[i].key);
        if (object && size <= LARGEST_OBJECT && start % OBJECT_ALIGNMENT == 0)
            writer->objects[object] = (Object){start, size};
    }
}

static void write_object(Writer *writer, uint64_t number, unsigned space) {
    Query *query = writer->query;
    Encoder *encoder = query->encoder;
    Object *object = &writer->objects[number];
    const char **bytes = ARENA_ARRAY(encoder->arena, const char *, object->size);
    Formula base =
        space ? string_map_get(&encoder->memos, slice_of(SMT("address space %u", space))) : NULL;
    uint64_t start = object->start + (base ? number_in(query, base) : 0);
    for (const Cell *cell = encoder->initial; cell; cell = cell->earlier) {
        uint64_t offset = number_in(query, cell->address.start) + cell->address.offset - start;
        uint64_t content = number_in(query, cell->content);
        if (offset < object->size)
            bytes[offset] = content >> POISON_AT & 0xFF ? "poison" : SMT("%d", (int8_t)content);
    }
    text_printf(&writer->globals, "@object%" PRIu64 " = %sglobal [%" PRIu64 " x i8] [", number,
                space ? SMT("addrspace(%u) ", space) : "", object->size);
    for (size_t i = 0; i < object->size; i++)
        text_printf(&writer->globals, "%si8 %s", i ? ", " : "", bytes[i] ? bytes[i] : "0");
    text_printf(&writer->globals, "], align %d\n", OBJECT_ALIGNMENT);
}

// With its type.
static const char *global_for(Writer *writer, uint64_t number, IrType type) {
    Encoder *encoder = writer->query->encoder;
    Object *object = &writer->objects[number];
    if (!object->type) {
        object->type = type;
        write_object(writer, number, ir_type_address_space(type));
    }
    const char *own = SMT("%s @object%" PRIu64, ir_type_text(object->type, encoder->arena), number),
               *wanted = ir_type_text(type, encoder->arena);
    return object->type == type ? own : SMT("%s addrspacecast (%s to %s)", wanted, own, wanted);
}

static const char *pointer_operand(Writer *writer, Symbol lane, IrType type) {
    Query *query = writer->query;
    Encoder *encoder = query->encoder;
    const char *spelled = ir_type_text(type, encoder->arena);
    uint64_t address = number_in(query, lane.bits), number = number_in(query, lane.object);
    const Object *object = &writer->objects[number];
    if (model_says(query, lane.absent))
        return SMT("%s poison", spelled);
    bool shows_object = ir_scalar_kind(encoder->sample->root->type) == IR_TYPE_POINTER;
    if (!object->size && number && shows_object)
        return SMT("%s getelementptr (i8, %s, i64 sub (i64 %" PRId64 ", i64 ptrtoint (%s to i64)))",
                   spelled, global_for(writer, number, type), (int64_t)address,
                   global_for(writer, number, type));
    if (!object->size)
        return address
                   ? SMT("%s inttoptr (i64 %" PRId64 " to %s)", spelled, (int64_t)address, spelled)
                   : SMT("%s null", spelled);
    return SMT("%s getelementptr (i8, %s, i64 %" PRId64 ")", spelled,
               global_for(writer, number, type), (int64_t)(address - object->start));
}

static const char *argument_for(Writer *writer, const Piece *piece, IrValue constant) {
    Encoder *encoder = writer->query->encoder;
    const Value *const *values = encoder->matched[piece->index].values;
    const Value *value = values[0] ? values[0] : values[1];
    if (!value || !value->lanes[0].object || ir_type_is_scalable(piece->type))
        return ir_operand_text(encoder->environment->module, constant, true, encoder->arena);
    if (ir_type_kind(piece->type) != IR_TYPE_VECTOR)
        return pointer_operand(writer, value->lanes[0], piece->type);
    Text lanes = {0};
    for (size_t i = 0; i < ir_type_length(piece->type); i++)
        text_add_listed(&lanes,
                        pointer_operand(writer, lane_at(value, i), ir_type_scalar(piece->type)));
    return SMT("%s <%s>", ir_type_text(piece->type, encoder->arena),
               text_move_to(encoder->arena, &lanes));
}

const char *write_caller(Query *query, const Filling *filling) {
    Encoder *encoder = query->encoder;
    const Sample *sample = encoder->sample;
    Writer writer = {query};
    find_objects(&writer);
    Text arguments = {0};
    for (size_t i = 0; i < sample->pieces.count; i++)
        if (sample_has_parameter_for(sample->pieces.items[i], filling))
            text_add_listed(&arguments,
                            argument_for(&writer, sample->pieces.items[i], filling->values[i]));
    if (sample->edge_count)
        text_add_listed(&arguments, SMT("i32 %zu", sample->edge));
    const char *type = ir_type_text(sample->root->type, encoder->arena);
    bool is_void = ir_type_kind(sample->root->type) == IR_TYPE_VOID;
    text_printf(&writer.globals,
                "\ndefine %s @counterexample() {\n  %scall %s @source(%s)\n  ret %s%s\n}\n", type,
                is_void ? "" : "%result = ", type, text_move_to(encoder->arena, &arguments), type,
                is_void ? "" : " %result");
    return text_move_to(encoder->arena, &writer.globals);
}
