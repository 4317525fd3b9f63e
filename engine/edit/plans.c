// The first firing of a rule with some set of types drafts its result in full: it finds callees,
// infers types and checks them. What that decided is kept with each step of the rule's plan, and
// later firings with those types only create the instructions.
#include "edit/draft.h"
#include "sema/plan.h"

enum { MOST_INPUTS = 8, MOST_STEPS = 64, MOST_RESOLUTIONS = 32 };

// What counts of one input.
typedef struct KeyPart {
    uint64_t words[2];
} KeyPart;

typedef struct ResolvedStep {
    PlanStepKind kind; // a name whose constant must be made a splat counts as computed
    int slot;          // of a name
    bool may_not_dominate;
    bool has_extras; // an instruction with `like`, attributes or metadata
    int convention;  // of a call; 0 is that of a new one
    unsigned width;  // that an expression is evaluated for
    KeyPart shape;   // that it must then have
    IrValue value;   // the first firing's, and a literal's always
    IrType type;
    IrBlueprint blueprint;
} ResolvedStep;

typedef struct Resolution {
    struct Resolution *next;
    ResolvedStep *steps; // NULL if these types need a full draft each time
    bool is_ordinary;    // as in Draft
    bool has_extras;
    const void *harmless_in;
    KeyPart key[];
} Resolution;

typedef struct RulePlans {
    const Plan *plan; // or NULL
    Resolution *first;
    size_t count;
} RulePlans;

void plans_free(Plans *plans) {
    arena_free(&plans->arena);
    map_free(&plans->by_rule);
}

// The kind of a datum, with its type or width.
static KeyPart shape_of(const Datum *datum) {
    if (datum->kind == DATUM_VALUE || datum->kind == DATUM_FLOAT)
        return (KeyPart){{datum->kind, (uintptr_t)ir_type_of(datum->value)}};
    return (KeyPart){{datum->kind, datum->kind == DATUM_INTEGER ? datum->bits.width : 0}};
}

// False for what does not fit in a key, or may not outlive the firing.
static bool identity_of(const Datum *datum, KeyPart *part) {
    *part = (KeyPart){{datum->kind}};
    switch (datum->kind) {
    case DATUM_TYPE: part->words[1] = (uintptr_t)datum->type; return true;
    case DATUM_VALUE:
        part->words[1] = (uintptr_t)datum->value;
        return ir_scalar_constant(datum->value) != NULL;
    case DATUM_NUMBER:
    case DATUM_INTEGER:
        *part = (KeyPart){{datum->kind | (uint64_t)datum->bits.width << 8, datum->bits.word}};
        return datum->bits.width <= 64;
    case DATUM_STRING:
        if (datum->string.length > sizeof *part - 2)
            return false;
        *part = (KeyPart){0};
        memcpy(part, (char[]){DATUM_STRING, (char)datum->string.length}, 2);
        memcpy((char *)part + 2, datum->string.bytes, datum->string.length);
        return true;
    default: return false;
    }
}

static bool make_key(const Plan *plan, const Datum *slots, KeyPart *key) {
    for (size_t i = 0; i < plan->inputs.count; i++) {
        PlanInput input = plan->inputs.items[i];
        if (!input.by_value)
            key[i] = shape_of(&slots[input.slot]);
        else if (!identity_of(&slots[input.slot], &key[i]))
            return false;
    }
    return true;
}

static bool keys_are_equal(const KeyPart *a, const KeyPart *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].words[0] != b[i].words[0] || a[i].words[1] != b[i].words[1])
            return false;
    return true;
}

static bool has_extras(const Term *term) {
    bool has = term->operation->details != NULL;
    for (size_t i = 0; i < term->count; i++)
        has |= term->parts[i]->attributes != NULL;
    return has;
}

