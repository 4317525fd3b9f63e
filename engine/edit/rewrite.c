// Puts a drafted result in the place of a root. First every reason to refuse is looked for, and
// only then is the function touched.
#include "edit/draft.h"
#include "edit/placement.h"

typedef struct Placement {
    Draft *draft;
    const Rule *rule;
    Span span;
    IrValue root, block;
    IrValue before;     // the instruction before which the lines up to `keep` go
    IrValue terminator; // a new one, or NULL
    size_t main_call;   // the new call that stands for a root call, or SIZE_MAX
    bool erases;
} Placement;

#define MADE (place->draft->outcome.made)
#define REPLACEMENT (place->draft->outcome.value) // for the root's uses, or NULL
#define REFUSE(verdict, ...) (draft_fail(place->draft, verdict, place->span, __VA_ARGS__), false)

static bool is_new(IrValue value) {
    return ir_opcode(value) && !ir_block_of(value);
}

static const char *operand_text(const Placement *place, IrValue value) {
    return editor_operand(place->draft->editor, value, false, place->draft->arena);
}

static bool check_replacement(Placement *place) {
    Draft *draft = place->draft;
    if (place->rule->replacement == NO_SLOT) {
        if (place->erases && ir_has_uses(place->root)) {
            draft->outcome.hint =
                "define the root's name in the result to replace its uses, or add 'keep'";
            return REFUSE(BUILD_ERROR, "the root is erased, but its value is still used");
        }
        return true;
    }
    IrValue value = draft->environment->slots[place->rule->replacement].value;
    IrType type = ir_type_of(place->root);
    if (value == place->root)
        return REFUSE(BUILD_REFUSED, "the root would replace itself");
    const char *misfit = editor_check_new_callee(draft->editor, NULL, place->root, value);
    if (misfit)
        return REFUSE(BUILD_ERROR, "%s", misfit);
    if (ir_type_of(value) == type)
        return (REPLACEMENT = value);
    REPLACEMENT = draft_adapt_pointer(draft, value, type, place->span);
    if (REPLACEMENT != value && place->erases)
        draft->made_before_keep = MADE.count;
    if (!REPLACEMENT || ir_type_of(REPLACEMENT) == type)
        return !draft_failed(draft);
    place->span = place->rule->variables.items[place->rule->replacement].span;
    return REFUSE(BUILD_ERROR, "the result is ill-typed: it has type %s, but the root has type %s",
                  ir_type_text(ir_type_of(value), draft->arena), ir_type_text(type, draft->arena));
}

static bool check_musttail_root(Placement *place) {
    if (!place->erases) {
        return place->draft->made_before_keep == MADE.count && !REPLACEMENT
                   ? true
                   : REFUSE(BUILD_BLOCKED,
                            "nothing may come between a musttail call and its return");
    }
    IrValue main_call =
        place->main_call == MADE.count - 1 && MADE.count ? MADE.items[place->main_call] : NULL;
    if (!main_call || ir_subject_type(main_call) != ir_subject_type(place->root) ||
        ir_convention(main_call) != ir_convention(place->root) ||
        (REPLACEMENT && REPLACEMENT != main_call))
        return REFUSE(
            BUILD_BLOCKED,
            "a musttail call can only be replaced by a last call with the same prototype");
    return true;
}

static bool check_pinned_root(Placement *place, IrValue call) {
    IrValue returned = ir_input_count(place->root) ? ir_input(place->root, 0) : NULL;
    bool returns_the_same =
        place->terminator && ir_opcode(place->terminator) == IR_RET &&
        (ir_input_count(place->terminator) ? ir_input(place->terminator, 0) : NULL) == returned;
    bool blocked = REPLACEMENT || (place->erases && !returns_the_same) ||
                   place->draft->made_before_keep < MADE.count;
    for (size_t i = 0; i < MADE.count; i++)
        for (size_t j = 0; MADE.items[i] != place->terminator && j < ir_input_count(MADE.items[i]);
             j++)
            blocked |= ir_input(MADE.items[i], j) == call || ir_input(MADE.items[i], j) == returned;
    place->before = call;
    return !blocked ||
           REFUSE(BUILD_BLOCKED, "nothing may come between a musttail call and its return");
}

