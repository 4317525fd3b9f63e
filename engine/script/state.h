// What the files of the Lua host share. Private to this folder.
//
// A Lua error unwinds the C stack, so a binding keeps nothing on the heap: what it needs lives in
// Lua, or in the scratch arena.
#ifndef LLRW_SCRIPT_STATE_H
#define LLRW_SCRIPT_STATE_H

#include "ir/metadata.h"
#include "match/matcher.h"
#include "script/pool.h"
#include "script/script.h"

#include <lauxlib.h>
#include <lua.h>

// Places in the registry, above Lua's own.
enum {
    REGISTRY_HANDLES = LUA_RIDX_LAST + 1, // address -> handle, weakly
    REGISTRY_VALUE_METATABLE,
    REGISTRY_TYPE_METATABLE,
    REGISTRY_NODE_METATABLE,
    REGISTRY_MODULE_METATABLE,
    REGISTRY_LAZY_METATABLE,
    REGISTRY_LOOP_METATABLE,
    REGISTRY_ORIGINS,        // a table -> the metadata node that it was read from, weakly
    REGISTRY_KEY_ORDER,      // a table -> its sorted keys during `next`, weakly
    REGISTRY_LOOP_BLOCKS,    // a Loop -> the handles of its blocks, weakly
    REGISTRY_LAST_LOOP,      // what `loop` last returned, which keeps those handles
    REGISTRY_NAMED_METADATA, // a name -> its nodes
    REGISTRY_MODULE,
    REGISTRY_NULL,
    REGISTRY_PRELUDE,   // the functions that prelude.lua gives the host
    REGISTRY_FUNCTIONS, // by LuaFunction.index + 1
    REGISTRY_LOADED,
    REGISTRY_SPARE,
    REGISTRY_END,
};

typedef enum Exceeded { WITHIN_LIMITS, OUT_OF_MEMORY, OUT_OF_INSTRUCTIONS } Exceeded;

typedef struct Chunk {
    const Source *source;
    const char *name; // as Lua knows it
} Chunk;

// A linkage that did not fit its global when the script assigned it.
typedef struct EarlyLinkage {
    IrValue global;
    Span line;
} EarlyLinkage;

struct Script {
    lua_State *L;
    lua_State *spare; // a Lua thread with an empty stack, for use outside any call
    const Program *program;
    ScriptSettings settings;
    Host host;
    Arena arena, scratch;
    VEC(Chunk) sources;
    Span error_place;
    bool error_is_placed; // by the loader, for a file that does not compile
    IrType sizeless_type; // the last whose size a script was given as nil, since it is scalable
    size_t warnings;      // about this module
    StringMap default_attributes;

    Pool pool;
    size_t memory_used;
    uint64_t allocations; // numbers the objects, which gives them a stable order
    int64_t budget;       // instructions left
    bool budget_is_scaled;
    size_t instructions_made;
    Exceeded exceeded;

    Editor *editor;    // NULL while loading
    bool in_guard;     // Lua was called from a rule, so it may not edit
    const char *label; // of the running rule or step
    IrValue root;
    uint64_t epoch;        // counts calls from the engine; an iterator is valid only within one
    PointerMap call_kinds; // a call or callee -> CallKind, for the uniformity analysis
    bool is_describing;
    bool *is_pure;            // by LuaFunction.index
    struct Answer *answers;   // of pure functions; NULL until one is called
    PointerMap settings_seen; // the term of an option or platform fact -> its Datum

    // Patterns and fragments that scripts give as text.
    Program snippets;
    RuleFile *snippet_file;
    Diagnostics snippet_diagnostics;
    Text snippet_error;
    StringMap compiled[3]; // by SnippetKind
    Matcher matcher;
    bool matcher_is_busy;
    bool analysis_was_refused; // to a pattern, since the function is half edited

    VEC(EarlyLinkage) early_linkages;
    // What has taken the place of functions and instructions in this step, in order, for iterators.
    IrValues remakes;
    PointerMap remake_of; // an old value -> its index in `remakes`
    VEC(IrWatch) watches; // on the metadata operands that have handles
};

static inline Script *script_of(lua_State *L) {
    return *(Script **)lua_getextraspace(L);
}

// sandbox.c
lua_State *sandbox_new(Script *script);
void sandbox_open(lua_State *L);
void sandbox_charge(lua_State *L, uint64_t instructions); // for work done in C
enum { DEMANGLING_COST = 200 };
uint64_t sandbox_serial(lua_State *L, int index); // its age, which is the same on every run
// order.c
void open_stable_order(lua_State *L);
void push_sorted_keys(lua_State *L, int table);
// loader.c
void open_loader(lua_State *L, int host_table);
const Source *source_of(const Script *script, const lua_Debug *frame); // or NULL
void push_host_script(lua_State *L, const char *name); // one of this folder's, as a function
void require_import(lua_State *L, const LuaImport *import);
// errors.c
// Calls the function below `arguments` on the stack. False after reporting its error at the
// script's line, with a note that names `called_from`.
bool protected_call(Script *script, int arguments, int results, Span called_from);
// Raises an error at the script's line. A line "hint: ..." at its end becomes the hint.
_Noreturn void fail(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);
// Raises the problem that an operation of the editor returned, if any.
static inline void fail_on(lua_State *L, const char *problem) {
    if (problem)
        fail(L, "%s", problem);
}
Span current_line(lua_State *L); // the innermost line of a script
void push_prelude_function(lua_State *L, const char *name);

