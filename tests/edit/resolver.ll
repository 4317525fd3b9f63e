; LLVM's verifier crashes on an ifunc whose resolver is `no_cfi @f`.
; RUN: echo 'return function(m) m:get("resolve"):replace_uses(m:get("raw").initializer) end' >edit.lua
; RUN: expect_error "only another global can replace it" llrw run -r edit.lua %s -o out.ll
@raw = global void ()* ()* no_cfi @other
@chosen = ifunc void (), void ()* ()* @resolve

define void ()* @resolve() {
  ret void ()* null
}

define void ()* @other() {
  ret void ()* null
}
