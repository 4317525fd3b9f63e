# shellcheck shell=bash
# After the set, IGC's own rule gives what the policy wants. igc/implicit_args stands in for IGC.
source "$SOURCE_DIR/tests/tools/igc.sh"
input=$IGC_INPUTS/work_items.ll

# request POLICY [KEY=VALUE...]: writes out.ll.
request() {
    echo "return { extends = 'dg2', implicit_args = { $1 } }" >mine.lua
    run_igc request_args "$input" ./mine.lua "${@:2}" >out.ll
}
extra() { echo "extra = function() return { $1 } end"; }

opt -S "$input" -o unchanged.ll
expect_quiet run_igc request_args "$input" dg2 >out.ll
expect_same_ir unchanged.ll out.ll
expect_quiet request 'kinds = function() end'
expect_same_ir unchanged.ll out.ll

# Without the declarations, the set must make its own.
cat >bare.ll <<'EOF'
define void @empty() {
  ret void
}
define void @helper() {
  ret void
}
!igc.functions = !{!0, !1}
!0 = !{void ()* @empty, !{!{!"function_type", i32 0}}}
!1 = !{void ()* @helper, !{!{!"function_type", i32 2}, !{!"implicit_arg_desc", !{i32 13}}}}
EOF
input=bare.ll
for pair in R0:0 GLOBAL_OFFSET:2 WORK_DIM:3 NUM_GROUPS:4 GLOBAL_SIZE:5 LOCAL_SIZE:6 \
    ENQUEUED_LOCAL_WORK_SIZE:7 STAGE_IN_GRID_ORIGIN:47 STAGE_IN_GRID_SIZE:48 SYNC_BUFFER:49 \
    ASSERT_BUFFER_POINTER:56 REGION_GROUP_SIZE:59 REGION_GROUP_WG_COUNT:60 \
    REGION_GROUP_BARRIER_BUFFER:61; do
    expect_quiet request "$(extra "'${pair%:*}'")" igc=2.34
    expect_output "13 ${pair#*:}" implicit_ids helper out.ll dg2 igc=2.34
done

# A second run finds nothing to add.
run_igc request_args out.ll ./mine.lua igc=2.34 >again.ll
expect_same_ir out.ll again.ll

request 'kinds = function(_, is_entry, calls) calls.get_work_dim = is_entry end'
expect_output "0 2 3" implicit_ids empty out.ll dg2
expect_output "13" implicit_ids helper out.ll dg2

expect_warning "leaves LOCAL_ID_X out of @empty and 1 more, but IGC will add it anyway" \
    request "$(extra "'LOCAL_ID_Y'")"
expect_lacks LOCAL_ID_Y stderr
expect_output "0 2 8 9 10" implicit_ids empty out.ll dg2
expect_warning "leaves R0 out of @empty, but" request 'kinds = function() return {} end'

expect_error "wants PRIVATE_BASE for @empty, which no call" request "$(extra "'PRIVATE_BASE'")"
request 'extra = function(_, is_entry) return is_entry and {} or { "PRIVATE_BASE" } end' # is listed
expect_error "wants PAYLOAD_HEADER" request 'header = function() return "PAYLOAD_HEADER" end'
