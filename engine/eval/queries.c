// Builtins that ask about types, values and the module.
#include "eval/builtins.h"
#include "ir/demangle.h"
#include "ir/facts.h"
#include "ir/metadata.h"
#include "ir/module.h"

#define VALUE (call->arguments[0].value)
#define TYPE (call->arguments[0].type)

static const char *string_at(const Call *call, size_t index) {
    return arena_strndup(call->arena, call->arguments[index].string.bytes,
                         call->arguments[index].string.length);
}

static Datum slice_datum(Slice string) {
    return (Datum){DATUM_STRING, .string = string};
}

static Datum type(const Call *call) {
    return call->arguments[0];
}

static Datum width(const Call *call) {
    IrLayout layout;
    if (ir_scalar_kind(TYPE) == IR_TYPE_POINTER &&
        ir_type_layout(call->environment->module, ir_type_scalar(TYPE), &layout))
        return datum_number((int64_t)layout.store_size * 8);
    return ir_type_width(TYPE) ? datum_number(ir_type_width(TYPE)) : UNDEFINED;
}

static Datum size(const Call *call) {
    IrLayout layout;
    return ir_type_layout(call->environment->module, TYPE, &layout)
               ? datum_number((int64_t)layout.size)
               : UNDEFINED;
}

static Datum element(const Call *call) {
    return datum_type(ir_type_kind(TYPE) == IR_TYPE_ARRAY ? ir_type_element(TYPE)
                                                          : ir_type_scalar(TYPE));
}

static Datum lanes(const Call *call) {
    if (ir_type_is_scalable(TYPE))
        return UNDEFINED;
    return datum_number(ir_type_kind(TYPE) == IR_TYPE_VECTOR ? (int64_t)ir_type_length(TYPE) : 1);
}

static Datum with_element(const Call *call) {
    return datum_type(ir_type_with_element(TYPE, call->arguments[1].type));
}

static Datum integer_type(const Call *call) {
    uint64_t bits;
    return datum_to_index(call->arguments[0], &bits)
               ? datum_type(ir_integer_type(call->environment->context, bits))
               : UNDEFINED;
}

static Datum address_space(const Call *call) {
    return ir_scalar_kind(TYPE) == IR_TYPE_POINTER ? datum_number(ir_type_address_space(TYPE))
                                                   : UNDEFINED;
}

static Datum has_kind(const Call *call) {
    IrTypeKind kind = call->code == IR_TYPE_VECTOR ? ir_type_kind(TYPE) : ir_scalar_kind(TYPE);
    return datum_boolean(kind == (IrTypeKind)call->code);
}

static Datum one_use(const Call *call) {
    evaluate_needs_uses(call->environment, VALUE);
    return datum_boolean(ir_has_one_use(VALUE));
}

typedef struct UseBound {
    const Term *uses;
    uint64_t enough; // any higher count would give the same answer
} UseBound;

static void find_use_bound(void *self, const Term *term) {
    UseBound *bound = self;
    bool compares = term->kind == TERM_BUILTIN && term->count == 2 &&
                    term->builtin->id >= BUILTIN_EQUALS && term->builtin->id <= BUILTIN_SLE;
    for (size_t i = 0; compares && i < 2; i++) {
        const Term *other = term->parts[1 - i];
        if (term->parts[i] == bound->uses && !bound->uses->type && other->kind == TERM_INTEGER &&
            !other->type && other->integer.width < 32 && !bits_is_negative(other->integer))
            bound->enough = other->integer.word + 1;
    }
    term_each_inner(term, find_use_bound, bound);
}

// Compared with a literal, a long list of uses need not be counted to its end.
static Datum uses(const Call *call) {
    enum { FEW_USES = 32 };
    evaluate_needs_uses(call->environment, VALUE);
    UseBound bound = {call->term, UINT64_MAX};
    uint64_t count = 0;
    for (IrUse use = ir_first_use(VALUE); use && count < bound.enough; use = ir_next_use(use)) {
        if (++count != FEW_USES)
            continue;
        const Actions *guards = &call->environment->rule->guards;
        for (size_t i = 0; i < guards->count; i++)
            if (guards->items[i].source)
                find_use_bound(&bound, guards->items[i].source);
    }
    return datum_number((int64_t)count);
}

static Datum is_constant(const Call *call) {
    return datum_boolean(ir_is_constant(VALUE));
}

