# shellcheck shell=bash
# Vim knows a rule file by its name, and highlights it.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool vim
echo 'rule zero { %r = add i8 %x, 0 => %r = %x } ; note' >a.llrw
printf '%s\n' 'import ir "x.ll"' 'steps { once }' '  passes "dce"' >>a.llrw
cat >probe.vim <<'END'
let &runtimepath = $SOURCE_DIR . '/engine/packaging/vim,' . &runtimepath
syntax on
edit a.llrw
call writefile([join(map([1, 13, 18, 22, 29, 31, 46], 'synIDattr(synID(1, v:val, 1), "name")'))], 'groups')
call writefile([join(map([[2, 8], [3, 9], [4, 3]], 'synIDattr(synID(v:val[0], v:val[1], 1), "name")'))], 'keywords')
quit
END
vim -N -u NONE -i NONE -n -es -S probe.vim </dev/null
expect_output 'llrwDeclaration llrwValue llrwOpcode llrwType llrwNumber llrwArrow llrwComment' cat groups
expect_output 'llrwKeyword llrwKeyword llrwKeyword' cat keywords
