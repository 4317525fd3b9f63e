; Of four comparisons, only the one without a null pointer reaches the hook.
; REQUIRES: lli
; RUN: llrw run -r examples/hook_compares %s -o out.ll
; RUN: expect_status 1 lli out.ll
@calls = global i32 0
@byte = global i8 0

declare i32 @memcmp(i8*, i8*, i64)

define void @compare_hook(i8* %a, i8* %b) {
  %old = atomicrmw add i32* @calls, i32 1 monotonic
  ret void
}

define void @compare(i8* %a, i8* %b) {
  %r = call i32 @memcmp(i8* %a, i8* %b, i64 0)
  ret void
}

define i32 @main() {
  call void @compare(i8* @byte, i8* @byte)
  call void @compare(i8* null, i8* @byte)
  call void @compare(i8* @byte, i8* null)
  call void @compare(i8* null, i8* null)
  %r = load i32, i32* @calls
  ret i32 %r
}
