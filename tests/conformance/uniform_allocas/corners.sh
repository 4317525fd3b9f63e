# shellcheck shell=bash
# What no OpenCL kernel produces: a divergent size, a constant vector condition, a surface query.
source "$SOURCE_DIR/tests/tools/conformance.sh"
grep '^target ' "$SOURCE_DIR/tests/conformance/uniform_allocas/allocas.ll" >in.ll
cat >>in.ll <<'END'
declare i32 @llvm.genx.GenISA.readsurfaceinfoptr.p1i32(i32 addrspace(1)*, i32)
define void @k(i32 addrspace(1)* %surface, i16 %x) {
  %sized = alloca [2 x i32], i16 %x
  %selected = alloca <2 x i16>
  %queried = alloca i32
  %lanes = insertelement <2 x i16> undef, i16 %x, i32 0
  %zero = select <2 x i1> <i1 true, i1 true>, <2 x i16> zeroinitializer, <2 x i16> %lanes
  store <2 x i16> %zero, <2 x i16>* %selected
  %info = call i32 @llvm.genx.GenISA.readsurfaceinfoptr.p1i32(i32 addrspace(1)* %surface, i32 0)
  store i32 %info, i32* %queried
  ret void
}
!igc.functions = !{!0}
!0 = !{void (i32 addrspace(1)*, i16)* @k, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 7}}}}
END
run_both uniform_allocas in.ll dg2 || fail "IGC gave no answer"
expect_same_ir igc.ll llrw.ll
