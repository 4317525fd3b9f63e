# shellcheck shell=bash
# What cannot be linked, or only with a caveat, is reported at its place.
cat >use.llrw <<'END'
import ir "lib.ll"
rule use { %r = xor i32 %a, %b => %r = call @emulated(%a, %b) }
END
emulated='define i32 @emulated(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}'
user='define i32 @f(i32 %a) {
  %r = xor i32 %a, 1
  ret i32 %r
}'
# given LIBRARY MODULE: the lines before the two functions above.
given() {
    printf '%s\n' "$1" "$emulated" >lib.ll
    printf '%s\n' "$2" "$user" >in.ll
}
refused() {
    expect_error "$1" llrw run -r "${2:-use.llrw}" in.ll -o out.ll
}
warned() {
    llrw run -r "${2:-use.llrw}" in.ll -o out.ll 2>stderr
    expect_contains "$1" stderr
}

given '' 'declare i32 @emulated(i64)'
refused "lib.ll:2:12: error: in rule 'use': the module's @emulated has the type i32 (i64), not i32 (i32, i32)"
given '' '@emulated = global i32 0'
refused "the module's @emulated has the type i32, not i32 (i32, i32)"
given '' 'declare fastcc i32 @emulated(i32, i32)'
refused "the module's @emulated has another calling convention"
given '' 'declare i32 @emulated(i32 inreg, i32)'
refused "the module's @emulated differs in 'inreg' on parameter 1"
given '' 'define i32 @emulated(i32, i32) { ret i32 5 }'
warned 'lib.ll:2:12: warning: the module has its own @emulated, which is used instead of this one'
expect_contains 'ret i32 5' out.ll
sed -i 's/^define/define weak/' lib.ll
expect_output '' sh -c 'llrw run -r use.llrw in.ll -o out.ll 2>&1'

given 'target triple = "nvptx64-nvidia-cuda"' 'target triple = "x86_64-pc-linux-gnu"'
warned "use.llrw:1:11: warning: linking 'lib.ll': it is for nvptx64-nvidia-cuda, and the module for x86_64-pc-linux-gnu"
given 'target datalayout = "E"' 'target datalayout = "e"'
warned 'its data layout is "E", and the module'\''s "e"'
flag='!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 '
given "${flag}2}" "${flag}4}"
warned 'its flag "wchar_size" differs'
given 'module asm "nop"' ''
warned 'its module-level assembly is not linked'
given '@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 0, void ()* @start, i8* null }]
define void @start() { ret void }' ''
warned 'its @llvm.global_ctors is not linked, and so will not run'

# A later step, or a later run, must not turn the emulation into a call of itself.
given '' ''
printf 'import "use"\nsteps {\nonce\nonce\n}\n' >twice.llrw
warned "rule 'use' is not applied here: @emulated would come to call itself" twice.llrw
expect_contains '%r = xor i32 %a, %b' out.ll
printf '%s\n' "${user/@f/@g}" | cat - out.ll | grep -v ^source_filename >in.ll
warned '@emulated would come to call itself'
expect_contains '%r = xor i32 %a, %b' out.ll
expect_lacks 'xor i32 %a, 1' out.ll
given '' ''
printf 'import "use"\nrule other { %%r = xor %%a, %%b => %%r = add %%a, %%b }\nsteps {\nonce use\nonce other\n}\n' >later.llrw
llrw run -r later.llrw in.ll -o out.ll
expect_contains '%r = add i32 %a, %b' out.ll
# Nor by way of a function that is yet to be linked.
given 'define i32 @outer(i32 %a) {
  %r = call i32 @emulated(i32 %a, i32 %a)
  ret i32 %r
}' ''
sed -i 's/%r = xor %a, %b => %r = add %a, %b/%r = xor %a, %b => %r = call @outer(%a)/' later.llrw
warned "rule 'other' is not applied here: @emulated would come to call itself" later.llrw
expect_lacks @outer out.ll

# Two libraries.
given '' ''
cp lib.ll other.ll
echo 'import ir "other.ll"' | cat use.llrw - >both.llrw
refused "other.ll:2:12: error: in rule 'use': @emulated is also defined in 'lib.ll'" both.llrw
sed -i 's/= xor/= mul/' other.ll
sed 's/lib.ll/other.ll/; s/xor/sub/' use.llrw >other.llrw
printf '%s\n' "$user" "${user/@f/@g}" | sed '6s/xor/sub/' >in.ll
llrw run -r use.llrw -r other.llrw in.ll -o out.ll
expect_contains 'call i32 @emulated(' out.ll
expect_contains 'call i32 @emulated.1(' out.ll
expect_contains '= mul' out.ll

# What a definition needs.
emulated='declare i32 @outside()
define i32 @emulated(i32 %a, i32 %b) {
  %r = call i32 @outside()
  ret i32 %r
}'
given '' 'declare void @outside()'
refused "lib.ll:2:13: error: the module's @outside has the type void (), not i32 ()"
given '' 'define internal i32 @outside() { ret i32 0 }'
refused 'lib.ll:2:13: error: this needs an external @outside, and the module has a local one'

# What a script's builders name is linked when it ends, and a clash then names the script too.
printf '@g = external global i8\ndefine void @f() {\n  ret void\n}\n' >user.ll
printf 'declare void @g()\ndefine void @late() {\n  call void @g()\n  ret void\n}\n' >late.ll
cat >late.lua <<'END'
llrw.import_ir("late.ll")
return function(module) llrw.builder(module:get("f").entry.terminator):call("late", {}) end
END
expect_error "late.lua: error: cannot link what the script 'late.lua' uses: the module's @g " \
    llrw run -r late.lua user.ll
expect_contains 'late.ll:1' stderr

# Files that cannot be read, by a run and by `check`.
unreadable() {
    refused "$1" "${2:-use.llrw}"
    expect_error "$1" llrw check "${2:-use.llrw}"
}
given 'nonsense' ''
expect_error 'lib.ll:1:1: error: expected top-level entity' llrw check use.llrw
refused "lib.ll:1:1: error: in rule 'use': expected top-level entity"
printf 'BC\xC0\xDE1234' >lib.ll
unreadable "LLVM $LLVM_MAJOR cannot read this"
printf 'a\0b' >lib.ll
unreadable "use.llrw:1:11: error: cannot read 'lib.ll': it is neither bitcode nor text"
rm lib.ll
unreadable "use.llrw:1:11: error: cannot find the IR 'lib.ll'"

# Mistakes in a rule file's own IR have its lines, even if no rule fires.
own() {
    printf '; a comment\nrule r { fence => keep }\n%s\n' "$2" >own.llrw
    unreadable "own.llrw:$1" own.llrw
}
own "4:11: error: use of undefined value '%y'" $'define i32 @g() {\n  ret i32 %y\n}'
own "4:13: error: use of undefined value '@h'" $'define void @g() {\n  call void @h()\n  ret void\n}'
expect_contains "hint: 'declare' it" stderr
own "3:12: error: this IR fails LLVM's verifier: Only PHI nodes" $'define i32 @g() {\n  %x = add i32 %x, 1\n  ret i32 %x\n}'
own "3:1: error: this 'define' has no closing '}'" $'define void @g() {\n  ret void\nrule s { fence => keep }'
own "4:1: error: a 'for' holds only rules" $'for $c in 1 {\n@g = global i8 0\n}'

if ((LLVM_MAJOR <= 16)); then
    given '@p = global ptr null' '@q = global i8* null'
    refused 'this IR has opaque pointers, and the module typed ones'
fi
