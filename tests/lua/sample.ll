@counter = internal global i32 7, align 4

declare i32 @source(i32) #0

define i32 @f(i32 %x, i32* %p) {
entry:
  %sum = add nsw i32 %x, -1
  %small = icmp ult i32 %sum, 10
  br i1 %small, label %then, label %join

then:
  %loaded = load i32, i32* %p, align 4
  %called = call i32 @source(i32 %loaded)
  br label %join

join:
  %result = phi i32 [ %sum, %entry ], [ %called, %then ]
  ret i32 %result
}

attributes #0 = { nounwind }
