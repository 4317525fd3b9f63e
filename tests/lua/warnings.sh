# shellcheck shell=bash
# llrw.warn: one warning for each call, with the value's function and place, and the script's line.
cat >in.ll <<'END'
define void @f() !dbg !3 {
  fence seq_cst, !dbg !4
  ret void
}
define void @g() {
  fence seq_cst
  fence seq_cst
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "user.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 5, unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 9, scope: !3)
END
cat >fences.lua <<'END'
return function(module)
  for fence in module:find("fence") do
    llrw.warn("slow", fence)
    fence:erase()
  end
  llrw.warn("whole", module:get("f"))
  for _ = 1, 2 do llrw.warn("plain") end
end
END
expected="user.c:7:9: warning: @f: slow
in.ll: warning: @g: slow
in.ll: warning: @g: slow
user.c:5: warning: @f: whole
in.ll: warning: plain
in.ll: warning: plain"
llrw run -r fences.lua in.ll -o out.ll 2>stderr
expect_output "$expected" grep warning: stderr
expect_output 3 grep -c 'fences.lua:3:5: note: warned from here' stderr
llrw run -r fences.lua in.ll --diff >out.diff 2>stderr
expect_output "$expected" grep warning: stderr

echo 'return { check = function() llrw.warn("asked") end }' >ask.lua
printf 'import lua "ask" as ask\nrule r {\n fence\n where ask.check()\n=>\n erase\n}\n' >ask.llrw
llrw run -r ask.llrw in.ll -o out.ll 2>stderr
expect_contains "user.c:7:9: warning: @f: asked" stderr

echo 'return function() llrw.warn("size:", 3) end' >two.lua
llrw run -r two.lua in.ll -o out.ll 2>stderr
expect_contains "in.ll: warning: size:" stderr
expect_contains "two.lua:1:1: warning: the second argument of llrw.warn is no value" stderr
