# shellcheck shell=bash
# What belongs to a global follows it, or goes, when it is renamed, replaced, erased or relinked.
input=$SOURCE_DIR/tests/edit/globals.ll

script() {
    printf 'return function(m) local g = setmetatable({}, { __index = function(_, n) return m:get(n) end })\n%s\nend\n' \
        "$1" >edit.lua
}

# gives LUA TEXT...: the output verifies, and has each TEXT, or lacks it if it starts with -.
gives() {
    script "$1"
    llrw run -r edit.lua "$input" -o out.ll || fail "refused: $1"
    opt -passes=verify -disable-output out.ll || fail "invalid: $1"
    sed -Ei 's/(i8|i32|void)( \([^()]*\))?\*+/ptr/g; s/bitcast \(ptr (@[a-z]+) to ptr\)/\1/g' out.ll
    for text in "${@:2}"; do
        if [[ $text == -* ]]; then expect_lacks "${text#-}" out.ll; else expect_contains "$text" out.ll; fi
    done
}

refuses() {
    script "$1"
    expect_error "$2" llrw run -r edit.lua "$input"
    expect_contains edit.lua:2: stderr
}

# shellcheck disable=SC2016
{
    gives 'g.twice.name = "lib"' '$lib = comdat any' '@count = internal global i32 0, comdat($lib)' '-$twice'
    gives 'g.first.name = "third"' '$third = comdat any' '@second = linkonce_odr global i32 0, comdat($pair)'
    gives 'g.count.name = "n"' '@n = internal global i32 0, comdat($twice)'
    gives 'g.twice:erase()' '-$twice'
    gives 'g.twice.linkage = "weak_odr"' '$twice = comdat any'
    for linkage in internal private available_externally; do
        gives "g.twice.linkage = '$linkage'" "define $linkage i32 @twice" '-$twice'
    done
    gives 'g.twice.entry:erase()' 'declare i32 @twice(i32)' '-$twice' '-personality ptr'
    gives 'local f = g.twice; f.entry:erase(); llrw.builder(f:add_block()):ret(1)' \
        'define linkonce_odr i32 @twice(i32 %x) comdat personality'
}
gives 'g.first.initializer = nil' '@first = external global i32, !type'
gives 'g.maybe.initializer = 1' '@maybe = weak global i32 1'
gives 'g.personality.name = ""' 'declare i32 @unnamed(...)'
gives 'g.second:erase()' '-!associated'

wrap='local function wrap(f)
  local w = m:add_function("wrapper", f.value_type)
  local b = llrw.builder(w:add_block())
  b:ret(b:add(b:call(f, w.params), 1))
  f:replace_uses(w)
end'
gives "$wrap wrap(g.work)" 'call i32 @work(i32 %0)' 'dso_local_equivalent @wrapper(' 'no_cfi @wrapper' \
    '[ptr @work, ptr @side]'
gives "$wrap wrap(g.jump)" 'call i32 @jump(i32 %0)' 'call i32 @wrapper(i32 %a)' 'blockaddress(@jump, %target)'
gives 'g.again:replace_uses(g.again:clone("copy")); g.again:erase()' 'call i32 @copy(' '-@again'
gives 'g.work:replace_uses(g.again); g.work:erase()' '[ptr @again, ptr @side]'
gives 'g.late:replace_uses(g.other_name)' 'alias void (), ptr @late' 'i32 2, ptr @other_name'

# shellcheck disable=SC2016
delete='local function delete(f, with) f:replace_uses(llrw.constant("$T " .. with, { T = f.type })); f:erase() end'
for with in null poison; do
    gives "$delete delete(g.work, '$with')" "@raw = global ptr $with" '[1 x ptr] [ptr @side]' '-@work'
done
gives "$delete delete(g.early, 'null')" 'i32 2, ptr @late' '-i32 1, ptr'
refuses "$delete delete(g.late, 'null')" 'the target of an alias'
refuses "$delete delete(g.personality, 'null')" 'is a personality'
refuses 'g.side:erase()' 'still used'
refuses 'llrw.builder(g.work.entry):ptrtoint(g["llvm.used"], "i64")' 'nothing may use'
gives 'g.work.name = ""' '@unnamed('

refuses 'g.work.linkage = "extern_weak"' "@work cannot be 'extern_weak', since it has a definition"
refuses 'g.personality.linkage = "internal"' 'since it has no definition'
refuses 'g.raw.linkage = "common"' 'does not hold zero'
refuses 'g.work.linkage = "common"' 'no linkage for this function'
refuses 'g.raw.linkage = "appending"' 'no linkage for this global'
refuses 'g.work.name = "llvm.mine"' 'cannot have a body'
gives 'g.raw.linkage = "extern_weak"; g.raw.initializer = nil' '@raw = extern_weak global'
gives 'local f = m:add_function("f", "void ()"); f.linkage = "internal"; llrw.builder(f:add_block()):ret()' \
    'define internal void @f()'
