; The input of builder_special.lua.
declare i32 @personality(...)
declare i32 @work(i32)

define i32 @forward(i32 %x) {
  %r = musttail call i32 @work(i32 %x)
  ret i32 %r
}

define i32 @guarded(i32 %x) personality i32 (...)* @personality {
entry:
  unreachable
}
