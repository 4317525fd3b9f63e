# shellcheck shell=bash
# llc, and opt and clang with the new pass manager.
source "$SOURCE_DIR/tests/exec/common.bash"
need_tool opt llc clang
write_swap
llrw exec -r swap.llrw -- llc -mtriple=x86_64 in.ll -o - >out.s
expect_contains orl out.s
expect_lacks xorl out.s
expect_error 'LLVM itself chooses' llrw exec --before EmitPass -r swap.llrw -- llc in.ll -o out.s

cat >unused.ll <<'END'
@unused = internal global i32 0
define i32 @f(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}
END
opt=(opt -S '-passes=globaldce,function(instsimplify)' unused.ll -o out.ll)
llrw exec --list -- "${opt[@]}" >list
grep -qx GlobalDCEPass list
llrw exec --after GlobalDCEPass -r swap.llrw -- "${opt[@]}"
expect_contains '%r = or' out.ll
expect_lacks @unused out.ll
llrw exec --instead GlobalDCEPass -r swap.llrw -- "${opt[@]}"
expect_contains '%r = or' out.ll
expect_contains @unused out.ll
echo 'return function(module) module:get("unused"):erase() end' >erase.lua
llrw exec --against GlobalDCEPass -r erase.lua -- "${opt[@]}"
expect_status 1 llrw exec --against GlobalDCEPass -r swap.llrw --json -- "${opt[@]}" >report
expect_contains '{"kind": "difference", "input": "unused.ll", "position": "against GlobalDCEPass"' report

# Analyses from before the rules must not be used after them.
cat >branch.lua <<'END'
return function(module)
  module:get("f").entry.first:split_block("rest")
end
END
llrw exec --after GlobalDCEPass -r branch.lua -- \
    opt -disable-output '-passes=function(require<domtree>),globaldce,function(print<domtree>)' in.ll 2>tree
expect_contains %rest tree

# clang runs two pipelines, and a hook would go in twice.
echo 'int f(int a) { return a; }' >in.c
echo 'return function(m) llrw.builder(m:get("f").entry.first):call(m:declare("void @hook()")) end' >hook.lua
llrw exec -r hook.lua -- clang -S in.c -o out.s 2>stderr
expect_contains "a second time" stderr
llrw exec --before 'pipeline#1' -r hook.lua -- clang -S in.c -o out.s 2>stderr
expect_output '' cat stderr
expect_output 1 grep -cE '(call|bl).*hook' out.s
