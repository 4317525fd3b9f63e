// The lines of a result. The engine's builder drafts each, which settles its types, and the prover
// then says what it computes.
#include "prove/encoder.h"

static const Value *encode_value(Encoder *encoder, const Term *term);

static const Details *details_of(const Term *term) {
    static const Details none;
    return term->operation->details ? term->operation->details : &none;
}

// The builder must be told what decides a type or the shape of the result.
static void settle_shape(void *self, const Term *term) {
    Encoder *encoder = self;
    require_known(encoder, term->type);
    if (term->kind != TERM_OPERATION && term->kind != TERM_AGGREGATE && term->kind != TERM_REST)
        return;
    for (size_t i = 0; i < term->count; i++)
        if (term->kind != TERM_REST)
            settle_shape(encoder, term->parts[i]);
    if (term->kind != TERM_OPERATION)
        return;
    const Details *details = details_of(term);
    const Term *const shaping[] = {
        details->subject_type, details->alignment, term->operation->callee,
        term->operation->opcode == IR_EXTRACTVALUE && term->count > 1 ? term->parts[1] : NULL};
    for (size_t i = 0; i < COUNT_OF(shaping); i++)
        require_known(encoder, shaping[i]);
    for (size_t i = 0; i < details->conditions.count; i++) {
        const Term *condition = details->conditions.items[i].condition;
        if (details->conditions.items[i].flags)
            continue;
        Quantity truth = encode_expression(encoder, condition, 0);
        apply_only_if(encoder, negation(encoder, truth.undefined));
        if (condition->kind != TERM_BUILTIN)
            require_known(encoder, condition);
        map_put(&encoder->decided, condition,
                (void *)(decide(encoder, is_true(encoder, truth)) ? "true" : "false"));
    }
}

static const Formula *flags_of_model(Encoder *encoder, const Term *model, IrOpcode opcode) {
    Quantity quantity = encode_expression(encoder, model, 0);
    if (quantity.piece && quantity.piece->intrinsic && opcode == IR_CALL)
        rest_on(encoder, SMT("%s has no attributes for 'like' to copy",
                             name_of_piece(encoder, quantity.piece)));
    if (quantity.piece && quantity.piece->kind == PIECE_INSTRUCTION)
        return flags_of_piece(encoder, quantity.piece);
    const Formula *made = quantity.datum.kind == DATUM_VALUE
                              ? map_get(&encoder->made_flags, quantity.datum.value)
                              : NULL;
    if (!made && quantity.is_open)
        obstruct(encoder, OUT_OF_SCOPE,
                 "it takes flags from an instruction that the match does not describe");
    return made;
}

// Not those of the drafted instruction, since this LLVM may lack some that another has.
static const Formula *flags_of_result(Encoder *encoder, const Term *term, IrOpcode opcode,
                                      IrType type) {
    const Details *details = details_of(term);
    Formula *flags = ARENA_ARRAY(encoder->arena, Formula, IR_FLAG_COUNT);
    IrFlags written = term->operation->flags;
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++) {
        flags[bit] = details->like.count ? "true" : "false";
        for (size_t i = 0; i < details->like.count; i++)
            flags[bit] =
                both(encoder, flags[bit],
                     flag_of(flags_of_model(encoder, details->like.items[i], opcode), 1U << bit));
        flags[bit] = written >> bit & 1 ? "true" : flags[bit];
    }
    for (size_t i = 0; i < details->conditions.count; i++) {
        const Condition *condition = &details->conditions.items[i];
        Quantity truth = encode_expression(encoder, condition->condition, 0);
        apply_only_if(encoder, negation(encoder, truth.undefined));
        written |= condition->flags;
        for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++)
            if (condition->flags >> bit & 1)
                flags[bit] = either(encoder, flags[bit], is_true(encoder, truth));
    }
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++)
        flags[bit] = modelled_flags(opcode, type) >> bit & 1 ? flags[bit] : NULL;
    if (written & LOOSE_FLAGS & ~encoder->sample->root->blueprint.flags)
        obstruct(encoder, OUT_OF_SCOPE,
                 "its result has reassoc, arcp, contract or afn where its match does not");
    return flags;
}

static const Intrinsic *intrinsic_called(Encoder *encoder, const IrBlueprint *blueprint) {
    const char *name = SMT("%.*s", SLICE_ARGS(ir_name(blueprint->callee)));
    const Intrinsic *intrinsic = intrinsic_named(name, blueprint->count);
    if (!intrinsic)
        obstruct(encoder, OUT_OF_SCOPE, "it calls @%s, which the prover does not know", name);
    else if (!ir_is_known_intrinsic(name) && !intrinsic_has_type(intrinsic, blueprint->type))
        obstruct(encoder, OUT_OF_SCOPE,
                 "LLVM %d has no @%s, and the types of its call do not fit it", ir_llvm_major(),
                 name);
    else if (string_is(intrinsic->name, "bswap") &&
             ir_type_width(ir_type_result(blueprint->type)) % 16)
        obstruct(encoder, ILL_TYPED, "@llvm.bswap needs an even number of bytes");
    else if (encoder->shared_lanes && strpbrk(intrinsic->signature, "Vp"))
        obstruct(encoder, OUT_OF_SCOPE, "it computes the name of a callee");
    return intrinsic;
}

