// The match and the result of a rule. The match is taken at its word: whatever it does not spell
// out, such as an operand's value or a flag, is left for the solver to choose.
#include "ir/create.h"
#include "prove/encoder.h"

#define MISFIT(...) obstruct(encoder, encoder->in_result ? ILL_TYPED : NO_MATCH, __VA_ARGS__)

// Whether `$op` with so many operands stands for this opcode in a proof. One of floats is there so
// that the rule is skipped unless a guard or a type excludes it.
static bool is_choice(IrOpcode opcode, size_t count) {
    IrShape shape = ir_opcode_shape(opcode);
    if (count == 2)
        return shape == IR_SHAPE_BINARY;
    return shape == IR_SHAPE_UNARY ||
           (shape == IR_SHAPE_CAST && ir_operand_role(opcode, 1, 0) == IR_INTS &&
            ir_result_kinds(opcode) == IR_KIND(INTEGER));
}

// Fills `choices`, and returns how many there are.
static unsigned opcode_choices(size_t count, IrOpcode choices[IR_OPCODE_COUNT]) {
    unsigned found = 0;
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        if (is_choice(opcode, count))
            choices[found++] = opcode;
    return found;
}

unsigned word_choices(const Rule *rule, int slot) {
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Term *line = rule->variables.items[i].definition;
        if (!line || line->kind != TERM_OPERATION)
            continue;
        const Term *opcode = line->operation->opcode_term,
                   *predicate = line->operation->qualifier_term;
        if (predicate && predicate->kind == TERM_VARIABLE && predicate->slot == slot)
            return IR_SLE - IR_EQ + 1;
        if (opcode && opcode->kind == TERM_VARIABLE && opcode->slot == slot && !predicate)
            return opcode_choices(line->count, (IrOpcode[IR_OPCODE_COUNT]){0});
    }
    return 0;
}

static void bind(Encoder *encoder, int slot, Symbol symbol) {
    encoder->symbols[slot] = symbol;
    if (!symbol.is_exact) // so that its type can be asked for
        encoder->environment.slots[slot] =
            datum_value(ir_poison(ir_integer_type(encoder->environment.context, symbol.width)));
}

static const char *word_of(Encoder *encoder, const Term *term, const char *chosen) {
    if (term->kind == TERM_VARIABLE && !encoder->environment.slots[term->slot].kind)
        encoder->environment.slots[term->slot] = datum_string(chosen);
    Datum word = is_concrete(encoder, term) ? evaluate(&encoder->environment, term, 0) : UNDEFINED;
    return word.kind == DATUM_STRING ? word.string.bytes : "";
}

static IrOpcode opcode_of(Encoder *encoder, const Term *term) {
    const Operation *operation = term->operation;
    const Term *variable = operation->opcode_term;
    if (!variable || (!encoder->in_result && (operation->any_operands || operation->has_rest)))
        return operation->opcode;
    unsigned choice = variable->kind == TERM_VARIABLE ? encoder->words[variable->slot] : 0;
    IrOpcode choices[IR_OPCODE_COUNT] = {0};
    unsigned count = opcode_choices(term->count, choices);
    IrOpcode chosen = operation->qualifier_term ? IR_ICMP : choices[count ? choice % count : 0];
    return ir_opcode_named(word_of(encoder, variable, ir_opcode_name(chosen)));
}

static IrQualifier predicate_of(Encoder *encoder, const Operation *operation) {
    const Term *variable = operation->qualifier_term;
    if (!variable)
        return operation->qualifier;
    unsigned choice = variable->kind == TERM_VARIABLE ? encoder->words[variable->slot] : 0;
    return ir_qualifier_named(
        IR_ICMP, word_of(encoder, variable, ir_qualifier_name(IR_ICMP, IR_EQ + (int)choice)));
}

