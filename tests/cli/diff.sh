# shellcheck shell=bash
# --diff shows what the rules changed, and nothing that only got another number.
cat >r.llrw <<'EOF'
rule add_zero { %r = add %x, 0 => %r = %x }
rule triple { %r = mul %x, 3 => %t = shl %x, 1
  %r = add %t, %x }
EOF
cat >in.ll <<'EOF'
define i8 @f(i8 %0, i8* %p) {
  %2 = add i8 %0, 0, !a !0
  br label %3
3:
  %4 = phi i8 [ %2, %1 ]
  %5 = load i8, i8* %p, !a !1
  store i8 %4, i8* %p, !a !2
  ret i8 %5, !a !3
}
!0 = distinct !{!0}
!1 = distinct !{!1}
!2 = distinct !{!2, !3}
!3 = !{!"!1 #0", !2}
EOF
llrw run -r r.llrw in.ll --diff -o out.ll >changes
expect_output '-  %2 = add i8 %0, 0, !a !0
-  %4 = phi i8 [ %2, %1 ]
+  %4 = phi i8 [ %0, %1 ]
-!0 = distinct !{!0}' grep '^[-+][ !0-9]' changes
llrw run -r r.llrw in.ll | cmp - out.ll
expect_output '' llrw run -r r.llrw out.ll --diff
llrw run -r r.llrw - --diff --json <in.ll >changes
expect_contains '"kind": "diff", "input": "<stdin>", "rewrites": 1' changes
expect_error 'give -o a file' llrw run -r r.llrw in.ll --diff -o -
