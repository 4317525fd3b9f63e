# shellcheck shell=bash
# A `declare` can be pasted from a dump, with what it tells the linker and with its attachments.
cat >declares.llrw <<'END'
declare extern_weak void @weak()
declare hidden void @inside()
declare protected fastcc zeroext i8 @guarded()
declare dllimport void @imported()
declare !dbg !12 !kcfi_type !13 dso_local void @described() local_unnamed_addr #3
declare !dbg !14 extern_weak hidden void @for_the_library()
define void @wrapper() {
  call void @for_the_library()
  ret void
}
rule all {
  call @old()
=>
  call @weak()
  call @inside()
  call @guarded()
  call @imported()
  call @described()
  call @wrapper()
}
END
printf '%s\n' 'declare void @old()' 'define void @f() {' 'call void @old()' 'ret void }' >in.ll
llrw run -r declares.llrw in.ll -o out.ll
opt -passes=verify -disable-output out.ll
expect_output 'declare void @old()
declare extern_weak void @weak()
declare hidden void @inside()
declare protected fastcc zeroext i8 @guarded()
declare dllimport void @imported()
declare void @described()
declare extern_weak hidden void @for_the_library()' grep ^declare out.ll

echo 'return function(module) module:declare("extern_weak hidden void @hook()") end' >hook.lua
llrw run -r hook.lua in.ll -o out.ll
expect_contains 'declare extern_weak hidden void @hook()' out.ll

echo 'declare hidden dllimport void @f()' >both.llrw
expect_error 'is hidden cannot be dllimport' llrw check both.llrw
