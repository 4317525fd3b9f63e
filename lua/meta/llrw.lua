---@meta
-- Annotations for LuaLS; docs/lua.md is the manual. This file is never run.
-- luacheck: globals llrw, no unused args, ignore 241

---@alias llrw.Operand llrw.Value|number|boolean|string|llrw.Operand[]
---@alias llrw.TypeLike llrw.Type|string
---@alias llrw.Node table|userdata
---@alias llrw.Place integer|"result"
---@alias llrw.Position "start"|"before"|"after"|"instead"|"against"

---@alias llrw.ValueKind
---| "instruction"
---| "argument"
---| "block"
---| "function"
---| "global"
---| "alias"
---| "constant"
---| "assembly"
---| "metadata"

---@alias llrw.TypeKind
---| "void"
---| "integer"
---| "float"
---| "pointer"
---| "vector"
---| "array"
---| "struct"
---| "function"
---| "label"
---| "metadata"
---| "token"
---| "other"

---@class llrw.Location
---@field file string
---@field line integer
---@field column integer

---@class llrw.Loop
---@field header llrw.Value
---@field blocks llrw.Value[]
---@field depth integer
---@field parent? llrw.Loop

---@class llrw.Option
---@field name string
---@field type? "boolean"|"integer"|"number"|"string" # follows from the default if omitted
---@field default? boolean|number|string
---@field help? string
---@field choices? (boolean|number|string)[]

---@class llrw.Type
---@field kind llrw.TypeKind
---@field name? string # of a named struct
---@field width? integer # bits of an integer or float, or of such a lane
---@field length? integer # lanes, elements, members or parameters; nil for a scalable vector
---@field min_length? integer # the same, but `n` for `<vscale x n x T>`
---@field addrspace? integer
---@field size? integer # in bytes
---@field store_size? integer # in bytes
---@field alignment? integer # in bytes
---@field element? llrw.Type # of a vector, array or typed pointer
---@field scalar llrw.Type # a vector's lane, else the type itself
---@field result? llrw.Type
---@field members? llrw.Type[] # a struct's members or a function's parameters
---@field is_variadic boolean
---@field is_packed boolean
---@field is_scalable boolean

---Any value. A field that does not apply to its kind is nil.
---@class llrw.Value
---@field kind llrw.ValueKind
---@field erased boolean # the one field that an erased value still has
---@field type llrw.Type
---@field name string # assignable
---@field users llrw.Value[] # instructions, in program order
---@field has_uses boolean
---@field has_one_use boolean
---@field is_constant boolean
---@field func llrw.Value
---@field block llrw.Value
---@field next? llrw.Value
---@field previous? llrw.Value
---@field opcode string
---@field operands llrw.Value[] # a call has only its arguments, a phi only its values
---@field callee? llrw.Value # the function called, even behind a cast
---@field called? llrw.Value # the called operand as it is
---@field pointer? llrw.Value # the address of a memory access or GEP
---@field value_type? llrw.Type # what it holds, indexes, loads, stores or calls
---@field flags table<string, true>
---@field predicate? string # assignable
---@field convention? string # assignable
---@field linkage? string # assignable
---@field section? string # assignable
---@field ordering? string
---@field alignment? integer # assignable
---@field location? llrw.Location # assignable, on an instruction
---@field incoming? { value: llrw.Value, block: llrw.Value }[]
---@field successors llrw.Value[]
---@field predecessors llrw.Value[]
---@field params llrw.Value[]
---@field is_terminator boolean
---@field is_dead boolean
---@field reads_memory boolean
---@field writes_memory boolean
---@field has_side_effects boolean
---@field is_declaration boolean
---@field first? llrw.Value
---@field terminator? llrw.Value
---@field entry? llrw.Value
---@field idom? llrw.Value
---@field ipdom? llrw.Value
---@field is_reachable boolean
---@field index integer # an argument's position, from 1
---@field base_name string # without an overload suffix
---@field demangled string # the name as C++ or Rust source spells it; `name` if it is not mangled
---@field initializer? llrw.Value # assignable
---@field read_only boolean # assignable
---@field number? number|llrw.Value # signed; a constant if wider than 64 bits
---@field unsigned? integer|llrw.Value
---@field text? string # the constant string that a pointer points into
---@field elements llrw.Value[]
---@field is_zero boolean
---@field is_undef boolean
---@field is_poison boolean
local Value = {}

