; smooth.cl as IGC 1.0.12504 has it for dg2 just before its implicit-argument pass, from igc-corpus.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

@__OptDisable = local_unnamed_addr addrspace(2) constant i32 0, align 4

; Function Attrs: convergent nounwind
define spir_kernel void @smooth(float addrspace(1)* %in, float addrspace(1)* %out, float addrspace(3)* %tile, i32 %radius) #0 {
entry:
  %call.i.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 0) #4
  %call1.i.i.i = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 0) #4
  %mul.i.i.i = mul i32 %call1.i.i.i, %call.i.i.i
  %call.i.i.i.i = call spir_func i32 @__builtin_IB_get_local_id_x() #4
  %cmp11.i.i.i.i = icmp ult i32 %call.i.i.i.i, 65536
  call void @llvm.assume(i1 %cmp11.i.i.i.i) #5
  %add.i.i.i = add i32 %call.i.i.i.i, %mul.i.i.i
  %call3.i.i.i = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 0) #4
  %add4.i.i.i = add i32 %add.i.i.i, %call3.i.i.i
  %conv.i.i.i = zext i32 %add4.i.i.i to i64
  %vecinit.i.i = insertelement <3 x i64> undef, i64 %conv.i.i.i, i64 0
  %call.i5.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 1) #4
  %call1.i6.i.i = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 1) #4
  %mul.i7.i.i = mul i32 %call1.i6.i.i, %call.i5.i.i
  %call3.i.i.i.i = call spir_func i32 @__builtin_IB_get_local_id_y() #4
  %cmp11.i.i8.i.i = icmp ult i32 %call3.i.i.i.i, 65536
  call void @llvm.assume(i1 %cmp11.i.i8.i.i) #5
  %add.i9.i.i = add i32 %call3.i.i.i.i, %mul.i7.i.i
  %call3.i10.i.i = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 1) #4
  %add4.i11.i.i = add i32 %add.i9.i.i, %call3.i10.i.i
  %conv.i12.i.i = zext i32 %add4.i11.i.i to i64
  %vecinit2.i.i = insertelement <3 x i64> %vecinit.i.i, i64 %conv.i12.i.i, i64 1
  %call.i13.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 2) #4
  %call1.i14.i.i = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 2) #4
  %mul.i15.i.i = mul i32 %call1.i14.i.i, %call.i13.i.i
  %call7.i.i.i.i = call spir_func i32 @__builtin_IB_get_local_id_z() #4
  %cmp11.i.i16.i.i = icmp ult i32 %call7.i.i.i.i, 65536
  call void @llvm.assume(i1 %cmp11.i.i16.i.i) #5
  %add.i17.i.i = add i32 %call7.i.i.i.i, %mul.i15.i.i
  %call3.i18.i.i = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 2) #4
  %add4.i19.i.i = add i32 %add.i17.i.i, %call3.i18.i.i
  %conv.i20.i.i = zext i32 %add4.i19.i.i to i64
  %vecinit4.i.i = insertelement <3 x i64> %vecinit2.i.i, i64 %conv.i20.i.i, i64 2
  %call = extractelement <3 x i64> %vecinit4.i.i, i32 0
  %call.i.i.i3 = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 0) #4
  %call1.i.i.i4 = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 0) #4
  %mul.i.i.i5 = mul i32 %call1.i.i.i4, %call.i.i.i3
  %call.i.i.i.i6 = call spir_func i32 @__builtin_IB_get_local_id_x() #4
  %cmp11.i.i.i.i7 = icmp ult i32 %call.i.i.i.i6, 65536
  call void @llvm.assume(i1 %cmp11.i.i.i.i7) #5
  %add.i.i.i8 = add i32 %call.i.i.i.i6, %mul.i.i.i5
  %call3.i.i.i9 = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 0) #4
  %add4.i.i.i10 = add i32 %add.i.i.i8, %call3.i.i.i9
  %conv.i.i.i11 = zext i32 %add4.i.i.i10 to i64
  %vecinit.i.i12 = insertelement <3 x i64> undef, i64 %conv.i.i.i11, i64 0
  %call.i5.i.i13 = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 1) #4
  %call1.i6.i.i14 = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 1) #4
  %mul.i7.i.i15 = mul i32 %call1.i6.i.i14, %call.i5.i.i13
  %call3.i.i.i.i16 = call spir_func i32 @__builtin_IB_get_local_id_y() #4
  %cmp11.i.i8.i.i17 = icmp ult i32 %call3.i.i.i.i16, 65536
  call void @llvm.assume(i1 %cmp11.i.i8.i.i17) #5
  %add.i9.i.i18 = add i32 %call3.i.i.i.i16, %mul.i7.i.i15
  %call3.i10.i.i19 = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 1) #4
  %add4.i11.i.i20 = add i32 %add.i9.i.i18, %call3.i10.i.i19
  %conv.i12.i.i21 = zext i32 %add4.i11.i.i20 to i64
  %vecinit2.i.i22 = insertelement <3 x i64> %vecinit.i.i12, i64 %conv.i12.i.i21, i64 1
  %call.i13.i.i23 = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 2) #4
  %call1.i14.i.i24 = call spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef 2) #4
  %mul.i15.i.i25 = mul i32 %call1.i14.i.i24, %call.i13.i.i23
  %call7.i.i.i.i26 = call spir_func i32 @__builtin_IB_get_local_id_z() #4
  %cmp11.i.i16.i.i27 = icmp ult i32 %call7.i.i.i.i26, 65536
  call void @llvm.assume(i1 %cmp11.i.i16.i.i27) #5
  %add.i17.i.i28 = add i32 %call7.i.i.i.i26, %mul.i15.i.i25
  %call3.i18.i.i29 = call spir_func i32 @__builtin_IB_get_global_offset(i32 noundef 2) #4
  %add4.i19.i.i30 = add i32 %add.i17.i.i28, %call3.i18.i.i29
  %conv.i20.i.i31 = zext i32 %add4.i19.i.i30 to i64
  %vecinit4.i.i32 = insertelement <3 x i64> %vecinit2.i.i22, i64 %conv.i20.i.i31, i64 2
  %call1 = extractelement <3 x i64> %vecinit4.i.i32, i32 1
  %call.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 0) #4
  %conv.i = zext i32 %call.i to i64
  %vecinit.i = insertelement <3 x i64> undef, i64 %conv.i, i64 0
  %call1.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 1) #4
  %conv2.i = zext i32 %call1.i to i64
  %vecinit3.i = insertelement <3 x i64> %vecinit.i, i64 %conv2.i, i64 1
  %call4.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 2) #4
  %conv5.i = zext i32 %call4.i to i64
  %vecinit6.i = insertelement <3 x i64> %vecinit3.i, i64 %conv5.i, i64 2
  %call2 = extractelement <3 x i64> %vecinit6.i, i32 0
  %call.i.i = call spir_func i32 @__builtin_IB_get_local_id_x() #4
  %conv.i.i = zext i32 %call.i.i to i64
  %vecinit.i.i33 = insertelement <3 x i64> undef, i64 %conv.i.i, i64 0
  %call1.i.i = call spir_func i32 @__builtin_IB_get_local_id_y() #4
  %conv2.i.i = zext i32 %call1.i.i to i64
  %vecinit3.i.i = insertelement <3 x i64> %vecinit.i.i33, i64 %conv2.i.i, i64 1
  %call4.i.i = call spir_func i32 @__builtin_IB_get_local_id_z() #4
  %conv5.i.i = zext i32 %call4.i.i to i64
  %vecinit6.i.i = insertelement <3 x i64> %vecinit3.i.i, i64 %conv5.i.i, i64 2
  %cmp12.i.i = icmp ult i32 %call.i.i, 65536
  call void @llvm.assume(i1 %cmp12.i.i) #5
  %cmp14.i.i = icmp ult i32 %call1.i.i, 65536
  call void @llvm.assume(i1 %cmp14.i.i) #5
  %cmp16.i.i = icmp ult i32 %call4.i.i, 65536
  call void @llvm.assume(i1 %cmp16.i.i) #5
  %call3 = extractelement <3 x i64> %vecinit6.i.i, i32 0
  %conv = trunc i64 %call3 to i32
  %call.i34 = call spir_func i32 @__builtin_IB_get_local_size(i32 noundef 0) #4
  %conv.i35 = zext i32 %call.i34 to i64
  %vecinit.i36 = insertelement <3 x i64> undef, i64 %conv.i35, i64 0
  %call1.i37 = call spir_func i32 @__builtin_IB_get_local_size(i32 noundef 1) #4
  %conv2.i38 = zext i32 %call1.i37 to i64
  %vecinit3.i39 = insertelement <3 x i64> %vecinit.i36, i64 %conv2.i38, i64 1
  %call4.i40 = call spir_func i32 @__builtin_IB_get_local_size(i32 noundef 2) #4
  %conv5.i41 = zext i32 %call4.i40 to i64
  %vecinit6.i42 = insertelement <3 x i64> %vecinit3.i39, i64 %conv5.i41, i64 2
  %call4 = extractelement <3 x i64> %vecinit6.i42, i32 0
  %conv5 = trunc i64 %call4 to i32
  %mul = mul i64 %call1, %call2
  %add = add i64 %mul, %call
  %arrayidx = getelementptr inbounds float, float addrspace(1)* %in, i64 %add
  %0 = load float, float addrspace(1)* %arrayidx, align 4
  %idxprom = sext i32 %conv to i64
  %arrayidx6 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %idxprom
  store float %0, float addrspace(3)* %arrayidx6, align 4
  call spir_func void @__builtin_IB_memfence(i1 noundef zeroext true, i1 noundef zeroext false, i1 noundef zeroext false, i1 noundef zeroext false, i1 noundef zeroext false, i1 noundef zeroext false, i1 noundef zeroext false) #0
  call spir_func void @__builtin_IB_thread_group_barrier() #0
  %sub = sub nsw i32 0, %radius
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %sum.0 = phi float [ 0.000000e+00, %entry ], [ %add13, %for.inc ]
  %i.0 = phi i32 [ %sub, %entry ], [ %inc, %for.inc ]
  %cmp = icmp sle i32 %i.0, %radius
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  br label %for.end

