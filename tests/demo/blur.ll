; blur.cl as IGC 1.0.12504 has it for dg2 just before its implicit-argument pass, from igc-corpus.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

@__MadEnable = local_unnamed_addr addrspace(2) constant i32 0, align 4

; Function Attrs: convergent nounwind
define spir_kernel void @blur(float addrspace(1)* %in, float addrspace(1)* %out) #0 {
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
  %call.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 0) #4
  %conv.i = zext i32 %call.i to i64
  %vecinit.i = insertelement <3 x i64> undef, i64 %conv.i, i64 0
  %call1.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 1) #4
  %conv2.i = zext i32 %call1.i to i64
  %vecinit3.i = insertelement <3 x i64> %vecinit.i, i64 %conv2.i, i64 1
  %call4.i = call spir_func i32 @__builtin_IB_get_global_size(i32 noundef 2) #4
  %conv5.i = zext i32 %call4.i to i64
  %vecinit6.i = insertelement <3 x i64> %vecinit3.i, i64 %conv5.i, i64 2
  %call1 = extractelement <3 x i64> %vecinit6.i, i32 0
  %sub = sub i64 %call1, 1
  %cmp = icmp eq i64 %call, 0
  br i1 %cmp, label %cond.true, label %cond.false

cond.true:                                        ; preds = %entry
  br label %cond.end

cond.false:                                       ; preds = %entry
  %sub2 = sub i64 %call, 1
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i64 [ %call, %cond.true ], [ %sub2, %cond.false ]
  %arrayidx = getelementptr inbounds float, float addrspace(1)* %in, i64 %cond
  %0 = load float, float addrspace(1)* %arrayidx, align 4
  %cmp3 = icmp eq i64 %call, %sub
  br i1 %cmp3, label %cond.true4, label %cond.false5

cond.true4:                                       ; preds = %cond.end
  br label %cond.end6

cond.false5:                                      ; preds = %cond.end
  %add = add i64 %call, 1
  br label %cond.end6

cond.end6:                                        ; preds = %cond.false5, %cond.true4
  %cond7 = phi i64 [ %call, %cond.true4 ], [ %add, %cond.false5 ]
  %arrayidx8 = getelementptr inbounds float, float addrspace(1)* %in, i64 %cond7
  %1 = load float, float addrspace(1)* %arrayidx8, align 4
  %arrayidx9 = getelementptr inbounds float, float addrspace(1)* %in, i64 %call
  %2 = load float, float addrspace(1)* %arrayidx9, align 4
  %mul.i = fmul float 2.000000e+00, %2
  %add.i = fadd float %mul.i, %0
  %3 = call float @llvm.fma.f32(float 2.000000e+00, float %2, float %0) #5
  %add10 = fadd float %3, %1
  %div = fdiv float %add10, 4.000000e+00
  %arrayidx11 = getelementptr inbounds float, float addrspace(1)* %out, i64 %call
  store float %div, float addrspace(1)* %arrayidx11, align 4
  ret void
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fma.f32(float, float, float) #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_group_id(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_x() local_unnamed_addr #2

