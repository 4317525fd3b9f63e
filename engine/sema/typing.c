// Type inference by unification, from the roles of ir/opcodes.def. It finds types that can never
// agree, and for each term of the result another whose type it shares. It claims only what is
// certain: the actual types are checked when the rule's plan is resolved.
#include "sema/lower.h"

typedef struct Class {
    TypeClass facts;
    int parent;
    const Term *type_source;
} Class;

typedef struct Typing {
    Lowering *lowering;
    Rule *rule;
    VEC(Class) classes; // a variable's class has the number of its slot
    Terms seen;
    bool *described;
    bool in_result;
} Typing;

static int class_new(Typing *typing, unsigned kinds, unsigned width) {
    int index = (int)typing->classes.count;
    vec_push(&typing->classes, (Class){{kinds, width, NULL}, index, NULL});
    return index;
}

static int find(Typing *typing, int index) {
    Class *classes = typing->classes.items;
    while (classes[index].parent != index)
        index = classes[index].parent = classes[classes[index].parent].parent;
    return index;
}

static void report_clash(Typing *typing, Span span, const char *what) {
    if (!typing->lowering->failed)
        lower_error(typing->lowering, span, NULL, "%s: %s",
                    typing->in_result ? "the result is ill-typed" : "these types can never agree",
                    what);
}

static bool is_spelled_out(const Term *type) {
    return type && type_term_is_concrete(type);
}

// A matched value is the best source of a type, since a written `ptr` leaves its pointee open.
static const Term *better_type_source(const Typing *typing, const Term *a, const Term *b) {
    bool b_is_value =
        b && b->kind == TERM_VARIABLE && typing->rule->variables.items[b->slot].sort != SORT_TYPE;
    return !a || (b_is_value && a->kind != TERM_VARIABLE) ? b : a;
}

static int unify(Typing *typing, int first, int second, Span span) {
    first = find(typing, first);
    second = find(typing, second);
    Class *a = &typing->classes.items[first], *b = &typing->classes.items[second];
    TypeClass *x = &a->facts, *y = &b->facts;
    if (!(x->kinds & y->kinds) || (x->width && y->width && x->width != y->width) ||
        (is_spelled_out(x->written) && is_spelled_out(y->written) &&
         !terms_spell_the_same(x->written, y->written))) {
        report_clash(typing, span,
                     arena_printf(typing->lowering->arena, "this is %s, where %s is needed",
                                  type_class_text(y, typing->lowering->arena),
                                  type_class_text(x, typing->lowering->arena)));
        return first;
    }
    b->parent = first;
    x->kinds &= y->kinds;
    x->width = x->width ? x->width : y->width;
    if (!x->written || is_spelled_out(y->written))
        x->written = y->written;
    a->type_source = better_type_source(typing, a->type_source, b->type_source);
    return first;
}

static bool can_evaluate(const Term *type) {
    for (size_t i = type->kind == TERM_POINTER_TYPE; term_is_type(type) && i < type->count; i++)
        if (!can_evaluate(type->parts[i]))
            return false;
    return type->kind != TERM_ANY && type->kind != TERM_REST;
}

static int class_of_type(Typing *typing, const Term *type) {
    static const unsigned float_widths[] = {0, 16, 16, 32, 64, 80, 128, 128};
    if (type->kind == TERM_VARIABLE) {
        Class *class = &typing->classes.items[find(typing, type->slot)];
        class->type_source = better_type_source(typing, class->type_source, type);
        return type->slot;
    }
    const Term *lane = type->kind == TERM_VECTOR_TYPE ? type->parts[1] : type;
    unsigned kinds = IR_ANY_KIND, width = 0;
    if (lane->kind == TERM_INTEGER_TYPE) {
        kinds = IR_KIND(INTEGER);
        width = lane->width;
    } else if (lane->kind == TERM_PRIMITIVE_TYPE && lane->primitive < COUNT_OF(float_widths)) {
        width = float_widths[lane->primitive];
        kinds = width ? IR_KIND(FLOAT) : IR_KIND(VOID);
    } else if (term_is_type(lane)) {
        kinds = lane->kind == TERM_POINTER_TYPE  ? IR_KIND(POINTER)
                : lane->kind == TERM_ARRAY_TYPE  ? IR_KIND(ARRAY)
                : lane->kind == TERM_TARGET_TYPE ? IR_KIND(OTHER)
                : lane->kind == TERM_PRIMITIVE_TYPE
                    ? IR_KIND(LABEL) | IR_KIND(METADATA) | IR_KIND(TOKEN)
                    : IR_KIND(STRUCT);
    }
    int index = class_new(typing, kinds, width);
    typing->classes.items[index].facts.written = term_is_type(type) ? type : NULL;
    typing->classes.items[index].type_source = can_evaluate(type) ? type : NULL;
    return index;
}

