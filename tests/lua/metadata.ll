!kinds = !{!0}
!shared = !{!1}
!loop = !{!3}

!0 = !{!"text", i32 -5, i1 true, null, i64 7, !{}}
!1 = !{!2, !2}
!2 = !{!"leaf", i32 1}
!3 = distinct !{!3, !"old"}
