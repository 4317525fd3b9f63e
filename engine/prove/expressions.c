// Guards and computed constants. Whatever does not depend on a matched constant or value is
// evaluated by the engine itself; the rest mirrors eval/arithmetic.c.
#include "prove/encoder.h"

bool id_is_among(BuiltinId id, const BuiltinId *ids, size_t count) {
    while (count && ids[count - 1] != id)
        count--;
    return count > 0;
}

static Symbol unmodelled(Encoder *encoder, const Builtin *builtin) {
    return obstruct(encoder, OUT_OF_SCOPE, "the prover does not know '%s'", builtin->name);
}

bool is_concrete(const Encoder *encoder, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return !encoder->symbols[term->slot].bits;
    if (term->kind == TERM_LUA || term->kind == TERM_OPTION || term->kind == TERM_FACT ||
        term->kind == TERM_GLOBAL || term->kind == TERM_REST)
        return false;
    const char *sorts = term->kind == TERM_BUILTIN ? term->builtin->parameters : NULL;
    if (sorts && (!sorts[0] ||
                  IS_ONE_OF(term->builtin, BUILTIN_IS_VECTOR, BUILTIN_IS_DECLARED,
                            BUILTIN_IS_POINTER, BUILTIN_IS_FLOAT, BUILTIN_ADDRSPACE, BUILTIN_SIZE)))
        return false;
    for (size_t i = 0; i < term->count; i++)
        if (!(sorts && sorts[i] == 't' && term->parts[i]->kind == TERM_VARIABLE) &&
            !is_concrete(encoder, term->parts[i]))
            return false;
    return true;
}

IrType concrete_type(Encoder *encoder, const Term *type) {
    if (type && term_is_computed(type) && !is_concrete(encoder, type))
        obstruct(encoder, OUT_OF_SCOPE, "it computes a type from a constant");
    else if (type)
        return evaluate_type(&encoder->environment, type);
    return NULL;
}

static Symbol undefined(void) {
    return (Symbol){"#b0", 1, true, "true"};
}

static Symbol concrete(Encoder *encoder, const Term *term, unsigned place_width) {
    Datum datum = evaluate(&encoder->environment, term, place_width);
    if (datum.kind == DATUM_BOOLEAN)
        return (Symbol){datum.boolean ? "#b1" : "#b0", 1, false, "false"};
    if (datum.kind == DATUM_NUMBER || datum.kind == DATUM_INTEGER)
        return (Symbol){literal(encoder, datum.bits), datum.bits.width, datum.kind == DATUM_NUMBER,
                        "false"};
    return datum.kind <= DATUM_NIL ? undefined()
                                   : obstruct(encoder, OUT_OF_SCOPE, "it computes with %s",
                                              datum.kind == DATUM_REAL || datum.kind == DATUM_FLOAT
                                                  ? "floats"
                                                  : "things other than integers");
}

Symbol with_width(Encoder *encoder, Symbol number, unsigned width) {
    Symbol result = {resized(encoder, number, width, true), width, false, number.absent};
    if (!number.is_exact && number.width != width)
        result.absent = "true";
    else if (number.width > width)
        result.absent = either(encoder, number.absent,
                               SMT("(and (distinct %s %s) (distinct %s %s))", number.bits,
                                   resized(encoder, result, number.width, true), number.bits,
                                   resized(encoder, result, number.width, false)));
    return result;
}

static Symbol widened(Encoder *encoder, Symbol number, unsigned width) {
    return (Symbol){resized(encoder, number, width, true), width, true, number.absent};
}

// Two exact numbers get `room` bits more than the wider has.
static void make_common(Encoder *encoder, Symbol *a, Symbol *b, unsigned room) {
    if (a->is_exact && b->is_exact) {
        unsigned width = (a->width > b->width ? a->width : b->width) + room;
        *a = widened(encoder, *a, width);
        *b = widened(encoder, *b, width);
    } else {
        unsigned width = a->is_exact ? b->width : a->width;
        *a = with_width(encoder, *a, width);
        *b = with_width(encoder, *b, width);
    }
}

