@table = global [2 x i8*] [i8* blockaddress(@jump, %a), i8* blockaddress(@jump, %b)]
declare void @work()
declare i32 @personality(...)
declare i8* @pointer()

define i32 @jump(i8* %to) {
entry:
  indirectbr i8* %to, [label %a, label %b]
a:
  br label %b
b:
  %r = phi i32 [1, %entry], [2, %a]
  ret i32 %r
}

define void @unwinds() personality i32 (...)* @personality {
  invoke void @work() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad i32 cleanup
  br label %done
}

define i32* @tail() {
  %p = musttail call i8* @pointer()
  %q = bitcast i8* %p to i32*
  ret i32* %q
}
