#include "prove/survey.h"

#include "eval/builtins.h"
#include "prove/intrinsics.h"

typedef struct Surveyor {
    const Rule *rule;
    Arena *arena;
    Survey survey;
    bool in_result;
    bool *is_frozen;  // by slot
    Numbers near;     // widths at and next to those that the rule mentions
    bool counts_bits; // or lanes, so any small number may be compared with a width
    bool asks_widths, asks_lengths, asks_sizes, asks_spaces, has_bitcast;
    Numbers operands;      // the small literals of instructions
    Numbers computed_with; // the small literals of expressions
} Surveyor;

bool id_is_among(BuiltinId id, const BuiltinId *ids, size_t count) {
    while (count && ids[count - 1] != id)
        count--;
    return count > 0;
}

void numbers_add(Arena *arena, Numbers *numbers, unsigned number) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number)
            return;
    arena_push(arena, numbers, number);
}

static void skip(Surveyor *s, const char *reason) {
    s->survey.skipped = s->survey.skipped ? s->survey.skipped : reason;
}

static void mention_width(Surveyor *s, uint64_t width) {
    for (uint64_t near = width ? width - 1 : 0; near <= width + 1 && near <= WIDEST_PROVED; near++)
        if (near)
            numbers_add(s->arena, &s->near, (unsigned)near);
}

static bool is_small(const Term *term, uint64_t *number) {
    *number = term->kind == TERM_INTEGER ? bits_low_word(term->integer) : 0;
    return term->kind == TERM_INTEGER && term->integer.width < 24 &&
           !bits_is_negative(term->integer);
}

// A literal changes its sign, or is the signed limit, at the width that it just fits.
static void note_literal(Surveyor *s, const Term *term) {
    Bits bits = term->integer;
    bool is_negative = bits_is_negative(bits);
    unsigned width = bits_signed_width(bits) - !is_negative;
    if (term->float_format || !width || width >= WIDEST_PROVED)
        return;
    numbers_add(s->arena, &s->near, width);
    if (!is_negative && bits_population(bits) == width)
        numbers_add(s->arena, &s->near, width + 1);
    s->survey.has_plain_guards &= width <= 32;
}

static bool is_shift(IrOpcode opcode) {
    return opcode == IR_SHL || opcode == IR_LSHR || opcode == IR_ASHR;
}

const char *opcode_obstacle(IrOpcode opcode) {
    switch (opcode) {
    case IR_ALLOCA:
    case IR_VA_ARG: return "it allocates memory or reads a list of arguments";
    case IR_ATOMICRMW:
    case IR_CMPXCHG:
    case IR_FENCE: return "it has atomic or volatile accesses";
    case IR_INSERTVALUE: return "it has aggregates";
    default: break;
    }
    IrShape shape = ir_opcode_shape(opcode);
    return shape == IR_SHAPE_TERMINATOR || shape == IR_SHAPE_PAD ? "it has control flow" : NULL;
}

bool opcode_is_lanewise(IrOpcode opcode) {
    return opcode != IR_BITCAST && opcode != IR_LOAD && opcode != IR_STORE &&
           opcode != IR_EXTRACTELEMENT && opcode != IR_INSERTELEMENT && opcode != IR_SHUFFLEVECTOR;
}

static void check_details(Surveyor *s, const Term *term) {
    const Details *details = term->operation->details;
    bool has_extras =
        details && (details->function_attributes.count || details->result_attributes.count ||
                    details->attachments.count || details->has_bundles || details->normal ||
                    details->convention != IR_NO_CONVENTION);
    for (size_t i = 0; i < term->count; i++)
        has_extras |= term->parts[i]->attributes != NULL;
    if (has_extras)
        skip(s, s->in_result ? "its result has attributes or metadata"
                             : "its match has attributes or metadata");
    if ((term->operation->flags & (IR_VOLATILE | IR_ATOMIC)) || (details && details->sync_scope))
        skip(s, opcode_obstacle(IR_FENCE));
    if (details && details->address_space)
        skip(s, "its match has attributes or metadata");
}

