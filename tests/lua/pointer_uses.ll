target datalayout = "e-p3:32:32"

@table = global [4 x i32] zeroinitializer
@held = global i32 0
@holder = global { i32* } { i32* @held }

define void @f(i32* %p, i32* %stored, i8* %far, i8 addrspace(3)* %near, i8* %wide,
               i8* %cast) {
  %below = getelementptr i32, i32* %p, i32 -3
  %three = bitcast i32* %below to <3 x i32>*
  %a = load <3 x i32>, <3 x i32>* %three
  %nothing = bitcast i32* %p to {}*
  %b = load {}, {}* %nothing
  %above = getelementptr i32, i32* %below, i64 5
  store volatile i32 1, i32* %above
  %c = load i32, i32* %p

  %slot = alloca i32*
  store i32* %stored, i32** %slot
  %later = ptrtoint i32* %stored to i64
  %d = load i32, i32* %stored

  %far1 = getelementptr i8, i8* %far, i64 9223372036854775807
  %far2 = getelementptr i8, i8* %far1, i64 1
  %near1 = getelementptr i8, i8 addrspace(3)* %near, i32 2147483647
  %near2 = getelementptr i8, i8 addrspace(3)* %near1, i32 1
  %lanes = bitcast i8* %wide to <vscale x 4 x i32>*
  %scalable = load <vscale x 4 x i32>, <vscale x 4 x i32>* %lanes
  %moved = addrspacecast i8* %cast to i8 addrspace(1)*
  %e = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @table, i32 0, i32 2)
  ret void

dead:
  %x = getelementptr i8, i8* %y, i32 1
  %y = getelementptr i8, i8* %x, i32 1
  ret void
}
