# shellcheck shell=bash
# LLVM prints attachments in the order in which their names were first used. same-ir ignores it.
source "$SOURCE_DIR/tests/tools/conformance.sh"

order() { grep -E '^  store ' "$1" | grep -oE '!(enable.vmask|lsc.cache.ctrl)' | paste -sd ' '; }

for first in '' '%v = load i32, i32 addrspace(23)* %stack'; do
    cat >in.ll <<EOF
define void @k(i32 addrspace(23)* %stack) {
  $first
  store i32 0, i32 addrspace(23)* %stack
  ret void
}
!igc.functions = !{!2}
!2 = !{void (i32 addrspace(23)*)* @k, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !{!"SWStackAddrspace", i32 23}, !{!"RayQueryAllocSizeInBytes", i32 1}}
EOF
    run_both cache_policy in.ll dg2
    expect_contains enable.vmask igc.ll
    expect_output "$(order igc.ll)" order llrw.ll
done
