; In 2.31 to 2.37 SYNC_BUFFER is 49, and RT_STACK_ID, which differs by lane, is 53.
; RUN: llrw run -r igc/implicit_args --platform dg2 %s | list-implicit-args >lists
; RUN: expect_contains 'k: 0 2 49' lists
; RUN: llrw run -r igc/uniform_allocas --platform dg2 %s -o out.ll && expect_lacks '!uniform' out.ll

declare i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
define spir_kernel void @k() {
  %b = call i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
  ret void
}
define spir_kernel void @rt(<8 x i32> %r0, i16 %rtStackID) {
  %slot = alloca i16
  store i16 %rtStackID, i16* %slot
  ret void
}
!igc.functions = !{!0, !2}
!0 = !{void ()* @k, !{!{!"function_type", i32 0}}}
!2 = !{void (<8 x i32>, i16)* @rt, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 0}, !{i32 53}}}}
!IGCMetadata = !{!1}
!1 = !{!"ModuleMD", !{!"compOpt", !{!"disableCustomUnsafeOpts", i1 false}, !{!"ForceVRTGRFCeiling", i32 0}, !{!"ForceGeomFFShaderSIMDMode", i32 0}}, !{!"m_CacheControlOption"}, !{!"HitGroups"}}
