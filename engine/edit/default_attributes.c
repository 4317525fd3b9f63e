#include "edit/default_attributes.h"

#include "ir/mutate.h"

const char *add_default_attributes(Editor *editor, IrValue function) {
    const char *text = NULL;
    Slice name = ir_name(function);
    while (editor->default_attributes && name.length &&
           !(text = string_map_get(editor->default_attributes, name))) {
        const char *dot = memrchr(name.bytes, '.', name.length);
        name.length = dot ? (size_t)(dot - name.bytes) : 0;
    }
    IrAttributeSet set;
    if (!text ||
        !ir_parse_attributes(ir_module_context(editor->module), text, IR_ON_FUNCTION, &set))
        return text;
    ir_add_attributes(function, IR_ON_FUNCTION, set);
    return NULL;
}