static Symbol arithmetic(Encoder *encoder, IrOpcode opcode, Symbol a, Symbol b) {
    bool exact = a.is_exact && b.is_exact;
    if (opcode == IR_FDIV ||
        (exact && opcode >= IR_UDIV && opcode <= IR_ASHR && opcode != IR_SDIV && opcode != IR_SREM))
        return obstruct(encoder, OUT_OF_SCOPE, "it shifts or divides numbers that have no width");
    make_common(encoder, &a, &b, opcode == IR_MUL ? (a.width < b.width ? a.width : b.width) : 1);
    Formula fails = "false";
    Symbol result = binary_operation(encoder, opcode, NULL, a, b, &fails);
    return (Symbol){result.bits, result.width, exact, either(encoder, result.absent, fails)};
}

static Symbol order(Encoder *encoder, IrQualifier predicate, Symbol a, Symbol b) {
    make_common(encoder, &a, &b, 0);
    Formula absent = either(encoder, a.absent, b.absent);
    if (a.is_exact && predicate >= IR_UGT && predicate <= IR_ULE)
        absent = either(encoder, absent,
                        SMT("(or %s %s)", is_negative(encoder, a), is_negative(encoder, b)));
    return from_truth(encoder, compares(encoder, predicate, a, b), absent);
}

static Symbol exact_number(Encoder *encoder, int64_t number) {
    Bits bits = datum_number(number).bits;
    return (Symbol){literal(encoder, bits), bits.width, true, "false"};
}

static Symbol counted(Encoder *encoder, const Builtin *builtin, Symbol a) {
    if (a.is_exact)
        return obstruct(encoder, OUT_OF_SCOPE, "it counts the bits of a number that has no width");
    Formula one = small(encoder, a.width, 1), zero = small(encoder, a.width, 0);
    if (builtin->result == 'b')
        return from_truth(encoder,
                          SMT("(and %s (= (bvand %s (%s %s %s)) %s))", is_set(encoder, a), a.bits,
                              builtin->id == BUILTIN_IS_POW2 ? "bvsub" : "bvadd", a.bits, one,
                              zero),
                          a.absent);
    if (builtin->id != BUILTIN_LOG2)
        return (Symbol){count_bits(encoder, builtin->name, a), a.width, false, a.absent};
    return (Symbol){
        SMT("(bvsub %s %s)", small(encoder, a.width, a.width - 1), count_bits(encoder, "ctlz", a)),
        a.width, false, either(encoder, a.absent, SMT("(= %s %s)", a.bits, zero))};
}

static Symbol resize(Encoder *encoder, const Term *term, Symbol a) {
    IrOpcode opcode = (IrOpcode)term->builtin->code;
    if (term->count == 1)
        return a.is_exact ? a
                          : (Symbol){resized(encoder, a, a.width + 1, opcode == IR_SEXT),
                                     a.width + 1, true, a.absent};
    IrType type = concrete_type(encoder, term->parts[1]);
    unsigned width = type ? ir_type_width(type) : 0;
    if (!width || (!a.is_exact && (opcode == IR_TRUNC ? width > a.width : width < a.width)))
        return undefined();
    return (Symbol){resized(encoder, a, width, opcode == IR_SEXT || a.is_exact), width, false,
                    a.absent};
}

