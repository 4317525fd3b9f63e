; Fault: a call whose type differs from its callee's has no "called function", so a by-name scan
;   misses it and the kernel never gets its implicit arguments.
; Rewrite: record the implicit arguments each function needs.
; Right: @plain needs LOCAL_ID_X/Y/Z. @narrow needs them too.
;   @only_named takes the builtin's address without calling it and must not be treated as a call.
; RUN: llrw run -r igc/implicit_args --platform skl -D igc=2.16 %s | list-implicit-args | \
; RUN:   FileCheck %s --match-full-lines

; CHECK:      plain: 0 1 8 9 10
; CHECK-NEXT: narrow: 0 1 8 9 10
; CHECK-NEXT: only_named: 0 1
define spir_kernel void @plain(i32 addrspace(1)* %out) {
  %id = call spir_func i32 @__builtin_IB_get_local_id_y()
  store i32 %id, i32 addrspace(1)* %out
  ret void
}
define spir_kernel void @narrow(i16 addrspace(1)* %out) {
  %id = call spir_func i16 bitcast (i32 ()* @__builtin_IB_get_local_id_y to i16 ()*)()
  store i16 %id, i16 addrspace(1)* %out
  ret void
}
define spir_kernel void @only_named() {
  call spir_func void @keep(i32 ()* @__builtin_IB_get_local_id_y)
  ret void
}
declare spir_func i32 @__builtin_IB_get_local_id_y()
declare spir_func void @keep(i32 ()*)
!igc.functions = !{!0, !1, !2}
!0 = !{void (i32 addrspace(1)*)* @plain, !3}
!1 = !{void (i16 addrspace(1)*)* @narrow, !3}
!2 = !{void ()* @only_named, !3}
!3 = !{!{!"function_type", i32 0}}