static int class_of(Typing *typing, Term *term);

static int operand(Typing *typing, Term *term, size_t index, unsigned kinds, unsigned width) {
    return unify(typing, class_new(typing, kinds, width), class_of(typing, term->parts[index]),
                 term->parts[index]->span);
}

// Intrinsics whose first `count` arguments have the type of their result.
static size_t tied_arguments(const Term *callee) {
    const char *name = callee && callee->kind == TERM_GLOBAL ? callee->names->exact : NULL;
    if (!name || !string_starts_with(name, "llvm."))
        return 0;
    name += strlen("llvm.");
    return word_in(name, "abs ctlz cttz ctpop bswap bitreverse fabs sqrt floor ceil") ? 1
           : word_in(name, "smax smin umax umin minnum maxnum copysign uadd.sat sadd.sat usub.sat "
                           "ssub.sat ushl.sat sshl.sat")
               ? 2
           : word_in(name, "fshl fshr fma fmuladd") ? 3
                                                    : 0;
}

// `$op` stands for any binary operator or comparison, which is typed like these but for the kind.
static IrOpcode model_opcode(const Term *term) {
    const Operation *operation = term->operation;
    if (operation->opcode || term->count != 2)
        return operation->opcode;
    return operation->qualifier_term ? IR_ICMP : IR_ADD;
}

static int class_of_operation(Typing *typing, Term *term) {
    const Operation *operation = term->operation;
    if (operation->is_optional) {
        class_of(typing, term->parts[0]);
        return class_new(typing, IR_ANY_KIND, 0);
    }
    bool is_whole = !operation->any_operands && !operation->has_rest;
    IrOpcode opcode = is_whole ? model_opcode(term) : operation->opcode;
    bool gives_bits = ir_opcode_gives(opcode) == IR_GIVES_BITS;
    int result = -1, first = -1, previous = -1;
    size_t tied = is_whole ? tied_arguments(operation->callee) : 0;
    for (size_t i = 0; i < term->count; i++) {
        IrRole role = is_whole ? ir_operand_role(opcode, term->count, i) : IR_ANY;
        Span span = term->parts[i]->span;
        if (role == IR_SAME || role == IR_AS_FIRST)
            previous = unify(typing, role == IR_SAME ? previous : first,
                             class_of(typing, term->parts[i]), span);
        else
            previous =
                operand(typing, term, i, operation->opcode ? ir_role_kinds(role) : IR_ANY_KIND,
                        role == IR_BIT || role == IR_BITS);
        first = i ? first : previous;
        if (i < tied || (is_whole && ir_operand_is_as_result(opcode, term->count, i)))
            result = result < 0 ? previous : unify(typing, result, previous, span);
    }
    unsigned kinds = operation->opcode || gives_bits ? ir_result_kinds(opcode) : IR_ANY_KIND;
    return result >= 0 ? result : class_new(typing, kinds, gives_bits);
}

static int class_of_variable(Typing *typing, Term *term) {
    const Variable *variable = &typing->rule->variables.items[term->slot];
    // In a result, a constant adapts to its place: a scalar may become a splat.
    if (variable->sort == SORT_CONSTANT && typing->in_result)
        return class_new(typing, IR_ANY_KIND, 0);
    if (!typing->described[term->slot]) {
        typing->described[term->slot] = true;
        Class *class = &typing->classes.items[find(typing, term->slot)];
        // What a repetition of the match names has no one value afterwards.
        if (!variable->in_result && (!variable->repetition || typing->in_result))
            class->type_source = better_type_source(typing, class->type_source, term);
        if (variable->definition)
            unify(typing, term->slot, class_of(typing, variable->definition),
                  variable->definition->span);
    }
    return term->slot;
}

static int class_of(Typing *typing, Term *term) {
    int class;
    switch (term->kind) {
    case TERM_VARIABLE: class = class_of_variable(typing, term); break;
    case TERM_OPERATION: class = class_of_operation(typing, term); break;
    case TERM_INTEGER: class = class_new(typing, IR_KIND(INTEGER) | IR_KIND(FLOAT), 0); break;
    case TERM_FLOAT: class = class_new(typing, IR_KIND(FLOAT), 0); break;
    case TERM_BOOLEAN: class = class_new(typing, IR_KIND(INTEGER), 1); break;
    case TERM_NULL: class = class_new(typing, IR_KIND(POINTER), 0); break;
    case TERM_REST:
    case TERM_THROUGH:
        for (size_t i = 0; i < term->count; i++)
            class_of(typing, term->parts[i]);
        // fall through
    default: class = class_new(typing, IR_ANY_KIND, 0); break;
    }
    if (term->type)
        class = unify(typing, class_of_type(typing, term->type), class, term->span);
    term->type_class = class;
    vec_push(&typing->seen, term);
    return class;
}

