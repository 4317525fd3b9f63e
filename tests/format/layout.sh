# shellcheck shell=bash
# expect_layout: the lines before `---` on standard input are laid out as those after it.
expect_layout() {
    cat >both
    sed '/^---$/,$d' both >given
    sed '1,/^---$/d' both >expected
    llrw fmt - <given | diff expected -
    llrw fmt --check - <expected
}

expect_layout <<'END'


import   lua "a b"as  c
option  n=-1"two  spaces"
guard g( $c ,$T )=$c -1==width( $T )*2&&! is_pow2($c)||- $c in ( 1,2 )
guard h($c) = lookup($c, 1: 2,
_: 3) &&
true
pattern p(%x)={ add %x,%x
; halves


      shl %x,1

}
for ($op,$u) in (add,0){rule u{$op %x,$u=>erase}} steps
{ once u,
u }
---
import lua "a b" as c
option n = -1 "two  spaces"
guard g($c, $T) = $c - 1 == width($T) * 2 && !is_pow2($c) || -$c in (1, 2)
guard h($c) = lookup($c, 1: 2,
                     _: 3) &&
  true
pattern p(%x) = {
  add %x, %x
  ; halves

  shl %x, 1
}
for ($op, $u) in (add, 0) { rule u { $op %x, $u => erase } }
steps {
  once u,
    u
}
END

# Where a space decides what a token means, it stays or stays away.
expect_layout <<'END'
rule a {
call %f( %xs... ,( zext ? %ys to i32 )... )"k" = "v"
%c=call i32 ( i8 * , ... ) @g ( ( - 1 ),-1,< i8 1,i8 2 >,{i8,<{i8}>} undef,[ 2 x %T * ] %a )
%p=phi [ %v,%b ]...
call @h((zext %ys)
...)
%s=shufflevector ( through bitcast | freeze _ ),_,< $m... >
=> attach %c,!k !{ i32 1 }
%s=add nuw ?( lookup($c,1 :true,_:false) ) ( $op -1,$c ),($c - 1)
}
---
rule a {
  call %f(%xs..., (zext? %ys to i32)...) "k"="v"
  %c = call i32 (i8*, ...) @g((- 1), -1, <i8 1, i8 2>, { i8, <{ i8 }> } undef, [2 x %T*] %a)
  %p = phi [%v, %b]...
  call @h((zext %ys)...)
  %s = shufflevector (through bitcast|freeze _), _, <$m...>
=>
  attach %c, !k !{i32 1}
  %s = add nuw?(lookup($c, 1: true, _: false)) ($op -1, $c), ($c - 1)
}
END

expect_layout <<'END'
rule a { %r = call @"é"() => erase } ; columns count characters
rule longer { %r = add %x, 0 => %r = %x }
rule b { %r = mul %x, $c where $c == 1 => %r = %x }
rule cc { %r = or _, $c where $c == -1 => %r = -1 }

rule apart { ret _ where false => erase }
---
rule a      { %r = call @"é"() => erase } ; columns count characters
rule longer { %r = add %x, 0   => %r = %x }
rule b  { %r = mul %x, $c where $c == 1  => %r = %x }
rule cc { %r = or _, $c   where $c == -1 => %r = -1 }

rule apart { ret _ where false => erase }
END

expect_layout <<'END'
test t platform"pvc",n = 2{ ; why
@s = constant [6 x i8]   c"a  }=>"
define void @f(i8 %x,
i8 %y) personality i8 0 {
entry:    ; first
switch i8 %x,label %a [
i8 0, label %a
]


a:
invoke void @g()
to label %a unwind label %a
}
=> unchanged }
test u {declare void @f()=>unchanged}
   define i8 @own() {
ret i8 0
   }
---
test t platform "pvc", n=2 { ; why
  @s = constant [6 x i8] c"a  }=>"
  define void @f(i8 %x,
                 i8 %y) personality i8 0 {
  entry: ; first
    switch i8 %x, label %a [
      i8 0, label %a
    ]

  a:
    invoke void @g()
      to label %a unwind label %a
  }
=>
  unchanged
}
test u { declare void @f() => unchanged }
define i8 @own() {
  ret i8 0
}
END

# IR that lacks its end is for LLVM to refuse, and keeps its comments meanwhile.
expect_layout <<'END'
attributes #0 = {  nounwind ; one
; two
rule a { ret _ => erase }
@g = global [1 x i8] [ ; three
---
attributes #0 = { nounwind ; one
  ; two
rule a { ret _ => erase }
@g = global [1 x i8] [ ; three
END
