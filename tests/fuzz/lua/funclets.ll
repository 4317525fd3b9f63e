; Windows exceptions.
target triple = "x86_64-pc-windows-msvc"
$key = comdat any
@count = internal global i32 0, comdat($key)

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)

define linkonce_odr i32 @key(i32 %x) comdat personality i32 (...)* @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 %x) to label %next unwind label %dispatch
next:
  %b = invoke i32 @work(i32 %a) [ "deopt"(i32 %x) ] to label %done unwind label %cleanup
cleanup:
  %clean = cleanuppad within none []
  store i32 %a, i32* @count
  cleanupret from %clean unwind label %dispatch
dispatch:
  %from = phi i32 [ 0, %entry ], [ 1, %cleanup ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [i8* null, i32 64, i8* null]
  %c = call i32 @work(i32 %from) [ "funclet"(token %catch) ]
  catchret from %catch to label %done
done:
  %r = phi i32 [ %b, %next ], [ %c, %handler ]
  ret i32 %r
}