---@param index integer
---@return llrw.Value?
function Value:operand(index) end

---@return fun(): llrw.Value
function Value:blocks() end

---Iterates over a function or block: all instructions, or those with these opcodes.
---@param ... string
---@return fun(): llrw.Value
function Value:instructions(...) end

---The value at the start of a chain of these opcodes.
---@param ... string
---@return llrw.Value
function Value:through(...) end

---What the pattern's names stand for, with this value as its root.
---@param pattern string
---@return table<string, any>?
function Value:match(pattern) end

---Iterates over the matching instructions and their captures.
---@param pattern string
---@return fun(): llrw.Value, table<string, any>
function Value:find(pattern) end

---@return string[]
function Value:metadata_names() end

---An error if the value is still used.
function Value:erase() end

---Also erases the operands left dead.
function Value:erase_and_sweep() end

---The use by `new` itself stays.
---@param new llrw.Operand
function Value:replace_uses(new) end

---Replaces its uses, erases it and sweeps.
---@param new llrw.Operand
function Value:replace_with(new) end

---@param index integer
---@param new llrw.Operand
function Value:set_operand(index, new) end

---@param callee llrw.Value
function Value:set_callee(callee) end

---@param name string
---@param on? boolean
function Value:set_flag(name, on) end

---Before an instruction, or at the end of a block.
---@param place llrw.Value
function Value:move_before(place) end

---@param inst llrw.Value
function Value:move_after(inst) end

---Of an instruction, a copy before the place, by default before the original.
---Of a function, a copy with this name, and with more parameters after its own if types are given.
---@overload fun(self: llrw.Value, name: string, types?: (llrw.Type|string)[]): llrw.Value
---@param place? llrw.Value
---@return llrw.Value
function Value:clone(place) end

---@param value llrw.Operand
---@param block llrw.Value
function Value:add_incoming(value, block) end

---@param block llrw.Value
function Value:remove_incoming(block) end

---Moves this instruction and what follows to a new block.
---@param name? string
---@return llrw.Value
function Value:split_block(name) end

---@param to llrw.Value
---@return llrw.Value
function Value:split_edge(to) end

---The script fills the phis of `new`.
---@param old llrw.Value
---@param new llrw.Value
function Value:replace_successor(old, new) end

---@param name? string
---@param after? llrw.Value
---@return llrw.Value
function Value:add_block(name, after) end

---@return integer
function Value:remove_unreachable_blocks() end

---One result for each node of this kind; a function or variable may have several.
---@param name string
---@return llrw.Node? ...
function Value:metadata(name) end

---nil removes it.
---@param name string
---@param node? llrw.Node
---@param ... llrw.Node more of this kind, on a function or variable
function Value:set_metadata(name, node, ...) end

---Its value as text, or nil if it is absent.
---@param name string
---@param place? llrw.Place
---@return string?
function Value:attribute(name, place) end

---@param name string
---@param place? llrw.Place
---@return boolean
function Value:has_attribute(name, place) end

---@param place? llrw.Place
---@return string[]
function Value:attributes(place) end

---Adds attributes written as in IR.
---@param text string
---@param place? llrw.Place
function Value:add_attribute(text, place) end

---@param name string
---@param place? llrw.Place
function Value:remove_attribute(name, place) end

---@param other llrw.Value
---@return boolean
function Value:dominates(other) end

---@param other llrw.Value
---@return boolean
function Value:post_dominates(other) end

---The innermost loop around an instruction or block.
---@return llrw.Loop?
function Value:loop() end

---@return llrw.Loop[]
function Value:loops() end

---@return integer|llrw.Value zeros
---@return integer|llrw.Value ones
function Value:known_bits() end

---Whether all lanes hold the same value.
---@param description? table # see docs/uniformity.md; the platform's if omitted
---@return boolean
function Value:is_uniform(description) end

