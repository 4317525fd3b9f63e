#include "analysis/origin.h"

#include "ir/demangle.h"
#include "ir/frames.h"

// How sure it is that a line is the user's own.
typedef enum Ownership { NO_LINE, IN_SYSTEM_FILE, IN_OTHER_FILE, IN_COMPILED_FILE } Ownership;

static bool is_system_file(const char *path) {
    static const char *const folders[] = {
        "/usr/include/", "/usr/local/include/", "/usr/lib/",        "/include/c++/",
        "/lib/clang/",   "/lib/rustlib/",       "/.cargo/registry/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strstr(path, folders[i]))
            return true;
    return string_starts_with(path, "/rustc/");
}

static Ownership ownership_of(SourceFiles *files, const Frame *frame, IrLocation unit) {
    if (!frame->path)
        return NO_LINE;
    if (unit.file.length &&
        string_is(frame->path, source_file(files, unit.directory, unit.file)->path))
        return IN_COMPILED_FILE;
    return is_system_file(frame->path) ? IN_SYSTEM_FILE : IN_OTHER_FILE;
}

// A Place counts bytes, as clang does, but rustc counts characters.
static unsigned column_in_bytes(Slice line, unsigned characters) {
    for (size_t i = 0; i < line.length; i++)
        if ((line.bytes[i] & 0xC0) != 0x80 && !--characters)
            return (unsigned)i + 1;
    return (unsigned)line.length + characters;
}

static void locate(SourceFiles *files, const IrFrame *given, Frame *frame) {
    IrLocation location = given->location;
    if (!slice_starts_with(location.file, "/") && !slice_starts_with(location.directory, "/"))
        frame->file_id = given->checksum.length ? given->checksum : given->name;
    SourceFile *file = source_file(files, location.directory, location.file);
    frame->path = file->path;
    frame->place = (Place){file->shown, location.line, location.column};
    if (!location.column)
        return;
    frame->place.line_text = source_file_line(files, file, location.line);
    if (string_ends_with(file->path, ".rs"))
        frame->place.column = column_in_bytes(frame->place.line_text, location.column);
}

static void name(Frame *frame, Slice symbol, Arena *arena) {
    if (!symbol.length)
        return;
    frame->symbol = arena_strndup(arena, symbol.bytes, symbol.length);
    const char *demangled = ir_demangled(symbol, arena);
    frame->name = demangled ? demangled : frame->symbol;
}

Origin value_origin(SourceFiles *files, IrModule module, IrValue value, Arena *arena) {
    const char *input = module ? ir_module_name(module).bytes : NULL;
    Frame unplaced = {.place.file = input && *input ? input : NULL};
    IrValue owner = !value || ir_is_global(value) ? value : ir_function_of(value);
    IrFrames frames = owner ? ir_frames(ir_opcode(value) ? value : owner, arena) : (IrFrames){0};
    Origin origin = {.is_variable = owner && ir_value_kind(owner) != IR_VALUE_FUNCTION};
    origin.lacks_debug_info =
        owner && !frames.count && !ir_is_declaration(owner) && !origin.is_variable;
    Ownership surest = NO_LINE;
    for (size_t i = 0; i < frames.count; i++) {
        Frame frame = unplaced;
        frame.is_vague = frames.items[i].is_vague;
        name(&frame, frames.items[i].name, arena);
        if (frames.items[i].location.line)
            locate(files, &frames.items[i], &frame);
        arena_push(arena, &origin.frames, frame);
        Ownership ownership = ownership_of(files, &frame, frames.items[i].unit);
        bool is_sharper = origin.frames.items[origin.user].is_vague && !frame.is_vague;
        if (ownership > surest || (ownership == surest && is_sharper)) {
            surest = ownership;
            origin.user = i;
        }
    }
    if (!frames.count)
        arena_push(arena, &origin.frames, unplaced);
    if (owner) // -gline-tables-only leaves out namespaces and parameters, which the symbol has
        name(&vec_last(&origin.frames), ir_name(owner), arena);
    return origin;
}
