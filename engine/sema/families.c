// Expands each `for` into one instance of its rules for every row. Syntax is not copied: an
// instance is the rule's node, and a scope that binds the variables of the `for` to the row's
// items.
#include "sema/stages.h"
#include "support/limits.h"

// One rule more than the limit is enough for lower_rule to report it.
static bool is_full(const Unit *unit) {
    return unit->program->over_limit || unit->own_rules > LIMIT_RULES;
}

static void add_rule(Unit *unit, const Node *node, const Scope *family, const char *row) {
    if (is_full(unit))
        return;
    Program *program = unit->program;
    const Node *old = string_map_get(&unit->rule_names, slice_of(node->text));
    if (old && old != node) {
        report_error(program->diagnostics, node_name(node), "there is already a rule '%s'",
                     node->text);
        report_note(program->diagnostics, node_name(old), "it is here");
    }
    string_map_put(&unit->rule_names, slice_of(node->text), (void *)node);
    const char *label = row ? arena_printf(unit->arena, "%s[%s]", node->text, row) : node->text;
    vec_push(&unit->instances, (Instance){node, family, label});
    unit->own_rules++;
}

static bool bind_row(Unit *unit, Scope *scope, const Node *variables, const Node *row) {
    if (row->count != variables->count) {
        report_error(unit->program->diagnostics, row->span, "this row needs %u items, not %u",
                     variables->count, row->count);
        return false;
    }
    // What a row holds may mention the variables of the families around this one.
    Scope *outer = ARENA_NEW(unit->arena, Scope);
    *outer = (Scope){.family = scope->family, .file = scope->file, .is_row = true};
    const Node *item = row->first;
    EACH_CHILD (variable, variables) {
        if (variable->kind != NODE_CONSTANT_VARIABLE && variable->kind != NODE_TYPE_VARIABLE) {
            report_error(unit->program->diagnostics, variable->span,
                         "expected a name, such as $op or $T");
            return false;
        }
        Sort sort = variable->kind == NODE_TYPE_VARIABLE ? SORT_TYPE : SORT_CONSTANT;
        arena_push(unit->arena, &scope->bindings,
                   (Binding){sort, variable->text, NO_SLOT, item, outer});
        item = item->next;
    }
    return true;
}

static void expand_family(Unit *unit, const Node *node, const Scope *outer, const char *outer_row) {
    Program *program = unit->program;
    EACH_CHILD (row, node->first->next) {
        if (++unit->rows > 2 * (size_t)LIMIT_RULES && !is_full(unit)) {
            report_error(program->diagnostics, node_name(node),
                         "the families expand past the limit of %d rules", LIMIT_RULES);
            program->over_limit = true;
        }
        Scope *scope = ARENA_NEW(unit->arena, Scope);
        *scope = (Scope){.family = outer, .file = unit->file};
        if (is_full(unit) || !bind_row(unit, scope, node->first, row))
            return;
        Text label = {0};
        text_add(&label, outer_row ? outer_row : "");
        EACH_CHILD (item, row) {
            Slice written = span_text(skip_splat(item)->span);
            text_add(&label, label.length ? ", " : "");
            text_append(&label, written.bytes, written.length);
        }
        EACH_CHILD (member, node->last) {
            if (member->kind == NODE_RULE)
                add_rule(unit, member, scope, text_string(&label));
            else if (member->kind == NODE_FAMILY)
                expand_family(unit, member, scope, text_string(&label));
            else if (member->kind != NODE_BROKEN)
                report_error(program->diagnostics, node_name(member),
                             "a 'for' holds only rules and other 'for's");
        }
        text_free(&label);
    }
}

void expand_families(Unit *unit) {
    size_t imports = 0;
    EACH_CHILD (node, unit->file->syntax) {
        if (node->kind == NODE_IMPORT)
            vec_push(&unit->instances,
                     (Instance){node, .imported = unit->file->imports.items[imports++]});
        else if (node->kind == NODE_RULE)
            add_rule(unit, node, NULL, NULL);
        else if (node->kind == NODE_FAMILY)
            expand_family(unit, node, NULL, NULL);
    }
}
