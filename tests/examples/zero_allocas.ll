; Each function returns what it finds in its slot and leaves 7 there, so a second call shows stale data.
; RUN: llrw run -r examples/zero_allocas %s -o out.ll
; RUN: expect_output "0 0 0" lli out.ll

@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(i8*, ...)

define i32 @one() noinline {
  %p = alloca i32
  %old = load volatile i32, i32* %p
  store volatile i32 7, i32* %p
  ret i32 %old
}

define i32 @many(i64 %n) noinline {
  %p = alloca i32, i64 %n
  %last = getelementptr i32, i32* %p, i64 3
  %old = load volatile i32, i32* %last
  store volatile i32 7, i32* %last
  ret i32 %old
}

define i32 @three() noinline {
  %p = alloca i32, i32 3
  %last = getelementptr i32, i32* %p, i64 2
  %old = load volatile i32, i32* %last
  store volatile i32 7, i32* %last
  ret i32 %old
}

define i32 @main() {
  call i32 @one()
  %r0 = call i32 @one()
  call i32 @many(i64 4)
  %r1 = call i32 @many(i64 4)
  call i32 @three()
  %r2 = call i32 @three()
  %format = getelementptr [10 x i8], [10 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2)
  ret i32 0
}
