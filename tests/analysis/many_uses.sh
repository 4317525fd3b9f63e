# shellcheck shell=bash
# A long list of uses is counted only as far as a comparison needs, which never changes its answer.
{
    echo 'define i32 @f(i32 %x) {'
    for i in {1..99}; do echo "  %v$i = add i32 %x, $i"; done
    printf '  ret i32 %%x\n}\n'
} >in.ll
for guard in 'uses(%x) == 100' 'uses(%x) ugt 1' '99 ult uses(%x)' 'uses(%x) != 40' \
    'uses(%x) sle 100' '!(uses(%x) uge 101)' 'uses(%x) - 1 == 99'; do
    printf 'rule r {\n ret %%x\n where %s\n =>\n ret i32 7\n}\nsteps {\n once r\n}\n' "$guard" >r.llrw
    llrw run -r r.llrw in.ll -o out.ll
    grep -q 'ret i32 7' out.ll || fail "$guard does not hold"
done