static Symbol of_numbers(Encoder *encoder, const Term *term, Symbol a, Symbol b) {
    const Builtin *builtin = term->builtin;
    int code = builtin->code;
    switch (builtin->id) {
    case BUILTIN_NEGATE: return arithmetic(encoder, IR_SUB, exact_number(encoder, 0), a);
    case BUILTIN_INVERT: return arithmetic(encoder, IR_SUB, exact_number(encoder, -1), a);
    case BUILTIN_ABS: {
        Symbol negated = arithmetic(encoder, IR_SUB, exact_number(encoder, 0), a);
        negated.bits = SMT("(ite %s %s %s)", is_negative(encoder, a), negated.bits,
                           resized(encoder, a, negated.width, true));
        return negated;
    }
    default: break;
    }
    if (IS_ONE_OF(builtin, BUILTIN_ADD, BUILTIN_SUB, BUILTIN_MUL, BUILTIN_AND, BUILTIN_OR,
                  BUILTIN_XOR, BUILTIN_SHL, BUILTIN_LSHR, BUILTIN_ASHR, BUILTIN_UDIV, BUILTIN_SDIV,
                  BUILTIN_UREM, BUILTIN_SREM, BUILTIN_FDIV))
        return arithmetic(encoder, (IrOpcode)code, a, b);
    if (IS_ONE_OF(builtin, BUILTIN_LOG2, BUILTIN_CTLZ, BUILTIN_CTTZ, BUILTIN_CTPOP, BUILTIN_IS_POW2,
                  BUILTIN_IS_MASK))
        return counted(encoder, builtin, a);
    if (IS_ONE_OF(builtin, BUILTIN_ZEXT, BUILTIN_SEXT, BUILTIN_TRUNC, BUILTIN_SIGNED,
                  BUILTIN_UNSIGNED))
        return resize(encoder, term, a);
    if (IS_ONE_OF(builtin, BUILTIN_UMIN, BUILTIN_UMAX, BUILTIN_SMIN, BUILTIN_SMAX)) {
        Symbol first_wins = order(encoder, code, a, b);
        make_common(encoder, &a, &b, 0);
        return (Symbol){SMT("(ite %s %s %s)", is_set(encoder, first_wins), a.bits, b.bits), a.width,
                        a.is_exact, first_wins.absent};
    }
    if (IS_ONE_OF(builtin, BUILTIN_UADD_OVERFLOWS, BUILTIN_SADD_OVERFLOWS, BUILTIN_USUB_OVERFLOWS,
                  BUILTIN_SSUB_OVERFLOWS, BUILTIN_UMUL_OVERFLOWS, BUILTIN_SMUL_OVERFLOWS)) {
        make_common(encoder, &a, &b, 0);
        Formula wraps = a.is_exact ? NULL
                                   : overflows(encoder, OVERFLOW_OPCODE(code),
                                               OVERFLOW_FLAG(code) == IR_NSW, a, b);
        return wraps ? from_truth(encoder, wraps, either(encoder, a.absent, b.absent))
                     : undefined();
    }
    if (IS_ONE_OF(builtin, BUILTIN_EQUALS, BUILTIN_DIFFERS, BUILTIN_EQ, BUILTIN_NE, BUILTIN_UGT,
                  BUILTIN_UGE, BUILTIN_ULT, BUILTIN_ULE, BUILTIN_SGT, BUILTIN_SGE, BUILTIN_SLT,
                  BUILTIN_SLE))
        return order(encoder, code, a, b);
    return unmodelled(encoder, builtin);
}

static bool is_value(const Encoder *encoder, const Term *term) {
    return term->kind == TERM_VARIABLE &&
           encoder->rule->variables.items[term->slot].sort == SORT_VALUE &&
           encoder->symbols[term->slot].bits;
}

// A question whose answer may be no for any reason, and is yes only if `implied` holds.
static Symbol may_know(Encoder *encoder, Formula implied) {
    Formula known = fresh_truth(encoder);
    encoder->assumed = both(encoder, encoder->assumed, SMT("(=> %s %s)", known, implied));
    return from_truth(encoder, known, "false");
}

