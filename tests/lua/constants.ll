%opaque = type opaque
@g = global [4 x i32] zeroinitializer
@h = global i32 0
@llvm.used = appending global [1 x i8*] [i8* bitcast (i32* @h to i8*)], section "llvm.metadata"

declare void @llvm.donothing()

define i32 @f() {
  %v = load i32, i32* getelementptr inbounds ([4 x i32], [4 x i32]* @g, i32 0, i32 2)
  ret i32 %v
}
