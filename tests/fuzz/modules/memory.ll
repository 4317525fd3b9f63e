%pair = type {i32, [2 x float]}
@table = global [2 x i32] [i32 1, i32 2]
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)

define %pair @memory(i32 addrspace(1)* %p, <4 x i32> %v) {
  %a = alloca %pair, align 8
  %b = getelementptr inbounds %pair, %pair* %a, i32 0, i32 0
  %c = bitcast %pair* %a to i8*
  call void @llvm.memset.p0i8.i64(i8* %c, i8 0, i64 12, i1 false)
  %d = load i32, i32 addrspace(1)* %p, align 4, !note !0
  store i32 %d, i32* %b
  %e = addrspacecast i32 addrspace(1)* %p to i32*
  %f = extractelement <4 x i32> %v, i32 1
  %g = atomicrmw add i32* %e, i32 %f seq_cst
  %h = cmpxchg i32* %e, i32 %g, i32 0 acq_rel monotonic
  fence acquire
  %i = ptrtoint i32* %e to i32
  store volatile i32 %i, i32* getelementptr ([2 x i32], [2 x i32]* @table, i32 0, i32 1)
  %j = load %pair, %pair* %a
  %k = insertvalue %pair %j, float 1.0, 1, 0
  ret %pair %k
}

!0 = !{i32 1, !"text"}
