; Opaque pointers, with which any global can stand for any other.
@text = private constant [3 x i8] c"hi\00"
@self = global ptr @self
@raw = global ptr no_cfi @work
@alias = alias i8, getelementptr (i8, ptr @text, i64 1)
@llvm.compiler.used = appending global [1 x ptr] [ptr @work], section "llvm.metadata"

declare i32 @personality(...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @work(i32 %x) {
  ret i32 %x
}

define ptr @walk(ptr %p, i1 %c, <vscale x 2 x i32> %v) personality ptr @personality {
entry:
  %slot = alloca [2 x i32]
  %letter = getelementptr [3 x i8], ptr @text, i64 0, i64 1
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 8, i1 false)
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %again ]
  %next = getelementptr i32, ptr %at, i64 1
  %old = atomicrmw add ptr %at, i32 1 seq_cst
  %r = invoke i32 dso_local_equivalent @work(i32 %old) to label %again unwind label %pad
again:
  br i1 %c, label %loop, label %done
pad:
  %e = landingpad { ptr, i32 } catch ptr @self
  resume { ptr, i32 } %e
done:
  callbr void asm "", "!i"() to label %out [label %other]
other:
  ret ptr blockaddress(@walk, %other)
out:
  ret ptr %letter
}
