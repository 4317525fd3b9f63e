# shellcheck shell=bash
# Shared by the tests of `warn` and `llrw lint`.

# module FILE FOLDER [UNIT]: prints a module whose @f has a fence for each line of standard input,
# which holds the fields of its location. !3 is @f in FILE, !5 @inner in FOLDER/lib.h, and !7
# a function in a system header. UNIT is the file that was compiled, if that is not FILE.
module() {
    local fields number=10 locations=()
    echo 'define void @f() !dbg !3 {'
    while read -r fields; do
        echo "  fence seq_cst, !dbg !$number"
        locations+=("!$((number++)) = distinct !DILocation($fields)")
    done
    local definition='unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition'
    cat <<END
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !8, emissionKind: FullDebug)
!1 = !DIFile(filename: "$1", directory: "$2")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 20, $definition)
!4 = !DIFile(filename: "lib.h", directory: "$2")
!5 = distinct !DISubprogram(name: "inner", linkageName: "_ZN3lib5innerEv", file: !4, line: 30, $definition)
!6 = !DIFile(filename: "/usr/include/none.h", directory: "")
!7 = distinct !DISubprogram(name: "system", file: !6, line: 40, $definition)
!8 = !DIFile(filename: "${3:-$1}", directory: "$2")
END
    printf '%s\n' "${locations[@]}"
}

# warnings STATUS COMMAND...: prints the warning lines, and leaves the rest in ./stderr.
warnings() {
    expect_status "$@" 2>stderr >stdout
    grep 'warning: ' stderr || true
}

echo 'rule fenced { fence => warn "slow" }' >fence.llrw