static void check_callee(Surveyor *s, const Term *term) {
    const Term *callee = term->operation->callee;
    if (!callee || callee->kind != TERM_GLOBAL) {
        skip(s, "it calls an unknown function");
        return;
    }
    if (callee->count && s->in_result) // its name is known only once the rule has matched
        return;
    for (size_t i = 0; i < callee->names->choices.count; i++) {
        const NameChoice *choice = &callee->names->choices.items[i];
        bool is_exact = choice->count == 1 && choice->items[0].kind == PIECE_TEXT;
        const Intrinsic *intrinsic =
            is_exact ? intrinsic_named(choice->items[0].text.bytes, term->count) : NULL;
        if (!intrinsic)
            skip(s, is_exact
                        ? arena_printf(s->arena, "it calls @%s, which the prover does not know",
                                       choice->items[0].text.bytes)
                        : "it matches the name of a callee by a pattern");
        else if (strpbrk(intrinsic->signature, "Vp"))
            s->survey.is_lanewise = false;
        else if (string_is(intrinsic->name, "bswap"))
            numbers_add(s->arena, &s->near, 48);
        s->counts_bits |= intrinsic && (string_starts_with(intrinsic->name, "ct") ||
                                        intrinsic->theory == OF_VECTORS);
        uint64_t amount;
        if (intrinsic && strstr(intrinsic->name, "sh") &&
            is_small(term->parts[term->count - 1], &amount))
            mention_width(s, amount);
    }
}

static bool is_any_value(const Rule *rule, const Term *term) {
    return term->kind == TERM_OPERATION || term->kind == TERM_ANY ||
           (term->kind == TERM_VARIABLE && rule->variables.items[term->slot].sort == SORT_VALUE);
}

static void note_operation(Surveyor *s, const Term *term) {
    const Operation *operation = term->operation;
    IrOpcode opcode = operation->opcode;
    if (opcode_obstacle(opcode))
        skip(s, opcode_obstacle(opcode));
    if (!opcode && (!operation->opcode_term || operation->any_operands || operation->has_rest ||
                    term->count > 2))
        skip(s, "it matches any instruction");
    if (opcode == IR_CALL)
        check_callee(s, term);
    bool repeats_entry = opcode == IR_PHI && term->count == 1 && term->parts[0]->count;
    if (operation->any_operands || (operation->has_rest && !repeats_entry))
        skip(s, "it leaves operands out");
    check_details(s, term);
    const Term *index = term->count && (opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT)
                            ? term->parts[term->count - 1]
                            : NULL;
    s->survey.only_moves_lanes &=
        opcode == IR_SHUFFLEVECTOR || (index && !is_any_value(s->rule, index));
    // More alignment only makes a match promise more, unless the result takes it over.
    bool binds_alignment = operation->details && operation->details->alignment;
    if ((opcode == IR_LOAD || opcode == IR_STORE) && (s->in_result || binds_alignment))
        numbers_add(s->arena, &s->survey.alignments, 16);
    uint64_t amount;
    for (size_t i = 0; i < term->count; i++)
        if (is_small(term->parts[i], &amount))
            numbers_add(s->arena, &s->operands, (unsigned)amount);
    s->counts_bits |= is_shift(opcode) && term->count == 2 && term->parts[1]->kind != TERM_INTEGER;
    if ((is_shift(opcode) || !opcode) && term->count == 2 && is_small(term->parts[1], &amount))
        mention_width(s, amount);
    bool may_bitcast = opcode == IR_BITCAST || (!opcode && term->count == 1);
    s->has_bitcast |= may_bitcast;
    if (opcode == IR_PTRTOINT || opcode == IR_INTTOPTR || opcode == IR_PTRTOADDR ||
        (may_bitcast && !opcode))
        mention_width(s, 64);
    s->survey.is_lanewise &= !may_bitcast && opcode_is_lanewise(opcode);
    s->asks_lengths |= opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT ||
                       opcode == IR_SHUFFLEVECTOR || operation->callee;
    for (size_t i = 1;
         (opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT) && i < term->count; i++)
        if (i + 1 == term->count && is_small(term->parts[i], &amount) && amount < LONGEST_PROVED)
            numbers_add(s->arena, &s->survey.lengths, (unsigned)amount + 1);
}

