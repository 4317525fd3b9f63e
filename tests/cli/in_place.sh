# shellcheck shell=bash
# An input is replaced only after the reports have been written.
mkdir ir
echo 'define i8 @f(i8 %x) { %r = add i8 %x, 0  ret i8 %r }' | tee old.ll ir/a.ll >ir/b.ll
echo 'rule r { %r = add %x, 0 => %r = %x }' | tee 'semi;colon.llrw' 'b|ar.llrw' 'a=b.llrw' >r.llrw
echo 'return function() llrw.remark "seen" end' >say.lua

for inputs in ir/a.ll 'ir/a.ll ir/b.ll'; do
    read -ra files <<<"$inputs"
    expect_error 'cannot write' llrw run -r r.llrw -r say.lua -i "${files[@]}" --remarks /dev/full
    expect_error 'cannot write' llrw run -r r.llrw -i "${files[@]}" --depfile /dev/full
    expect_error "holds ';'" llrw run -r 'semi;colon.llrw' -i "${files[@]}" --depfile deps
    expect_error "holds '|'" llrw run -r 'b|ar.llrw' -i "${files[@]}" --depfile deps
    cmp old.ll ir/a.ll
    cmp old.ll ir/b.ll
    expect_output $'a.ll\nb.ll' ls -A ir
done

llrw run -r 'a=b.llrw' -r say.lua -i ir/a.ll ir/b.ll --remarks remarks --depfile deps 2>said
expect_contains 'Make cannot read' said
expect_contains 'ret i8 %x' ir/a.ll
expect_contains 'ret i8 %x' ir/b.ll
expect_output $'a.ll\nb.ll' ls -A ir
