; Calls that are hard to replace. The callees are those that the rules of tests/guarantees name.
%struct.Big = type { [8 x i64] }
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)
declare i32 @chain(i32)
declare i32 @several(i32)
declare i32 @old_trace(i8*, ...)
declare void @old_sum(%struct.Big* sret(%struct.Big), %struct.Big* byval(%struct.Big), i8 zeroext)
declare void @both()

define i32 @unwinds(i32 %x, i8* %format, %struct.Big* %big) personality i32 (...)* @personality {
entry:
  %y = call i32 asm sideeffect "bswap $0", "=r,0,~{flags}"(i32 %x)
  %n = call i32 (i8*, ...) @old_trace(i8* %format, double 2.5, i32 %y)
  call void @old_sum(%struct.Big* sret(%struct.Big) %big, %struct.Big* byval(%struct.Big) %big, i8 1)
  %a = invoke i32 @chain(i32 %y) [ "deopt"(i32 %n) ] to label %loop unwind label %pad
loop:
  %i = phi i32 [ %a, %entry ], [ %b, %loop ]
  %b = invoke i32 @several(i32 %i) to label %loop unwind label %pad
pad:
  %p = phi i32 [ %y, %entry ], [ %i, %loop ]
  %e = landingpad i32 cleanup
  ret i32 %p
}

define void @funclets(i32 %x, i32* %out) personality i32 (...)* @__CxxFrameHandler3 {
entry:
  invoke void @both() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [i8* null, i32 64, i8* null]
  %q = sdiv i32 7, %x
  %r = invoke i32 @chain(i32 %q) [ "funclet"(token %catch) ] to label %caught unwind label %clean
caught:
  store i32 %r, i32* %out
  catchret from %catch to label %done
clean:
  %pad = cleanuppad within %catch []
  call void @both() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