static void check_term(Typing *typing, const Term *term) {
    Arena *arena = typing->lowering->arena;
    const TypeClass *facts = &typing->classes.items[find(typing, term->type_class)].facts;
    if (term->kind == TERM_INTEGER && facts->kinds == IR_KIND(INTEGER) && facts->width &&
        !bits_fit(term->integer, facts->width))
        report_clash(typing, term->span,
                     arena_printf(arena, "this number does not fit i%u", facts->width));
    if (term->kind != TERM_OPERATION || term->count != 1 || term->operation->is_optional)
        return;
    IrOpcode opcode = term->operation->opcode;
    bool widens = opcode == IR_ZEXT || opcode == IR_SEXT || opcode == IR_FPEXT;
    if (!widens && opcode != IR_TRUNC && opcode != IR_FPTRUNC)
        return;
    const TypeClass *from = &typing->classes.items[find(typing, term->parts[0]->type_class)].facts;
    const TypeClass *narrow = widens ? from : facts, *wide = widens ? facts : from;
    if (from == facts || wide->width == 1 || (wide->width && narrow->width >= wide->width))
        report_clash(typing, term->span,
                     arena_printf(arena, "'%s' gives a %s type than its operand has",
                                  ir_opcode_name(opcode), widens ? "wider" : "narrower"));
}

static void check_seen(Typing *typing) {
    for (size_t i = 0; i < typing->seen.count; i++)
        check_term(typing, typing->seen.items[i]);
}

// Numbers the classes of the match from 0, and returns that number for each term seen so far.
static int *number_match_classes(Typing *typing) {
    size_t *numbers = mem_zeroed(typing->classes.count, sizeof *numbers);
    int *numbered = mem_zeroed(typing->seen.count, sizeof *numbered);
    for (size_t i = 0; i < typing->seen.count; i++) {
        int class = find(typing, typing->seen.items[i]->type_class);
        if (!numbers[class]) {
            arena_push(typing->lowering->arena, &typing->rule->classes,
                       typing->classes.items[class].facts);
            numbers[class] = typing->rule->classes.count;
        }
        numbered[i] = (int)numbers[class] - 1;
    }
    free(numbers);
    return numbered;
}

static void type_match(Typing *typing) {
    const Rule *rule = typing->rule;
    if (rule->root)
        class_of(typing, rule->root);
    for (size_t i = 0; i < rule->guards.count; i++) {
        Term *target = rule->guards.items[i].target;
        if (target && target->kind == TERM_VARIABLE &&
            rule->variables.items[target->slot].sort == SORT_VALUE)
            class_of(typing, target);
    }
    check_seen(typing);
}

static void type_result(Typing *typing) {
    const Rule *rule = typing->rule;
    typing->in_result = true;
    if (rule->replacement != NO_SLOT)
        unify(typing, rule->root->slot, rule->replacement, rule->root->span);
    for (size_t i = 0; i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind == ACTION_REPLACE && action->source)
            unify(typing, action->target->slot, action->source->slot, action->span);
        if (action->kind != ACTION_DEFINE)
            continue;
        int class = class_of(typing, action->source);
        if (action->target)
            unify(typing, action->target->slot, class, action->source->span);
    }
    check_seen(typing);
}

void check_types(Lowering *lowering) {
    Rule *rule = lowering->rule;
    Typing typing = {lowering, rule,
                     .described = ARENA_ARRAY(lowering->arena, bool, rule->variables.count)};
    for (size_t i = 0; i <= rule->variables.count; i++) // a spare keeps the array from being NULL
        class_new(&typing, IR_ANY_KIND, 0);
    type_match(&typing);
    size_t matched = typing.seen.count;
    int *match_classes = number_match_classes(&typing); // before the result can merge any
    type_result(&typing);
    for (size_t i = 0; i < typing.seen.count; i++) {
        Term *term = typing.seen.items[i];
        term->type_source = typing.classes.items[find(&typing, term->type_class)].type_source;
        term->type_class = i < matched ? match_classes[i] : -1;
    }
    for (size_t i = 0; i < rule->variables.count; i++) {
        Variable *variable = &rule->variables.items[i];
        variable->type_group = find(&typing, (int)i);
        variable->type = typing.classes.items[variable->type_group].facts;
    }
    free(match_classes);
    vec_free(&typing.classes);
    vec_free(&typing.seen);
}