// Whether the instruction would be inferred and checked alike with other values of the same types.
static bool depends_only_on_types(const Term *term, const IrBlueprint *b,
                                  const ResolvedStep *const *operands) {
    const Details *details = term->operation->details;
    IrShape shape = ir_opcode_shape(b->opcode);
    bool is_access = shape == IR_SHAPE_MEMORY || b->opcode == IR_GEP || b->opcode == IR_FENCE;
    // `like` gives an access its alignment, and a pointer can give it a type.
    bool is_inferred = (b->opcode == IR_LOAD && !term->type) ||
                       (b->opcode == IR_GEP && !(details && details->subject_type));
    if (shape == IR_SHAPE_TERMINATOR || shape == IR_SHAPE_PAD || b->opcode == IR_PHI ||
        is_inferred || (is_access && details && details->like.count))
        return false;
    for (size_t i = 0; i < b->count; i++) {
        if (operands[i]->value != b->operands[i]) // it was cast
            return false;
        if (operands[i]->kind != PLAN_LITERAL && ir_operand_must_be_constant(b, i))
            return false;
        if (shape == IR_SHAPE_MEMORY && b->count == 2 && operands[i]->kind != PLAN_NAME &&
            operands[i]->kind != PLAN_INSTRUCTION && !term->parts[i]->type)
            return false;
    }
    return true;
}

// NULL if the draft took a turn that depends on more than the plan's inputs.
static ResolvedStep *resolve(Plans *plans, const Plan *plan, const Draft *draft) {
    ResolvedStep *steps = ARENA_ARRAY(&plans->arena, ResolvedStep, plan->steps.count);
    const ResolvedStep *stack[MOST_STEPS];
    size_t depth = 0, instructions = 0;
    for (size_t i = 0; i < plan->steps.count; i++) {
        const Term *term = plan->steps.items[i].term;
        const Decision *decision = term ? map_get(draft->decisions, term) : NULL;
        ResolvedStep *step = &steps[i];
        step->kind = plan->steps.items[i].kind;
        if (!term)
            continue;
        if (!decision || !decision->value || decision->datum.kind == DATUM_STRING)
            return NULL;
        *step = (ResolvedStep){step->kind,
                               .width = decision->width,
                               .shape = shape_of(&decision->datum),
                               .value = decision->value,
                               .type = ir_type_of(decision->value),
                               .blueprint = decision->blueprint};
        if (step->kind == PLAN_NAME && decision->datum.kind == DATUM_VALUE &&
            decision->datum.value == step->value) {
            step->slot = term->slot;
            step->may_not_dominate =
                draft->environment->rule->variables.items[term->slot].may_not_dominate;
        } else if (step->kind == PLAN_NAME) {
            step->kind = PLAN_COMPUTED;
        } else if (step->kind == PLAN_INSTRUCTION) {
            depth -= term->count;
            if (!step->blueprint.opcode ||
                !depends_only_on_types(term, &step->blueprint, stack + depth))
                return NULL;
            step->has_extras = has_extras(term);
            step->convention = step->blueprint.callee ? ir_convention(step->value) : 0;
            instructions++;
        }
        if (!plan->steps.items[i].action)
            stack[depth++] = step;
    }
    return instructions == draft->outcome.made.count ? steps : NULL;
}

static bool has_only_described_calls(const Draft *draft) {
    for (size_t i = 0; i < draft->outcome.made.count; i++) {
        IrValue made = draft->outcome.made.items[i], callee = ir_callee(made);
        if (callee && (map_get(&draft->editor->made_up, callee) ||
                       ir_type_is_variadic(ir_subject_type(made))))
            return false;
    }
    return true;
}

// NULL if this time it has another shape, or is undefined.
static IrValue compute(Draft *draft, const Term *term, const ResolvedStep *step) {
    Operand operand = {term, evaluate(draft->environment, term, step->width)};
    KeyPart shape = shape_of(&operand.datum);
    if (!keys_are_equal(&shape, &step->shape, 1))
        return NULL;
    if (operand.datum.kind == DATUM_INTEGER)
        return ir_int_constant(step->type, operand.datum.bits);
    draft_note_if_doubtful(draft, term, operand.datum);
    IrValue value = draft_settle(draft, &operand, step->type);
    return value && ir_type_of(value) == step->type ? value : NULL;
}

static IrValue create(Draft *draft, const Term *term, ResolvedStep *step, IrValue *operands) {
    step->blueprint.operands = operands;
    IrValue instruction = ir_create(&step->blueprint, draft->editor->module);
    arena_push(draft->arena, &draft->outcome.made, instruction);
    if (step->has_extras) {
        IrValues models = draft_models(draft, term);
        return draft_finish_instruction(draft, term, instruction, &models);
    }
    if (step->convention)
        ir_set_convention(instruction, step->convention);
    return instruction;
}

