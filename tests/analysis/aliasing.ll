@a = global [4 x i32] zeroinitializer
@b = global i32 0

declare void @unknown()
declare i32 @reader() readonly nounwind
declare void @fills(i32* nocapture) argmemonly nounwind

define void @f(i32* noalias %own, i32* %p, i32* %q, i64 %i, i1 %c) {
entry:
  %slot = alloca i32
  %here = getelementptr inbounds i32, i32* %p, i64 %i
  %again = getelementptr inbounds i32, i32* %p, i64 %i
  %after = getelementptr inbounds i32, i32* %here, i64 1
  %from_own = load i32, i32* %own
  %from_slot = load i32, i32* %slot
  %from_here = load i32, i32* %here
  %as_int = load i32, i32* %p, !tbaa !3
  %scoped = load i32, i32* %p, !alias.scope !7
  %sum = add i32 %from_own, %from_slot
  store i32 1, i32* %after
  store i32 2, i32* %q, !tbaa !4, !noalias !7
  call void @unknown()
  %read = call i32 @reader()
  %read_too = call i32 @reader()
  call void @fills(i32* %slot)
  fence seq_cst
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %one = phi i32* [ %slot, %entry ], [ %own, %left ]
  %other = phi i32* [ %own, %entry ], [ %slot, %left ]
  ret void
}

define void @floats(float %x, i8 %n) {
  %small = uitofp i8 %n to float
  %size = call float @llvm.fabs.f32(float %x)
  %number = fadd nnan float %x, 1.0
  %pole = fdiv float 1.0, -0.0
  ret void
}
declare float @llvm.fabs.f32(float)

!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"enum", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = distinct !{!5}
!6 = distinct !{!6, !5}
!7 = !{!6}
