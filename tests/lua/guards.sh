# shellcheck shell=bash
# Lua that a rule calls may read the IR, but not change it.
cat >in.ll <<'END'
define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 2
  ret i32 %b
}
END
cat >rules.llrw <<'END'
import lua "guard" as guard
rule tag {
  %r = add _, _
  let $n = guard.ask(%r)
=>
  attach %r, !tag !{i32 $n}
}
END
run() {
    printf 'return { ask = function(inst)\n%s\nend }\n' "$1" >guard.lua
    llrw run -r rules.llrw in.ll -o out.ll
}

run 'return inst.name == "b" and inst:operand(2).number * 21'
expect_contains '%b = add i32 %a, 2, !tag !0' out.ll
expect_contains '!0 = !{i32 42}' out.ll
expect_lacks '%x, 1, !tag' out.ll

for edit in 'inst:erase()' 'inst.name = "c"' 'inst:set_operand(2, 5)' 'inst:clone()' \
    'inst:set_metadata("m", {})' 'inst.func:add_attribute("cold")' 'inst.func:add_block()' \
    'llrw.builder(inst):add(inst:operand(1), 1)'; do
    expect_error "cannot change the IR" run "$edit"
    expect_contains guard.lua:2: stderr
done
