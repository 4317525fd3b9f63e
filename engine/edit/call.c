// The callee of a new call: found in the module, declared by the rule file, chosen among an
// intrinsic's overloads, or else declared with the types of its arguments.
#include "edit/default_attributes.h"
#include "edit/draft.h"

static void add_details(Draft *draft, IrValue holder, const Details *details) {
    if (details->convention != IR_NO_CONVENTION)
        ir_set_convention(holder, details->convention);
    draft_attributes(draft, holder, IR_ON_FUNCTION, &details->function_attributes);
    draft_attributes(draft, holder, IR_ON_RESULT, &details->result_attributes);
}

static IrValue add_function(Draft *draft, const char *name, IrType type, Span span) {
    if (ir_is_known_intrinsic(name) &&
        !ir_intrinsic_full_name(draft->editor->module, name, type, draft->arena))
        return draft_fail(draft, BUILD_ERROR, span, "@%s cannot have the type %s", name,
                          ir_type_text(type, draft->arena));
    IrValue function = ir_add_function(draft->editor->module, name, type);
    arena_push(draft->arena, &draft->globals, function);
    return function;
}

IrValue draft_declare(Draft *draft, const Declaration *declaration, Span span) {
    IrValue function = ir_global_named(draft->editor->module, slice_of(declaration->name));
    if (function)
        return function;
    IrType type = draft_type(draft, declaration->type);
    if (!type || !(function = add_function(draft, declaration->name, type, span)))
        return NULL;
    if (declaration->linkage)
        ir_set_linkage(function, declaration->linkage);
    if (declaration->visibility)
        ir_set_property(function, IR_VISIBILITY, declaration->visibility);
    if (declaration->dll_storage)
        ir_set_property(function, IR_DLL_STORAGE, declaration->dll_storage);
    add_details(draft, function, &declaration->details);
    for (size_t i = 1; i < declaration->type->count; i++)
        draft_attributes(draft, function, (int)i - 1, declaration->type->parts[i]->attributes);
    return function;
}

// NULL without a failure if neither the module nor the rule file knows the name.
static IrValue find_global(Draft *draft, const Term *term, const char **name) {
    *name = evaluate_name(draft->environment, term);
    if (!*name || !**name)
        return draft_fail(draft, BUILD_UNDEFINED, term->span, "a part of this name is undefined");
    IrValue global = draft_linked_global(draft, *name, term->span);
    if (global || draft_failed(draft))
        return global;
    global = term->names->exact ? editor_global_named(draft->editor, *name)
                                : ir_global_named(draft->editor->module, slice_of(*name));
    if (global)
        return global;
    const Declaration *declaration =
        string_map_get(&draft->environment->rule->group->file->declarations, slice_of(*name));
    return declaration ? draft_declare(draft, declaration, term->span) : NULL;
}

IrValue draft_global(Draft *draft, const Term *term) {
    const char *name;
    IrValue global = find_global(draft, term, &name);
    return global || draft_failed(draft) ? global
                                         : draft_fail(draft, BUILD_ERROR, term->span,
                                                      "the module has no @%s; 'declare' describes "
                                                      "a function, and a script can add a variable",
                                                      name);
}

static IrType *argument_types(Draft *draft, const IrBlueprint *b) {
    IrType *types = ARENA_ARRAY(draft->arena, IrType, b->count);
    for (size_t i = 0; i < b->count; i++)
        types[i] = b->operands[i] ? ir_type_of(b->operands[i]) : NULL;
    return types;
}

