; The input of promises.lua.
declare i32 @pure(i32) nounwind readnone
declare i32 @loud(i32)
declare i32 @replaced(i32) nounwind readnone
declare void @use(i32*) nounwind
declare void @stop() noreturn

define i32 @retargeted(i32 %x) nounwind readnone {
  %r = call i32 @pure(i32 %x) nounwind readnone
  ret i32 %r
}

define i32 @redirected(i32 %x) nounwind readnone {
  %r = call i32 @replaced(i32 %x) nounwind readnone
  ret i32 %r
}

define void @looped(i32 %n) mustprogress nounwind readnone willreturn {
  ret void
}

define void @vouched() {
  ret void
}

define void @calls_vouched() nounwind readnone {
  call void @vouched()
  ret void
}

define i32 @returns_other(i32 returned %x, i32 %y) {
  ret i32 %x
}

define void @returns_now() noreturn {
  call void @stop()
  unreachable
}

define void @other_argument(i32* %p, i32* %q) {
  call void @use(i32* nonnull dereferenceable(4) %p)
  ret void
}

define i32 @made_volatile(i32* %p) argmemonly nosync readonly {
  %r = load i32, i32* %p
  ret i32 %r
}

define i32 @repeats_new(i32 %x) nounwind {
  ret i32 %x
}
