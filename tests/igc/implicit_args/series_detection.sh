# shellcheck shell=bash
# The keys under compOpt tell the series apart, except 2.26 to 2.28 from 2.29 and 2.30.
source "$SOURCE_DIR/tests/tools/igc.sh"

# module BUILTIN OTHER_KEYS OPTION...: writes in.ll, whose kernel calls that builtin.
module() {
    local option nodes=
    for option in "${@:3}"; do
        nodes+=", !{!\"$option\", i32 0}"
    done
    cat >in.ll <<EOF
declare void @__builtin_IB_$1()
define void @k() {
  call void @__builtin_IB_$1()
  ret void
}
!igc.functions = !{!0}
!0 = !{void ()* @k, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!1}
!1 = !{!"ModuleMD", !{!"compOpt"$nodes}$2}
EOF
}
ids() { implicit_ids k in.ll skl "$@"; }
cache=', !{!"m_CacheControlOption"}'
hits="$cache, !{!\"rtInfo\", !{!\"HitGroups\"}}"
from_2_26=(disableCustomUnsafeOpts ForceVRTGRFCeiling)

module get_assert_buffer ""
expect_output "0 1" ids
module get_assert_buffer "" disableCustomUnsafeOpts
expect_output "0 1 59" ids
module get_assert_buffer "$cache" disableCustomUnsafeOpts
expect_output "0 1 60" ids
module get_assert_buffer "$hits" disableCustomUnsafeOpts
expect_output "0 1 61" ids
module get_assert_buffer "$hits" "${from_2_26[@]}" ForceGeomFFShaderSIMDMode
expect_output "0 1 56" ids
module get_assert_buffer "$hits" "${from_2_26[@]}" ForceGeomFFShaderSIMDMode VISASpillAllowed
run_igc implicit_args in.ll skl >out.ll
expect_contains '!{!"argId", i32 56}' out.ll

# Such a key counts only under compOpt.
module get_assert_buffer "$hits, !{!\"csInfo\", !{!\"VISASpillAllowed\", i1 false}}"
expect_output "0 1 61" ids

module get_sync_buffer "$hits" "${from_2_26[@]}"
expect_error "the id of SYNC_BUFFER differs between IGC 2.26 to 2.28 and IGC 2.29 to 2.30" \
    run_igc implicit_args in.ll skl
expect_contains "-D igc=" stderr
expect_output "0 1 54" ids igc=2.27
expect_output "0 1 50" ids igc=2.30
for rules in cache_policy uniform_allocas request_args; do
    run_igc $rules in.ll dg2 >out.ll
done

module get_work_dim "$hits" "${from_2_26[@]}"
expect_output "0 1 3" ids 2>stderr
expect_output "" but_pointer_warning stderr