---The steps from the value back to the cause, or nil if it is uniform.
---@param description? table
---@return { value: llrw.Value, reason: string }[]?
function Value:why_divergent(description) end

---@class llrw.PointerUse
---@field kind "load"|"store"
---@field first integer # in bytes from the pointer
---@field last integer # inclusive
---@field inst llrw.Value

---The accesses through a pointer, its bitcasts and its constant offsets, in program order.
---@param filter? "load"|"store"
---@return llrw.PointerUse[] uses
---@return llrw.Value? escape # the first user that does anything else with it
function Value:pointer_uses(filter) end

---@class llrw.Module
---@field name string
---@field triple string # assignable
---@field data_layout string # assignable
local Module = {}

---Iterates over all of them, or those that match a glob.
---@param ... string
---@return fun(): llrw.Value
function Module:functions(...) end

---Iterates over all of them, or those that match a glob.
---@param ... string
---@return fun(): llrw.Value
function Module:globals(...) end

---Iterates over the calls of the functions that match a glob.
---@param ... string
---@return fun(): llrw.Value
function Module:calls(...) end

---@param name string
---@return llrw.Value?
function Module:get(name) end

---The function for a declaration such as "void @note(i32)", added if missing.
---@param text string
---@return llrw.Value
function Module:declare(text) end

---@param name string
---@param type llrw.TypeLike
---@return llrw.Value
function Module:add_function(name, type) end

---A variable that holds zero.
---@param name string
---@param type llrw.TypeLike
---@param addrspace? integer
---@return llrw.Value
function Module:add_global(name, type, addrspace) end

---A pointer to a new private string.
---@param text string
---@param addrspace? integer
---@return llrw.Value
function Module:add_string(text, addrspace) end

---Iterates over the matching instructions and their captures.
---@param pattern string
---@return fun(): llrw.Value, table<string, any>
function Module:find(pattern) end

---@return string[]
function Module:metadata_names() end

---@param name string
---@return llrw.Node[]?
function Module:metadata(name) end

---nil removes it.
---@param name string
---@param nodes? llrw.Node[]
function Module:set_metadata(name, nodes) end

---@class llrw.Builder
---@field add llrw.BuildBinary
---@field sub llrw.BuildBinary
---@field mul llrw.BuildBinary
---@field udiv llrw.BuildBinary
---@field sdiv llrw.BuildBinary
---@field urem llrw.BuildBinary
---@field srem llrw.BuildBinary
---@field shl llrw.BuildBinary
---@field lshr llrw.BuildBinary
---@field ashr llrw.BuildBinary
---@field and_ llrw.BuildBinary
---@field or_ llrw.BuildBinary
---@field ["and"] llrw.BuildBinary
---@field ["or"] llrw.BuildBinary
---@field xor llrw.BuildBinary
---@field fadd llrw.BuildBinary
---@field fsub llrw.BuildBinary
---@field fmul llrw.BuildBinary
---@field fdiv llrw.BuildBinary
---@field frem llrw.BuildBinary
---@field trunc llrw.BuildCast
---@field zext llrw.BuildCast
---@field sext llrw.BuildCast
---@field fptrunc llrw.BuildCast
---@field fpext llrw.BuildCast
---@field fptoui llrw.BuildCast
---@field fptosi llrw.BuildCast
---@field uitofp llrw.BuildCast
---@field sitofp llrw.BuildCast
---@field ptrtoint llrw.BuildCast
---@field ptrtoaddr llrw.BuildCast # from LLVM 22 on
---@field inttoptr llrw.BuildCast
---@field bitcast llrw.BuildCast
---@field addrspacecast llrw.BuildCast
local Builder = {}

---@alias llrw.BuildBinary
---| fun(self: llrw.Builder, x: llrw.Operand, y: llrw.Operand, flags?: string): llrw.Value

---@alias llrw.BuildCast
---| fun(self: llrw.Builder, value: llrw.Value, to: llrw.TypeLike, flags?: string): llrw.Value

---@param inst llrw.Value
---@return llrw.Builder
function Builder:before(inst) end