static bool check_terminator(Placement *place) {
    IrOpcode opcode = ir_opcode(place->root);
    for (size_t i = 0; i < MADE.count; i++) {
        if (ir_opcode_shape(ir_opcode(MADE.items[i])) == IR_SHAPE_PAD)
            return REFUSE(BUILD_BLOCKED, "a rule cannot add a landing pad");
        if (ir_is_terminator(MADE.items[i]) &&
            (i + 1 < MADE.count || !place->erases || !ir_is_terminator(place->root)))
            return REFUSE(BUILD_ERROR, "a terminator can only replace a terminator");
    }
    place->terminator = MADE.count && ir_is_terminator(vec_last(&MADE)) ? vec_last(&MADE) : NULL;
    if (!ir_is_terminator(place->root) || (opcode == IR_INVOKE && !place->terminator))
        return true;
    if (!place->erases)
        return (place->draft->made_before_keep == MADE.count && !REPLACEMENT) ||
               REFUSE(BUILD_BLOCKED, "nothing can follow a '%s'", ir_opcode_name(opcode));
    if (!place->terminator || ir_has_uses(place->root))
        return REFUSE(BUILD_BLOCKED, "this '%s' ends its block, and the result does not",
                      ir_opcode_name(opcode));
    // A new edge could leave phis without a value, and values without dominance.
    for (size_t i = 0; i < ir_successor_count(place->terminator); i++) {
        IrValue target = ir_successor(place->terminator, i);
        if (!ir_edge_count(place->block, target) ||
            (opcode == IR_INVOKE && target == ir_successor(place->root, 1)))
            return REFUSE(BUILD_BLOCKED, "a rule cannot add an edge to %s",
                          operand_text(place, target));
    }
    return true;
}

static bool check_place(Placement *place) {
    IrOpcode opcode = ir_opcode(place->root);
    bool is_pad = placement_is_pad(place->root);
    place->before = place->root;
    if (is_pad && place->erases)
        return REFUSE(BUILD_BLOCKED, "a '%s' must stay first in its block; add 'keep'",
                      ir_opcode_name(opcode));
    if (is_pad || opcode == IR_PHI) {
        IrPoint first;
        if (!ir_first_insertion_point(place->block, &first) && MADE.count)
            return REFUSE(BUILD_BLOCKED, "the block of a catchswitch has no room for instructions");
        place->before = first.before;
    }
    if (!check_terminator(place))
        return false;
    if (placement_is_musttail(place->root))
        return check_musttail_root(place);
    IrValue call = placement_musttail_before(place->root);
    return !call || check_pinned_root(place, call);
}

static bool check_new_phi(Placement *place, IrValue phi) {
    size_t edges = 0;
    IR_EACH_USE (use, place->block)
        edges += ir_is_terminator(ir_user(use)) && ir_block_of(ir_user(use));
    bool fits = 2 * edges == ir_operand_count(phi);
    for (size_t i = 0; fits && i < ir_operand_count(phi); i += 2) {
        IrValue value = ir_operand(phi, i), from = ir_operand(phi, i + 1);
        size_t entries = 0;
        for (size_t j = 0; j < ir_operand_count(phi); j += 2)
            entries += ir_operand(phi, j + 1) == from && ir_operand(phi, j) == value;
        fits = entries == ir_edge_count(from, place->block) &&
               (is_new(value) ? draft_is_made_for(place->draft, value, from)
                              : value == ir_terminator(from) ||
                                    analyses_is_available(&place->draft->editor->analyses, value,
                                                          ir_terminator(from)));
    }
    return fits ||
           REFUSE(BUILD_REFUSED,
                  "the new phi has no value, or one not available, for an edge into this block");
}

static bool is_used_outside_phis(const Placement *place, IrValue value) {
    for (size_t i = 0; i < MADE.count; i++)
        for (size_t j = 0; ir_opcode(MADE.items[i]) != IR_PHI && j < ir_input_count(MADE.items[i]);
             j++)
            if (ir_input(MADE.items[i], j) == value && !draft_is_on_an_edge(place->draft, i))
                return true;
    return value == REPLACEMENT;
}

static bool is_with_line(const Placement *place, IrValue value) {
    for (size_t i = 0; i < place->rule->variables.count; i++)
        if (place->rule->variables.items[i].is_with &&
            place->draft->environment->slots[i].value == value)
            return true;
    return false;
}

static bool is_or_can_be_available(Placement *place, IrValue value) {
    Draft *draft = place->draft;
    if (!place->rule->has_with)
        return analyses_is_available(&draft->editor->analyses, value, place->before);
    draft->hoisted_before = place->before;
    return !motion_plan_hoist(&draft->editor->analyses, value, place->before, draft->arena,
                              &draft->hoisted)
                .reason;
}

static bool check_dominance(Placement *place) {
    Draft *draft = place->draft;
    for (size_t i = 0; i < MADE.count; i++)
        if (ir_opcode(MADE.items[i]) == IR_PHI && !check_new_phi(place, MADE.items[i]))
            return false;
    for (size_t i = 0; i < draft->doubtful.count; i++) {
        IrValue value = draft->doubtful.items[i];
        if (is_new(value) || !is_used_outside_phis(place, value) ||
            (value == place->root && !place->erases))
            continue;
        // A phi's operand from the same block is a value of the last time round a loop.
        bool is_stale = ir_opcode(place->root) == IR_PHI && ir_opcode(value) &&
                        ir_block_of(value) == place->block && !is_with_line(place, value);
        if (is_stale || !is_or_can_be_available(place, value))
            return REFUSE(BUILD_REFUSED, "%s is not available at the root",
                          operand_text(place, value));
    }
    return !draft->edges.count || draft_check_edges(draft);
}

