# shellcheck shell=bash
# The keys of !IGCMetadata tell the release. The argument buffer's id differs in all four.
source "$SOURCE_DIR/tests/tools/igc.sh"

# expect_buffer_id ID FIELDS [KEY=VALUE...]: for a module with those fields in its ModuleMD.
expect_buffer_id() {
    cat "$IGC_INPUTS/work_items.ll" - >module.ll <<EOF
!IGCMetadata = !{!90}
!90 = !{!"ModuleMD", $2}
EOF
    implicit_ids stack_caller module.ll skl EnableGlobalStateBuffer=1 "${@:3}" >ids
    expect_output "$1" cut -d ' ' -f 3 ids
}

v12='!{!"isPrecise", i1 false}'
v17='!{!"m_CacheControlOption", !{!"MinNodeDistance", i32 0}}'
v25='!{!"rtInfo", !{!"HitGroups"}}'
head='!{!"FuncMD", !{!"FuncMDMap[0]", void ()* @empty},
    !{!"FuncMDValue[0]", !{!"implicitArgInfoList"}}}'

expect_buffer_id 58 "$v12"
expect_buffer_id 59 "$v12, $v17"
expect_buffer_id 60 "$v12, $v17, $v25"
expect_buffer_id 55 "$v12, $v17, $v25, $head"
expect_buffer_id 55 "$head, $v25, $v17"
expect_ids "0 1 60 8 9 10 3" stack_caller skl

expect_buffer_id 58 "$v17, $v25" igc=1.0.12504
expect_buffer_id 60 "$v12" igc=2.16
expect_error 9.x run_igc implicit_args module.ll skl igc=9.x