// handles.c
#define KIND_BIT(kind) (1U << IR_VALUE_##kind)
enum {
    ON_INSTRUCTION = KIND_BIT(INSTRUCTION),
    ON_BLOCK = KIND_BIT(BLOCK),
    ON_FUNCTION = KIND_BIT(FUNCTION),
    ON_VARIABLE = KIND_BIT(VARIABLE),
    ON_ARGUMENT = KIND_BIT(ARGUMENT),
    ON_GLOBAL = ON_FUNCTION | ON_VARIABLE | KIND_BIT(ALIAS),
    ON_CONSTANT = ON_GLOBAL | KIND_BIT(CONSTANT),
    ON_ANY = (1 << (IR_VALUE_METADATA + 1)) - 1,
};

// A field of a handle. On a value of a kind that lacks it, it reads as nil.
typedef struct Field {
    const char *name;
    unsigned kinds;
    void (*get)(lua_State *L, void *object, int code);
    void (*set)(lua_State *L, IrValue value, int code); // the new value is at index 3
    int code;                                           // tells `get` and `set` which field it is
} Field;

void open_handles(lua_State *L);
// Both lists end in a NULL name.
void add_members(lua_State *L, int metatable, const Field *fields, const luaL_Reg *methods);
void move_handle(lua_State *L, IrValue from, IrValue to); // `to` has none yet
// NULL makes a handle stale, which does not allocate. A stale one can be given an object again.
void point_handle_at(lua_State *L, int index, void *object);
IrValue value_unless_erased(lua_State *L, int index); // of a value's handle
void push_value(lua_State *L, IrValue value);         // nil for NULL, as are the next two
void push_type(lua_State *L, IrType type);
void push_node(lua_State *L, IrMetadata node);
void push_values(lua_State *L, const IrValue *values, size_t count);
void push_slice(lua_State *L, Slice slice);
void *to_handle(lua_State *L, int index, int metatable); // NULL if it is no such handle
IrValue check_value(lua_State *L, int index, unsigned kinds);
IrType check_type(lua_State *L, int index); // a handle, or text
Slice check_slice(lua_State *L, int index);
const char *check_name(lua_State *L, int index);   // a string without NULs
size_t check_list_length(lua_State *L, int index); // of a table without a nil before its last item
void forget_handle(void *script, IrValue value);
Editor *check_module(lua_State *L);   // fails while scripts are still being loaded
Editor *check_editable(lua_State *L); // also fails in Lua that a rule called
Arena *scratch(lua_State *L);         // emptied at each call
// An iterator over these values, which passes over those erased meanwhile. It frees `values`.
int push_iterator(lua_State *L, IrValues *values);

// convert.c
void push_datum(lua_State *L, Datum datum, bool constants_as_numbers);
void push_bits(lua_State *L, Bits bits, bool is_signed);
Datum to_datum(lua_State *L, int index, Arena *arena);
int lua_remark(lua_State *L);
int lua_warn(lua_State *L);

// lazy_list.c
typedef struct LazyListKind {
    void (*convert)(lua_State *L);        // replaces the shared item on top by the list's; or NULL
    void (*sort)(lua_State *L, int list); // once it is filled; or NULL
} LazyListKind;
typedef struct LazyList {
    const LazyListKind *kind;
    int state, shared, own_items; // on the stack; its own items are those read or written so far
    lua_Integer shared_count, length;
} LazyList;
void push_lazy_list(lua_State *L, const LazyListKind *kind, int shared);
bool open_lazy_list(lua_State *L, int index, LazyList *list); // pushes its parts, if it is one
void fill_if_lazy_list(lua_State *L, int index);
// named_metadata.c
void push_named_metadata(lua_State *L, const char *name);   // or nil
void forget_named_metadata(lua_State *L, const char *name); // after the engine has edited it
// False, with nothing changed, unless the list at `index` is the current one with more at its end.
bool extend_named_metadata(lua_State *L, const char *name, int index);
// metadata.c
void open_metadata(lua_State *L);
void push_metadata(lua_State *L, IrMetadata metadata);
IrMetadata to_metadata(lua_State *L, int index, Arena *arena);
void fill_if_lazy(lua_State *L, int index);

// snippets.c
typedef enum SnippetKind { SNIPPET_PATTERN, SNIPPET_FRAGMENT, SNIPPET_OPERAND } SnippetKind;
void open_snippets(lua_State *L, int host_table);
IrType type_from_text(lua_State *L, int text, int bindings);
// constants.c
void open_constants(lua_State *L);
// A handle, or a Lua number, boolean, list or string as a constant of `type`.
IrValue check_operand(lua_State *L, int index, IrType type);

// The rest of the API.
void open_values(lua_State *L);
void open_editing(lua_State *L);
int push_verdict(lua_State *L, const char *problem); // true; or false, and it without its hint
void open_cloning(lua_State *L);
void open_signatures(lua_State *L, int host_table);
void open_builder(lua_State *L, int host_table);
void open_types(lua_State *L);
Editor *check_module_self(lua_State *L); // for a method of the module
void open_module(lua_State *L);
int clone_function(lua_State *L);
void open_attributes(lua_State *L);
_Noreturn void fail_analysis(lua_State *L); // of a function that is half edited
Analyses *check_analysable(lua_State *L, IrValue function);
void open_analyses(lua_State *L);
void add_loop_methods(lua_State *L); // to the table on top
void open_aliasing(lua_State *L);
void open_globals(lua_State *L);
void open_call_graph(lua_State *L);
void open_linking(lua_State *L); // after open_snippets
void open_passes(lua_State *L);
void open_pointer_uses(lua_State *L);
void open_uniformity(lua_State *L);
bool value_is_uniform(lua_State *L, IrValue value, int description);
void push_and_free(lua_State *L, IrValues *values); // as a list
void collect_users(IrValue value, bool through_casts, IrValues *instructions);

#endif
