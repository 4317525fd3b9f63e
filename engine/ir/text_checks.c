// What the text of a module says that the module, once LLVM has read it, no longer shows.
#include "ir/create.h"
#include "ir/io.h"
#include "ir/module.h"
#include "ir/shim/shim.h"

#define DIGITS "0123456789"

static const char *after_numbered(const char *at, const char *prefix) {
    size_t length = strlen(prefix);
    size_t digits = string_starts_with(at, prefix) ? strspn(at + length, DIGITS) : 0;
    return digits ? at + length + digits : NULL;
}

// Whether the part of a name from here to the next dot is a mangled type: i32, nxv4f32, p1i8.
static bool is_mangled_type(const char *at) {
    static const char *const wrappers[] = {"p", "v", "nxv", "a"},
                             *const scalars[] = {"i", "f", "bf", "ppcf", "p"},
                             *const open_ended[] = {"s_", "sl_", "f_", "x86", "isVoid", "Metadata"};
    for (const char *inner = at; inner;) {
        at = inner;
        for (size_t i = 0; i < COUNT_OF(open_ended); i++)
            if (string_starts_with(at, open_ended[i]))
                return true;
        for (size_t i = 0; i < COUNT_OF(scalars); i++) {
            const char *end = after_numbered(at, scalars[i]);
            if (end && (!*end || *end == '.'))
                return true;
        }
        inner = NULL;
        for (size_t i = 0; !inner && i < COUNT_OF(wrappers); i++)
            inner = after_numbered(at, wrappers[i]);
    }
    return false;
}

static bool is_misread(IrModule module, Slice name) {
    if (ir_global_named(module, name))
        return false;
    Text copy = {0};
    text_append(&copy, name.bytes, name.length);
    unsigned id = shim_intrinsic_id(text_string(&copy));
    size_t known = id ? shim_intrinsic_base_name(id).length : name.length;
    bool misread = known < name.length && !is_mangled_type(copy.bytes + known + 1);
    text_free(&copy);
    return misread;
}

Slice ir_misread_intrinsic(IrModule module, Slice text) {
    // Before LLVM 19 an intrinsic has to be declared.
    const char *sign = ir_llvm_major() < 19 ? "declare " : "@llvm.";
    for (const char *at = text.bytes; (at = strstr(at, sign));) {
        const char *line = memrchr(text.bytes, '\n', (size_t)(at - text.bytes));
        line = line ? line : text.bytes;
        bool is_comment = memchr(line, ';', (size_t)(at - line)) != NULL;
        at += strcspn(at, "@\n");
        if (!is_comment && string_starts_with(at, "@llvm.")) {
            Slice name = {at + 1, strcspn(at + 1, "( \t\r\n")};
            if (name.bytes[name.length] == '(' && is_misread(module, name))
                return name;
        }
        at += strcspn(at, "\n");
    }
    return slice_of("");
}

bool ir_text_omits_alignment(Slice text) {
    static const char *const accesses[] = {"load ", "store ", "alloca "};
    for (const char *line = text.bytes; *line; line += *line == '\n') {
        line += strspn(line, " \t");
        size_t length = strcspn(line, ";\n");
        const char *equals = *line == '%' ? memchr(line, '=', length) : NULL;
        const char *opcode = equals ? equals + 1 + strspn(equals + 1, " \t") : line;
        for (size_t i = 0; i < COUNT_OF(accesses); i++)
            if (string_starts_with(opcode, accesses[i]) &&
                !memmem(line, length, "align ", strlen("align ")))
                return true;
        line += strcspn(line, "\n");
    }
    return false;
}

// Outside strings and comments, the word can only be the type.
bool ir_text_spells_ptr(Slice text) {
    for (const char *at = text.bytes; *at;) {
        size_t word = strcspn(at, " \t\r\n,()[]{}<>*;\"");
        if (word == strlen("ptr") && string_starts_with(at, "ptr"))
            return true;
        at += word;
        if (*at == ';' || *at == '"')
            at += 1 + strcspn(at + 1, *at == ';' ? "\r\n" : "\"");
        at += *at != '\0';
    }
    return false;
}
