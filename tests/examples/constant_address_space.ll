; Both loads read the new address space, and the pointer that escapes is cast.
; REQUIRES: lli
; RUN: llrw run -r examples/constant_address_space -D space=3 %s -o out.ll
; RUN: expect_output 2 llrw find -c 'load ptr addrspace(3) _' out.ll
; RUN: expect_output 1 llrw find -c 'call @read((addrspacecast _))' out.ll
; RUN: expect_status 14 lli out.ll
@squares = private constant [4 x i32] [i32 0, i32 1, i32 4, i32 9]
@index = global i64 3

define i32 @read(i32* %p) {
  %v = load i32, i32* %p
  ret i32 %v
}

define i32 @main() {
  %i = load i64, i64* @index
  %p = getelementptr [4 x i32], [4 x i32]* @squares, i64 0, i64 %i
  %nine = load i32, i32* %p
  %four = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @squares, i64 0, i64 2)
  %one = call i32 @read(i32* getelementptr ([4 x i32], [4 x i32]* @squares, i64 0, i64 1))
  %most = add i32 %nine, %four
  %sum = add i32 %most, %one
  ret i32 %sum
}