// Nothing below can fail.

static void insert_range(Placement *place, size_t begin, size_t end, IrPoint point) {
    for (size_t i = begin; i < end; i++) {
        IrValue made = MADE.items[i];
        if (ir_block_of(made)) // on an edge
            continue;
        bool stays_at_root = made == place->terminator ||
                             (ir_opcode(made) == IR_PHI && ir_opcode(place->root) == IR_PHI);
        IrValue before = stays_at_root               ? place->root
                         : ir_opcode(made) == IR_PHI ? ir_first_instruction(place->block)
                                                     : NULL;
        editor_insert(place->draft->editor, made, before ? (IrPoint){place->block, before} : point);
        ir_inherit_location(made, place->root);
    }
}

// The phis of the successors get one entry for each edge that the new terminator has.
static void repair_phis(Placement *place, IrValue terminator) {
    for (size_t i = 0; i < ir_successor_count(terminator); i++) {
        IrValue target = ir_successor(terminator, i);
        for (IrValue phi = ir_first_instruction(target); ir_opcode(phi) == IR_PHI;
             phi = ir_next_instruction(phi))
            ir_phi_add(phi, ir_phi_value_from(phi, place->block), place->block);
    }
    for (size_t i = 0; i < ir_successor_count(place->root); i++) {
        IrValue target = ir_successor(place->root, i);
        for (IrValue phi = ir_first_instruction(target); ir_opcode(phi) == IR_PHI;
             phi = ir_next_instruction(phi)) {
            size_t entry = ir_operand_count(phi) / 2;
            while (ir_operand(phi, 2 * --entry + 1) != place->block)
                continue;
            ir_phi_remove(phi, entry);
        }
    }
}

static void insert_all(Placement *place) {
    Draft *draft = place->draft;
    IrValue root = place->root;
    bool is_invoke = ir_opcode(root) == IR_INVOKE, has_main_call = place->main_call != SIZE_MAX;
    bool main_call_invokes = is_invoke && has_main_call && !place->terminator;
    size_t split = main_call_invokes ? place->main_call + 1 : draft->made_before_keep;
    IrPoint before = {place->block, place->before}, after = before;
    if (split < MADE.count && place->before == root && placement_after(draft->editor, root, &after))
        after = before; // a terminator's replacement takes its place
    if (has_main_call)
        inherit_abi(draft, MADE.items[place->main_call],
                    MADE.items[place->main_call] == REPLACEMENT);
    if (main_call_invokes)
        draft_remake_call(draft, place->main_call, root, ir_successor(root, 0),
                          ir_successor(root, 1));
    else if (has_main_call && ir_has_bundles(root))
        draft_remake_call(draft, place->main_call, root, NULL, NULL);
    if (has_main_call && placement_is_musttail(root)) {
        ir_copy_shared_attributes(MADE.items[place->main_call], &root, 1);
        ir_set_flags(MADE.items[place->main_call],
                     ir_flags(MADE.items[place->main_call]) | IR_MUSTTAIL);
    }
    if (is_invoke && place->erases && !main_call_invokes &&
        !place->terminator) { // nothing can unwind now
        IrValue normal = ir_successor(root, 0);
        place->terminator = draft_create(
            draft, &(IrBlueprint){IR_BR, .operands = &normal, .count = 1}, place->span);
        split = MADE.count;
    }
    insert_range(place, 0, split, before);
    insert_range(place, split, MADE.count, after);
    if (place->terminator)
        repair_phis(place, place->terminator);
    if (main_call_invokes)
        inherit_unwind_edge(draft);
}

static void replace_uses(Placement *place) {
    IrValue root = place->root, replacement = REPLACEMENT;
    size_t kept = place->erases ? 0 : MADE.count - place->draft->made_before_keep;
    // The lines after `keep` go on using the old root.
    editor_replace_uses(place->draft->editor, root, replacement,
                        kept ? MADE.items + MADE.count - kept : NULL, kept);
    draft_pass_name(place->draft, replacement, root);
}

// A convergent call stands for one that was matched, be that the root or not.
static IrValue model_of(const Placement *place, IrValue made) {
    const Datum *slots = place->draft->environment->slots;
    if (!ir_is_convergent(made) || ir_is_convergent(place->root))
        return place->root;
    for (size_t i = 0; i < place->rule->variables.count; i++)
        if (place->rule->variables.items[i].definition && slots[i].kind == DATUM_VALUE &&
            slots[i].value != made && ir_is_convergent(slots[i].value))
            return slots[i].value;
    return place->root;
}