static void note_builtin(Surveyor *s, const Term *term) {
    const Builtin *builtin = term->builtin;
    BuiltinId id = builtin->id;
    uint64_t number;
    for (size_t i = 0; i < term->count; i++) {
        if (id != BUILTIN_ONE_USE && builtin_parameter(builtin, i) != 't' &&
            is_any_value(s->rule, term->parts[i]))
            s->survey.only_moves_lanes = false;
        if (!is_small(term->parts[i], &number))
            continue;
        numbers_add(s->arena, &s->computed_with, (unsigned)number);
        if (i == 1 && builtin_parameter(builtin, 0) == 'n' && is_shift((IrOpcode)builtin->code) &&
            builtin->result == 'n')
            mention_width(s, number);
    }
    s->asks_widths |= IS_ONE_OF(builtin, BUILTIN_WIDTH, BUILTIN_INT, BUILTIN_LOG2, BUILTIN_CTLZ,
                                BUILTIN_CTTZ, BUILTIN_CTPOP, BUILTIN_SIZE);
    s->asks_sizes |= id == BUILTIN_SIZE;
    if (id == BUILTIN_ALIGNMENT)
        numbers_add(s->arena, &s->survey.alignments, 16);
    s->asks_spaces |= id == BUILTIN_ADDRSPACE;
    s->asks_lengths |= id == BUILTIN_LANES;
    if (builtin->result == 'c' || builtin->parameters[0] == 'c') {
        s->survey.is_lanewise = false;
        s->asks_lengths = true;
    }
    s->survey.has_plain_guards &=
        s->in_result || (id >= BUILTIN_NOT && id <= BUILTIN_SLE) ||
        IS_ONE_OF(builtin, BUILTIN_AND, BUILTIN_OR, BUILTIN_XOR, BUILTIN_INVERT, BUILTIN_IS_POW2,
                  BUILTIN_IS_MASK, BUILTIN_ONE_USE, BUILTIN_IN);
}

static void note_type(Surveyor *s, const Term *term) {
    uint64_t number;
    if (term->kind == TERM_INTEGER_TYPE) {
        mention_width(s, term->width);
    } else if (term->kind == TERM_PRIMITIVE_TYPE && term->primitive == IR_FP128) {
        numbers_add(s->arena, &s->survey.formats, IR_FP128);
    } else if (term->kind == TERM_POINTER_TYPE && is_small(term->parts[1], &number)) {
        numbers_add(s->arena, &s->survey.address_spaces, (unsigned)number);
    } else if (term->kind == TERM_VECTOR_TYPE) {
        s->asks_lengths = true;
        if (is_small(term->parts[0], &number) && number && number <= LONGEST_PROVED)
            numbers_add(s->arena, &s->survey.lengths, (unsigned)number);
    }
    s->survey.has_plain_guards &= term->kind != TERM_VECTOR_TYPE && term->kind != TERM_POINTER_TYPE;
}

static void note_term(void *self, const Term *term) {
    Surveyor *s = self;
    switch (term->kind) {
    case TERM_INTEGER: note_literal(s, term); break;
    case TERM_OPERATION:
        note_operation(s, term);
        for (size_t i = 0; i < term->count; i++)
            if (term->parts[i]->kind == TERM_GLOBAL)
                skip(s, "it names a global");
        break;
    case TERM_BUILTIN: note_builtin(s, term); break;
    case TERM_LUA: skip(s, "it calls Lua"); break;
    case TERM_FACT: skip(s, "it depends on the platform"); break;
    case TERM_THROUGH: skip(s, "it looks through any number of instructions"); break;
    case TERM_BYTES:
    case TERM_TUPLE: skip(s, "it has aggregates or metadata"); break;
    case TERM_FLOAT: s->survey.has_plain_guards = false; break;
    case TERM_AGGREGATE:
        if (span_text(term->span).bytes[0] != '<' || term->string.length)
            skip(s, "it has aggregates or constant expressions");
        else if (term->count <= LONGEST_PROVED)
            numbers_add(s->arena, &s->survey.lengths, term->count);
        s->survey.is_lanewise = false;
        break;
    default:
        if (term_is_type(term))
            note_type(s, term);
    }
    if (!term_is_type(term) || !type_term_is_concrete(term))
        term_each_inner(term, note_term, s);
    else if (term->kind == TERM_VECTOR_TYPE)
        note_type(s, term->parts[1]);
}