static IrValue declare_intrinsic(Draft *draft, const Term *term, const char *name, IrBlueprint *b,
                                 const Operands *operands, IrType result) {
    IrContext context = draft->environment->context;
    IrType *types = argument_types(draft, b);
    IrType type = ir_intrinsic_type(context, name, result, types, b->count);
    // The guesses for a constant's type ignore its own, which may be the one that counts.
    bool agrees = type != NULL;
    for (size_t i = 0; i < b->count; i++) {
        IrType own = types[i] ? NULL : datum_type_of(draft->environment, operands->items[i].datum);
        agrees = agrees && (!own || !ir_type_member(type, i) ||
                            ir_type_scalar(ir_type_member(type, i)) == ir_type_scalar(own));
        types[i] = own ? own : types[i];
    }
    if (!agrees)
        type = ir_intrinsic_type(context, name, result, types, b->count);
    const char *full =
        type ? ir_intrinsic_full_name(draft->editor->module, name, type, draft->arena) : NULL;
    // The suffix for a pointer depends on the version of LLVM, so it is not held against the name.
    if (!full || !(string_starts_with(full, name) || strstr(name, ".p")))
        return draft_fail(draft, BUILD_ERROR, term->span,
                          "no overload of @%s has these argument and result types", name);
    IrValue existing = ir_global_named(draft->editor->module, slice_of(full));
    return existing ? existing : add_function(draft, full, type, term->span);
}

static void settle_arguments(Draft *draft, IrBlueprint *b, const Operands *operands) {
    IrContext context = draft->environment->context;
    for (size_t i = 0; i < b->count && !draft_failed(draft); i++) {
        const Operand *operand = &operands->items[i];
        IrType type = b->type ? ir_type_member(b->type, i) : NULL;
        if (!type && operand->datum.kind == DATUM_NUMBER) // as in C
            type = ir_integer_type(context, 32);
        else if (!type && (operand->datum.kind == DATUM_REAL ||
                           (operand->datum.kind == DATUM_FLOAT &&
                            ir_type_width(ir_type_of(operand->datum.value)) <= 64)))
            type = ir_primitive_type(context, IR_DOUBLE);
        if (!b->operands[i])
            b->operands[i] = draft_settle(draft, operand, type);
        b->operands[i] = draft_adapt_pointer(draft, b->operands[i], type, operand->term->span);
    }
}

static bool is_statement(const Draft *draft, const Term *term) {
    const Actions *actions = &draft->environment->rule->actions;
    for (size_t i = 0; i < actions->count; i++)
        if (actions->items[i].source == term)
            return !actions->items[i].target;
    return false;
}

// The matched call whose last arguments are the list that ends this call; or NULL.
static IrValue forwarding_call(const Draft *draft, const Term *term) {
    const Environment *environment = draft->environment;
    const Term *list = term->count ? term->parts[term->count - 1] : NULL;
    for (size_t i = 0; list && list->kind == TERM_REST && i < environment->rule->variables.count;
         i++) {
        const Term *line = environment->rule->variables.items[i].definition;
        const Term *last = line && line->count ? line->parts[line->count - 1] : NULL;
        if (last && last->kind == TERM_REST &&
            term_list_slot(environment->rule, last) == term_list_slot(environment->rule, list) &&
            environment->slots[i].kind == DATUM_VALUE &&
            ir_called_value(environment->slots[i].value))
            return environment->slots[i].value;
    }
    return NULL;
}

// Arguments that were variadic stay so.
static IrType type_by_arguments(Draft *draft, const Term *term, const IrBlueprint *b,
                                IrType result) {
    IrValue model = forwarding_call(draft, term);
    bool is_variadic = model && ir_type_is_variadic(ir_subject_type(model));
    size_t extra = 0;
    if (is_variadic) {
        size_t forwarded = draft_operand_count(draft, term->parts[term->count - 1]);
        extra = ir_operand_count(model) - ir_type_length(ir_subject_type(model));
        extra = extra < forwarded ? extra : forwarded;
    }
    return ir_function_type(result, argument_types(draft, b), b->count - extra, is_variadic);
}

static void infer_function_type(Draft *draft, const Term *term, IrBlueprint *b, IrType result) {
    if (!result && is_statement(draft, term))
        result = ir_primitive_type(draft->environment->context, IR_VOID);
    if (result && !draft_failed(draft))
        b->type = type_by_arguments(draft, term, b, result);
    if (!b->type)
        draft_fail(
            draft, BUILD_ERROR, term->span,
            "the type that this call returns cannot be inferred; write it, or declare the callee");
}

static IrType function_type_of(IrValue callee) {
    IrType type =
        ir_is_global(callee) ? ir_global_value_type(callee) : ir_type_element(ir_type_of(callee));
    return type && ir_type_kind(type) == IR_TYPE_FUNCTION ? type : NULL;
}

