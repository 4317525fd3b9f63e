; Counts a ray query's candidate hits in a private slot, and leaves the count on the software stack.
define spir_kernel void @count_hits(i32 %query, i32 addrspace(1)* %frame) {
entry:
  %hits = alloca i32, align 4
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %hits)
  store i32 0, i32* %hits, align 4
  br label %next

next:
  %count = load i32, i32* %hits, align 4
  %count.1 = add i32 %count, 1
  store i32 %count.1, i32* %hits, align 4
  %more = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 %query)
  br i1 %more, label %next, label %done

done:
  %stack = call i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)* %frame)
  %slot = getelementptr i32, i32 addrspace(1)* %stack, i64 2
  store i32 %count, i32 addrspace(1)* %slot, align 4
  ret void
}

declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*) nounwind
declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32) nounwind
declare i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)*) nounwind readnone

!IGCMetadata = !{!0}
!igc.functions = !{!1}
!0 = !{!"ModuleMD", !{!"rtInfo", !{!"RayQueryAllocSizeInBytes", i32 64}}}
!1 = !{void (i32, i32 addrspace(1)*)* @count_hits, !{!{!"function_type", i32 0}}}
