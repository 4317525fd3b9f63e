declare i32 @f(i32)
declare void @g(i32, ...)
declare i32 @personality(...)

define i32 @control(i32 %x, i32 (i32)* %callee) personality i32 (...)* @personality {
entry:
  %a = tail call i32 @f(i32 %x)
  switch i32 %a, label %loop [i32 0, label %done
                              i32 1, label %never]
loop:
  %i = phi i32 [0, %entry], [%next, %again]
  %b = invoke i32 @f(i32 %i) to label %again unwind label %pad
again:
  %next = add i32 %i, %b
  call void (i32, ...) @g(i32 %next, float 1.0)
  %c = icmp eq i32 %next, 0
  br i1 %c, label %done, label %loop
pad:
  %e = landingpad {i8*, i32} cleanup
  resume {i8*, i32} %e
never:
  unreachable
dead:
  %self = add i32 %self, 1
  br label %done
done:
  %r = phi i32 [%a, %entry], [%next, %again], [%self, %dead]
  %s = call i32 %callee(i32 %r)
  ret i32 %s
}