static IrValue declare_inferred(Draft *draft, const Term *term, const char *name, IrType type) {
    IrValue function = add_function(draft, name, type, term->span);
    if (function)
        map_add(&draft->editor->made_up, function);
    const char *refused = function ? add_default_attributes(draft->editor, function) : NULL;
    if (refused)
        return draft_fail(draft, BUILD_ERROR, term->span,
                          "LLVM %d does not take '%s', the default attributes of @%s",
                          ir_llvm_major(), refused, name);
    const Details *details = term->operation->details;
    IrValues models = draft_models(draft, term);
    if (function && details && details->convention != IR_NO_CONVENTION)
        ir_set_convention(function, details->convention);
    else if (function && models.count && ir_convention(models.items[0]) != IR_NO_CONVENTION &&
             !string_starts_with(name, "llvm."))
        ir_set_convention(function, ir_convention(models.items[0]));
    return function;
}

static Slice assembly_string(Draft *draft, const Term *term) {
    Datum string = draft_operand(draft, term, NULL).datum;
    if (string.kind == DATUM_STRING)
        return string.string;
    draft_fail(draft, BUILD_ERROR, term->span, "expected a string here");
    return slice_of("");
}

static IrValue draft_assembly(Draft *draft, const Term *term, IrType type) {
    IrAssembly assembly = {term->assembly, assembly_string(draft, term->parts[0]),
                           assembly_string(draft, term->parts[1])};
    IrValue callee = ir_assembly(type, &assembly);
    return callee ? callee
                  : draft_fail(draft, BUILD_ERROR, term->parts[1]->span,
                               "these constraints do not fit a call of type %s",
                               ir_type_text(type, draft->arena));
}

bool draft_call(Draft *draft, const Term *term, IrBlueprint *b, IrType expected) {
    const Term *callee = term->operation->callee;
    const char *name = NULL;
    if (!callee) {
        draft_fail(draft, BUILD_ERROR, term->span, "this call needs a callee");
        return false;
    }
    b->callee = callee->kind == TERM_GLOBAL     ? find_global(draft, callee, &name)
                : callee->kind == TERM_ASSEMBLY ? NULL
                                                : draft_value(draft, callee, NULL);
    if (b->callee && (!b->type || ir_is_global(b->callee)) && function_type_of(b->callee))
        b->type = function_type_of(b->callee);
    if (b->type && !term->type)
        expected = ir_type_result(b->type);
    Operands operands = draft_operands(draft, term, b, NULL);
    if (name && !b->callee && !draft_failed(draft)) // an argument may have declared it
        b->callee = ir_global_named(draft->editor->module, slice_of(name));
    if (name && !b->callee && !draft_failed(draft) && ir_is_known_intrinsic(name))
        b->callee = declare_intrinsic(draft, term, name, b, &operands, expected);
    if (name && b->callee && function_type_of(b->callee))
        b->type = function_type_of(b->callee);
    settle_arguments(draft, b, &operands);
    if (!b->type)
        infer_function_type(draft, term, b, expected);
    if (name && !b->callee && !draft_failed(draft))
        b->callee = declare_inferred(draft, term, name, b->type);
    if (callee->kind == TERM_ASSEMBLY && !draft_failed(draft))
        b->callee = draft_assembly(draft, callee, b->type);
    if (!draft_failed(draft) && b->address_space >= 0 &&
        (unsigned)b->address_space != ir_type_address_space(ir_type_of(b->callee)))
        draft_fail(draft, BUILD_ERROR, term->span, "the callee is not in addrspace(%d)",
                   b->address_space);
    return !draft_failed(draft);
}

void draft_call_attributes(Draft *draft, const Term *term, IrValue call) {
    IrValue callee = ir_callee(call);
    if (callee && ir_value_kind(callee) == IR_VALUE_FUNCTION)
        ir_set_convention(call, ir_convention(callee));
    if (term->operation->details)
        add_details(draft, call, term->operation->details);
    for (size_t i = 0, index = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        if (index < ir_operand_count(call))
            draft_attributes(draft, call, (int)index, part->attributes);
        index += draft_operand_count(draft, part);
    }
}