; Function Attrs: inaccessiblememonly nofree nosync nounwind willreturn
declare void @llvm.assume(i1 noundef) #3

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_global_offset(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_y() local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_z() local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_global_size(i32 noundef) local_unnamed_addr #2

attributes #0 = { convergent nounwind }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #4 = { convergent nounwind readnone willreturn }
attributes #5 = { nounwind }

!IGCMetadata = !{!0}
!igc.functions = !{!244}
!opencl.ocl.version = !{!247, !247, !247, !247, !247}
!opencl.spir.version = !{!247, !247, !247, !247, !247}
!llvm.ident = !{!248, !248, !248, !248, !248}
!llvm.module.flags = !{!249}

!0 = !{!"ModuleMD", !1, !2, !61, !118, !148, !164, !181, !191, !193, !194, !205, !206, !207, !208, !212, !213, !214, !215, !216, !217, !218, !219, !220, !221, !222, !223, !225, !229, !230, !231, !232, !233, !234, !235, !105, !236, !237, !239, !242, !243}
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
!61 = !{!"FuncMD", !62, !63}
!62 = !{!"FuncMDMap[0]", void (float addrspace(1)*, float addrspace(1)*)* @blur}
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
!118 = !{!"pushInfo", !119, !120, !121, !124, !125, !126, !127, !128, !129, !130, !131, !144, !145, !146, !147}
!119 = !{!"pushableAddresses"}
!120 = !{!"bindlessPushInfo"}
!121 = !{!"dynamicBufferInfo", !122, !123}
!122 = !{!"firstIndex", i32 0}
!123 = !{!"numOffsets", i32 0}
!124 = !{!"MaxNumberOfPushedBuffers", i32 0}
!125 = !{!"inlineConstantBufferSlot", i32 -1}
!126 = !{!"inlineConstantBufferOffset", i32 -1}
!127 = !{!"inlineConstantBufferGRFOffset", i32 -1}
!128 = !{!"constants"}
!129 = !{!"inputs"}
!130 = !{!"constantReg"}
!131 = !{!"simplePushInfoArr", !132, !141, !142, !143}
!132 = !{!"simplePushInfoArrVec[0]", !133, !134, !135, !136, !137, !138, !139, !140}
!133 = !{!"cbIdx", i32 0}
!134 = !{!"pushableAddressGrfOffset", i32 -1}
!135 = !{!"pushableOffsetGrfOffset", i32 -1}
!136 = !{!"offset", i32 0}
!137 = !{!"size", i32 0}
!138 = !{!"isStateless", i1 false}
!139 = !{!"isBindless", i1 false}
!140 = !{!"simplePushLoads"}
!141 = !{!"simplePushInfoArrVec[1]", !133, !134, !135, !136, !137, !138, !139, !140}
!142 = !{!"simplePushInfoArrVec[2]", !133, !134, !135, !136, !137, !138, !139, !140}
!143 = !{!"simplePushInfoArrVec[3]", !133, !134, !135, !136, !137, !138, !139, !140}
!144 = !{!"simplePushBufferUsed", i32 0}
!145 = !{!"pushAnalysisWIInfos"}
!146 = !{!"inlineRTGlobalPtrOffset", i32 0}
!147 = !{!"rtSyncSurfPtrOffset", i32 0}
!148 = !{!"psInfo", !149, !150, !151, !152, !153, !154, !155, !156, !157, !158, !159, !160, !161, !162, !163}
!149 = !{!"BlendStateDisabledMask", i8 0}
!150 = !{!"SkipSrc0Alpha", i1 false}
!151 = !{!"DualSourceBlendingDisabled", i1 false}
!152 = !{!"ForceEnableSimd32", i1 false}
!153 = !{!"outputDepth", i1 false}
!154 = !{!"outputStencil", i1 false}
!155 = !{!"outputMask", i1 false}
!156 = !{!"blendToFillEnabled", i1 false}
!157 = !{!"forceEarlyZ", i1 false}
!158 = !{!"hasVersionedLoop", i1 false}
!159 = !{!"forceSingleSourceRTWAfterDualSourceRTW", i1 false}
!160 = !{!"NumSamples", i8 0}
!161 = !{!"blendOptimizationMode"}
!162 = !{!"colorOutputMask"}
!163 = !{!"WaDisableVRS", i1 false}
!164 = !{!"csInfo", !165, !166, !167, !168, !169, !11, !12, !170, !171, !172, !173, !174, !175, !176, !177, !178, !179, !40, !180}
!165 = !{!"maxWorkGroupSize", i32 0}
!166 = !{!"waveSize", i32 0}
!167 = !{!"ComputeShaderSecondCompile"}
!168 = !{!"forcedSIMDSize", i8 0}
!169 = !{!"forceTotalGRFNum", i32 0}
!170 = !{!"allowLowerSimd", i1 false}
!171 = !{!"forcedVISAPreRAScheduler", i1 false}
!172 = !{!"disableLocalIdOrderOptimizations", i1 false}
!173 = !{!"disableDispatchAlongY", i1 false}
!174 = !{!"neededThreadIdLayout", i1* null}
!175 = !{!"forceTileYWalk", i1 false}
!176 = !{!"tileTGWidth_X", i32 0}
!177 = !{!"tileTGWidth_Y", i32 0}
!178 = !{!"maxTileTGDispatch_X", i32 0}
!179 = !{!"maxTileTGDispatch_Y", i32 0}
!180 = !{!"ResForHfPacking"}
!181 = !{!"msInfo", !182, !183, !184, !185, !186, !187, !188, !189, !190}
!182 = !{!"PrimitiveTopology", i32 3}
!183 = !{!"MaxNumOfPrimitives", i32 0}
!184 = !{!"MaxNumOfVertices", i32 0}
!185 = !{!"MaxNumOfPerPrimitiveOutputs", i32 0}
!186 = !{!"MaxNumOfPerVertexOutputs", i32 0}
!187 = !{!"WorkGroupSize", i32 0}
!188 = !{!"WorkGroupMemorySizeInBytes", i32 0}
!189 = !{!"IndexFormat", i32 6}
!190 = !{!"SubgroupSize", i32 0}
!191 = !{!"taskInfo", !192, !187, !188, !190}
!192 = !{!"MaxNumOfOutputs", i32 0}
!193 = !{!"NBarrierCnt", i32 0}
!194 = !{!"rtInfo", !195, !196, !197, !198, !199, !200, !201, !202, !203, !204}
!195 = !{!"RayQueryAllocSizeInBytes", i32 0}
!196 = !{!"NumContinuations", i32 0}
!197 = !{!"RTAsyncStackAddrspace", i32 -1}
!198 = !{!"RTAsyncStackSurfaceStateOffset", i1* null}
!199 = !{!"SWHotZoneAddrspace", i32 -1}
!200 = !{!"SWHotZoneSurfaceStateOffset", i1* null}
!201 = !{!"SWStackAddrspace", i32 -1}
!202 = !{!"SWStackSurfaceStateOffset", i1* null}
!203 = !{!"RTSyncStackAddrspace", i32 -1}
!204 = !{!"RTSyncStackSurfaceStateOffset", i1* null}
!205 = !{!"CurUniqueIndirectIdx", i32 0}
!206 = !{!"inlineDynTextures"}
!207 = !{!"inlineResInfoData"}
!208 = !{!"immConstant", !209, !210, !211}
!209 = !{!"data"}
!210 = !{!"sizes"}
!211 = !{!"zeroIdxs"}
!212 = !{!"inlineConstantBuffers"}
!213 = !{!"inlineGlobalBuffers"}
!214 = !{!"GlobalPointerProgramBinaryInfos"}
!215 = !{!"ConstantPointerProgramBinaryInfos"}
!216 = !{!"GlobalBufferAddressRelocInfo"}
!217 = !{!"ConstantBufferAddressRelocInfo"}
!218 = !{!"forceLscCacheList"}
!219 = !{!"SrvMap"}
!220 = !{!"RasterizerOrderedByteAddressBuffer"}
!221 = !{!"MinNOSPushConstantSize", i32 0}
!222 = !{!"inlineProgramScopeOffsets"}
!223 = !{!"shaderData", !224}
!224 = !{!"numReplicas", i32 0}
!225 = !{!"URBInfo", !226, !227, !228}
!226 = !{!"has64BVertexHeaderInput", i1 false}
!227 = !{!"has64BVertexHeaderOutput", i1 false}
!228 = !{!"hasVertexHeader", i1 true}
!229 = !{!"UseBindlessImage", i1 false}
!230 = !{!"enableRangeReduce", i1 false}
!231 = !{!"allowMatchMadOptimizationforVS", i1 false}
!232 = !{!"disableMemOptforNegativeOffsetLoads", i1 false}
!233 = !{!"enableThreeWayLoadSpiltOpt", i1 false}
!234 = !{!"statefulResourcesNotAliased", i1 false}
!235 = !{!"disableMixMode", i1 false}
!236 = !{!"PrivateMemoryPerFG"}
!237 = !{!"capabilities", !238}
!238 = !{!"globalVariableDecorationsINTEL", i1 false}
!239 = !{!"m_ShaderResourceViewMcsMask", !240, !241}
!240 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 0}
!241 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
!242 = !{!"computedDepthMode", i32 0}
!243 = !{!"isHDCFastClearShader", i1 false}
!244 = !{void (float addrspace(1)*, float addrspace(1)*)* @blur, !245}
!245 = !{!246}
!246 = !{!"function_type", i32 0}
!247 = !{i32 2, i32 0}
!248 = !{!"Debian clang version 14.0.6"}
!249 = !{i32 1, !"wchar_size", i32 4}
