; For follow.lua: what follows a change of signature.
$grouped = comdat any

; CHECK: @label = global {{.*}} blockaddress(@jumps, %target)
@label = global i8* blockaddress(@jumps, %target)

; Attributes go with their parameters, and allocsize counts them anew.
; CHECK: declare noalias {{.*}} @allocate(i64 noundef, i64) #[[SIZE:[0-9]+]]
declare noalias i8* @allocate(i8 zeroext, i64, i64 noundef) allocsize(1, 2)
; CHECK: declare {{.*}} @sizeless(){{$}}
declare i8* @sizeless(i64) allocsize(0)

; A declaration may use a new pointer, and may find a dropped one in an integer.
; CHECK: declare void @pure({{.*}}) #[[PURE:[0-9]+]]
declare void @pure() readnone
; CHECK: declare void @scans(i64) #[[READS:[0-9]+]]
declare void @scans(i8*) argmemonly readonly

; CHECK: declare !callback ![[CALLBACK:[0-9]+]] void @broker(i32, {{.*}})
declare !callback !0 void @broker(void (i32, i64)*, i64, i32)

; CHECK: define linkonce_odr hidden i32 @grouped(i32 %odd) section "s" comdat align 32 {
; CHECK-NEXT: %[[NARROW:.*]] = trunc i32 %odd to i17
; CHECK-NEXT: %[[WIDE:.*]] = zext i17 %[[NARROW]] to i32
; CHECK-NEXT: ret i32 %[[WIDE]]
define linkonce_odr hidden zeroext i17 @grouped(i17 returned %odd) section "s" comdat align 32 {
  ret i17 %odd
}

; CHECK: define void @jumps() {
define void @jumps(i32 %unused) {
  br label %target
target:
  ret void
}

; CHECK: define i32 @variadic(i32 %b, ...) {
define i32 @variadic(i32 %a, i32 %b, ...) {
  ret i32 %b
}

; It reads a global now, which is no longer argument memory. Nor is it for its caller.
; CHECK: define internal i32 @reads() #[[READS]] {
; CHECK-NEXT: load i32, {{.*}} @cell
@cell = global i32 0
define internal i32 @reads(i32* %p) argmemonly readonly {
  %v = load i32, i32* %p
  ret i32 %v
}
; CHECK: define i32 @calls_reads({{.*}}) #[[READS]] {
define i32 @calls_reads(i32* %p) argmemonly readonly {
  %v = call i32 @reads(i32* %p)
  ret i32 %v
}

; A tail call may not touch the frame, in which the parameter now lies.
; CHECK: define void @local() {
; CHECK-NEXT: %[[SLOT:.*]] = alloca i32
; CHECK-NEXT: {{^}}  call void @fill({{.*}} %[[SLOT]])
declare void @fill(i32*)
define void @local(i32* %p) {
  tail call void @fill(i32* %p)
  ret void
}

; CHECK: define i32 @loops(i32 %n) {
; CHECK-NEXT: %r = musttail call i32 @loops(i32 %n)
define i32 @loops(i32 %passed_on, i32 %n) {
  %r = musttail call i32 @loops(i32 %passed_on, i32 %n)
  ret i32 %r
}

; CHECK: define {{.*}} @typed({{.*}} byval(i32) %p) {
define i32* @typed(i32 %unused, i32* byval(i32) %p) {
  ret i32* null
}

; CHECK: define void @kernel(i64 %b, float %0) !kernel_arg_name ![[NAMES:[0-9]+]] {
define void @kernel(i32 %a, i64 %b) !kernel_arg_name !2 {
  ret void
}

declare i32 @personality(...)

; CHECK: define i17 @user(
; CHECK: call {{.*}} @allocate(i64 3, i64 2) [ "tag"(i32 9) ]
; CHECK: %v = tail call i32 (i32, ...) @variadic(i32 2, i8 signext 3)
; CHECK: call {{.*}} @typed({{.*}} byval({{i32|i8}}) %{{.*}})
; CHECK: %[[ARGUMENT:.*]] = zext i17 %x to i32
; CHECK-NEXT: %r = invoke i32 @grouped(i32 %[[ARGUMENT]])
; CHECK-NEXT: to label %[[EDGE:.*]] unwind label %pad
; CHECK: %[[RESULT:.*]] = trunc i32 %r to i17
; CHECK: phi i17 [ %[[RESULT]], %[[EDGE]] ], [ 0, %pad ]
define i17 @user(i17 %x, i8* %bytes) personality i32 (...)* @personality {
entry:
  %m = call i8* @allocate(i8 zeroext 1, i64 2, i64 3) [ "tag"(i32 9) ]
  %v = tail call i32 (i32, i32, ...) @variadic(i32 1, i32 2, i8 signext 3)
  %t = call i8* bitcast (i32* (i32, i32*)* @typed to i8* (i32, i8*)*)(i32 1, i8* byval(i8) %bytes)
  store i8 0, i8* %t
  %r = invoke zeroext i17 @grouped(i17 %x) to label %join unwind label %pad, !range !5
pad:
  %caught = landingpad i32 cleanup
  br label %join
join:
  %result = phi i17 [ %r, %entry ], [ 0, %pad ]
  ret i17 %result
}

; CHECK-DAG: attributes #[[SIZE]] = { allocsize(1,0) }
; CHECK-DAG: attributes #[[PURE]] = { {{argmemonly|memory\(argmem: readwrite\)}} }
; CHECK-DAG: attributes #[[READS]] = { {{readonly|memory\(read(, [a-z_0-9]+: none)*\)}} }
; CHECK-DAG: @kernel, !"other", i32 1, !"sampler", i32 0}
; CHECK-DAG: ![[CALLBACK]] = !{![[ENTRY:[0-9]+]]}
; CHECK-DAG: ![[ENTRY]] = !{i64 1, i64 0, i64 -1, i1 false}
; CHECK-DAG: ![[NAMES]] = !{!"b", !""}
!nvvm.annotations = !{!3}
!0 = !{!1}
!1 = !{i64 0, i64 2, i64 1, i1 false}
!2 = !{!"a", !"b"}
!3 = !{void (i32, i64)* @kernel, !"other", i32 1, !"rdoimage", i32 0, !"sampler", i32 1}
!5 = !{i17 0, i17 9}
