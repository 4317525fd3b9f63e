; For append.lua: a parameter is handed down from a kernel, and through a recursive call.

; CHECK: define internal spir_func signext i16 @helper(i32 noundef %n, <8 x i32> %r0) #0 {
; CHECK-NEXT: %r = tail call spir_func signext i16 @helper(i32 noundef %n, <8 x i32> %r0)
define internal spir_func signext i16 @helper(i32 noundef %n) nounwind {
  %r = tail call spir_func signext i16 @helper(i32 noundef %n)
  ret i16 %r
}

; CHECK: define spir_kernel void @kernel(i32 %n, <8 x i32> %r0) !kernel_arg_name ![[NAMES:[0-9]+]] {
; CHECK-NEXT: %v = call spir_func i16 @helper(i32 %n, <8 x i32> %r0), !note
define spir_kernel void @kernel(i32 %n) !kernel_arg_name !1 {
  %v = call spir_func i16 @helper(i32 %n), !note !1
  ret void
}

; CHECK: !0 = !{{.}}{{ptr|void \(i32, <8 x i32>\)\*}} @kernel, !"entry"}
; CHECK: ![[NAMES]] = !{!"n"}
!igc.functions = !{!0}
!0 = !{void (i32)* @kernel, !"entry"}
!1 = !{!"n"}
