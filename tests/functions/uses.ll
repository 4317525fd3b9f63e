; For refused.lua and thunk.lua: uses that cannot follow a change of signature.

; CHECK: @table = global {{.*}} @in_table
@table = global void (i32)* @in_table
@llvm.used = appending global [1 x i8*] [i8* bitcast (void (i32)* @kept to i8*)]
; CHECK: @other_name = alias {{.*}} @aliased
@other_name = alias void (i32), void (i32)* @aliased

; CHECK: define internal void @in_table.body() {
; CHECK: define internal void @in_table(i32 signext %x) {
; CHECK-NEXT: call void @in_table.body()
define internal void @in_table(i32 signext %x) {
  ret void
}

define internal void @kept(i32 %x) {
  ret void
}

define void @aliased(i32 %x) {
  ret void
}

; CHECK: define internal spir_func void @kernel.body() {
; CHECK: define spir_kernel void @kernel(i32 %x) !kernel_arg_name
define spir_kernel void @kernel(i32 %x) !kernel_arg_name !0 {
  ret void
}

define weak void @replaceable(i32 %x) {
  ret void
}

; CHECK: define internal void @alone() {
define internal void @alone(i32 %x) {
  ret void
}

; CHECK: declare void @outside()
; CHECK: define internal void @outside.thunk(i32 %0) {
; CHECK-NEXT: call void @outside()
declare void @outside(i32)
declare void @jumped_to(i32)
declare void @miscalled(i32)
declare void @variadic(i32, ...)
declare void @take(...)
declare void @llvm.assume(i1)

define i32 @needs(i32 %x) {
  ret i32 %x
}

; CHECK: define void @user(i32 %x) {
; CHECK-NEXT: call void @in_table.body()
; CHECK-NEXT: call void @replaceable(i32 2)
; CHECK-NEXT: call void (...) @take({{.*}} @outside.thunk,
; CHECK-NEXT: call {{.*}}@miscalled.thunk{{.*}}(float
; CHECK: musttail call void @jumped_to.thunk(i32 %x)
define void @user(i32 %x) {
  call void @in_table(i32 signext 1)
  call void @replaceable(i32 2)
  call void (...) @take(void (i32)* @outside, void (i32, ...)* @variadic)
  call void bitcast (void (i32)* @miscalled to void (float)*)(float 1.0)
  %r = call i32 @needs(i32 1)
  %s = add i32 %r, 1
  musttail call void @jumped_to(i32 %x)
  ret void
}

!0 = !{!"x"}
