# shellcheck shell=bash
# llrw lint: statuses, several inputs, JSON, and the shipped checkers.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"

printf 'define void @f() {\n fence seq_cst\n ret void\n}\n' | tee a.ll >b.ll
echo 'declare void @f()' >clean.ll
echo 'nonsense' >bad.ll
mkdir empty

expect_output '' llrw lint -r fence.llrw clean.ll 2>stderr
expect_output '' cat stderr
both=$'a.ll: warning: slow [fenced]\nb.ll: warning: slow [fenced]'
expect_output "$both" warnings 1 llrw lint -r fence.llrw a.ll clean.ll b.ll
expect_output '' cat stdout
expect_output 1 grep -c -e -gline-tables-only stderr
expect_output "$both" warnings 2 llrw lint -r fence.llrw -j2 empty a.ll bad.ll absent.ll b.ll
expect_output 3 grep -c error: stderr
expect_output '<stdin>: warning: slow [fenced]' warnings 1 llrw lint -r fence.llrw - <a.ll

expect_status 1 llrw lint -r fence.llrw --json a.ll 2>stderr
expect_contains '"severity": "warning", "message": "slow", "hint": null, "rule": "fenced", "file": "a.ll"' stderr
expect_output 0 awk '!/^\{"kind": "diagnostic"/ { n++ } END { print n + 0 }' stderr

expect_error 'no rules' llrw lint a.ll
expect_error 'no input' llrw lint -r fence.llrw
expect_error 'text or sarif' llrw lint -r fence.llrw --format xml a.ll
llrw lint -r examples/remove_freeze a.ll 2>stderr
expect_contains "none of these rules has a 'warn' line" stderr

# A warning of loading is given once, and one before an error is not lost.
echo 'llrw.warn("loading") return function() llrw.warn("first") error("then") end' >s.lua
expect_output $'llrw: warning: loading [s.lua]\na.ll: warning: first [s.lua]\nb.ll: warning: first [s.lua]' \
    warnings 2 llrw lint -r s.lua a.ll b.ll

cat >shipped.ll <<'END'
declare i8* @strcpy(i8*, i8*)
declare i8* @strncpy(i8*, i8*, i64)
declare double @llvm.fmuladd.f64(double, double, double)
define void @f(i8* %p, float %x, double %y) {
  call i8* @strcpy(i8* %p, i8* %p)
  call i8* @strncpy(i8* %p, i8* %p, i64 1)
  %wide = fpext float %x to double
  %a = fdiv double %y, %wide
  %b = fadd double %y, %y
  %c = call double @llvm.fmuladd.f64(double %y, double %wide, double %y)
  %d = call double @llvm.fmuladd.f64(double %y, double %y, double %y)
  ret void
}
END
warnings 1 llrw lint -r examples/unbounded_strings -r examples/double_promotion shipped.ll >said
expect_output 'shipped.ll: warning: strcpy can overflow its buffer; use strlcpy [unbounded_string]
shipped.ll: warning: this fdiv of a float is done in double [double_promotion]
shipped.ll: warning: this multiply-add of a float is done in double [fused_double_promotion]' \
    grep -v "typed pointers" said