static Datum is_value_kind(const Call *call) {
    return datum_boolean(ir_value_kind(VALUE) == (IrValueKind)call->code);
}

static Datum is_indirect(const Call *call) {
    IrValue called = ir_called_value(VALUE);
    return datum_boolean(called && !ir_callee(VALUE) && ir_value_kind(called) != IR_VALUE_ASSEMBLY);
}

static bool can_analyse(const Call *call) {
    return evaluate_can_analyse(call->environment, VALUE);
}

static Datum never_poison(const Call *call) {
    return can_analyse(call) ? datum_boolean(ir_is_never_poison(VALUE)) : UNDEFINED;
}

static Datum is_never(const Call *call) {
    unsigned classes = ir_classes_named(string_at(call, 1));
    if (!classes || !can_analyse(call))
        return UNDEFINED;
    return datum_boolean(!(ir_float_classes(call->environment->module, VALUE) & classes));
}

enum { KNOWN_ZEROS, KNOWN_ONES, NON_NEGATIVE };

static bool find_known_bits(const Call *call, Bits known[2]) {
    QueryCache *cache = call->environment->cache;
    struct KnownBitsEntry *entry =
        cache ? &cache->known_bits[hash_word((uintptr_t)VALUE) % COUNT_OF(cache->known_bits)]
              : NULL;
    if (entry && entry->value == VALUE && entry->revision == *cache->revision) {
        memcpy(known, entry->known, sizeof entry->known);
        return true;
    }
    if (!can_analyse(call) || !ir_known_bits(call->environment->module, VALUE, call->arena,
                                             &known[KNOWN_ZEROS], &known[KNOWN_ONES]))
        return false;
    // Wide bits live only as long as the match, and so may an instruction that is in no block.
    if (entry && known[0].width <= 64 && (!ir_opcode(VALUE) || ir_block_of(VALUE)))
        *entry = (struct KnownBitsEntry){VALUE, *cache->revision, {known[0], known[1]}};
    return true;
}

static Datum known_bits(const Call *call) {
    Bits known[2];
    if (!find_known_bits(call, known))
        return UNDEFINED;
    if (call->code == NON_NEGATIVE)
        return datum_boolean(bits_is_negative(known[KNOWN_ZEROS]));
    return (Datum){DATUM_INTEGER, .bits = known[call->code]};
}

static Datum is_uniform(const Call *call) {
    const Host *host = call->environment->host;
    return host->is_uniform(host->self, call->environment, call->term, VALUE);
}

static Datum name(const Call *call) {
    return slice_datum(ir_name(VALUE));
}

static Datum demangled(const Call *call) {
    const char *source = ir_is_global(VALUE) ? ir_demangled(ir_name(VALUE), call->arena) : NULL;
    return source ? datum_string(source) : name(call);
}

static Datum text_of(const Call *call) {
    Slice string;
    return ir_constant_string(VALUE, &string) ? slice_datum(string) : NIL;
}

enum { OPCODE, IS_DEAD, SIDE_EFFECTS, FOLD, PREVIOUS, NEXT, IN_ENTRY, CALLEE, ORDERING, HAS_FLAG };

static Datum of_instruction(const Call *call) {
    if (!ir_opcode(VALUE))
        return call->term->builtin->result == 'b' ? datum_boolean(false) : NIL;
    IrFlags flags = call->code == HAS_FLAG ? ir_flags_named(string_at(call, 1)) : 0;
    switch (call->code) {
    case OPCODE: return datum_string(ir_opcode_name(ir_opcode(VALUE)));
    case IS_DEAD: return datum_boolean(ir_is_trivially_dead(VALUE));
    case SIDE_EFFECTS: return datum_boolean(ir_has_side_effects(VALUE));
    case FOLD: return datum_value(ir_fold(call->environment->module, VALUE));
    case CALLEE: return datum_value(ir_callee(VALUE));
    case ORDERING: return datum_string(ir_ordering_name(ir_ordering(VALUE)));
    case HAS_FLAG: return flags ? datum_boolean((ir_flags(VALUE) & flags) == flags) : UNDEFINED;
    default: break;
    }
    if (!ir_block_of(VALUE)) // a line of the result, not yet in place
        return UNDEFINED;
    if (call->code == IN_ENTRY)
        return datum_boolean(ir_block_of(VALUE) == ir_first_block(ir_function_of(VALUE)));
    return datum_value(call->code == NEXT ? ir_next_instruction(VALUE)
                                          : ir_previous_instruction(VALUE));
}