// The questions whose answer says nothing of what the rule computes, so that either may be assumed.
static bool is_free_question(const Builtin *builtin) {
    return IS_ONE_OF(
        builtin, BUILTIN_IS_SIGNED, BUILTIN_IS_UNSIGNED, BUILTIN_IS_EQUALITY, BUILTIN_IS_INTEGER,
        BUILTIN_IS_VECTOR, BUILTIN_IS_ARRAY, BUILTIN_IS_STRUCT, BUILTIN_ONE_USE,
        BUILTIN_IS_CONSTANT, BUILTIN_IS_ARGUMENT, BUILTIN_IS_INSTRUCTION, BUILTIN_IS_INDIRECT,
        BUILTIN_NEVER_POISON, BUILTIN_IS_NONNEGATIVE, BUILTIN_IS_UNIFORM, BUILTIN_IS_DEAD,
        BUILTIN_HAS_SIDE_EFFECTS, BUILTIN_IN_ENTRY_BLOCK, BUILTIN_HAS_FLAG, BUILTIN_HAS_METADATA,
        BUILTIN_HAS_ATTRIBUTE, BUILTIN_IS_DECLARED, BUILTIN_MATCHES, BUILTIN_COMPARE);
}

static Symbol of_value(Encoder *encoder, const Term *term) {
    const Builtin *builtin = term->builtin;
    int slot = term->parts[0]->slot;
    Symbol value = encoder->symbols[slot];
    if (IS_ONE_OF(builtin, BUILTIN_KNOWN_ZEROS, BUILTIN_KNOWN_ONES)) {
        Formula known = fresh_bits(encoder, value.width);
        encoder->assumed =
            both(encoder, encoder->assumed,
                 either(encoder, value.absent,
                        SMT("(= (bvand %s %s) %s)", known, value.bits,
                            builtin->id == BUILTIN_KNOWN_ONES ? known
                                                              : small(encoder, value.width, 0))));
        return (Symbol){known, value.width, false, "false"};
    }
    if (builtin->id == BUILTIN_NEVER_POISON)
        return may_know(encoder, SMT("(not %s)", value.absent));
    if (builtin->id == BUILTIN_IS_NONNEGATIVE)
        return may_know(
            encoder, either(encoder, value.absent, SMT("(not %s)", is_negative(encoder, value))));
    if (builtin->id == BUILTIN_HAS_FLAG && encoder->flags[slot] &&
        is_concrete(encoder, term->parts[1])) {
        Datum word = evaluate(&encoder->environment, term->parts[1], 0);
        IrFlags flag = word.kind == DATUM_STRING ? ir_flags_named(word.string.bytes) : 0;
        Formula present =
            flag && flag < 1U << FLAG_BITS ? encoder->flags[slot][__builtin_ctz(flag)] : NULL;
        return from_truth(encoder, present ? present : "false", "false");
    }
    if (!is_free_question(builtin))
        return unmodelled(encoder, builtin);
    encoder->is_approximate |= IS_ONE_OF(builtin, BUILTIN_IS_DEAD, BUILTIN_HAS_FLAG) ||
                               (encoder->has_inner_freeze && builtin->id == BUILTIN_ONE_USE);
    return may_know(encoder, "true");
}

// A question has one answer, unless it is about uses and the result has begun to add some.
static Symbol ask_about_value(Encoder *encoder, const Term *term) {
    int slot = term->parts[0]->slot;
    if (term->count > 1 ||
        (encoder->in_result && IS_ONE_OF(term->builtin, BUILTIN_ONE_USE, BUILTIN_IS_DEAD)))
        return of_value(encoder, term);
    const Symbol *known = recall(encoder, term->builtin, slot);
    return known ? *known : remember(encoder, term->builtin, slot, of_value(encoder, term));
}

// `%x == %y` asks whether they are one value, and `%x == 3` whether it is that constant.
static Symbol identity(Encoder *encoder, const Term *term) {
    Symbol sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = is_value(encoder, term->parts[i])
                       ? encoder->symbols[term->parts[i]->slot]
                       : encode_expression(encoder, term->parts[i], 0);
    Formula same_poison = SMT("(= %s %s)", sides[0].absent, sides[1].absent);
    sides[0].absent = sides[1].absent = "false";
    Symbol equal = order(encoder, IR_EQ, sides[0], sides[1]);
    Symbol same = may_know(
        encoder, SMT("(and %s %s (not %s))", same_poison, is_set(encoder, equal), equal.absent));
    return term->builtin->code == IR_EQ
               ? same
               : from_truth(encoder, SMT("(not %s)", is_set(encoder, same)), "false");
}