static void commit(Placement *place) {
    Draft *draft = place->draft;
    Editor *editor = draft->editor;
    IrValues successors = {0};
    if (draft->hoisted.count) {
        draft_hoist(draft);
        place->block = ir_block_of(place->root);
    }
    draft_insert_on_edges(draft);
    insert_all(place);
    for (size_t i = 0; place->terminator && i < ir_successor_count(place->root); i++)
        arena_push(draft->arena, &successors, ir_successor(place->root, i));
    for (size_t i = 0; i < MADE.count; i++) // a rule adds no edge, so its branches close no loop
        if (!ir_successor_count(MADE.items[i]) || ir_called_value(MADE.items[i]))
            editor_note_made(editor, MADE.items[i], model_of(place, MADE.items[i]));
    draft_attach(draft);
    editor_changed(editor, draft->function, CHANGE_TOLD);
    if (place->rule->has_with)
        draft_replace_others(draft);
    if (REPLACEMENT)
        replace_uses(place);
    editor->lost_a_use.count = 0;
    if (place->erases)
        editor_erase_and_sweep(editor, place->root);
    if (place->rule->has_with)
        draft_erase_others(draft);
    for (size_t i = 0; i < successors.count; i++)
        editor_drop_empty_phis(editor, successors.items[i]);
    for (size_t i = 0; i < draft->globals.count; i++)
        if (ir_value_kind(draft->globals.items[i]) == IR_VALUE_FUNCTION)
            editor_changed(editor, draft->globals.items[i], CHANGE_CODE);
}

__attribute__((noinline)) static void note_ordinary(Placement *place, const void *key) {
    bool are_harmless = key != NULL;
    for (size_t i = 0; i < MADE.count; i++) {
        editor_note_made(place->draft->editor, MADE.items[i], place->root);
        are_harmless = are_harmless && ir_is_harmless(MADE.items[i]);
    }
    if (are_harmless)
        *place->draft->harmless_in = key;
}

// Most firings put ordinary instructions in the place of an ordinary one, and need none of the care
// that blocks, edges and calls take above.
__attribute__((flatten)) static void commit_ordinary(Placement *place) {
    Draft *draft = place->draft;
    for (size_t i = 0; i < MADE.count; i++) {
        editor_insert(draft->editor, MADE.items[i], (IrPoint){place->block, place->root});
        ir_inherit_location(MADE.items[i], place->root);
    }
    const void *key =
        draft->harmless_in && !draft->editor->needs ? ir_promise_key(draft->function) : NULL;
    if (MADE.count && (!key || key != *draft->harmless_in))
        note_ordinary(place, key);
    if (draft->attachments.count)
        draft_attach(draft);
    if (REPLACEMENT)
        replace_uses(place);
    editor_erase_and_sweep(draft->editor, place->root);
}

// Without `plans` it only rehearses.
static Outcome build(Editor *editor, Environment *environment, Plans *plans) {
    bool commits = plans != NULL;
    const Rule *rule = environment->rule;
    IrValue root = environment->root;
    Draft draft = draft_start(editor, environment, ir_function_of(root));
    if (!(plans ? draft_by_plan(&draft, plans) : draft_actions(&draft)))
        return draft_abandon(&draft);
    draft.outcome.value = NULL;
    if (!rule->builds && !commits)
        return draft_abandon(&draft);
    if (!rule->builds) {
        draft_attach(&draft);
        return draft.outcome;
    }
    Placement place = {&draft,
                       rule,
                       rule->group->span,
                       root,
                       ir_block_of(root),
                       .erases = rule->fate == ROOT_ERASED};
    if (!check_replacement(&place) || (rule->has_with && !draft_settle_others(&draft)))
        return draft_abandon(&draft);
    if ((draft.is_ordinary || !draft.outcome.made.count) && !draft.globals.count && place.erases &&
        commits && !rule->has_with && ir_is_ordinary(root)) {
        place.before = root;
        if (draft.doubtful.count && !check_dominance(&place))
            return draft_abandon(&draft);
        commit_ordinary(&place);
        return draft.outcome;
    }
    bool replaces_call = place.erases && ir_opcode_is_call(ir_opcode(root));
    place.main_call = replaces_call ? find_main_call(&draft, draft.outcome.value) : SIZE_MAX;
    if (!check_place(&place) || !check_dominance(&place) || !draft_check_motion(&draft) ||
        (rule->has_with && !draft_check_others(&draft)) || !commits)
        return draft_abandon(&draft);
    commit(&place);
    return draft.outcome;
}

Outcome build_rewrite(Editor *editor, Environment *environment, Plans *plans) {
    return build(editor, environment, plans);
}

Outcome build_rehearse(Editor *editor, Environment *environment) {
    return build(editor, environment, NULL);
}