for.body:                                         ; preds = %for.cond
  %add8 = add nsw i32 %conv, %i.0
  %sub9 = sub nsw i32 %conv5, 1
  %cmp.not.i.i = icmp slt i32 %add8, 0
  %cond.i.i = select i1 %cmp.not.i.i, i32 0, i32 %add8
  %cmp.not.i2.i = icmp sgt i32 %cond.i.i, %sub9
  %cond.i3.i = select i1 %cmp.not.i2.i, i32 %sub9, i32 %cond.i.i
  %idxprom11 = sext i32 %cond.i3.i to i64
  %arrayidx12 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %idxprom11
  %1 = load float, float addrspace(3)* %arrayidx12, align 4
  %add13 = fadd float %sum.0, %1
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %inc = add nsw i32 %i.0, 1
  br label %for.cond

for.end:                                          ; preds = %for.cond.cleanup
  %mul14 = mul nsw i32 2, %radius
  %add15 = add nsw i32 %mul14, 1
  %conv16 = sitofp i32 %add15 to float
  %div = fdiv float %sum.0, %conv16
  %mul17 = mul i64 %call1, %call2
  %add18 = add i64 %mul17, %call
  %arrayidx19 = getelementptr inbounds float, float addrspace(1)* %out, i64 %add18
  store float %div, float addrspace(1)* %arrayidx19, align 4
  ret void
}

