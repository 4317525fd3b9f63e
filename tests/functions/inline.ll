; For inline.lua.
@count = global i32 0
declare void @may_throw()
declare i32 @personality(...)
declare i32 @other_personality(...)
declare void @llvm.va_start(i8*)

define i32 @pick(i1 %c, i32 %x) {
  br i1 %c, label %yes, label %no
yes:
  call void @may_throw()
  ret i32 %x
no:
  ret i32 0
}

; CHECK-LABEL: define i32 @invokes(
; CHECK: invoke void @may_throw()
; CHECK-NEXT: unwind label %pad
; CHECK: %state = phi i32 [ 7, %yes.i ]
define i32 @invokes(i1 %c, i32 %x) personality i32 (...)* @personality {
entry:
  %r = invoke i32 @pick(i1 %c, i32 %x) to label %done unwind label %pad
pad:
  %state = phi i32 [ 7, %entry ]
  %caught = landingpad i32 cleanup
  ret i32 %state
done:
  ret i32 %r
}

define internal i32 @pure(i32 %x) readnone {
  ret i32 %x
}

; The script makes @pure write, inlines it and erases it. This function is then no longer readnone.
; CHECK-LABEL: define i32 @was_pure(i32 %x)
; CHECK-NEXT: store i32 %x, {{.*}} @count
; CHECK-NEXT: ret i32 %x
; CHECK-NOT: {{readnone|memory\(none\)}}
define i32 @was_pure(i32 %x) readnone {
  %r = call i32 @pure(i32 %x)
  ret i32 %r
}

define weak void @replaceable() {
  ret void
}

define void @variadic(i8* %list, ...) {
  call void @llvm.va_start(i8* %list)
  ret void
}

define void @foreign() personality i32 (...)* @other_personality {
  ret void
}

define void @refusals() personality i32 (...)* @personality {
  call void @may_throw()
  call void @replaceable()
  call void (i8*, ...) @variadic(i8* null)
  call void @foreign()
  call void @refusals()
  ret void
}
