# shellcheck shell=bash
# The command: its statuses, flags, JSON and saved counterexamples.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

cat >mixed.llrw <<'END'
rule sure { %r = add %x, 0 => %r = %x }
rule assumed { %r = shl %x, 1 => %r = add %x, %x }
rule unknowable { %r = call @f(0) => %r = 0 }
END
llrw prove mixed.llrw >alone
llrw prove -j 3 mixed.llrw >together
diff alone together
llrw prove --strict --only sure mixed.llrw
expect_status 1 llrw prove --strict --only assumed mixed.llrw
expect_status 1 llrw prove --strict --only unknowable mixed.llrw
expect_error '--lanes takes numbers from 1 to 16' llrw prove --lanes 0 mixed.llrw
expect_error '--widths takes numbers from 1 to 256' llrw prove --widths 8,x mixed.llrw
expect_error 'cannot start z3' env PATH=/nowhere "$BUILD_DIR/bin/llrw" prove mixed.llrw

llrw prove --json --widths 4,8 --lanes 2 --only assumed mixed.llrw >verdict.json
python3 - <<'END'
import json
proof = json.loads(open("verdict.json").readline())
assert proof["widths"] == [4, 8] and proof["types"] == ["i4", "i8", "<2 x i4>", "<2 x i8>"], proof
assert proof["assumptions"] == ["%x is not undef"] and proof["counterexample"] is None, proof
END

verdict unknown '%r = urem i64 (mul nuw %x, %y), %y => %r = 0' --timeout 1
expect_status 1 llrw prove --timeout 1 rule.llrw

# The progress line is for a terminal alone.
python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' llrw prove mixed.llrw >terminal </dev/null
expect_contains '[1/3]' terminal
llrw prove mixed.llrw 2>&1 | diff alone -

# A family saves a counterexample for each member, and each runs.
mkdir 'a "folder"'
cat >'a "folder"/wrong.llrw' <<'END'
option on = false "a switch"
for $op in sdiv, srem {
  rule wrong { %r = $op i32 %x, 2 where option.on => %r = ashr %x, 1 }
}
END
! llrw prove --counterexamples found/here 'a "folder"/wrong.llrw' >out || fail "it was proved"
expect_contains 'saved as found/here/wrong_2.counterexample.ll' out
expect_status 1 llrw test found/here/wrong.counterexample.llrw
cat >main.ll <<'END'
define i32 @main() {
  %r = call i32 @counterexample()
  ret i32 %r
}
END
cat found/here/wrong.counterexample.ll main.ll >before.ll
llrw run -D on=true -r 'a "folder"/wrong.llrw' before.ll -o after.ll
[[ $(opt -O2 -S before.ll | grep 'ret i32' | tail -n 1) != $(opt -O2 -S after.ll | grep 'ret i32' | tail -n 1) ]] ||
    fail "the counterexample gives the same before and after"
sed -i 's/where option.on/where option.on \&\& is_nonnegative(%x)/' 'a "folder"/wrong.llrw'
llrw test found/here/wrong.counterexample.llrw
touch file
expect_error file llrw prove --counterexamples file/below 'a "folder"/wrong.llrw'
