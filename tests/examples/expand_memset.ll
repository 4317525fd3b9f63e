; Bytes 1 and 2 of four become 0xAB, and a length of zero writes nothing.
; REQUIRES: lli
; RUN: llrw run -r examples/expand_memset %s -o out.ll
; RUN: expect_lacks "call void @llvm.memset" out.ll
; RUN: lli out.ll
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)

define i32 @main() {
  %word = alloca i32
  store i32 0, i32* %word
  %first = bitcast i32* %word to i8*
  %second = getelementptr i8, i8* %first, i64 1
  call void @llvm.memset.p0i8.i64(i8* %second, i8 171, i64 2, i1 false)
  call void @llvm.memset.p0i8.i64(i8* %first, i8 1, i64 0, i1 false)
  %got = load i32, i32* %word
  %wrong = icmp ne i32 %got, u0x00ABAB00
  %status = zext i1 %wrong to i32
  ret i32 %status
}
