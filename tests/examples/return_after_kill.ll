; The call that lives adds 5; the killed one would have added 100.
; REQUIRES: lli
; RUN: llrw run -r examples/return_after_kill %s -o out.ll
; RUN: expect_status 5 lli out.ll
@total = global i32 0

define void @shader.kill() {
  ret void
}

define void @shade(i1 %discard) {
entry:
  br i1 %discard, label %killed, label %join
killed:
  call void @shader.kill()
  br label %join
join:
  %amount = phi i32 [ 100, %killed ], [ 5, %entry ]
  %old = atomicrmw add i32* @total, i32 %amount monotonic
  ret void
}

define i32 @main() {
  call void @shade(i1 true)
  call void @shade(i1 false)
  %r = load i32, i32* @total
  ret i32 %r
}
