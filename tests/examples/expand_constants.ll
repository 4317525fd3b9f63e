; No expression is left in the code, which computes what it did.
; REQUIRES: lli
; RUN: llrw run -r examples/expand_constants %s -o out.ll
; RUN: sed -n '/^define/,$p' out.ll | grep -vE 'i32 @main|call' | grep -F '(' >left || true
; RUN: expect_output '' cat left
; RUN: expect_status 38 lli %s
; RUN: expect_status 38 lli out.ll
@g = global [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define i32 @main() {
entry:
  %first = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @g, i64 0, i64 1)
  %is_twenty = icmp eq i32 %first, 20
  br i1 %is_twenty, label %join, label %other
other:
  br label %join
join:
  %pair = phi { i32*, i64 } [ zeroinitializer, %other ], [ { i32* getelementptr ([4 x i32], [4 x i32]* @g, i64 0, i64 2), i64 sub (i64 ptrtoint (i32* getelementptr ([4 x i32], [4 x i32]* @g, i64 0, i64 2) to i64), i64 ptrtoint ([4 x i32]* @g to i64)) }, %entry ]
  %p = extractvalue { i32*, i64 } %pair, 0
  %offset = extractvalue { i32*, i64 } %pair, 1
  %thirty = load i32, i32* %p
  %eight = trunc i64 %offset to i32
  %sum = add i32 %thirty, %eight
  ret i32 %sum
}
