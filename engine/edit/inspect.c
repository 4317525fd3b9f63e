#include "edit/inspect.h"

#include "edit/draft.h"

struct Inspection {
    Draft draft;
    PointerMap decisions;
};

Inspection *inspect_begin(Editor *editor, Environment *environment) {
    Inspection *inspection = ARENA_NEW(environment->arena, Inspection);
    inspection->draft = draft_start(editor, environment, ir_function_of(environment->root));
    inspection->draft.decisions = &inspection->decisions;
    return inspection;
}

const Outcome *inspect_action(Inspection *inspection, const Action *action) {
    draft_action(&inspection->draft, action);
    return &inspection->draft.outcome;
}

Inspected inspect_term(const Inspection *inspection, const Term *term) {
    const Decision *decision = map_get(&inspection->decisions, term);
    if (!decision)
        return (Inspected){0};
    return (Inspected){decision->value, decision->width,
                       decision->blueprint.opcode ? &decision->blueprint : NULL};
}

bool inspect_takes_over(Inspection *inspection, IrValue matched) {
    Draft *draft = &inspection->draft;
    int replacement = draft->environment->rule->replacement;
    draft->outcome.value =
        replacement == NO_SLOT ? NULL : draft->environment->slots[replacement].value;
    return draft_absorbs(draft, matched);
}

void inspect_end(Inspection *inspection) {
    draft_abandon(&inspection->draft);
    map_free(&inspection->decisions);
}