// A flag that the match leaves out may be there. That only adds poison to the source, which can
// excuse a result but never convict it, unless the instruction lives on, is frozen or is asked
// about.
static Formula *flags_of(Encoder *encoder, const Term *term, IrOpcode opcode, int slot) {
    Formula *flags = ARENA_ARRAY(encoder->arena, Formula, FLAG_BITS);
    const Details *details = term->operation->details;
    if (term->operation->flags & ~ir_opcode_flags(opcode))
        MISFIT("'%s' cannot have these flags", ir_opcode_name(opcode));
    for (unsigned bit = 0; bit < FLAG_BITS; bit++) {
        if (!(ir_opcode_flags(opcode) >> bit & 1))
            continue;
        if (term->operation->flags >> bit & 1) {
            flags[bit] = "true";
        } else if (slot != NO_SLOT && encoder->is_reused[slot]) {
            flags[bit] = fresh_truth(encoder);
            const char *name = encoder->rule->variables.items[slot].name;
            arena_push(encoder->arena, &encoder->inputs,
                       (Shown){SMT("%s has %s", name ? name : ir_opcode_name(opcode),
                                   ir_flag_name(1U << bit)),
                               from_truth(encoder, flags[bit], "false")});
        } else if (details && details->like.count) {
            flags[bit] = "true";
            for (size_t i = 0; i < details->like.count; i++) {
                const Formula *model = details->like.items[i]->kind == TERM_VARIABLE
                                           ? encoder->flags[details->like.items[i]->slot]
                                           : NULL;
                if (!model)
                    obstruct(encoder, OUT_OF_SCOPE,
                             "it takes flags from an instruction that the match does not describe");
                flags[bit] = both(encoder, flags[bit], model && model[bit] ? model[bit] : "false");
            }
        }
    }
    return flags;
}

static Symbol encode_term(Encoder *encoder, const Term *term, unsigned width, int slot);

static unsigned type_width(Encoder *encoder, const Term *type) {
    IrType evaluated = concrete_type(encoder, type);
    return evaluated && ir_type_kind(evaluated) == IR_TYPE_INTEGER ? ir_type_width(evaluated) : 0;
}

static bool has_own_width(const Encoder *encoder, const Term *term) {
    return term->type || term->kind == TERM_OPERATION ||
           (term->kind == TERM_VARIABLE && encoder->symbols[term->slot].bits &&
            !encoder->symbols[term->slot].is_exact);
}

// Operands that must have one width. In a result, a literal takes that of its neighbours.
static void encode_alike(Encoder *encoder, Term *const *terms, size_t count, unsigned width,
                         Symbol *symbols) {
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++) {
            if (has_own_width(encoder, terms[i]) != !round || symbols[i].bits)
                continue;
            symbols[i] = encode_term(encoder, terms[i], width, NO_SLOT);
            width = symbols[i].width;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!symbols[i].bits)
            symbols[i] = encode_term(encoder, terms[i], width, NO_SLOT);
        if (symbols[i].width != symbols[0].width)
            MISFIT("operands of i%u and i%u meet", symbols[0].width, symbols[i].width);
    }
}

static Symbol encode_bit(Encoder *encoder, const Term *term) {
    Symbol bit = encode_term(encoder, term, 1, NO_SLOT);
    return bit.width == 1 ? bit : MISFIT("i%u stands where i1 is needed", bit.width);
}

// Attributes and metadata, such as a range, can make poison or undefined behaviour.
static void check_promises(Encoder *encoder, const Term *term) {
    const Details *details = term->operation->details;
    bool promises =
        details && (details->function_attributes.count || details->result_attributes.count ||
                    details->attachments.count ||
                    (details->like.count && ir_opcode_is_call(term->operation->opcode)));
    for (size_t i = 0; i < term->count; i++)
        promises |= term->parts[i]->attributes != NULL;
    if (promises && encoder->in_result)
        obstruct(encoder, OUT_OF_SCOPE, "its result has attributes or metadata");
    encoder->is_approximate |= promises;
}

// A matched call that lives on may have a range that the match does not write.
static Symbol with_unwritten_range(Encoder *encoder, Symbol value, int slot) {
    if (slot == NO_SLOT || !encoder->is_reused[slot])
        return value;
    Formula is_outside = fresh_truth(encoder);
    const char *name = encoder->rule->variables.items[slot].name;
    arena_push(encoder->arena, &encoder->inputs,
               (Shown){SMT("%s has a range that it is outside", name ? name : "call"),
                       from_truth(encoder, is_outside, "false")});
    value.absent = either(encoder, value.absent, is_outside);
    return value;
}

