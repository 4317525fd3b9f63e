; Release 2.40 keeps the lists in !IGCMetadata, and only the function type in !igc.functions.
; RUN: llrw run -r igc/implicit_args --platform dg2 %s -o %t.ll
; RUN: inline-metadata <%t.ll | FileCheck %s --implicit-check-not=implicit_arg_desc
; RUN: llrw run -r igc/implicit_args --platform dg2 %t.ll -o %t.again.ll
; RUN: expect_same_ir %t.ll %t.again.ll

declare i32 @__builtin_IB_get_work_dim()

define void @has_entries() {
  ret void
}

define void @shares_a() {
  ret void
}

define void @shares_b() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define void @not_in_map() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

; CHECK:      !{!"ModuleMD", !{!"isPrecise", i1 false}, !{!"FuncMD",
; CHECK-SAME: !{!"FuncMDMap[0]", {{[^@]*}}@has_entries},
; CHECK-SAME: !{!"FuncMDValue[0]", !{!"localSize", i32 4}, !{!"implicitArgInfoList",
; CHECK-SAME:   !{!"implicitArgInfoListVec[0]", !{!"argId", i32 15}, !{!"explicitArgNum", i32 1}},
; CHECK-SAME:   !{!"implicitArgInfoListVec[1]", !{!"argId", i32 2}},
; CHECK-SAME:   !{!"implicitArgInfoListVec[2]", !{!"argId", i32 0}}}, !{!"IsFinalizer", i1 false}},
; CHECK-SAME: !{!"FuncMDMap[1]", {{[^@]*}}@shares_a},
; CHECK-SAME: !{!"FuncMDValue[1]", !{!"implicitArgInfoList"}},
; CHECK-SAME: !{!"FuncMDMap[2]", {{[^@]*}}@shares_b},
; CHECK-SAME: !{!"FuncMDValue[2]", !{!"implicitArgInfoList",
; CHECK-SAME:   !{!"implicitArgInfoListVec[0]", !{!"argId", i32 3}}}},
; CHECK-SAME: !{!"FuncMDMap[3]", {{[^@]*}}@not_in_map},
; CHECK-SAME: !{!"FuncMDValue[3]", !{!"implicitArgInfoList",
; CHECK-SAME:   !{!"implicitArgInfoListVec[0]", !{!"argId", i32 3}}}}}, !{!"NBarrierCnt", i32 0}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !{!"isPrecise", i1 false}, !1, !{!"NBarrierCnt", i32 0}}
!1 = !{!"FuncMD", !2, !3, !4, !5, !6, !7}
!2 = !{!"FuncMDMap[0]", void ()* @has_entries}
!3 = !{!"FuncMDValue[0]", !{!"localSize", i32 4}, !8, !{!"IsFinalizer", i1 false}}
!4 = !{!"FuncMDMap[1]", void ()* @shares_a}
!5 = !{!"FuncMDValue[1]", !11}
!6 = !{!"FuncMDMap[2]", void ()* @shares_b}
!7 = !{!"FuncMDValue[2]", !11}
!8 = !{!"implicitArgInfoList", !9, !10}
!9 = !{!"implicitArgInfoListVec[0]", !{!"argId", i32 15}, !{!"explicitArgNum", i32 1}}
!10 = !{!"implicitArgInfoListVec[1]", !{!"argId", i32 2}}
!11 = !{!"implicitArgInfoList"}

; CHECK: @has_entries, !{!{!"function_type", i32 0}}}
!igc.functions = !{!20, !21, !22, !23}
!20 = !{void ()* @has_entries, !{!{!"function_type", i32 0}}}
!21 = !{void ()* @shares_a, !{!{!"function_type", i32 2}}}
!22 = !{void ()* @shares_b, !{!{!"function_type", i32 2}}}
!23 = !{void ()* @not_in_map, !{!{!"function_type", i32 2}}}
