; Rare syntax, for pasted.lua.
@g = global i32 0
declare void @target()
declare void @takes(...)
declare void @llvm.token(token)
declare intel_ocl_bicc void @ocl()
declare x86_intrcc void @interrupt()
declare riscv_vector_cc void @vector()
declare riscv_vls_cc(128) void @fixed_vector()
declare void @by_argument(ptr inalloca(i32))
declare void @throws(ptr swifterror)
declare void @assume(i1)
declare <4 x float> @llvm.experimental.constrained.fadd.v4f32(<4 x float>, <4 x float>, metadata, metadata)

define void @f(ptr %p, <vscale x 4 x i32> %v, <4 x float> %w, i64 %n, target("spirv.Event") %e) {
entry:
  %a = alloca inalloca i32, align 4
  %error = alloca swifterror ptr, align 8
  %many = alloca [2 x { i8, <{ i16 }> }], i64 %n, align 16, addrspace(5)
  call void @by_argument(ptr inalloca(i32) %a)
  call void @throws(ptr swifterror %error)
  call void @llvm.token(token none)
  call void (...) @takes(ptr dso_local_equivalent @target, ptr no_cfi @target, ptr blockaddress(@f, %next))
  call void (...) @takes(ptr ptrauth (ptr @target, i32 0), ptr ptrauth (ptr @g, i32 2, i64 1234, ptr @g))
  call void (...) @takes(i64 sub (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @target to i64)), ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @g, i64 4))
  call void (...) @takes(target("spirv.Event") %e, [2 x i8] c"a\00", { i8, float } { i8 1, float 2.5 }, <2 x half> <half 0xH3C00, half poison>)
  call void (...) @takes(i32 range(i32 0, 4) 1, float nofpclass(nan inf) 1.0, ptr captures(address_is_null) dead_on_unwind initializes((0, 4), (8, 12)) %p)
  call void (...) @takes(x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, bfloat 0xR3F80, double 0x7FF8000000000001)
  call intel_ocl_bicc void @ocl()
  call riscv_vector_cc void @vector()
  call riscv_vls_cc(128) void @fixed_vector()
  call cc 200 void @target()
  notail call void @target() memory(argmem: readwrite, errnomem: write) "key"="value" [ "deopt"(i32 1, ptr %p), "empty"() ]
  %sum = call <4 x float> @llvm.experimental.constrained.fadd.v4f32(<4 x float> %w, <4 x float> splat (float 1.0), metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %s = shufflevector <vscale x 4 x i32> %v, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %t = add nuw <vscale x 4 x i32> %s, splat (i32 1)
  %old = atomicrmw volatile usub_sat ptr %p, i32 1 syncscope("agent") acq_rel, align 4
  %max = atomicrmw fmaximum ptr %p, float 1.0 monotonic, align 4
  %pair = cmpxchg weak volatile ptr %p, i32 0, i32 1 syncscope("singlethread") acq_rel acquire, align 4
  %address = ptrtoaddr ptr %p to i64
  %same = icmp samesign ult i64 %n, 4
  %narrow = trunc nuw nsw i64 %n to i8
  %"odd name" = uitofp nneg i8 %narrow to float
  %-x$ = fpext nnan float %"odd name" to double
  %list = va_arg ptr %p, i32
  call void asm sideeffect alignstack inteldialect unwind "nop \22", "r,~{memory}"(i32 %list)
  indirectbr ptr %p, [label %next]
next:
  switch i8 %narrow, label %end [ i8 1, label %end
                                  i8 -2, label %end ]
end:
  unreachable
}