static Symbol logic(Encoder *encoder, const Term *term) {
    Symbol a = encode_expression(encoder, term->parts[0], 0);
    if (term->count == 1)
        return from_truth(encoder, SMT("(not %s)", is_set(encoder, a)), a.absent);
    bool is_and = term->builtin->id == BUILTIN_BOTH;
    if (string_is(a.bits, is_and ? "#b0" : "#b1") && !a.is_exact)
        return a;
    Symbol b = encode_expression(encoder, term->parts[1], 0);
    Formula goes_on = is_and ? is_set(encoder, a) : SMT("(not %s)", is_set(encoder, a));
    return from_truth(
        encoder, SMT("(%s %s %s)", is_and ? "and" : "or", is_set(encoder, a), is_set(encoder, b)),
        either(encoder, a.absent, both(encoder, goes_on, b.absent)));
}

static Symbol of_builtin(Encoder *encoder, const Term *term, unsigned place_width) {
    const Builtin *builtin = term->builtin;
    char first = builtin->parameters[0];
    if (first == 'l' || first == 'b')
        return logic(encoder, term);
    if (first == 'v' && is_value(encoder, term->parts[0]))
        return ask_about_value(encoder, term);
    if (first == 'a' && term->count == 2 &&
        (is_value(encoder, term->parts[0]) || is_value(encoder, term->parts[1])))
        return identity(encoder, term);
    if (IS_ONE_OF(builtin, BUILTIN_IS_POINTER, BUILTIN_IS_FLOAT)) {
        encoder->asks_other_types = true;
        return (Symbol){"#b0", 1, false, "false"};
    }
    bool is_compare = builtin->id == BUILTIN_COMPARE && is_concrete(encoder, term->parts[0]);
    if (first != 'n' && first != 'a' && !is_compare)
        return is_free_question(builtin) ? may_know(encoder, "true") : unmodelled(encoder, builtin);
    unsigned passed = builtin->result == 'n' ? place_width : 0;
    Symbol a = encode_expression(encoder, term->parts[is_compare], passed);
    Symbol b = term->count > 1 && builtin->parameters[1] != 't'
                   ? encode_expression(encoder, term->parts[term->count - 1], passed)
                   : a;
    if (!is_compare)
        return of_numbers(encoder, term, a, b);
    Datum word = evaluate(&encoder->environment, term->parts[0], 0);
    IrQualifier predicate = word.kind == DATUM_STRING
                                ? ir_qualifier_named(IR_ICMP, word.string.bytes)
                                : IR_NO_QUALIFIER;
    return predicate == IR_NO_QUALIFIER ? undefined() : order(encoder, predicate, a, b);
}

Symbol encode_expression(Encoder *encoder, const Term *term, unsigned place_width) {
    if (is_concrete(encoder, term))
        return concrete(encoder, term, place_width);
    if (is_value(encoder, term))
        return obstruct(encoder, OUT_OF_SCOPE, "it computes with a value that may be no constant");
    IrType type = concrete_type(encoder, term->type);
    Symbol result;
    if (term->kind == TERM_VARIABLE)
        result = encoder->symbols[term->slot];
    else if (term->kind == TERM_BUILTIN)
        result = of_builtin(encoder, term, type ? ir_type_width(type) : place_width);
    else
        return obstruct(encoder, OUT_OF_SCOPE,
                        term->kind == TERM_LUA
                            ? "it calls Lua"
                            : "it depends on options, the platform or the module");
    result.bits = define_bits(encoder, result.width, result.bits);
    return type && result.is_exact && ir_type_width(type)
               ? with_width(encoder, result, ir_type_width(type))
               : result;
}

Formula encode_condition(Encoder *encoder, const Term *term) {
    if (is_concrete(encoder, term))
        return datum_is_true(evaluate(&encoder->environment, term, 0)) ? "true" : "false";
    Symbol truth = encode_expression(encoder, term, 0);
    return define_truth(encoder, SMT("(and (not %s) %s)", truth.absent, is_set(encoder, truth)));
}