static Symbol encode_call(Encoder *encoder, const Term *term, unsigned width, bool wants_pair) {
    size_t arity;
    const char *stem = intrinsic_stem(encoder, term->operation->callee, &arity);
    if (!stem || arity != term->count || wants_pair != string_ends_with(stem, "overflow"))
        return obstruct(encoder, OUT_OF_SCOPE, "it has calls");
    Symbol arguments[3] = {0};
    bool has_switch = word_in(stem, "abs ctlz cttz");
    encode_alike(encoder, term->parts, arity - has_switch, width, arguments);
    if (has_switch)
        arguments[1] = encode_bit(encoder, term->parts[1]);
    const char *suffix = term->operation->callee->names->exact + strlen("llvm.") + strlen(stem);
    if (*suffix && strtoul(suffix + 2, NULL, 10) != arguments[0].width)
        MISFIT("@llvm.%s%s does not take i%u", stem, suffix, arguments[0].width);
    return encoder->obstacle ? arguments[0] : intrinsic_operation(encoder, stem, arguments);
}

static Symbol encode_pair(Encoder *encoder, const Term *call) {
    const Symbol *known = recall(encoder, call, NO_SLOT);
    if (known)
        return *known;
    check_promises(encoder, call);
    encoder->shared_depth++;
    Symbol pair = encode_call(encoder, call, 0, true);
    encoder->shared_depth--;
    return remember(encoder, call, NO_SLOT, pair);
}

// extractvalue, of an intrinsic that gives a value and an overflow flag.
static Symbol encode_member(Encoder *encoder, const Term *term) {
    const Term *call = term_definition(encoder->rule, term->parts[0]);
    for (size_t i = 0; call->kind == TERM_VARIABLE && i < encoder->rule->actions.count; i++)
        if (encoder->rule->actions.items[i].target &&
            encoder->rule->actions.items[i].target->slot == call->slot)
            call = encoder->rule->actions.items[i].source;
    if (call->kind != TERM_OPERATION || call->operation->opcode != IR_CALL || term->count != 2 ||
        term->parts[1]->kind != TERM_INTEGER)
        return obstruct(encoder, OUT_OF_SCOPE, "it has aggregates");
    Symbol pair = encode_pair(encoder, call);
    if (encoder->obstacle)
        return pair;
    if (bits_population(term->parts[1]->integer))
        return (Symbol){SMT("((_ extract %u %u) %s)", pair.width - 1, pair.width - 1, pair.bits), 1,
                        false, pair.absent};
    return (Symbol){resized(encoder, pair, pair.width - 1, false), pair.width - 1, false,
                    pair.absent};
}

static Symbol encode_freeze(Encoder *encoder, const Term *term, unsigned width, int slot) {
    Symbol a = encode_term(encoder, term->parts[0], width, NO_SLOT);
    encoder->has_freeze = true;
    if (!encoder->in_result && term == term_definition(encoder->rule, encoder->rule->root) &&
        !encoder->is_reused[slot]) {
        encoder->root_may_choose = true;
        return a;
    }
    // Any other freeze may have other users, so it has chosen already.
    encoder->has_inner_freeze |= !encoder->in_result;
    return (Symbol){
        define_bits(encoder, a.width,
                    SMT("(ite %s %s %s)", a.absent, fresh_bits(encoder, a.width), a.bits)),
        a.width, false, "false"};
}

static Symbol encode_cast(Encoder *encoder, const Term *term, IrOpcode opcode, const Formula *flags,
                          unsigned width) {
    Symbol a = encode_term(encoder, term->parts[0], 0, NO_SLOT);
    if (!width || (opcode == IR_TRUNC ? width >= a.width : width <= a.width))
        return MISFIT("cannot %s i%u to i%u", ir_opcode_name(opcode), a.width, width);
    return cast_operation(encoder, opcode, flags, a, width);
}

