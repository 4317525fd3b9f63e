declare void @a()
declare i8 @b(i8)

define i8 @f() noinline optnone {
entry:
  call void @a()
  br label %next
next:
  %p = phi i8 [ 1, %entry ]
  ret i8 %p
}
