; The library of emulate_xor.llrw: a ^ b is (a | b) - (a & b). It could as well be bitcode from clang.

define i8 @emulated_xor_i8(i8 %a, i8 %b) alwaysinline {
  %either = or i8 %a, %b
  %both = and i8 %a, %b
  %r = sub i8 %either, %both
  ret i8 %r
}

define i16 @emulated_xor_i16(i16 %a, i16 %b) alwaysinline {
  %either = or i16 %a, %b
  %both = and i16 %a, %b
  %r = sub i16 %either, %both
  ret i16 %r
}

define i32 @emulated_xor_i32(i32 %a, i32 %b) alwaysinline {
  %either = or i32 %a, %b
  %both = and i32 %a, %b
  %r = sub i32 %either, %both
  ret i32 %r
}

define i64 @emulated_xor_i64(i64 %a, i64 %b) alwaysinline {
  %either = or i64 %a, %b
  %both = and i64 %a, %b
  %r = sub i64 %either, %both
  ret i64 %r
}
