; Where IGC would call an alloca uniform that is not.
; RUN: llrw run -r igc/uniform_allocas --platform dg2 %s --remarks %t | FileCheck %s
; RUN: FileCheck --check-prefix=REMARK %s < %t

; Under a release that keeps its lists elsewhere, nothing is known of these functions.
; RUN: llrw run -r igc/uniform_allocas --platform dg2 -D igc=2.40 %s -o out.ll
; RUN: expect_lacks '!uniform' out.ll

; CHECK-LABEL: @critical_edge
; CHECK: %slot = alloca i32, align 4{{$}}
; REMARK: "function": "critical_edge", "message": "%slot is not uniform: lanes store different values{{.*}}(store i32 %merged{{.*}}the branch 'br i1 %first{{.*}}starts at %x: this parameter
define void @critical_edge(i16 %x) {
entry:
  %slot = alloca i32
  %first = icmp eq i16 %x, 0
  br i1 %first, label %then, label %join
then:
  br label %join
join:
  %merged = phi i32 [ 1, %entry ], [ 2, %then ]
  store i32 %merged, i32* %slot
  ret void
}

; Each lane gets its own ticket, though all pass the same operands.
; CHECK-LABEL: @atomics
; CHECK-NEXT: %ticket = alloca i32, align 4{{$}}
; CHECK-NEXT: %frozen = alloca i16, align 2{{$}}
; CHECK-NEXT: %frozen_argument = alloca i32, align 4, !uniform
; REMARK: "%ticket is not uniform{{.*}}an atomic gives each lane its own result
define void @atomics(i32 addrspace(1)* %counter, i32 %n, i16 %x) {
  %ticket = alloca i32
  %frozen = alloca i16
  %frozen_argument = alloca i32
  %t = atomicrmw add i32 addrspace(1)* %counter, i32 1 monotonic
  store i32 %t, i32* %ticket
  %f = freeze i16 %x
  store i16 %f, i16* %frozen
  %g = freeze i32 %n
  store i32 %g, i32* %frozen_argument
  ret void
}

; The list names the work dimension, an i32, but %explicit is not that parameter yet.
; CHECK-LABEL: @list_without_parameters
; CHECK-NEXT: %slot = alloca i32, align 4{{$}}
define void @list_without_parameters(i32 %explicit) {
  %slot = alloca i32
  %dimensions = call i32 @__builtin_IB_get_work_dim()
  store i32 %explicit, i32* %slot
  ret void
}

; CHECK-LABEL: @list_with_parameters
; CHECK-NEXT: %slot = alloca i32, align 4, !uniform
define void @list_with_parameters(i32 %explicit, i32 %workDim) {
  %slot = alloca i32
  store i32 %workDim, i32* %slot
  ret void
}

; The work dimension has joined the list, but not yet the parameters.
; CHECK-LABEL: @list_extended
; CHECK-NEXT: %own = alloca i16, align 2{{$}}
; CHECK-NEXT: %shared = alloca i32, align 4, !uniform
define void @list_extended(i32 %n, <8 x i32> %r0, i16 %x) {
  %own = alloca i16
  %shared = alloca i32
  store i16 %x, i16* %own
  store i32 %n, i32* %shared
  ret void
}

; The list names the private base, which is a pointer.
; CHECK-LABEL: @list_of_a_pointer
; CHECK-NEXT: %slot = alloca i32, align 4{{$}}
define void @list_of_a_pointer(i32 %explicit) {
  %slot = alloca i32
  store i32 %explicit, i32* %slot
  ret void
}

declare i32 @__builtin_IB_get_work_dim()

!igc.functions = !{!0, !1, !2, !3, !6, !7}
!0 = !{void (i16)* @critical_edge, !4}
!1 = !{void (i32 addrspace(1)*, i32, i16)* @atomics, !4}
!2 = !{void (i32)* @list_without_parameters, !5}
!3 = !{void (i32, i32)* @list_with_parameters, !5}
!4 = !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 8}}}
!5 = !{!{!"function_type", i32 2}, !{!"implicit_arg_desc", !{i32 3}}}
!6 = !{void (i32, <8 x i32>, i16)* @list_extended, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 0}, !{i32 8}, !{i32 3}}}}
!7 = !{void (i32)* @list_of_a_pointer, !{!{!"function_type", i32 2}, !{!"implicit_arg_desc", !{i32 13}}}}
