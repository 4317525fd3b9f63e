; A script holds a metadata operand that LLVM frees, since an edit makes it equal to another.
; RUN: echo 'return function(m) local f = m:get("f"); local a, b = f.entry.first, f.entry.first.next; local held = a:operand(1); f.params[1]:replace_uses(f.params[2]); assert(held.erased and a:operand(1) == b:operand(1)) end' >held.lua
; RUN: llrw run -r held.lua %s | FileCheck %s
; CHECK-COUNT-2: call void @llvm.note(metadata i32 %y)
declare void @llvm.note(metadata)

define void @f(i32 %x, i32 %y) {
  call void @llvm.note(metadata i32 %x)
  call void @llvm.note(metadata i32 %y)
  ret void
}