---@param inst llrw.Value
---@return llrw.Builder
function Builder:after(inst) end

---@param block llrw.Value
---@return llrw.Builder
function Builder:at_start(block) end

---@param block llrw.Value
---@return llrw.Builder
function Builder:at_end(block) end

---@return llrw.Value
function Builder:block() end

---Builds lines of the rule language, whole or not at all.
---@param text string
---@param names? table<string, any>
---@return llrw.Value last
---@return table<string, llrw.Value> named
function Builder:build(text, names) end

---@param predicate string
---@param a llrw.Operand
---@param b llrw.Operand
---@param flags? string
---@return llrw.Value
function Builder:icmp(predicate, a, b, flags) end

---@param predicate string
---@param a llrw.Operand
---@param b llrw.Operand
---@param flags? string
---@return llrw.Value
function Builder:fcmp(predicate, a, b, flags) end

---@param value llrw.Value
---@param flags? string
---@return llrw.Value
function Builder:fneg(value, flags) end

---@param value llrw.Value
---@return llrw.Value
function Builder:freeze(value) end

---@param value llrw.Value
---@return llrw.Value
function Builder:resume(value) end

---@param condition llrw.Operand
---@param a llrw.Operand
---@param b llrw.Operand
---@param flags? string
---@return llrw.Value
function Builder:select(condition, a, b, flags) end

---@param vector llrw.Value
---@param index llrw.Operand
---@return llrw.Value
function Builder:extractelement(vector, index) end

---@param vector llrw.Value
---@param element llrw.Operand
---@param index llrw.Operand
---@return llrw.Value
function Builder:insertelement(vector, element, index) end

---@param a llrw.Value
---@param b llrw.Value
---@param lanes integer[]
---@return llrw.Value
function Builder:shufflevector(a, b, lanes) end

---@param value llrw.Value
---@param lanes integer
---@return llrw.Value
function Builder:splat(value, lanes) end

---@param aggregate llrw.Value
---@param ... integer
---@return llrw.Value
function Builder:extractvalue(aggregate, ...) end

---@param aggregate llrw.Value
---@param value llrw.Operand
---@param ... integer
---@return llrw.Value
function Builder:insertvalue(aggregate, value, ...) end

---@param type llrw.TypeLike
---@param count? llrw.Operand
---@return llrw.Value
function Builder:alloca(type, count) end

---@param type llrw.TypeLike
---@param pointer llrw.Value
---@param alignment? integer
---@param flags? string
---@return llrw.Value
function Builder:load(type, pointer, alignment, flags) end

---@param value llrw.Operand
---@param pointer llrw.Value
---@param alignment? integer
---@param flags? string
---@return llrw.Value
function Builder:store(value, pointer, alignment, flags) end

---@param type llrw.TypeLike
---@param pointer llrw.Value
---@param indices llrw.Operand[]
---@param flags? string
---@return llrw.Value
function Builder:getelementptr(type, pointer, indices, flags) end

---@param ordering string
---@return llrw.Value
function Builder:fence(ordering) end

---@param operation string
---@param pointer llrw.Value
---@param value llrw.Operand
---@param ordering string
---@return llrw.Value
function Builder:atomicrmw(operation, pointer, value, ordering) end

---@param pointer llrw.Value
---@param old llrw.Operand
---@param new llrw.Operand
---@param ordering string
---@param on_failure? string
---@return llrw.Value
function Builder:cmpxchg(pointer, old, new, ordering, on_failure) end

---@param list llrw.Value
---@param type llrw.TypeLike
---@return llrw.Value
function Builder:va_arg(list, type) end

---A missing function is declared with the type `result`.
---@param callee llrw.Value|string
---@param arguments? llrw.Operand[]
---@param result? llrw.TypeLike
---@param flags? string
---@return llrw.Value
function Builder:call(callee, arguments, result, flags) end

---@param callee llrw.Value|string
---@param arguments llrw.Operand[]
---@param normal llrw.Value
---@param unwind llrw.Value
---@param result? llrw.TypeLike
---@return llrw.Value
function Builder:invoke(callee, arguments, normal, unwind, result) end

