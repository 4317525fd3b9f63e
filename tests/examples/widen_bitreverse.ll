; 0011 reverses to 1100 (12), and the lane 110 to 011 (3).
; REQUIRES: lli
; RUN: llrw run -r examples/widen_bitreverse %s -o out.ll
; RUN: expect_lacks "call i4" out.ll && expect_lacks "call <2 x i3>" out.ll
; RUN: expect_status 15 lli out.ll
declare i4 @llvm.bitreverse.i4(i4)
declare <2 x i3> @llvm.bitreverse.v2i3(<2 x i3>)

define i32 @main() {
  %scalar = call i4 @llvm.bitreverse.i4(i4 3)
  %vector = call <2 x i3> @llvm.bitreverse.v2i3(<2 x i3> <i3 1, i3 6>)
  %lane = extractelement <2 x i3> %vector, i32 1
  %a = zext i4 %scalar to i32
  %b = zext i3 %lane to i32
  %r = add i32 %a, %b
  ret i32 %r
}