; Function Attrs: convergent nounwind
define spir_kernel void @clear(float addrspace(1)* %out) #0 {
entry:
  %call.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 0) #4
  %conv.i.i = zext i32 %call.i.i to i64
  %vecinit.i.i = insertelement <3 x i64> undef, i64 %conv.i.i, i64 0
  %call1.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 1) #4
  %conv2.i.i = zext i32 %call1.i.i to i64
  %vecinit3.i.i = insertelement <3 x i64> %vecinit.i.i, i64 %conv2.i.i, i64 1
  %call4.i.i = call spir_func i32 @__builtin_IB_get_group_id(i32 noundef 2) #4
  %conv5.i.i = zext i32 %call4.i.i to i64
  %vecinit6.i.i = insertelement <3 x i64> %vecinit3.i.i, i64 %conv5.i.i, i64 2
  %call = extractelement <3 x i64> %vecinit6.i.i, i32 0
  %arrayidx = getelementptr inbounds float, float addrspace(1)* %out, i64 %call
  store float 0.000000e+00, float addrspace(1)* %arrayidx, align 4
  ret void
}

; Function Attrs: convergent
declare spir_func void @__builtin_IB_memfence(i1 noundef zeroext, i1 noundef zeroext, i1 noundef zeroext, i1 noundef zeroext, i1 noundef zeroext, i1 noundef zeroext, i1 noundef zeroext) local_unnamed_addr #1

