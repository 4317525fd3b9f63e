; A fact that depends on the revision has one answer, for rules and scripts alike.
; RUN: echo 'rule r { %r = add %x, 0 where platform.fence_before_eot => %r = %x }' >r.llrw
; RUN: echo 'return function() print(llrw.fact("fence_before_eot")) end' >s.lua
; RUN: llrw run -r r.llrw -r s.lua --platform dg2 -D revision=3 %s -o out.ll 2>said
; RUN: expect_contains 'add i8' out.ll && expect_output false cat said
; RUN: llrw run -r r.llrw -r s.lua --platform dg2 -D revision=4 %s -o out.ll 2>said
; RUN: expect_lacks 'add i8' out.ll && expect_output true cat said
; RUN: llrw run -r r.llrw --platform pvc %s -o out.ll && expect_contains 'add i8' out.ll

define i8 @f(i8 %x) {
  %r = add i8 %x, 0
  ret i8 %r
}
