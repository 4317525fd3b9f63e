; Each entry prints one line.
; REQUIRES: lli
; RUN: llrw run -r examples/trace_entries %s -o out.ll
; RUN: expect_output $'main\nleaf\nleaf' lli out.ll
define void @leaf() {
  ret void
}

define i32 @main() {
  call void @leaf()
  call void @leaf()
  ret i32 0
}