; Function Attrs: convergent
declare spir_func void @__builtin_IB_thread_group_barrier() local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_size(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_group_id(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_x() local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_y() local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_z() local_unnamed_addr #2

; Function Attrs: inaccessiblememonly nofree nosync nounwind willreturn
declare void @llvm.assume(i1 noundef) #3

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_global_offset(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_global_size(i32 noundef) local_unnamed_addr #2

attributes #0 = { convergent nounwind }
attributes #1 = { convergent "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #4 = { convergent nounwind readnone willreturn }
attributes #5 = { nounwind }

!IGCMetadata = !{!0}
!igc.functions = !{!246, !249}
!opencl.ocl.version = !{!250, !250, !250, !250, !250}
!opencl.spir.version = !{!250, !250, !250, !250, !250}
!llvm.ident = !{!251, !251, !251, !251, !251}
!llvm.module.flags = !{!252}

!0 = !{!"ModuleMD", !1, !2, !61, !120, !150, !166, !183, !193, !195, !196, !207, !208, !209, !210, !214, !215, !216, !217, !218, !219, !220, !221, !222, !223, !224, !225, !227, !231, !232, !233, !234, !235, !236, !237, !105, !238, !239, !241, !244, !245}
!1 = !{!"isPrecise", i1 false}
!2 = !{!"compOpt", !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54, !55, !56, !57, !58, !59, !60}
!3 = !{!"DenormsAreZero", i1 false}
!4 = !{!"CorrectlyRoundedDivSqrt", i1 false}
!5 = !{!"OptDisable", i1 false}
!6 = !{!"MadEnable", i1 false}
!7 = !{!"NoSignedZeros", i1 false}
!8 = !{!"NoNaNs", i1 false}
!9 = !{!"FloatRoundingMode", i32 0}
!10 = !{!"FloatCvtIntRoundingMode", i32 3}
!11 = !{!"VISAPreSchedRPThreshold", i32 0}
!12 = !{!"SetLoopUnrollThreshold", i32 0}
!13 = !{!"UnsafeMathOptimizations", i1 false}
!14 = !{!"FiniteMathOnly", i1 false}
!15 = !{!"FastRelaxedMath", i1 false}
!16 = !{!"DashGSpecified", i1 false}
!17 = !{!"FastCompilation", i1 false}
!18 = !{!"UseScratchSpacePrivateMemory", i1 true}
!19 = !{!"RelaxedBuiltins", i1 false}
!20 = !{!"SubgroupIndependentForwardProgressRequired", i1 true}
!21 = !{!"GreaterThan2GBBufferRequired", i1 true}
!22 = !{!"GreaterThan4GBBufferRequired", i1 true}
!23 = !{!"DisableA64WA", i1 false}
!24 = !{!"ForceEnableA64WA", i1 false}
!25 = !{!"PushConstantsEnable", i1 true}
!26 = !{!"HasPositivePointerOffset", i1 false}
!27 = !{!"HasBufferOffsetArg", i1 false}
!28 = !{!"BufferOffsetArgOptional", i1 true}
!29 = !{!"HasSubDWAlignedPtrArg", i1 false}
!30 = !{!"replaceGlobalOffsetsByZero", i1 false}
!31 = !{!"forcePixelShaderSIMDMode", i32 0}
!32 = !{!"pixelShaderDoNotAbortOnSpill", i1 false}
!33 = !{!"UniformWGS", i1 false}
!34 = !{!"disableVertexComponentPacking", i1 false}
!35 = !{!"disablePartialVertexComponentPacking", i1 false}
!36 = !{!"PreferBindlessImages", i1 false}
!37 = !{!"UseBindlessMode", i1 false}
!38 = !{!"UseLegacyBindlessMode", i1 true}
!39 = !{!"disableMathRefactoring", i1 false}
!40 = !{!"atomicBranch", i1 false}
!41 = !{!"ForceInt32DivRemEmu", i1 false}
!42 = !{!"ForceInt32DivRemEmuSP", i1 false}
!43 = !{!"ForceMinSimdSizeForFastestCS", i1 false}
!44 = !{!"EnableFastestLinearScan", i1 false}
!45 = !{!"UseStatelessforPrivateMemory", i1 false}
!46 = !{!"EnableTakeGlobalAddress", i1 false}
!47 = !{!"IsLibraryCompilation", i1 false}
!48 = !{!"FastVISACompile", i1 false}
!49 = !{!"MatchSinCosPi", i1 false}
!50 = !{!"CaptureCompilerStats", i1 false}
!51 = !{!"ExcludeIRFromZEBinary", i1 false}
!52 = !{!"EmitZeBinVISASections", i1 false}
!53 = !{!"allowDisableRematforCS", i1 false}
!54 = !{!"DisableIncSpillCostAllAddrTaken", i1 false}
!55 = !{!"DisableCPSOmaskWA", i1 false}
!56 = !{!"DisableFastestGopt", i1 false}
!57 = !{!"WaForceHalfPromotion", i1 false}
!58 = !{!"DisableConstantCoalescing", i1 false}
!59 = !{!"EnableUndefAlphaOutputAsRed", i1 true}
!60 = !{!"WaEnableALTModeVisaWA", i1 false}
!61 = !{!"FuncMD", !62, !63, !118, !119}
!62 = !{!"FuncMDMap[0]", void (float addrspace(1)*, float addrspace(1)*, float addrspace(3)*, i32)* @smooth}
!63 = !{!"FuncMDValue[0]", !64, !65, !69, !70, !71, !91, !97, !98, !99, !100, !101, !102, !103, !104, !105, !106, !107, !108, !109, !110, !111, !112, !113, !114, !115, !116, !117}
!64 = !{!"localOffsets"}
!65 = !{!"workGroupWalkOrder", !66, !67, !68}
!66 = !{!"dim0", i32 0}
!67 = !{!"dim1", i32 0}
!68 = !{!"dim2", i32 0}
!69 = !{!"funcArgs"}
!70 = !{!"functionType", !"KernelFunction"}
!71 = !{!"rtInfo", !72, !73, !74, !75, !76, !77, !78, !79, !80, !81, !82, !83, !84, !85, !86, !90}
!72 = !{!"callableShaderType", !"NumberOfCallableShaderTypes"}
!73 = !{!"isContinuation", i1 false}
!74 = !{!"hasTraceRayPayload", i1 false}
!75 = !{!"hasHitAttributes", i1 false}
!76 = !{!"hasCallableData", i1 false}
!77 = !{!"ShaderStackSize", i32 0}
!78 = !{!"ShaderHash", i64 0}
!79 = !{!"ShaderName", !""}
!80 = !{!"ParentName", !""}
!81 = !{!"SlotNum", i1* null}
!82 = !{!"NOSSize", i32 0}
!83 = !{!"Entries"}
!84 = !{!"SpillUnions"}
!85 = !{!"CustomHitAttrSizeInBytes", i32 0}
!86 = !{!"Types", !87, !88, !89}
!87 = !{!"FrameStartTys"}
!88 = !{!"ArgumentTys"}
!89 = !{!"FullFrameTys"}
!90 = !{!"Aliases"}
!91 = !{!"resAllocMD", !92, !93, !94, !95, !96}
!92 = !{!"uavsNumType", i32 0}
!93 = !{!"srvsNumType", i32 0}
!94 = !{!"samplersNumType", i32 0}
!95 = !{!"argAllocMDList"}
!96 = !{!"inlineSamplersMD"}
!97 = !{!"maxByteOffsets"}
!98 = !{!"IsInitializer", i1 false}
!99 = !{!"IsFinalizer", i1 false}
!100 = !{!"CompiledSubGroupsNumber", i32 0}
!101 = !{!"hasInlineVmeSamplers", i1 false}
!102 = !{!"localSize", i32 0}
!103 = !{!"localIDPresent", i1 false}
!104 = !{!"groupIDPresent", i1 false}
!105 = !{!"privateMemoryPerWI", i32 0}
!106 = !{!"globalIDPresent", i1 false}
!107 = !{!"hasSyncRTCalls", i1 false}
!108 = !{!"hasNonKernelArgLoad", i1 false}
!109 = !{!"hasNonKernelArgStore", i1 false}
!110 = !{!"hasNonKernelArgAtomic", i1 false}
!111 = !{!"UserAnnotations"}
!112 = !{!"m_OpenCLArgAddressSpaces"}
!113 = !{!"m_OpenCLArgAccessQualifiers"}
!114 = !{!"m_OpenCLArgTypes"}
!115 = !{!"m_OpenCLArgBaseTypes"}
!116 = !{!"m_OpenCLArgTypeQualifiers"}
!117 = !{!"m_OpenCLArgNames"}
!118 = !{!"FuncMDMap[1]", void (float addrspace(1)*)* @clear}
!119 = !{!"FuncMDValue[1]", !64, !65, !69, !70, !71, !91, !97, !98, !99, !100, !101, !102, !103, !104, !105, !106, !107, !108, !109, !110, !111, !112, !113, !114, !115, !116, !117}
!120 = !{!"pushInfo", !121, !122, !123, !126, !127, !128, !129, !130, !131, !132, !133, !146, !147, !148, !149}
!121 = !{!"pushableAddresses"}
!122 = !{!"bindlessPushInfo"}
!123 = !{!"dynamicBufferInfo", !124, !125}
!124 = !{!"firstIndex", i32 0}
!125 = !{!"numOffsets", i32 0}
!126 = !{!"MaxNumberOfPushedBuffers", i32 0}
!127 = !{!"inlineConstantBufferSlot", i32 -1}
!128 = !{!"inlineConstantBufferOffset", i32 -1}
!129 = !{!"inlineConstantBufferGRFOffset", i32 -1}
!130 = !{!"constants"}
!131 = !{!"inputs"}
!132 = !{!"constantReg"}
!133 = !{!"simplePushInfoArr", !134, !143, !144, !145}
!134 = !{!"simplePushInfoArrVec[0]", !135, !136, !137, !138, !139, !140, !141, !142}
!135 = !{!"cbIdx", i32 0}
!136 = !{!"pushableAddressGrfOffset", i32 -1}
!137 = !{!"pushableOffsetGrfOffset", i32 -1}
!138 = !{!"offset", i32 0}
!139 = !{!"size", i32 0}
!140 = !{!"isStateless", i1 false}
!141 = !{!"isBindless", i1 false}
!142 = !{!"simplePushLoads"}
!143 = !{!"simplePushInfoArrVec[1]", !135, !136, !137, !138, !139, !140, !141, !142}
!144 = !{!"simplePushInfoArrVec[2]", !135, !136, !137, !138, !139, !140, !141, !142}
!145 = !{!"simplePushInfoArrVec[3]", !135, !136, !137, !138, !139, !140, !141, !142}
!146 = !{!"simplePushBufferUsed", i32 0}
!147 = !{!"pushAnalysisWIInfos"}
!148 = !{!"inlineRTGlobalPtrOffset", i32 0}
!149 = !{!"rtSyncSurfPtrOffset", i32 0}
!150 = !{!"psInfo", !151, !152, !153, !154, !155, !156, !157, !158, !159, !160, !161, !162, !163, !164, !165}
!151 = !{!"BlendStateDisabledMask", i8 0}
!152 = !{!"SkipSrc0Alpha", i1 false}
!153 = !{!"DualSourceBlendingDisabled", i1 false}
!154 = !{!"ForceEnableSimd32", i1 false}
!155 = !{!"outputDepth", i1 false}
!156 = !{!"outputStencil", i1 false}
!157 = !{!"outputMask", i1 false}
!158 = !{!"blendToFillEnabled", i1 false}
!159 = !{!"forceEarlyZ", i1 false}
!160 = !{!"hasVersionedLoop", i1 false}
!161 = !{!"forceSingleSourceRTWAfterDualSourceRTW", i1 false}
!162 = !{!"NumSamples", i8 0}
!163 = !{!"blendOptimizationMode"}
!164 = !{!"colorOutputMask"}
!165 = !{!"WaDisableVRS", i1 false}
!166 = !{!"csInfo", !167, !168, !169, !170, !171, !11, !12, !172, !173, !174, !175, !176, !177, !178, !179, !180, !181, !40, !182}
!167 = !{!"maxWorkGroupSize", i32 0}
!168 = !{!"waveSize", i32 0}
!169 = !{!"ComputeShaderSecondCompile"}
!170 = !{!"forcedSIMDSize", i8 0}
!171 = !{!"forceTotalGRFNum", i32 0}
!172 = !{!"allowLowerSimd", i1 false}
!173 = !{!"forcedVISAPreRAScheduler", i1 false}
!174 = !{!"disableLocalIdOrderOptimizations", i1 false}
!175 = !{!"disableDispatchAlongY", i1 false}
!176 = !{!"neededThreadIdLayout", i1* null}
!177 = !{!"forceTileYWalk", i1 false}
!178 = !{!"tileTGWidth_X", i32 0}
!179 = !{!"tileTGWidth_Y", i32 0}
!180 = !{!"maxTileTGDispatch_X", i32 0}
!181 = !{!"maxTileTGDispatch_Y", i32 0}
!182 = !{!"ResForHfPacking"}
!183 = !{!"msInfo", !184, !185, !186, !187, !188, !189, !190, !191, !192}
!184 = !{!"PrimitiveTopology", i32 3}
!185 = !{!"MaxNumOfPrimitives", i32 0}
!186 = !{!"MaxNumOfVertices", i32 0}
!187 = !{!"MaxNumOfPerPrimitiveOutputs", i32 0}
!188 = !{!"MaxNumOfPerVertexOutputs", i32 0}
!189 = !{!"WorkGroupSize", i32 0}
!190 = !{!"WorkGroupMemorySizeInBytes", i32 0}
!191 = !{!"IndexFormat", i32 6}
!192 = !{!"SubgroupSize", i32 0}
!193 = !{!"taskInfo", !194, !189, !190, !192}
!194 = !{!"MaxNumOfOutputs", i32 0}
!195 = !{!"NBarrierCnt", i32 0}
!196 = !{!"rtInfo", !197, !198, !199, !200, !201, !202, !203, !204, !205, !206}
!197 = !{!"RayQueryAllocSizeInBytes", i32 0}
!198 = !{!"NumContinuations", i32 0}
!199 = !{!"RTAsyncStackAddrspace", i32 -1}
!200 = !{!"RTAsyncStackSurfaceStateOffset", i1* null}
!201 = !{!"SWHotZoneAddrspace", i32 -1}
!202 = !{!"SWHotZoneSurfaceStateOffset", i1* null}
!203 = !{!"SWStackAddrspace", i32 -1}
!204 = !{!"SWStackSurfaceStateOffset", i1* null}
!205 = !{!"RTSyncStackAddrspace", i32 -1}
!206 = !{!"RTSyncStackSurfaceStateOffset", i1* null}
!207 = !{!"CurUniqueIndirectIdx", i32 0}
!208 = !{!"inlineDynTextures"}
!209 = !{!"inlineResInfoData"}
!210 = !{!"immConstant", !211, !212, !213}
!211 = !{!"data"}
!212 = !{!"sizes"}
!213 = !{!"zeroIdxs"}
!214 = !{!"inlineConstantBuffers"}
!215 = !{!"inlineGlobalBuffers"}
!216 = !{!"GlobalPointerProgramBinaryInfos"}
!217 = !{!"ConstantPointerProgramBinaryInfos"}
!218 = !{!"GlobalBufferAddressRelocInfo"}
!219 = !{!"ConstantBufferAddressRelocInfo"}
!220 = !{!"forceLscCacheList"}
!221 = !{!"SrvMap"}
!222 = !{!"RasterizerOrderedByteAddressBuffer"}
!223 = !{!"MinNOSPushConstantSize", i32 0}
!224 = !{!"inlineProgramScopeOffsets"}
!225 = !{!"shaderData", !226}
!226 = !{!"numReplicas", i32 0}
!227 = !{!"URBInfo", !228, !229, !230}
!228 = !{!"has64BVertexHeaderInput", i1 false}
!229 = !{!"has64BVertexHeaderOutput", i1 false}
!230 = !{!"hasVertexHeader", i1 true}
!231 = !{!"UseBindlessImage", i1 false}
!232 = !{!"enableRangeReduce", i1 false}
!233 = !{!"allowMatchMadOptimizationforVS", i1 false}
!234 = !{!"disableMemOptforNegativeOffsetLoads", i1 false}
!235 = !{!"enableThreeWayLoadSpiltOpt", i1 false}
!236 = !{!"statefulResourcesNotAliased", i1 false}
!237 = !{!"disableMixMode", i1 false}
!238 = !{!"PrivateMemoryPerFG"}
!239 = !{!"capabilities", !240}
!240 = !{!"globalVariableDecorationsINTEL", i1 false}
!241 = !{!"m_ShaderResourceViewMcsMask", !242, !243}
!242 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 0}
!243 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
!244 = !{!"computedDepthMode", i32 0}
!245 = !{!"isHDCFastClearShader", i1 false}
!246 = !{void (float addrspace(1)*, float addrspace(1)*, float addrspace(3)*, i32)* @smooth, !247}
!247 = !{!248}
!248 = !{!"function_type", i32 0}
!249 = !{void (float addrspace(1)*)* @clear, !247}
!250 = !{i32 2, i32 0}
!251 = !{!"Debian clang version 14.0.6"}
!252 = !{i32 1, !"wchar_size", i32 4}