---`incoming` lists { value, block } pairs.
---@param type llrw.TypeLike
---@param incoming? table[]
---@return llrw.Value
function Builder:phi(type, incoming) end

---A cleanup, if there are no catches.
---@param type llrw.TypeLike
---@param catches? llrw.Value[]
---@return llrw.Value
function Builder:landingpad(type, catches) end

---@param value? llrw.Operand
---@return llrw.Value
function Builder:ret(value) end

---@param target_or_condition llrw.Operand
---@param if_true? llrw.Value
---@param if_false? llrw.Value
---@return llrw.Value
function Builder:br(target_or_condition, if_true, if_false) end

---`cases` lists { constant, block } pairs.
---@param value llrw.Value
---@param default llrw.Value
---@param cases table[]
---@return llrw.Value
function Builder:switch(value, default, cases) end

---@param address llrw.Value
---@param targets llrw.Value[]
---@return llrw.Value
function Builder:indirectbr(address, targets) end

---@return llrw.Value
function Builder:unreachable() end

---Returns a phi if both arms return a value.
---@param condition llrw.Operand
---@param fill_then? fun(arm: llrw.Builder): llrw.Operand?
---@param fill_else? fun(arm: llrw.Builder): llrw.Operand?
---@return llrw.Value?
function Builder:if_then(condition, fill_then, fill_else) end

---A loop from 0 to count - 1.
---@param count llrw.Value|integer
---@param fill fun(body: llrw.Builder, index: llrw.Value)
function Builder:loop(count, fill) end

---@class llrw
---@field module llrw.Module
---@field llvm integer # LLVM's major version
---@field null lightuserdata # null in metadata
---@field wants_remarks boolean
---@field host? { position: llrw.Position, pass: string? } # under `llrw exec`
---@field platform? table<string, any> # the chosen platform's facts
llrw = {}

---@param text string
---@param names? table<string, any>
---@return llrw.Type
function llrw.type(text, names) end

---@param text string
---@param names? table<string, any>
---@return llrw.Value
function llrw.constant(text, names) end

---Inserts before an instruction, or at the end of a block.
---@param place? llrw.Value
---@return llrw.Builder
function llrw.builder(place) end

---The first tuple under `node` whose first item is `label`.
---@param node llrw.Node
---@param label string
---@param children_only? boolean look no deeper than the node's own items
---@return table?
function llrw.find_metadata(node, label, children_only) end

---Promises that the same arguments always give the same result, so that rules call it less often.
---@generic F: function
---@param callback F
---@return F
function llrw.pure(callback) end

---@param message string
---@param data? any
---@param where? llrw.Value
function llrw.remark(message, data, where) end

---Warns at the source line of an instruction, a function or a global variable. It counts for
---`llrw lint`.
---@param message string
---@param where? llrw.Value # whose function and location it names; in a rule, the root by default
function llrw.warn(message, where) end

---At the top level: the attributes of a function that a new call declares, if it has this name, or
---this name and then a dot. The longest name counts.
---@param name string
---@param attributes string # as in IR, such as "nounwind readnone"
function llrw.default_attributes(name, attributes) end

---Declares a -D option, and returns its value.
---@param spec llrw.Option
---@return any
function llrw.option(spec) end

---The platform's facts; an error if none was chosen.
---@return table<string, any>
function llrw.require_platform() end

---A fact of the platform, as a rule sees it: one that is a function is called.
---@param name string
---@return any
function llrw.fact(name) end

---The defaults with the platform's replacements. One that returns nil keeps the inherited answer.
---@generic Policy: table
---@param name string
---@param defaults Policy
---@param checks? table<string, fun(answer: any, where: string, ...)> # see a replacement's answers
---@return Policy
function llrw.policy(name, defaults, checks) end

---Declares keys that a platform may have, so that they draw no warning and their misspellings do.
---@param keys string[]
function llrw.platform_keys(keys) end

---A hint such as "did you mean 'store'?", or nil if no known name is near.
---@param name string
---@param known string[]
---@return string?
function llrw.suggest(name, known) end