static const char *scope_of(IrOpcode opcode) {
    IrShape shape = ir_opcode_shape(opcode);
    if (shape == IR_SHAPE_MEMORY || opcode == IR_GEP || opcode == IR_FENCE)
        return "it touches memory";
    if (ir_operand_role(opcode, 1, 0) == IR_FLOATS || ir_result_kinds(opcode) == IR_KIND(FLOAT))
        return "it has floats";
    return !opcode                     ? "it matches any instruction"
           : ir_opcode_is_call(opcode) ? "it has calls"
                                       : "it has instructions other than integer ones";
}

static Symbol encode_operation(Encoder *encoder, const Term *term, unsigned width, int slot) {
    IrOpcode opcode = opcode_of(encoder, term);
    const Details *details = term->operation->details;
    if (term->operation->is_optional || (details && details->conditions.count))
        return obstruct(encoder, OUT_OF_SCOPE, "it has a '?'");
    if (!opcode || term->operation->any_operands || term->operation->has_rest)
        return obstruct(encoder, OUT_OF_SCOPE, "%s",
                        ir_opcode_is_binary(opcode) ? "it leaves operands out" : scope_of(opcode));
    // `$op` may stand for a float opcode, unless a guard or a type rules that out.
    if (term->operation->opcode_term && (ir_opcode_flags(opcode) & IR_FAST) &&
        !encoder->in_result) {
        if (!(encoder->rule->classes.items[term->type_class].kinds & 1U << IR_TYPE_FLOAT))
            return MISFIT("it is no integer");
        encoder->has_float_opcode = true;
        opcode = term->count == 2 ? IR_ADD : IR_FREEZE;
    }
    if (ir_operand_count_fault(opcode, term->count, encoder->arena))
        return MISFIT("'%s' cannot have %u operands", ir_opcode_name(opcode), term->count);
    if (opcode != IR_CALL || intrinsic_stem(encoder, term->operation->callee, &(size_t){0}))
        check_promises(encoder, term);
    Formula *flags = flags_of(encoder, term, opcode, slot);
    if (slot != NO_SLOT)
        encoder->flags[slot] = flags;
    Symbol operands[2] = {0};
    if (opcode == IR_SELECT) {
        Symbol condition = encode_bit(encoder, term->parts[0]);
        encode_alike(encoder, term->parts + 1, 2, width, operands);
        Formula chosen = is_set(encoder, condition);
        return (Symbol){
            define_bits(encoder, operands[0].width,
                        SMT("(ite %s %s %s)", chosen, operands[0].bits, operands[1].bits)),
            operands[0].width, false,
            either(encoder, condition.absent,
                   SMT("(ite %s %s %s)", chosen, operands[0].absent, operands[1].absent))};
    }
    if (opcode == IR_ICMP ||
        (ir_opcode_is_binary(opcode) && ir_result_kinds(opcode) == IR_KIND(INTEGER))) {
        encode_alike(encoder, term->parts, 2, opcode == IR_ICMP ? 0 : width, operands);
        IrQualifier predicate = opcode == IR_ICMP ? predicate_of(encoder, term->operation) : IR_EQ;
        if (predicate == IR_NO_QUALIFIER)
            return obstruct(encoder, OUT_OF_SCOPE, "an 'icmp' has no predicate; write $p for any");
        if (opcode == IR_ICMP)
            return compare_operation(encoder, predicate, flags, operands[0], operands[1]);
        return binary_operation(encoder, opcode, flags, operands[0], operands[1],
                                encoder->in_result ? &encoder->target_fails
                                                   : &encoder->source_fails);
    }
    switch (opcode) {
    case IR_TRUNC:
    case IR_ZEXT:
    case IR_SEXT: return encode_cast(encoder, term, opcode, flags, width);
    case IR_FREEZE: return encode_freeze(encoder, term, width, slot);
    case IR_CALL:
        return with_unwritten_range(encoder, encode_call(encoder, term, width, false), slot);
    case IR_EXTRACTVALUE: return encode_member(encoder, term);
    default: return obstruct(encoder, OUT_OF_SCOPE, "%s", scope_of(opcode));
    }
}

static Symbol encode_input(Encoder *encoder, const char *name, unsigned width, bool may_be_poison) {
    Symbol input = {fresh_bits(encoder, width), width, false,
                    may_be_poison ? fresh_truth(encoder) : "false"};
    arena_push(encoder->arena, &encoder->inputs, (Shown){name ? name : "_", input});
    return input;
}

