# shellcheck shell=bash
# In a module too large to number afresh, instructions still print as LLVM writes them.
{
    cat <<'IR'
%0 = type { i32 }
@0 = global i32 0
declare i32 @personality(...)
declare i32 @work(i32) nounwind
define i32 @f(i32 %0, %0* %1) personality i32 (...)* @personality {
  %3 = getelementptr %0, %0* %1, i32 0, i32 0
  %"a #1 %llrw" = load i32, i32* @0, !tag !{!"x"}
  %4 = call i32 asm "# %llrw.number.1", "=r"() cold
  %5 = invoke i32 @work(i32 %4) nounwind to label %6 unwind label %8
6:
  %7 = phi i32 [ %5, %2 ], [ %7, %6 ]
  switch i32 %7, label %6 [ i32 1, label %10 ]
8:
  %9 = landingpad i32 cleanup
  resume i32 %9
10:
IR
    for i in {11..1100}; do echo "  %$i = add i32 %0, $i, !tag !{i32 $i}"; done
    printf '  ret i32 %%1100\n}\n'
} >in.ll
cat >print.lua <<'LUA'
return function(module)
  local fn = module:get("f")
  local _ = tostring(fn.entry.first)
  llrw.builder(fn.entry.first):add(fn.params[1], 1)
  fn.entry.terminator:split_block()
  for inst in fn:instructions() do print(tostring(inst)) end
end
LUA
llrw run -r print.lua in.ll -o out.ll >printed 2>&1
but_pointer_warning -i printed
diff <(sed -n 's/^  *//p' out.ll) <(sed 's/^ *//' printed) >difference || fail "$(head difference)"