static const Value *value_on_edge(Encoder *encoder, const Term *phi, const IrBlueprint *blueprint) {
    const Sample *sample = encoder->sample;
    const Term *entries = phi->operation->has_rest ? phi->parts[0] : phi;
    for (size_t i = 0; sample->edge_count && encoder->era == ERA_OF_ROOT &&
                       i + 1 < entries->count && i + 1 < blueprint->count;
         i += 2) {
        if (blueprint->operands[i + 1] != sample->edge_blocks[sample->edge])
            continue;
        encoder->era = ERA_OF_EDGE;
        const Value *value = encode_value(encoder, entries->parts[i]);
        encoder->era = ERA_OF_ROOT;
        return value;
    }
    obstruct(encoder, OUT_OF_SCOPE, "its result has a phi whose edges are not those of the match");
    return NULL;
}

static const Value *encode_made(Encoder *encoder, const Term *term, Inspected made) {
    const IrBlueprint *blueprint = made.blueprint;
    IrOpcode opcode = blueprint->opcode;
    IrType type = ir_type_of(made.value);
    Instruction instruction = {opcode,
                               blueprint->qualifier,
                               opcode == IR_CALL ? intrinsic_called(encoder, blueprint) : NULL,
                               type,
                               blueprint->type,
                               ir_alignment(made.value),
                               .flags = flags_of_result(encoder, term, opcode, type),
                               .operands = ARENA_ARRAY(encoder->arena, const Value *, term->count),
                               .count = opcode == IR_PHI ? 1 : term->count};
    if (opcode_obstacle(opcode) ||
        (encoder->shared_lanes && !opcode_is_lanewise(opcode) && term->operation->opcode_term))
        obstruct(encoder, OUT_OF_SCOPE, "%s",
                 opcode_obstacle(opcode) ? opcode_obstacle(opcode) : "it computes an opcode");
    for (size_t i = 0; i < instruction.count && !encoder->obstacle; i++) {
        encoder->in_mask = opcode == IR_SHUFFLEVECTOR && i == 2;
        instruction.operands[i] = opcode == IR_PHI ? value_on_edge(encoder, term, blueprint)
                                                   : encode_value(encoder, term->parts[i]);
    }
    encoder->in_mask = false;
    if (opcode == IR_EXTRACTVALUE &&
        (term->count != 2 || !ir_constant_index(blueprint->operands[1], &instruction.member)))
        obstruct(encoder, OUT_OF_SCOPE, "it has aggregates");
    if (encoder->obstacle)
        return NULL;
    if (opcode == IR_STORE)
        encoder->last_stored = instruction.operands[0];
    map_put(&encoder->made_flags, made.value, (void *)instruction.flags);
    return encode_instruction(encoder, &instruction);
}

static const Value *encode_members(Encoder *encoder, const Term *term, IrType type) {
    Value *value = value_new(encoder, type);
    for (size_t i = 0; i < value->count && i < term->count; i++) {
        const Value *lane = encode_value(encoder, term->parts[i]);
        if (encoder->obstacle)
            break;
        value->lanes[i] = lane->lanes[0];
        add_paths(encoder, value, lane);
    }
    return value;
}

static const Value *encode_operand(Encoder *encoder, const Term *term, Inspected made) {
    Quantity quantity = encode_expression(encoder, term, made.width);
    apply_only_if(encoder, negation(encoder, quantity.undefined));
    if (encoder->obstacle)
        return NULL;
    if (!quantity.symbol.bits)
        return quantity.value ? quantity.value : value_of_constant(encoder, made.value);
    Symbol lane = as_operand(encoder, quantity, ir_type_of(made.value));
    apply_only_if(encoder, negation(encoder, lane.absent));
    lane.absent = "false";
    return value_splat(encoder, ir_type_of(made.value), lane);
}

// NULL after an obstacle.
static const Value *encode_value(Encoder *encoder, const Term *term) {
    Inspected made = inspect_term(encoder->inspection, term);
    if (term->kind == TERM_OPERATION && made.blueprint)
        return encode_made(encoder, term, made);
    if (term->kind == TERM_OPERATION) // a cast that is not needed
        return encode_value(encoder, term->parts[0]);
    if (term->kind == TERM_AGGREGATE)
        return encode_members(encoder, term, ir_type_of(made.value));
    if (term->kind == TERM_VARIABLE || term_is_computed(term))
        return encode_operand(encoder, term, made);
    return value_of_constant(encoder, made.value);
}

