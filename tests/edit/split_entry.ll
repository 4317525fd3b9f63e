@tracing = global i1 false
declare void @llvm.localescape(...)

define void @guarded(i32 %x) {
  %slot = alloca i32
  store i32 %x, i32* %slot
  ret void
}

define void @looped(i32 %x) {
  %early = alloca i32
  store i32 %x, i32* %early
  %dynamic = alloca i8, i32 %x
  %late = alloca [4 x i8]
  call void (...) @llvm.localescape(i32* %early)
  ret void
}

define void @split() {
  %slot = alloca i32
  ret void
}
