; IGC inlines every OpenCL helper that takes an image, so only IR can show that a callee's entries
; are renumbered to the caller's parameters.
; RUN: source $SOURCE_DIR/tests/tools/conformance.sh && expect_agreement propagate_args %s dg2
; RUN: llrw run -r igc/add_args -D igc=1.0.12504 -D HasBufferOffsetArg=0 llrw.ll | FileCheck %s

; CHECK: @area({{.*}} %image, i32 %imageHeigt, i32 %imageWidth)
; CHECK: @k({{.*}} %b, <8 x i32> %r0, i32 [[A_HEIGHT:%.*]], i32 [[B_HEIGHT:%.*]], i32 [[A_WIDTH:%.*]], i32 [[B_WIDTH:%.*]])
; CHECK: @area(i32 1, {{.*}} %b, i32 [[B_HEIGHT]], i32 [[B_WIDTH]])
; CHECK: @area(i32 2, {{.*}} %a, i32 [[A_HEIGHT]], i32 [[A_WIDTH]])

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

%opencl.image2d_ro_t = type opaque

define internal spir_func void @area(i32 %scale, %opencl.image2d_ro_t addrspace(1)* %image) {
  ret void
}

define spir_kernel void @k(%opencl.image2d_ro_t addrspace(1)* %a, i32 %n, %opencl.image2d_ro_t addrspace(1)* %b) {
  call spir_func void @area(i32 1, %opencl.image2d_ro_t addrspace(1)* %b)
  call spir_func void @area(i32 2, %opencl.image2d_ro_t addrspace(1)* %a)
  ret void
}

!igc.functions = !{!0, !1}
!0 = !{void (i32, %opencl.image2d_ro_t addrspace(1)*)* @area, !{!{!"function_type", i32 2}, !{!"implicit_arg_desc", !{i32 21, !2}, !{i32 20, !2}}}}
!1 = !{void (%opencl.image2d_ro_t addrspace(1)*, i32, %opencl.image2d_ro_t addrspace(1)*)* @k, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 0}}}}
!2 = !{!"explicit_arg_num", i32 1}