static Symbol encode_variable(Encoder *encoder, const Term *term, unsigned width) {
    const Variable *variable = &encoder->rule->variables.items[term->slot];
    if (variable->has_lanes)
        return obstruct(encoder, OUT_OF_SCOPE, "it has vectors");
    if (encoder->symbols[term->slot].bits)
        return encoder->symbols[term->slot];
    if (encoder->environment.slots[term->slot].kind)
        return obstruct(encoder, OUT_OF_SCOPE, "it matches a cycle");
    encoder->environment.slots[term->slot] = NIL;
    bool is_shared = encoder->is_reused[term->slot] && term->slot != encoder->rule->root->slot;
    encoder->shared_depth += is_shared;
    bind(encoder, term->slot,
         variable->definition
             ? encode_term(encoder, variable->definition, width, term->slot)
             : encode_input(encoder, variable->name, width, variable->sort == SORT_VALUE));
    encoder->shared_depth -= is_shared;
    return encoder->symbols[term->slot];
}

static Symbol encode_constant(Encoder *encoder, const Term *term, unsigned width) {
    Symbol number = encode_expression(encoder, term, width);
    if (number.is_exact && !width)
        return MISFIT("the type of a constant cannot be inferred");
    if (number.is_exact)
        number = with_width(encoder, number, width);
    if (!string_is(number.absent, "false"))
        encoder->applies = both(encoder, encoder->applies, SMT("(not %s)", number.absent));
    number.absent = "false";
    return number;
}

// Each use of what holds an `undef` may see another value, and here a line has just one.
static Symbol encode_undef(Encoder *encoder, unsigned width) {
    encoder->has_undef = true;
    if (encoder->shared_depth)
        return obstruct(encoder, OUT_OF_SCOPE, "it reuses a value that holds 'undef'");
    if (encoder->in_result)
        return (Symbol){fresh_bits(encoder, width), width, false, "false"};
    encoder->undef_bits_used += width;
    return (Symbol){SMT("((_ extract %u %u) u)", encoder->undef_bits_used - 1,
                        encoder->undef_bits_used - width),
                    width, false, "false"};
}

static Symbol encode_untyped(Encoder *encoder, const Term *term, unsigned width, int slot) {
    bool is_value = term->kind == TERM_VARIABLE &&
                    encoder->rule->variables.items[term->slot].sort == SORT_VALUE;
    if (term->kind == TERM_OPERATION)
        return encode_operation(encoder, term, width, slot);
    if (is_value || (term->kind == TERM_VARIABLE && !encoder->in_result))
        return encode_variable(encoder, term, width);
    if (term_is_computed(term) && !encoder->in_result) {
        arena_push(encoder->arena, &encoder->computed, term);
        arena_push(
            encoder->arena, &encoder->computed_from,
            encode_input(encoder, SMT("%.*s", SLICE_ARGS(span_text(term->span))), width, false));
        return vec_last(&encoder->computed_from);
    }
    if (term->kind == TERM_INTEGER && width && !bits_fit(term->integer, width))
        return obstruct(encoder, NO_MATCH, "a literal does not fit");
    if (term->kind == TERM_VARIABLE || term->kind == TERM_INTEGER || term->kind == TERM_BOOLEAN ||
        term_is_computed(term))
        return encode_constant(encoder, term, width);
    if (!width)
        return MISFIT("the type of a constant cannot be inferred");
    switch (term->kind) {
    case TERM_ANY: return encode_input(encoder, NULL, width, true);
    case TERM_UNDEF: return encode_undef(encoder, width);
    case TERM_POISON:
    case TERM_ZERO:
        return (Symbol){small(encoder, width, 0), width, false,
                        term->kind == TERM_POISON ? "true" : "false"};
    default:
        return obstruct(encoder, OUT_OF_SCOPE, "it has %s",
                        term->kind == TERM_FLOAT ? "floats" : "pointers, vectors or aggregates");
    }
}

