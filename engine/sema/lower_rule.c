// Lowers the lines of a rule, finds its root, and decides whether the result keeps or erases it.
#include "sema/lower.h"
#include "support/limits.h"

static Variable *variable_of(Lowering *lowering, const Term *term) {
    return &lowering->rule->variables.items[term->slot];
}

static bool is_match_line(const Node *line) {
    return line->kind == NODE_DEFINE || line->kind == NODE_INSTRUCTION ||
           line->kind == NODE_APPLY || line->kind == NODE_THROUGH;
}

static Term *lower_match_line(Lowering *lowering, const Node *line) {
    bool is_named = line->kind == NODE_DEFINE;
    Term *name = is_named
                     ? lower_operand(lowering, line->first)
                     : term_for_slot(lowering, variable_new(lowering, SORT_VALUE, NULL, line->span),
                                     line->span);
    Term *definition = lower_source(lowering, is_named ? line->last : line);
    if (name->kind != TERM_VARIABLE) // a limit was passed
        return name;
    if (variable_of(lowering, name)->definition)
        lower_error(lowering, name->span, NULL, "the match already describes %s",
                    variable_of(lowering, name)->name);
    // Lines such as `%a = %b` and `%b = %a` would make term_definition loop.
    const Term *end = term_definition(lowering->rule, definition);
    if (end->kind == TERM_VARIABLE && end->slot == name->slot)
        lower_error(lowering, line->span, NULL, "%s is described by itself",
                    variable_of(lowering, name)->name);
    else
        variable_of(lowering, name)->definition = definition;
    return name;
}

static void lower_with(Lowering *lowering, const Node *line) {
    Rule *rule = lowering->rule;
    size_t position = rule->guards.count; // a named pattern's own guard comes after it
    arena_push(lowering->arena, &rule->guards, (Action){.kind = ACTION_WITH, .span = line->span});
    Term *name = lower_match_line(lowering, line->first);
    rule->guards.items[position].target = name;
    rule->has_with = true;
    if (lowering->failed)
        return;
    variable_of(lowering, name)->is_with = true;
    if (term_definition(rule, name)->kind != TERM_OPERATION)
        lower_error(lowering, line->span, NULL, "'with' takes an instruction");
}

static void lower_guard(Lowering *lowering, const Node *line, Actions *actions) {
    Action action = {.kind = line->kind == NODE_LET ? ACTION_LET : ACTION_WHERE,
                     .span = line->span};
    action.source = lower_on_side(lowering, line->last, SIDE_EXPRESSION);
    size_t position = actions->count;
    arena_push(lowering->arena, actions, action);
    if (line->kind == NODE_LET) { // after the push: a named pattern's own guard comes after it
        Term *target = lower_on_side(lowering, line->first, SIDE_PATTERN);
        actions->items[position].target = target;
        if (actions == &lowering->rule->actions && target->kind != TERM_VARIABLE)
            lower_error(lowering, target->span, NULL, "in a result, 'let' takes just a name");
    }
}

static const char *hint_for_root(Lowering *lowering, const Node *line) {
    if (!line || line->kind != NODE_DEFINE || line->last->kind != NODE_CONSTANT_VARIABLE)
        return NULL;
    return arena_printf(lowering->arena, "for an opcode with any operands, write '$%s ...'",
                        line->last->text);
}

static void lower_match(Lowering *lowering, const Node *lines) {
    Rule *rule = lowering->rule;
    const Node *root_line = NULL;
    lowering->side = SIDE_PATTERN;
    EACH_CHILD (line, lines) {
        if (is_match_line(line))
            root_line = line;
        if (is_match_line(line))
            rule->root = lower_match_line(lowering, line);
        else if (line->kind == NODE_WITH)
            lower_with(lowering, line);
        else if (line->kind == NODE_WHERE || line->kind == NODE_LET)
            lower_guard(lowering, line, &rule->guards);
        else
            lower_error(lowering, line->span, NULL, "this belongs in the result, after '=>'");
    }
    if (lowering->failed)
        return;
    if (!rule->root || term_definition(rule, rule->root)->kind != TERM_OPERATION)
        lower_error(lowering, rule->root ? rule->root->span : rule->group->span,
                    hint_for_root(lowering, root_line),
                    "a match must end in an instruction, which is its root");
    if (rule->commute_bits > LIMIT_COMMUTED_BITS)
        lower_error(lowering, rule->group->span, "split it into smaller rules",
                    "this pattern has 2^%u commuted forms; the limit is %d", rule->commute_bits,
                    1 << LIMIT_COMMUTED_BITS);
}

// Records that the instruction of a `with` line goes, if `binding` names one.
static bool remove_other(Lowering *lowering, const Binding *binding, Span span, Term *replacement) {
    Rule *rule = lowering->rule;
    if (!binding || binding->node || !rule->variables.items[binding->slot].is_with)
        return false;
    for (size_t i = 0; i < rule->actions.count; i++)
        if (rule->actions.items[i].kind == ACTION_REPLACE &&
            rule->actions.items[i].target->slot == binding->slot)
            lower_error(lowering, span, NULL, "%%%s was already erased", binding->name);
    arena_push(
        lowering->arena, &rule->actions,
        (Action){ACTION_REPLACE, span, term_for_slot(lowering, binding->slot, span), replacement});
    return true;
}

