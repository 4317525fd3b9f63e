// Guards and computed constants. Whatever does not depend on a matched constant or value is
// evaluated by the engine itself; the rest mirrors lang/arithmetic.c.
#include "prove/encoder.h"

bool is_concrete(const Encoder *encoder, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return !encoder->symbols[term->slot].bits;
    if (term->kind == TERM_LUA || term->kind == TERM_OPTION || term->kind == TERM_FACT ||
        term->kind == TERM_GLOBAL || term->kind == TERM_REST)
        return false;
    const char *sorts = term->kind == TERM_BUILTIN ? term->builtin->parameters : NULL;
    if (sorts && (!sorts[0] || word_in(term->builtin->name,
                                       "is_vector is_declared is_pointer is_float addrspace size")))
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
    return datum.kind <= DATUM_NIL
               ? undefined()
               : obstruct(encoder, OUT_OF_SCOPE, "it computes with %s",
                          datum.kind == DATUM_REAL ? "floats" : "things other than integers");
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

static Symbol counted(Encoder *encoder, const char *name, Symbol a) {
    if (a.is_exact)
        return obstruct(encoder, OUT_OF_SCOPE, "it counts the bits of a number that has no width");
    Formula one = small(encoder, a.width, 1), zero = small(encoder, a.width, 0);
    if (name[0] == 'i')
        return from_truth(encoder,
                          SMT("(and %s (= (bvand %s (%s %s %s)) %s))", is_set(encoder, a), a.bits,
                              string_is(name, "is_pow2") ? "bvsub" : "bvadd", a.bits, one, zero),
                          a.absent);
    if (!string_is(name, "log2"))
        return (Symbol){count_bits(encoder, name, a), a.width, false, a.absent};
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
    const char *name = term->builtin->name;
    int code = term->builtin->code;
    if (term->count == 1 && word_in(name, "- ~ abs")) {
        Symbol negated =
            arithmetic(encoder, IR_SUB, exact_number(encoder, name[0] == '~' ? -1 : 0), a);
        if (name[0] == 'a')
            negated.bits = SMT("(ite %s %s %s)", is_negative(encoder, a), negated.bits,
                               resized(encoder, a, negated.width, true));
        return negated;
    }
    if (word_in(name, "+ - * & | ^ << lshr ashr udiv sdiv urem srem fdiv"))
        return arithmetic(encoder, (IrOpcode)code, a, b);
    if (word_in(name, "log2 ctlz cttz ctpop is_pow2 is_mask"))
        return counted(encoder, name, a);
    if (word_in(name, "zext sext trunc signed unsigned"))
        return resize(encoder, term, a);
    if (word_in(name, "umin umax smin smax")) {
        Symbol first_wins = order(encoder, code, a, b);
        make_common(encoder, &a, &b, 0);
        return (Symbol){SMT("(ite %s %s %s)", is_set(encoder, first_wins), a.bits, b.bits), a.width,
                        a.is_exact, first_wins.absent};
    }
    if (string_ends_with(name, "_overflows")) {
        make_common(encoder, &a, &b, 0);
        IrOpcode opcode = ir_opcode_named(arena_strndup(encoder->arena, name + 1, 3));
        return a.is_exact ? undefined()
                          : from_truth(encoder, overflows(encoder, opcode, name[0] == 's', a, b),
                                       either(encoder, a.absent, b.absent));
    }
    if (term->builtin->result == 'b')
        return order(encoder, code, a, b);
    return obstruct(encoder, OUT_OF_SCOPE, "the prover does not know '%s'", name);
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

static Symbol of_value(Encoder *encoder, const Term *term) {
    const char *name = term->builtin->name;
    int slot = term->parts[0]->slot;
    Symbol value = encoder->symbols[slot];
    if (word_in(name, "known_zeros known_ones")) {
        Formula known = fresh_bits(encoder, value.width);
        encoder->assumed = both(
            encoder, encoder->assumed,
            either(encoder, value.absent,
                   SMT("(= (bvand %s %s) %s)", known, value.bits,
                       string_is(name, "known_ones") ? known : small(encoder, value.width, 0))));
        return (Symbol){known, value.width, false, "false"};
    }
    if (string_is(name, "never_poison"))
        return may_know(encoder, SMT("(not %s)", value.absent));
    if (string_is(name, "is_nonnegative"))
        return may_know(
            encoder, either(encoder, value.absent, SMT("(not %s)", is_negative(encoder, value))));
    if (string_is(name, "has_flag") && encoder->flags[slot] &&
        is_concrete(encoder, term->parts[1])) {
        Datum word = evaluate(&encoder->environment, term->parts[1], 0);
        IrFlags flag = word.kind == DATUM_STRING ? ir_flags_named(word.string.bytes) : 0;
        Formula present =
            flag && flag < 1U << FLAG_BITS ? encoder->flags[slot][__builtin_ctz(flag)] : NULL;
        return from_truth(encoder, present ? present : "false", "false");
    }
    if (term->builtin->result != 'b')
        return obstruct(encoder, OUT_OF_SCOPE, "the prover does not know '%s'", name);
    encoder->is_approximate |= word_in(name, "is_dead has_flag") ||
                               (encoder->has_inner_freeze && string_is(name, "one_use"));
    return may_know(encoder, "true");
}

// A question has one answer, unless it is about uses and the result has begun to add some.
static Symbol ask_about_value(Encoder *encoder, const Term *term) {
    int slot = term->parts[0]->slot;
    if (term->count > 1 || (encoder->in_result && word_in(term->builtin->name, "one_use is_dead")))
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
    bool is_and = term->builtin->name[0] == '&';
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
    if (word_in(builtin->name, "is_pointer is_float")) {
        encoder->asks_other_types = true;
        return (Symbol){"#b0", 1, false, "false"};
    }
    bool is_compare = string_is(builtin->name, "compare") && is_concrete(encoder, term->parts[0]);
    if (first != 'n' && first != 'a' && !is_compare)
        return builtin->result == 'b' ? may_know(encoder, "true")
                                      : obstruct(encoder, OUT_OF_SCOPE,
                                                 "the prover does not know '%s'", builtin->name);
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