static Datum same_block(const Call *call) {
    IrValue other = call->arguments[1].value;
    return datum_boolean(ir_opcode(VALUE) && ir_opcode(other) && ir_block_of(VALUE) &&
                         ir_block_of(VALUE) == ir_block_of(other));
}

static bool read_opcodes(const Call *call, IrOpcodeSet *opcodes) {
    *opcodes = (IrOpcodeSet){0};
    char *rest = (char *)string_at(call, 1), *name;
    while ((name = strsep(&rest, "| ")))
        if (*name && !ir_opcode_set_add(opcodes, name))
            return false;
    return true;
}

static Datum origin(const Call *call) {
    QueryCache *cache = call->environment->cache;
    IrOpcodeSet own,
        *opcodes = cache && call->term->parts[1]->kind == TERM_STRING ? &cache->opcodes : &own;
    if (opcodes == &own || !slice_equal(cache->opcodes_text, call->arguments[1].string)) {
        if (!read_opcodes(call, &own))
            return UNDEFINED;
        *opcodes = own;
        if (opcodes != &own)
            cache->opcodes_text = call->arguments[1].string;
    }
    IrValue start = VALUE;
    if (cache) {
        start = cache->chain_start(cache->analyses, VALUE, opcodes);
    } else {
        for (IrValue slow = start;
             start && opcodes->has[ir_opcode(start)] && ir_input_count(start);) {
            start = ir_input(start, 0);
            if (!opcodes->has[ir_opcode(start)] || !ir_input_count(start))
                break;
            start = ir_input(start, 0);
            slow = ir_input(slow, 0);
            start = start == slow ? NULL : start;
        }
    }
    return datum_value(start ? start : VALUE);
}

static Datum alignment(const Call *call) {
    return ir_alignment(VALUE) ? datum_number((int64_t)ir_alignment(VALUE)) : UNDEFINED;
}

static Datum function(const Call *call) {
    return call->environment->root ? datum_value(ir_function_of(call->environment->root))
                                   : UNDEFINED;
}

static Datum convention(const Call *call) {
    int number = ir_convention(VALUE);
    return number == IR_NO_CONVENTION ? NIL : datum_string(ir_convention_name(number, call->arena));
}

static Datum metadata(const Call *call) {
    IrMetadata node = ir_attachment(
        VALUE, ir_attachment_kind(call->environment->context, call->arguments[1].string));
    if (call->term->builtin->result == 'b')
        return datum_boolean(node != NULL);
    return node ? (Datum){DATUM_METADATA, .metadata = node} : NIL;
}

static Datum attribute(const Call *call) {
    bool is_parameter = ir_value_kind(VALUE) == IR_VALUE_ARGUMENT;
    IrValue holder = is_parameter ? ir_function_of(VALUE) : VALUE;
    int place = is_parameter ? (int)ir_parameter_index(VALUE) : IR_ON_FUNCTION;
    Text value = {0};
    bool found =
        ir_has_attributes(holder) && ir_find_attribute(holder, place, string_at(call, 1), &value);
    const char *text = text_move_to(call->arena, &value);
    return call->term->builtin->result == 'b' ? datum_boolean(found)
                                              : datum_string(found ? text : NULL);
}

static Datum is_declared(const Call *call) {
    Slice wanted = call->arguments[0].string;
    IrModule module = call->environment->module;
    if (!memchr(wanted.bytes, '*', wanted.length))
        return datum_boolean(ir_global_named(module, wanted) != NULL);
    IR_EACH_FUNCTION (candidate, module)
        if (glob_matches(wanted, ir_name(candidate)))
            return datum_boolean(true);
    return datum_boolean(false);
}

static Datum matches(const Call *call) {
    return datum_boolean(glob_matches(call->arguments[1].string, call->arguments[0].string));
}

static Datum count(const Call *call) {
    Datum list = call->arguments[0];
    return list.kind == DATUM_LIST ? datum_number((int64_t)list.list.count) : UNDEFINED;
}

const Builtin query_builtins[] = {
#define QUERY(id, ...) {BUILTIN_##id, __VA_ARGS__},
#include "eval/builtins.def"
    {0}};
