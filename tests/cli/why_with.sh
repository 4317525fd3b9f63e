# shellcheck shell=bash disable=SC2016
# `why` and --trace explain `with` lines, repetitions and constant vectors.
cat >rules.llrw <<'END'
rule forward {
  with store %v, %p
  %r = load %p
=>
  %r = %v
}
rule shift { %r = mul %x, $c where is_pow2($c) => %r = shl %x, log2($c) }
rule small { %r = lshr %_x, <$c...> where $c ult 4 => keep }
rule all_wide { call @use((zext %_xs)...) => keep }
rule dead {
  with %s = store i16 _, %p
  store i16 _, %p
=>
  erase %s
}
END
cat >in.ll <<'END'
declare void @use(i32, i32)
define void @f(i8* %p, i8* %q, i8* %other, <2 x i8> %v, i32 %n, i16* %w) {
  store i8 1, i8* %p
  store i8 2, i8* %q
  %clobbered = load i8, i8* %p
  %alone = load i8, i8* %other
  %m = mul <2 x i8> %v, <i8 2, i8 4>
  %s = lshr <2 x i8> %v, <i8 2, i8 4>
  %z = zext i8 %alone to i32
  call void @use(i32 %z, i32 %n)
  store i16 1, i16* %w
  store i16 2, i16* %w
  ret void
}
END
says() {
    llrw why -r rules.llrw "$1" in.ll --at "$2" >said 2>&1 || true
    expect_contains "$3" said
}
says forward %clobbered "fits, but its memory may be written in between, at 'store i8 2"
says forward %alone 'no other instruction near the root fits this line'
says shift %m 'which <$c...> would match'
says small %s '$c = <2 x i8> <i8 2, i8 4>'
says all_wide call "expected 'zext', found the argument i32 %n"
llrw run -r rules.llrw --only dead --trace in.ll -o out.ll 2>trace
expect_contains '- store i16 1' <(tr -s ' ' <trace)