static Symbol encode_term(Encoder *encoder, const Term *term, unsigned width, int slot) {
    const Term *type = term->type;
    if (type && type->kind != TERM_INTEGER_TYPE && type->kind != TERM_VARIABLE &&
        type->kind != TERM_ANY && !(encoder->in_result && term_is_computed(type)))
        return obstruct(encoder, OUT_OF_SCOPE, "it has %s",
                        type->kind == TERM_PRIMITIVE_TYPE
                            ? "floats"
                            : "pointers, vectors, aggregates or computed types");
    if (!encoder->in_result) {
        width = encoder->widths[term->type_class];
        if (type && type->kind == TERM_VARIABLE)
            encoder->environment.slots[type->slot] =
                datum_type(ir_integer_type(encoder->environment.context, width));
    } else if (type || type_width(encoder, term->type_source)) {
        width = type_width(encoder, type ? type : term->type_source);
    }
    Symbol symbol = encode_untyped(encoder, term, width, slot);
    if ((!encoder->in_result || type) && symbol.width != width)
        MISFIT("i%u stands where i%u is needed", symbol.width, width);
    return symbol;
}

static void encode_binding(Encoder *encoder, const Action *action) {
    const Term *target = action->target;
    const Variable *variable =
        target->kind == TERM_VARIABLE ? &encoder->rule->variables.items[target->slot] : NULL;
    if (!variable || variable->sort == SORT_VALUE ||
        encoder->environment.slots[target->slot].kind) {
        obstruct(encoder, OUT_OF_SCOPE,
                 action->source->kind == TERM_LUA ? "it calls Lua"
                                                  : "it matches more of the IR in a 'let'");
    } else if (is_concrete(encoder, action->source)) {
        encoder->environment.slots[target->slot] =
            evaluate(&encoder->environment, action->source, 0);
        if (!datum_is_present(encoder->environment.slots[target->slot]))
            obstruct(encoder, GUARD_FAILS, "a 'let' is undefined");
    } else {
        Symbol symbol = encode_expression(encoder, action->source, 0);
        bool is_truth =
            action->source->kind == TERM_BUILTIN && action->source->builtin->result == 'b';
        encoder->applies = both(
            encoder, encoder->applies,
            SMT("(and (not %s) %s)", symbol.absent, is_truth ? is_set(encoder, symbol) : "true"));
        symbol.absent = "false";
        bind(encoder, target->slot, symbol);
    }
}

static bool gives_pair(const Term *term) {
    const Term *callee = term->kind == TERM_OPERATION ? term->operation->callee : NULL;
    return callee && callee->kind == TERM_GLOBAL &&
           strstr(callee->names->spelling, ".with.overflow");
}

static void encode_actions(Encoder *encoder, const Actions *actions) {
    for (size_t i = 0; i < actions->count && !encoder->obstacle; i++) {
        const Action *action = &actions->items[i];
        if (action->kind == ACTION_WHERE) {
            encoder->applies =
                both(encoder, encoder->applies, encode_condition(encoder, action->source));
            if (string_is(encoder->applies, "false"))
                obstruct(encoder, GUARD_FAILS, "a guard is false");
        } else if (action->kind == ACTION_LET) {
            encode_binding(encoder, action);
        } else if (action->kind == ACTION_ATTACH) {
            obstruct(encoder, OUT_OF_SCOPE, "its result has attributes or metadata");
        } else if (action->kind == ACTION_DEFINE && gives_pair(action->source)) {
            encode_pair(encoder, action->source);
        } else if (action->kind == ACTION_DEFINE) {
            encoder->shared_depth =
                action->target &&
                (action->target->slot != encoder->rule->replacement || i + 1 < actions->count);
            Symbol symbol = encode_term(encoder, action->source, 0, NO_SLOT);
            if (action->target)
                bind(encoder, action->target->slot, symbol);
        }
    }
}

