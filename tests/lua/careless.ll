@g = global i32 1, !type !0, !type !1
@h = global i32 2

define i32 @f(i32 %a, i32* %p) {
entry:
  %l = load i32, i32* %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  %n = add i32 %i, 1
  %c = icmp eq i32 %n, %a
  br i1 %c, label %out, label %loop
out:
  ret i32 %n
}

!0 = !{i64 0, !"A"}
!1 = !{i64 0, !"B"}