static bool follow(Draft *draft, const Plan *plan, ResolvedStep *steps) {
    Datum *slots = draft->environment->slots;
    IrValue stack[MOST_STEPS], *top = stack, value;
    const PlanStep *planned = plan->steps.items, *end = planned + plan->steps.count;
    arena_reserve(draft->arena, &draft->outcome.made, plan->steps.count);
    for (ResolvedStep *step = steps; planned < end; planned++, step++) {
        switch (step->kind) {
        case PLAN_NAME:
            value = slots[step->slot].value;
            if (step->may_not_dominate)
                arena_push(draft->arena, &draft->doubtful, value);
            break;
        case PLAN_LITERAL: value = step->value; break;
        case PLAN_COMPUTED: value = compute(draft, planned->term, step); break;
        case PLAN_INSTRUCTION:
            value = create(draft, planned->term, step, top -= planned->term->count);
            break;
        default:
            if (!draft_action(draft, planned->action))
                return false;
            continue;
        }
        if (!value)
            return false;
        if (!planned->action) {
            *top++ = value;
        } else if (planned->action->target) {
            Datum *slot = &slots[planned->action->target->slot];
            slot->kind = DATUM_VALUE;
            slot->value = value;
        }
    }
    draft_end_actions(draft);
    return true;
}

__attribute__((noinline)) static bool draft_and_resolve(Draft *draft, Plans *plans,
                                                        RulePlans *known, const KeyPart *key) {
    PointerMap decisions = {0};
    draft->decisions = &decisions;
    bool ok = draft_actions(draft);
    // A new global goes again if this firing is refused, so the next firing resolves the plan.
    if (ok && !draft->globals.count) {
        size_t size = known->plan->inputs.count * sizeof *key;
        Resolution *resolution = arena_alloc(&plans->arena, sizeof *resolution + size);
        resolution->next = known->first;
        resolution->steps = draft->depends_on_place ? NULL : resolve(plans, known->plan, draft);
        for (size_t i = 0; resolution->steps && i < known->plan->steps.count; i++)
            resolution->has_extras |= resolution->steps[i].has_extras;
        resolution->is_ordinary = !known->plan->may_absorb && has_only_described_calls(draft);
        memcpy(resolution->key, key, size);
        known->first = resolution;
        known->count++;
    }
    draft->decisions = NULL;
    map_free(&decisions);
    return ok;
}

static RulePlans *plans_of(Plans *plans, const Rule *rule) {
    RulePlans *known = map_get(&plans->by_rule, rule);
    if (known)
        return known;
    map_put(&plans->by_rule, rule, known = ARENA_NEW(&plans->arena, RulePlans));
    const Plan *plan = plan_result(rule, &plans->arena);
    known->plan =
        plan && plan->inputs.count <= MOST_INPUTS && plan->steps.count <= MOST_STEPS ? plan : NULL;
    return known;
}

bool draft_by_plan(Draft *draft, Plans *plans) {
    Environment *environment = draft->environment;
    RulePlans *known = plans_of(plans, environment->rule);
    KeyPart key[MOST_INPUTS];
    if (!known->plan || !make_key(known->plan, environment->slots, key))
        return draft_actions(draft);
    Resolution *resolution = known->first;
    while (resolution && !keys_are_equal(resolution->key, key, known->plan->inputs.count))
        resolution = resolution->next;
    if (!resolution && known->count < MOST_RESOLUTIONS)
        return draft_and_resolve(draft, plans, known, key);
    if (resolution && resolution->steps) {
        draft->is_ordinary = resolution->is_ordinary;
        draft->harmless_in = resolution->has_extras ? NULL : &resolution->harmless_in;
        if (follow(draft, known->plan, resolution->steps))
            return true;
        if (environment->failed)
            return false;
        draft_abandon(draft); // the full draft says why
        *draft = draft_start(draft->editor, environment, draft->function);
    }
    return draft_actions(draft);
}