static void mark_reused(void *self, const Term *term) {
    Encoder *encoder = self;
    if (term->kind == TERM_BUILTIN && term->builtin->parameters[0] != 'l' &&
        term->builtin->parameters[0] != 'b' &&
        !IS_ONE_OF(term->builtin, BUILTIN_HAS_FLAG, BUILTIN_NEVER_POISON, BUILTIN_KNOWN_ZEROS,
                   BUILTIN_KNOWN_ONES, BUILTIN_IS_NONNEGATIVE) &&
        term->builtin->parameters[0] != 'n')
        return;
    if (term->kind == TERM_VARIABLE && !encoder->is_reused[term->slot]) {
        encoder->is_reused[term->slot] = true;
        if (encoder->rule->variables.items[term->slot].definition)
            mark_reused(encoder, encoder->rule->variables.items[term->slot].definition);
    }
    for (size_t i = 0; term->kind == TERM_OPERATION && term->operation->details &&
                       i < term->operation->details->like.count;
         i++)
        mark_reused(encoder, term->operation->details->like.items[i]);
    term_each_inner(term, mark_reused, encoder);
}

static void find_reused(Encoder *encoder) {
    const Rule *rule = encoder->rule;
    for (size_t i = 0; i < rule->guards.count + rule->actions.count; i++) {
        const Action *action = i < rule->guards.count
                                   ? &rule->guards.items[i]
                                   : &rule->actions.items[i - rule->guards.count];
        if (action->source)
            mark_reused(encoder, action->source);
    }
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Term *line = rule->variables.items[i].definition;
        if (line && line->kind == TERM_OPERATION && line->operation->opcode == IR_FREEZE)
            mark_reused(encoder, line);
    }
}

void encode_rule(Encoder *encoder) {
    const Rule *rule = encoder->rule;
    size_t count = rule->variables.count;
    encoder->environment.slots = ARENA_ARRAY(encoder->arena, Datum, count);
    encoder->symbols = ARENA_ARRAY(encoder->arena, Symbol, count);
    encoder->flags = ARENA_ARRAY(encoder->arena, Formula *, count);
    encoder->is_reused = ARENA_ARRAY(encoder->arena, bool, count);
    encoder->assumed = encoder->applies = "true";
    encoder->source_fails = encoder->target_fails = "false";
    find_reused(encoder);
    if (rule->has_with)
        obstruct(encoder, OUT_OF_SCOPE, "it has a 'with' line");
    encoder->source = encode_term(encoder, rule->root, 0, NO_SLOT);
    for (size_t i = 0; i < encoder->computed.count && !encoder->obstacle; i++) {
        Symbol found = encoder->computed_from.items[i];
        Symbol wanted =
            with_width(encoder, encode_expression(encoder, encoder->computed.items[i], found.width),
                       found.width);
        encoder->applies =
            both(encoder, encoder->applies,
                 SMT("(and (not %s) (= %s %s))", wanted.absent, wanted.bits, found.bits));
    }
    encode_actions(encoder, &rule->guards);
    if (encoder->has_float_opcode)
        obstruct(encoder, OUT_OF_SCOPE, "its opcode may be one for floats");
    if (rule->replacement == NO_SLOT)
        obstruct(encoder, OUT_OF_SCOPE, "it replaces no value");
    encoder->in_result = true;
    encode_actions(encoder, &rule->actions);
    if (encoder->has_undef && encoder->has_freeze)
        obstruct(encoder, OUT_OF_SCOPE, "it has both 'undef' and 'freeze'");
    if (encoder->obstacle) {
        text_truncate(&encoder->script, encoder->script_before_obstacle);
        encoder->assumed = "true";
        encoder->applies = encoder->applied_before_obstacle;
        return;
    }
    encoder->target = encoder->symbols[rule->replacement];
    if (!encoder->target.bits)
        obstruct(encoder, OUT_OF_SCOPE, "it has aggregates");
    else if (encoder->target.width != encoder->source.width)
        MISFIT("it has type i%u, but the root has type i%u", encoder->target.width,
               encoder->source.width);
}

// The result refines the match unless, where the match is defined, the result is not, or gives
// poison or another value where the match gives a value.
Formula encode_violation(Encoder *encoder) {
    Symbol source = encoder->source, target = encoder->target;
    Formula differs = SMT("(and (not %s) (or %s (distinct %s %s)))", source.absent, target.absent,
                          source.bits, target.bits);
    Formula wrong =
        either(encoder, encoder->target_fails,
               either(encoder, differs, encoder->root_may_choose ? target.absent : "false"));
    return SMT("(and (not %s) %s)", encoder->source_fails, wrong);
}