static void mark_living(void *self, const Term *term) {
    Surveyor *s = self;
    int slot = term->kind == TERM_VARIABLE ? term->slot : NO_SLOT;
    if (slot != NO_SLOT && s->rule->variables.items[slot].repetition) { // as do those of the match
        int list = s->rule->variables.items[slot].list;
        for (size_t i = 0; i < s->rule->variables.count; i++)
            if (s->rule->variables.items[i].repetition &&
                s->rule->variables.items[i].list == list && (int)i < slot)
                slot = (int)i;
    }
    if (slot != NO_SLOT && !s->survey.lives_on[slot]) {
        s->survey.lives_on[slot] = s->survey.has_open_flags[slot] = true;
        if (s->rule->variables.items[slot].definition)
            mark_living(s, s->rule->variables.items[slot].definition);
    }
    const Details *details = term->kind == TERM_OPERATION ? term->operation->details : NULL;
    for (size_t i = 0; details && i < details->like.count; i++)
        if (details->like.items[i]->kind == TERM_VARIABLE)
            s->survey.has_open_flags[details->like.items[i]->slot] = true;
    if (term_calls(term, BUILTIN_HAS_FLAG) && term->parts[0]->kind == TERM_VARIABLE) {
        s->survey.has_open_flags[term->parts[0]->slot] = true;
        return;
    }
    // Most questions, such as those about types and uses, say nothing of the value.
    bool ignores_value = term->kind == TERM_BUILTIN && strchr("vt", term->builtin->parameters[0]) &&
                         !IS_ONE_OF(term->builtin, BUILTIN_NEVER_POISON, BUILTIN_KNOWN_ZEROS,
                                    BUILTIN_KNOWN_ONES, BUILTIN_IS_NONNEGATIVE, BUILTIN_IS_NEVER);
    if (!ignores_value)
        term_each_inner(term, mark_living, s);
}

static void open_flags(void *self, const Term *term) {
    Surveyor *s = self;
    if (term->kind != TERM_VARIABLE) {
        term_each_inner(term, open_flags, s);
    } else if (s->rule->variables.items[term->slot].definition && !s->is_frozen[term->slot]) {
        s->survey.has_open_flags[term->slot] = s->is_frozen[term->slot] = true;
        open_flags(s, s->rule->variables.items[term->slot].definition);
    }
}

static void note_actions(Surveyor *s, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        const Variable *target = action->target && action->target->kind == TERM_VARIABLE
                                     ? &s->rule->variables.items[action->target->slot]
                                     : NULL;
        if (action->source) {
            note_term(s, action->source);
            mark_living(s, action->source);
        }
        if (action->kind == ACTION_ATTACH)
            skip(s, "its result has attributes or metadata");
        if (action->kind == ACTION_LET &&
            (!target || target->sort == SORT_VALUE || action->target->type))
            skip(s, "it matches more of the IR in a 'let'");
    }
}

static void add_all(Arena *arena, Numbers *numbers, const unsigned *more, size_t count) {
    for (size_t i = 0; i < count; i++)
        numbers_add(arena, numbers, more[i]);
}
#define ADD_ALL(numbers, ...)                                                                      \
    add_all(s->arena, numbers, (const unsigned[]){__VA_ARGS__},                                    \
            COUNT_OF(((const unsigned[]){__VA_ARGS__})))