static void encode_definition(Encoder *encoder, const Action *action) {
    settle_shape(encoder, action->source);
    if (encoder->obstacle)
        return;
    const Outcome *outcome = inspect_action(encoder->inspection, action);
    if (outcome->verdict != BUILT)
        obstruct(encoder, outcome->verdict == BUILD_ERROR ? ILL_TYPED : GUARD_FAILS, "%s",
                 outcome->problem);
    const Value *value = encoder->obstacle ? NULL : encode_value(encoder, action->source);
    if (action->target && !encoder->obstacle)
        encoder->bound[action->target->slot] =
            (Quantity){datum_value(outcome->value), "false", .value = value, .is_open = true};
}

static void replace(Encoder *encoder, const Piece *piece, int slot) {
    const Value *source = value_of_piece(encoder, piece), *target = encoder->bound[slot].value;
    if (target->type != source->type)
        obstruct(encoder, ILL_TYPED, "it has type %s, but replaces one of type %s",
                 ir_type_text(target->type, encoder->arena),
                 ir_type_text(source->type, encoder->arena));
    note_result_value(encoder, target);
    arena_push(encoder->arena, &encoder->replacements, (Replacement){piece, source, target});
}

static bool accesses_memory(const Piece *piece) {
    return piece->blueprint.opcode == IR_LOAD || piece->blueprint.opcode == IR_STORE;
}

static void note_erased(Encoder *encoder, const Piece *piece) {
    if (accesses_memory(piece) && !(piece->term->operation->forbidden & IR_VOLATILE))
        rest_on(encoder, SMT("%s is neither volatile nor atomic", name_of_piece(encoder, piece)));
}

static void run_kept_root(Encoder *encoder) {
    const Piece *root = encoder->sample->root;
    const Instruction *instruction = &encoder->matched[root->index].instruction;
    if (instruction->opcode == IR_STORE)
        encode_store(encoder, instruction);
    else if (encoder->last_stored &&
             (instruction->opcode == IR_LOAD ||
              (instruction->intrinsic && instruction->intrinsic->theory == OF_MEMORY)))
        obstruct(encoder, OUT_OF_SCOPE, "it stores before a load that it keeps");
}

static void forget_erased_stores(Encoder *encoder) {
    const Actions *actions = &encoder->rule->actions;
    for (size_t i = 0; i < actions->count; i++) {
        const Piece *piece = actions->items[i].kind == ACTION_REPLACE
                                 ? encoder->sample->by_slot[actions->items[i].target->slot]
                                 : NULL;
        if (piece)
            note_erased(encoder, piece);
        if (piece && piece->blueprint.opcode == IR_STORE)
            forget_stored(encoder, &encoder->matched[piece->index].instruction);
    }
}

// The engine lets a result read in the place of a matched load only where nothing writes between.
static void note_loads(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = sample->pieces.items[i];
        const Matched *matched = &encoder->matched[i];
        if (matched->instruction.is_current &&
            inspect_takes_over(encoder->inspection, piece->value))
            assume(encoder, matched->instruction.is_current);
        if (piece->blueprint.opcode == IR_LOAD && matched->lives_on && piece != sample->root &&
            encoder->rule->has_with && encoder->most_paths[i])
            rest_on(encoder, SMT("%s has no metadata, such as !range, that makes poison",
                                 name_of_piece(encoder, piece)));
    }
}

static void encode_replacements(Encoder *encoder) {
    const Rule *rule = encoder->rule;
    const Piece *root = encoder->sample->root;
    if (rule->replacement != NO_SLOT)
        replace(encoder, root, rule->replacement);
    else if (rule->fate == ROOT_ERASED && ir_type_kind(root->type) != IR_TYPE_VOID &&
             !guards_say(rule, BUILTIN_IS_DEAD, rule->root->slot))
        obstruct(encoder, ILL_TYPED, "the root is erased, but its value may still be used");
    if (rule->fate == ROOT_ERASED)
        note_erased(encoder, root);
    for (size_t i = 0; i < rule->actions.count && !encoder->obstacle; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind == ACTION_REPLACE && action->source)
            replace(encoder, encoder->sample->by_slot[action->target->slot], action->source->slot);
    }
}

void encode_result(Encoder *encoder) {
    const Actions *actions = &encoder->rule->actions;
    encoder->in_result = true;
    encoder->fails = &encoder->target_fails;
    encoder->inspection = inspect_begin(encoder->editor, encoder->environment);
    forget_erased_stores(encoder);
    bool has_run_root = encoder->rule->fate == ROOT_ERASED;
    for (size_t i = 0; i < actions->count && !encoder->obstacle; i++) {
        const Action *action = &actions->items[i];
        if (action->kind == ACTION_DEFINE)
            encode_definition(encoder, action);
        else if (action->kind == ACTION_WHERE || action->kind == ACTION_LET)
            encode_guard(encoder, action);
        else if (action->kind == ACTION_KEEP && !has_run_root)
            run_kept_root(encoder);
        has_run_root |= action->kind == ACTION_KEEP;
    }
    if (!has_run_root && !encoder->obstacle)
        run_kept_root(encoder);
    if (!encoder->obstacle)
        encode_replacements(encoder);
    if (!encoder->obstacle)
        note_loads(encoder);
    inspect_end(encoder->inspection);
}
