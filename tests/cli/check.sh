# shellcheck shell=bash disable=SC2016
# llrw check: each warning, beside the near misses that must not raise it.

# warns TEXT LINE...
warns() {
    printf '%s\n' "${@:2}" >case.llrw
    expect_status 1 llrw check case.llrw 2>stderr
    expect_contains "$1" stderr
}

# is_clean LINE...
is_clean() {
    printf '%s\n' "$@" >case.llrw
    expect_output '' llrw check case.llrw
}

warns '%y is never used' 'rule a { %r = mul %y, 0 => %r = 0 }'
is_clean 'rule a { %r = mul %_y, 0 => %r = 0 }'
is_clean 'pattern product(%x) = mul %x, %other' 'rule a { %r = and product(%x), 0 => %r = and %x, 0 }' \
    'steps { once }'

hidden="the rule 'b' is hidden by 'a'"
zero='rule b { %r = add i8 %x, 0 => %r = %x }'
warns "$hidden" 'rule a { %r = add %x, 0 => %r = %x }' "$zero"
warns "$hidden" 'rule a { %r = add 0, %x => %r = %x }' "$zero"
warns "$hidden" 'rule a { %r = add i8 %x, $_c => %r = %x }' "$zero"
warns "$hidden" 'rule a { %r = $_op %x, 0 => %r = %x }' "$zero"
warns "$hidden" 'rule a { %r = add i8 %x, 0 => %r = or %x, 200 }' "$zero"
warns "$hidden" 'rule a { %r = icmp ult _, 0 => %r = false }' 'rule b { %r = icmp ugt 0, _ => %r = false }'
warns "$hidden" 'rule a { %r = udiv %x, $c' 'where $c == 1 => %r = %x }' \
    'rule b { %r = udiv exact %y, $d' 'where $d == 1 => %r = %y }'
is_clean 'rule a { %r = icmp ult _, 0 => %r = false }' 'rule b { %r = icmp ult 0, _ => %r = false }'
is_clean 'rule a { %r = sub 0, %x => %r = %x }' 'rule b { %r = sub %x, 0 => %r = %x }'
is_clean 'rule a { %r = add nsw %x, 0 => %r = %x }' "$zero"
is_clean 'rule a { %r = add i16 %x, 0 => %r = %x }' "$zero"
is_clean 'rule a { %r = add %x, %x => %r = %x }' "$zero"
is_clean 'rule a { %r = add %x, 0' 'where one_use(%x) => %r = %x }' "$zero"
is_clean 'rule a { %r = add _, 0 => keep }' "$zero"
is_clean 'rule a { %r = add %x, 0 => %r = or %x, 256 }' "$zero"
is_clean 'rule a { %r = add %x, $c => %r = shl %x, log2($c) }' "$zero"
is_clean 'rule a { %r = add %x, 0 => %r = %x }' "$zero" 'steps {' 'once a' 'once b' '}'
is_clean 'pattern same(%x) = {' 'add %x, 0' 'mul %x, 1' '}' 'rule a { %r = add %x, 0 => %r = %x }' \
    'rule b { %r = same(%x) => %r = %x }'

ring=('rule a { %r = mul %x, 2 => %r = shl %x, 1 }' 'rule b { %r = shl %x, 1 => %r = add %x, %x }'
    'rule c { %r = add %x, %x => %r = mul %x, 2 }')
warns "undo each other: 'a' -> 'b' -> 'c' -> 'a'" "${ring[@]}"
is_clean "${ring[@]}" 'steps { once }'
is_clean "${ring[@]:0:2}"
warns "undo each other" 'rule a { %r = sub i8 %x, $c => %r = add %x, (-$c) }' \
    'rule b { %r = add i8 %x, $c => %r = sub %x, (-$c) }'
grows='%r = udiv %x, (select (icmp eq %y, 0), 1, %y) }'
warns "the rule 'a' matches its own output" "rule a { %r = udiv %x, %y => $grows"
is_clean 'rule a { %r = udiv %x, %y' "where is_argument(%y) => $grows"
is_clean 'rule a { %r = add nsw %x, %y => %r = add %x, %y }'

warns "did you mean 'llvm.ctpop'" 'rule a { %r = call @f(%x) => %r = call @llvm.ctpopp(%x) }'
is_clean 'rule a { %r = call @f(%x) => %r = call @llvm.vendor.thing(%x) }'
warns "'addd' is no opcode" 'rule a { %r = freeze %x where opcode(%x) == "addd" => %r = %x }'
warns "'nws' is no flag" 'rule a { %r = freeze %x where has_flag(%x, "nws") => %r = %x }'
warns 'is a backslash and a letter' 'rule a { call @f() => call @puts("done\n") }'
is_clean 'rule a { call @f() => call @puts("done\0A \\n") }'
warns 'never see debug intrinsics' 'rule a { call @llvm.dbg.value(...) => erase }'

warns "no step runs the rule 'b'" 'rule a { %r = mul %x, 1 => %r = %x }' "$zero" 'steps { once a }'
expect_status 1 llrw check --json case.llrw 2>stderr
grep -q '"severity": *"warning"' stderr || fail "no warning in JSON"

expect_error "only the variables of an outer 'for'" llrw check "$SOURCE_DIR/tests/fuzz/findings/unbound_in_row.llrw"
echo 'rule a { %r = add %x, 0 => %r = %y }' >broken.llrw
expect_error '%y is not bound' llrw check broken.llrw case.llrw
expect_contains 'no step runs' stderr
expect_error 'no rules to check' llrw check

for ((i = 0; i < 1000; i++)); do
    echo "rule r$i { %r = add i32 %x, $i => %r = add %x, $(((i + 1) % 1000)) }"
done >ring.llrw
expect_status 1 llrw check ring.llrw 2>stderr
expect_contains "'r998' -> 'r999' -> 'r0'" stderr