static void list_types(Surveyor *s, const ProofSettings *settings) {
    const Numbers *asked = &settings->widths;
    Survey *survey = &s->survey;
    Numbers mentioned = survey->lengths;
    survey->lengths = (Numbers){0};
    ADD_ALL(&survey->lengths, 2);
    if (s->asks_lengths || !survey->is_lanewise)
        ADD_ALL(&survey->lengths, 4, 3, 1);
    add_all(s->arena, &survey->lengths, mentioned.items, mentioned.count);
    if (s->counts_bits)
        add_all(s->arena, &s->computed_with, s->operands.items, s->operands.count);
    if (s->asks_widths)
        ADD_ALL(&s->near, 5, 7);
    for (size_t i = 0; i < s->computed_with.count; i++) {
        unsigned number = s->computed_with.items[i];
        if (s->asks_widths || s->counts_bits)
            mention_width(s, number);
        if (s->asks_sizes && number <= WIDEST_PROVED / 8)
            ADD_ALL(&s->near, number ? 8 * number : 8);
        if (survey->alignments.count > 1 && number && !(number & (number - 1)))
            ADD_ALL(&survey->alignments, number, 2 * number);
        if (s->asks_spaces)
            ADD_ALL(&survey->address_spaces, number);
        if (s->asks_lengths && number && number < LONGEST_PROVED)
            ADD_ALL(&survey->lengths, number, number + 1);
    }
    if (survey->is_lanewise)
        ADD_ALL(&survey->lengths, SCALABLE_LENGTH);
    if (settings->lengths.count)
        survey->lengths = settings->lengths;
    if (asked->count) {
        survey->widths = survey->lane_widths = *asked;
        survey->has_plain_guards = false;
        return;
    }
    // Narrow ones first, but a counterexample at i1 or i2 is the least telling.
    ADD_ALL(&survey->widths, 4, 8, 3, 2, 1, 16, 32, 64);
    add_all(s->arena, &survey->widths, s->near.items, s->near.count);
    ADD_ALL(&survey->lane_widths, 4);
    if (!survey->only_moves_lanes || s->asks_widths)
        ADD_ALL(&survey->lane_widths, 8, 1);
    if (s->has_bitcast)
        ADD_ALL(&survey->lane_widths, 16);
    add_all(s->arena, &survey->lane_widths, s->near.items, s->near.count);
    if (survey->is_lanewise)
        survey->lane_widths = survey->widths;
}

static bool is_removed(const Rule *rule, size_t slot) {
    for (size_t i = 0; i < rule->actions.count; i++)
        if (rule->actions.items[i].kind == ACTION_REPLACE &&
            (size_t)rule->actions.items[i].target->slot == slot)
            return true;
    return (size_t)rule->root->slot == slot && rule->fate == ROOT_ERASED;
}

Survey survey_rule(const Rule *rule, const ProofSettings *settings, Arena *arena) {
    size_t count = rule->variables.count;
    Surveyor surveyor = {rule,
                         arena,
                         {.is_lanewise = true,
                          .only_moves_lanes = true,
                          .has_plain_guards = true,
                          .lives_on = ARENA_ARRAY(arena, bool, count),
                          .has_open_flags = ARENA_ARRAY(arena, bool, count)}},
             *s = &surveyor;
    s->is_frozen = ARENA_ARRAY(arena, bool, count);
    if (rule->only_warns)
        skip(s, "it only warns, and changes nothing");
    ADD_ALL(&s->survey.formats, IR_HALF, IR_FLOAT, IR_DOUBLE, IR_BFLOAT);
    ADD_ALL(&s->survey.address_spaces, 0, 1);
    ADD_ALL(&s->survey.alignments, 1);
    for (size_t i = 0; i < count; i++) {
        const Variable *variable = &rule->variables.items[i];
        const Term *line = variable->definition;
        s->survey.is_lanewise &= !variable->has_lanes;
        s->asks_lengths |= variable->has_lanes;
        if (line)
            note_term(s, line);
        bool has_stored = line && variable->is_with && line->operation->opcode == IR_STORE;
        if (has_stored ||
            (line && (variable->is_with || (int)i == rule->root->slot) && !is_removed(rule, i)))
            mark_living(s, &(Term){TERM_VARIABLE, .slot = (int)i});
        // What is frozen may be poison through a flag, and is then some other value.
        if (line && line->kind == TERM_OPERATION &&
            (line->operation->opcode == IR_FREEZE ||
             (!line->operation->opcode && line->count == 1)))
            term_each_inner(line, open_flags, s);
    }
    s->in_result = true;
    note_actions(s, &rule->actions);
    s->survey.is_reused = arena_copy(arena, s->survey.lives_on, count * sizeof(bool));
    s->in_result = false;
    note_actions(s, &rule->guards);
    list_types(s, settings);
    return s->survey;
}
