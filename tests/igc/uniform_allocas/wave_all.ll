; WaveAll is uniform whatever it reduces, unless its predicate differs by lane.
; RUN: llrw run -r igc/uniform_allocas --platform bmg -D igc=2.40 %s | FileCheck %s
; RUN: llrw run -r igc/uniform_allocas --platform bmg %s | FileCheck %s

declare i32 @llvm.genx.GenISA.WaveAll.i32(i32, i8, i1, i32)
declare i16 @llvm.genx.GenISA.WaveAll.i16(i16, i8, i32)
declare i16 @llvm.genx.GenISA.simdLaneId()

; CHECK:      %by_lane = alloca i32, align 4{{$}}
; CHECK-NEXT: %by_argument = alloca i32, align 4, !uniform
; CHECK-NEXT: %always = alloca i32, align 4, !uniform
; CHECK-NEXT: %older_form = alloca i16, align 2, !uniform
define void @k(i32 %a) {
  %by_lane = alloca i32
  %by_argument = alloca i32
  %always = alloca i32
  %older_form = alloca i16
  %lane = call i16 @llvm.genx.GenISA.simdLaneId()
  %wide = zext i16 %lane to i32
  %low = icmp ult i16 %lane, 4
  %small = icmp ult i32 %a, 4
  %w = call i32 @llvm.genx.GenISA.WaveAll.i32(i32 %a, i8 0, i1 %low, i32 0)
  store i32 %w, i32* %by_lane
  %x = call i32 @llvm.genx.GenISA.WaveAll.i32(i32 %wide, i8 0, i1 %small, i32 0)
  store i32 %x, i32* %by_argument
  %y = call i32 @llvm.genx.GenISA.WaveAll.i32(i32 %wide, i8 0, i1 true, i32 0)
  store i32 %y, i32* %always
  %z = call i16 @llvm.genx.GenISA.WaveAll.i16(i16 %lane, i8 0, i32 0)
  store i16 %z, i16* %older_form
  ret void
}
!igc.functions = !{!0}
!0 = !{void (i32)* @k, !{!{!"function_type", i32 0}}}
