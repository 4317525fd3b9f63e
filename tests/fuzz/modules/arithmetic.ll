declare i32 @llvm.smax.i32(i32, i32)
declare float @llvm.sqrt.f32(float)
declare {i32, i1} @llvm.uadd.with.overflow.i32(i32, i32)

define i128 @integers(i32 %x, i32 %y) {
  %a = add nsw i32 %x, 1
  %b = sub i32 0, %a
  %c = mul nuw i32 %b, 8
  %d = udiv exact i32 %c, %y
  %e = srem i32 %d, -1
  %f = shl i32 %e, 3
  %g = lshr i32 %f, 3
  %h = xor i32 %g, -1
  %i = and i32 %h, %h
  %j = or i32 %i, undef
  %k = icmp ult i32 %j, %y
  %l = select i1 %k, i32 %j, i32 %y
  %m = call i32 @llvm.smax.i32(i32 %l, i32 0)
  %n = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %m, i32 %x)
  %o = extractvalue {i32, i1} %n, 0
  %p = trunc i32 %o to i8
  %q = freeze i8 %p
  %r = zext i8 %q to i128
  %s = add i128 %r, 18446744073709551616
  ret i128 %s
}

define <2 x i32> @reals(float %x, <2 x i32> %v) {
  %a = fadd fast float %x, -0.0
  %b = call float @llvm.sqrt.f32(float %a)
  %c = fdiv float 1.0, %b
  %d = fneg float %c
  %e = fpext float %d to double
  %f = fcmp olt double %e, 2.0
  %g = sext i1 %f to i32
  %h = insertelement <2 x i32> %v, i32 %g, i32 0
  %i = shufflevector <2 x i32> %h, <2 x i32> poison, <2 x i32> zeroinitializer
  %j = add <2 x i32> %i, <i32 1, i32 1>
  %k = mul <2 x i32> %j, <i32 2, i32 undef>
  ret <2 x i32> %k
}
