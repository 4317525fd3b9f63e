# shellcheck shell=bash
# `named` gives new values their names, the root's replacement too.
cat >ids.llrw <<'END'
rule group_id {
  %r = call @group_id($d)
  let $axis = lookup($d, 0: "X", 1: "Y", 2: "Z")
=>
  %r = extractelement (call <8 x i32> @header() named "r0"), $d named "groupId{$axis}"
}
END
cat >in.ll <<'END'
declare i32 @group_id(i32)
define i32 @f() {
  %old = call i32 @group_id(i32 1)
  %again = call i32 @group_id(i32 2)
  ret i32 %old
}
END
llrw run -r ids.llrw in.ll -o out.ll
expect_contains '%groupIdY = extractelement <8 x i32> %r0, i32 1' out.ll
expect_contains '%groupIdZ = extractelement <8 x i32> %r01, i32 2' out.ll
expect_contains 'ret i32 %groupIdY' out.ll

# shellcheck disable=SC2016
echo 'rule unnamed { %r = call @group_id($d) => %r = call i32 @other($d) named "" }' >unnamed.llrw
sed 's/(i32 1)/& ["tag"()]/' in.ll >bundle.ll
for input in in.ll bundle.ll; do
    llrw run -r unnamed.llrw $input -o out.ll
    expect_contains '%1 = call i32 @other(i32 1)' out.ll
    expect_contains '%2 = call i32 @other(i32 2)' out.ll
done