// Names what the last action built.
static void lower_result_name(Lowering *lowering, const Node *name) {
    Rule *rule = lowering->rule;
    const Binding *found = scope_find(lowering->scope, SORT_VALUE, name->text);
    Binding old = found ? *found : (Binding){0}; // the scope is about to grow
    int slot = variable_new(lowering, SORT_VALUE, name->text, name->span);
    rule->variables.items[slot].in_result = true;
    vec_last(&rule->actions).target = term_for_slot(lowering, slot, name->span);
    if (found && rule->root && old.slot == rule->root->slot)
        rule->replacement = slot;
    else if (found &&
             !remove_other(lowering, &old, name->span, term_for_slot(lowering, slot, name->span)))
        lower_error(lowering, name->span,
                    rule->root ? "a result can redefine only the root, the last instruction of the "
                                 "match, and those of 'with' lines"
                               : NULL,
                    "%%%s already has a value", name->text);
}

static void lower_erase_other(Lowering *lowering, const Node *name) {
    if (!remove_other(lowering, scope_find(lowering->scope, SORT_VALUE, name->text), name->span,
                      NULL))
        lower_error(lowering, name->span, "'erase' alone deletes the root",
                    "%%%s is not the name of a 'with' line", name->text);
}

static void lower_attach(Lowering *lowering, const Node *line) {
    Action action = {.kind = ACTION_ATTACH, .span = line->span};
    action.target = lower_on_side(lowering, line->first, SIDE_EXPRESSION);
    for (const Node *item = line->first->next; item; item = item->next) {
        if ((item->first != NULL) != (line->kind == NODE_ATTACH))
            lower_error(lowering, item->span, NULL,
                        item->first ? "'detach' takes only the kind"
                                    : "this attachment needs a node, such as !{}");
        if (string_is(item->text, "dbg"))
            lower_error(lowering, item->span, NULL, "a rule cannot change a debug location");
        lower_attachment(lowering, item, &action.attachments);
    }
    arena_push(lowering->arena, &lowering->rule->actions, action);
}

static void lower_definition(Lowering *lowering, const Node *line) {
    bool is_named = line->kind == NODE_DEFINE;
    Action action = {.kind = ACTION_DEFINE, .span = line->span};
    action.source = lower_source(lowering, is_named ? line->last : line);
    arena_push(lowering->arena, &lowering->rule->actions, action);
    if (is_named)
        lower_result_name(lowering, line->first);
    else if (action.source->kind != TERM_OPERATION && !lowering->failed)
        lower_error(lowering, line->span, "to call a function for its effect, write: let $_ = ...",
                    "this line does nothing");
    lowering->rule->builds = true;
}

static void check_terminators(Lowering *lowering, const Node *erase) {
    const Rule *rule = lowering->rule;
    IrOpcode root = term_definition(rule, rule->root)->operation->opcode;
    bool ends_block = ir_opcode_shape(root) == IR_SHAPE_TERMINATOR && root != IR_INVOKE;
    const Action *terminator = NULL;
    for (size_t i = 0; i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind != ACTION_DEFINE || action->source->kind != TERM_OPERATION)
            continue;
        IrOpcode opcode = action->source->operation->opcode;
        if (terminator)
            lower_error(lowering, action->span, NULL, "nothing can follow a terminator");
        if (ir_opcode_shape(opcode) == IR_SHAPE_TERMINATOR && opcode != IR_INVOKE)
            terminator = action;
    }
    if (terminator && (rule->fate == ROOT_KEPT || (root && !ends_block && root != IR_INVOKE)))
        lower_error(lowering, terminator->span, "a Lua script can split blocks",
                    "a terminator can only replace a terminator");
    if (!terminator && ends_block && rule->fate == ROOT_ERASED)
        lower_error(
            lowering, erase ? erase->span : rule->group->span, "to leave it in place, write 'keep'",
            "the root is a '%s', so the result must end in a terminator", ir_opcode_name(root));
}

