# shellcheck shell=bash
# A rewrite that cannot finish leaves nothing behind, and an error names its cause.
cat >in.ll <<'EOF'
define i32 @f(i32 %x) {
  %r = udiv i32 %x, 0
  ret i32 %r
}
EOF
cat >undefined.llrw <<'EOF'
rule late {
  %r = udiv %x, $c
=>
  %t = call i32 @stray(%x)
  attach %t, !mark !{}
  %r = lshr (call @llvm.ctpop(%t)), log2($c)
}
EOF
echo 'rule idle { %r = sdiv %x, 1 => %r = %x }' >idle.llrw
llrw run -r idle.llrw in.ll -o expected.ll
llrw run -r undefined.llrw in.ll -o actual.ll
cmp expected.ll actual.ll

echo 'rule drop { udiv _, _ => erase }' >used.llrw
expect_error 'still used' llrw run -r used.llrw in.ll -o out.ll
[[ ! -e out.ll ]] || fail "output despite an error"

# Only the verifier knows that !range is not for a division.
cat >invalid.llrw <<'EOF'
rule innocent { %r = udiv %x, 0 => %r = udiv %x, 3 }
rule guilty { %r = udiv _, 3 => attach %r, !range !{i32 0, i32 9} }
rule bystander { ret _ => attach function(), !seen !{} }
EOF
expect_error "rule 'guilty' leaves invalid IR" llrw run -r invalid.llrw in.ll -o out.ll
[[ ! -e out.ll ]] || fail "invalid output was written"

cat >breaks.lua <<'EOF'
return function(module)
    for fn in module:functions() do
        for inst in fn:instructions() do
            if inst.opcode == "ret" then inst:erase() end
        end
    end
end
EOF
expect_error "leaves invalid IR" llrw run -r idle.llrw -r breaks.lua in.ll -o out.ll
expect_contains "the script 'breaks" stderr
