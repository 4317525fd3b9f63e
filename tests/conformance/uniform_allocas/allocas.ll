; One alloca for each rule of the uniformity analysis, named after what is done to it.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"
declare void @llvm.genx.GenISA.assume.uniform.p0i8(i8*)
declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare i32 @ext(i32)
declare float @llvm.sqrt.f32(float)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.ctpop.i32(i32)
define spir_kernel void @k(i32 %u, i32 addrspace(1)* %g, <8 x i32> %r0, i16 %lx) {
e:
  %unused = alloca [4 x i32]
  %uni = alloca i32
  %rndval = alloca i32
  %rndidx_st = alloca [4 x i32]
  %rndidx_ld = alloca [4 x i32]
  %divst = alloca i32
  %divst_life = alloca i32
  %unibr = alloca i32
  %assumed = alloca [4 x i32]
  %assumed_gep = alloca [4 x i32]
  %memset = alloca i32
  %call = alloca i32
  %sqrt = alloca float
  %smax = alloca i32
  %ctpop = alloca i32
  %atomic = alloca i32
  %cmpx = alloca i32
  %frz = alloca i32
  %gload = alloca i32
  %fromr0 = alloca i32
  %phidiv = alloca i32
  %vol = alloca i32
  %sw = alloca i32
  %i1phi = alloca i1
  %id = zext i16 %lx to i32
  store i32 %u, i32* %uni
  store i32 %id, i32* %rndval
  %p1 = getelementptr [4 x i32], [4 x i32]* %rndidx_st, i32 0, i32 %id
  store i32 1, i32* %p1
  %p2 = getelementptr [4 x i32], [4 x i32]* %rndidx_ld, i32 0, i32 %id
  %l2 = load i32, i32* %p2
  %c1 = bitcast [4 x i32]* %assumed to i8*
  call void @llvm.genx.GenISA.assume.uniform.p0i8(i8* %c1)
  %p3 = getelementptr [4 x i32], [4 x i32]* %assumed, i32 0, i32 %id
  store i32 %id, i32* %p3
  %p4 = getelementptr [4 x i32], [4 x i32]* %assumed_gep, i32 0, i32 1
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %p4)
  store i32 %id, i32* %p4
  %c2 = bitcast i32* %memset to i8*
  call void @llvm.memset.p0i8.i64(i8* %c2, i8 0, i64 4, i1 false)
  %x = call i32 @ext(i32 %u)
  store i32 %x, i32* %call
  %f = uitofp i32 %u to float
  %s = call float @llvm.sqrt.f32(float %f)
  store float %s, float* %sqrt
  %m = call i32 @llvm.smax.i32(i32 %u, i32 1)
  store i32 %m, i32* %smax
  %cp = call i32 @llvm.ctpop.i32(i32 %u)
  store i32 %cp, i32* %ctpop
  %at = atomicrmw add i32 addrspace(1)* %g, i32 %id seq_cst
  store i32 %at, i32* %atomic
  %cx = cmpxchg i32 addrspace(1)* %g, i32 %id, i32 %id seq_cst seq_cst
  %cxv = extractvalue {i32,i1} %cx, 0
  store i32 %cxv, i32* %cmpx
  %fz = freeze i32 %id
  store i32 %fz, i32* %frz
  %gl = load i32, i32 addrspace(1)* %g
  store i32 %gl, i32* %gload
  %gid = extractelement <8 x i32> %r0, i32 1
  store i32 %gid, i32* %fromr0
  store volatile i32 1, i32* %vol
  %ub = icmp eq i32 %u, 7
  store i1 %ub, i1* %i1phi
  %d = icmp eq i32 %id, 0
  br i1 %d, label %t, label %f2
t:
  store i32 1, i32* %divst
  %c3 = bitcast i32* %divst_life to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %c3)
  store i32 1, i32* %divst_life
  br label %j
f2:
  br label %j
j:
  %ph = phi i32 [1, %t], [2, %f2]
  %pb = phi i1 [%ub, %t], [%ub, %f2]
  store i32 %ph, i32* %phidiv
  %uc = icmp eq i32 %u, 0
  br i1 %uc, label %t2, label %x2
t2:
  store i32 1, i32* %unibr
  br label %x2
x2:
  switch i32 %u, label %end [i32 1, label %s1]
s1:
  store i32 1, i32* %sw
  br label %end
end:
  ret void
}
define spir_func void @sub(i32 %a) {
  %sub_arg = alloca i32
  %sub_const = alloca i32
  store i32 %a, i32* %sub_arg
  store i32 1, i32* %sub_const
  ret void
}
define spir_func void @nomd() {
  %nomd = alloca i32
  store i32 1, i32* %nomd
  ret void
}
!igc.functions = !{!1, !2}
!1 = !{void(i32, i32 addrspace(1)*, <8 x i32>, i16)* @k, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 0}, !{i32 7}}}}
!2 = !{void(i32)* @sub, !{!{!"function_type", i32 2}}}