static void lower_result(Lowering *lowering, const Node *lines) {
    Rule *rule = lowering->rule;
    const Node *keep = NULL, *erase = NULL;
    bool erases_other = false, attaches = false;
    lowering->side = SIDE_RESULT;
    EACH_CHILD (line, lines) {
        bool decides_fate = line->kind == NODE_KEEP || (line->kind == NODE_ERASE && !line->first);
        if (decides_fate && (keep || erase || !rule->root))
            lower_error(lowering, line->span, NULL,
                        rule->root ? "the root was already kept or erased"
                                   : "there is no root to keep or erase");
        if (line->kind == NODE_KEEP) {
            keep = line;
            arena_push(lowering->arena, &rule->actions,
                       (Action){.kind = ACTION_KEEP, .span = line->span});
        } else if (line->kind == NODE_ERASE && line->first) {
            lower_erase_other(lowering, line->first);
            erases_other = true;
        } else if (line->kind == NODE_ERASE) {
            erase = line;
        } else if (line->kind == NODE_LET) {
            lower_guard(lowering, line, &rule->actions);
        } else if (line->kind == NODE_WHERE || line->kind == NODE_WITH) {
            lower_error(lowering, line->span, NULL, "'%s' belongs in the match, before '=>'",
                        line->kind == NODE_WITH ? "with" : "where");
        } else if (line->kind == NODE_ATTACH || line->kind == NODE_DETACH) {
            lower_attach(lowering, line);
            attaches = true;
        } else if (line->kind == NODE_WARN) {
            lower_warning(lowering, line);
        } else {
            lower_definition(lowering, line);
        }
    }
    if (!rule->root || lowering->failed)
        return;
    if (!rule->actions.count && !erase)
        lower_error(lowering, rule->group->span,
                    "write 'erase' to delete the root, or 'keep' to leave it",
                    "the result is empty");
    rule->fate = erase || (rule->builds && !keep) ? ROOT_ERASED : ROOT_KEPT;
    rule->builds |= erase || erases_other;
    rule->only_warns = rule->warns && !rule->builds && !attaches;
    check_terminators(lowering, erase);
}

static bool is_broken(const Node *lines) {
    EACH_CHILD (line, lines)
        if (line->kind == NODE_BROKEN)
            return true;
    return false;
}

enum { USUAL_VARIABLES = 6 };

static Lowering start(Program *program, const RuleFile *file, const RuleGroup *group,
                      Choices *choices) {
    Lowering lowering = {program, &program->arena, ARENA_NEW(&program->arena, Rule),
                         ARENA_NEW(&program->arena, Scope), .choices = choices};
    lowering.rule->group = group;
    lowering.rule->replacement = NO_SLOT;
    arena_reserve(&program->arena, &lowering.rule->variables, USUAL_VARIABLES);
    arena_reserve(&program->arena, &lowering.scope->bindings, USUAL_VARIABLES);
    lowering.scope->file = file;
    return lowering;
}

static void finish(Lowering *lowering) {
    if (!lowering->failed)
        check_bindings(lowering);
    if (!lowering->failed && lowering->has_lanes)
        spread_over_lanes(lowering);
    if (!lowering->failed)
        check_types(lowering);
}

// Moves to the next combination of alternatives, like an odometer. Another alternative may use
// other patterns, so the choices after the one that changes are dropped.
static bool advance(Choices *choices) {
    while (choices->count && ++vec_last(choices).taken == vec_last(choices).count)
        choices->count--;
    return choices->count > 0;
}

static bool within_limits(Lowering *lowering) {
    Program *program = lowering->program;
    program->rule_count++;
    program->form_count += lowering->failed ? 1 : 1U << lowering->rule->commute_bits;
    if (program->rule_count <= LIMIT_RULES && program->term_count <= LIMIT_TERMS &&
        program->form_count <= LIMIT_FORMS)
        return true;
    lower_error(lowering, lowering->rule->group->span, "shrink the families or the alternatives",
                "the rules expand past the limit of %d rules, %d commuted forms or %d operands",
                LIMIT_RULES, LIMIT_FORMS, LIMIT_TERMS);
    program->over_limit = true;
    return false;
}

void lower_rule(Program *program, const RuleFile *file, const Scope *family, const RuleGroup *group,
                const Node *match, const Node *result, Rules *rules) {
    if (is_broken(match) || (result && is_broken(result)))
        return;
    Choices choices = {0};
    Lowering lowering;
    do {
        lowering = start(program, file, group, &choices);
        lowering.scope->family = family;
        lower_match(&lowering, match);
        if (result && lowering.rule->root)
            lower_result(&lowering, result);
        finish(&lowering);
        if (within_limits(&lowering) && !lowering.failed)
            arena_push(&program->arena, rules, lowering.rule);
    } while (!lowering.failed && advance(&choices));
    vec_free(&choices);
}

Rule *lower_fragment(Program *program, const RuleFile *file, const Node *lines, bool is_operand) {
    if (is_broken(lines))
        return NULL;
    RuleGroup *group = ARENA_NEW(&program->arena, RuleGroup);
    *group = (RuleGroup){"", "", lines->span, 0, file};
    Choices choices = {0};
    Lowering lowering = start(program, file, group, &choices);
    lowering.names_are_open = true;
    if (is_operand) {
        Action action = {ACTION_DEFINE,
                         lines->span,
                         NULL,
                         lower_on_side(&lowering, lines->first, SIDE_RESULT),
                         {0}};
        arena_push(&program->arena, &lowering.rule->actions, action);
    } else {
        lower_result(&lowering, lines);
    }
    finish(&lowering);
    vec_free(&choices);
    return lowering.failed ? NULL : lowering.rule;
}
