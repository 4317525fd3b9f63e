@g = global [4 x i32] zeroinitializer
@h = global i32 0
@info = external constant i32

declare void @use(...)
declare i32 @personality(...)

define i64 @operands() {
  call void (...) @use(i64 add nsw (i64 ptrtoint (i32* @h to i64), i64 ptrtoint (i32* @h to i64)))
  ret i64 ptrtoint (i32* @h to i64)
}

define { i32, [2 x i64], <2 x i64> } @aggregates() {
  ret { i32, [2 x i64], <2 x i64> } { i32 1, [2 x i64] [i64 2, i64 ptrtoint (i32* @h to i64)], <2 x i64> <i64 ptrtoint (i32* @h to i64), i64 3> }
}

define i64 @edges(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 0, label %join
                                i32 1, label %join ]
other:
  br label %join
join:
  %v = phi i64 [ ptrtoint (i32* @h to i64), %entry ], [ ptrtoint (i32* @h to i64), %entry ], [ 0, %other ]
  ret i64 %v
}

define void @only() {
  call void (...) @use(i64 add (i64 ptrtoint (i32* @h to i64), i64 ptrtoint ([4 x i32]* @g to i64)), [1 x i32*] [i32* @h])
  ret void
}

define void @pads() personality i32 (...)* @personality {
  invoke void (...) @use() to label %done unwind label %pad
pad:
  %e = landingpad i32 catch i32* getelementptr (i32, i32* @info, i64 1)
  br label %done
done:
  ret void
}
