# shellcheck shell=bash
# The limits of docs/limits.md on rule files.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

# refused TEXT EXPRESSION
refused() {
    generate "$2" >big.llrw
    expect_error "$1" llrw run -r big.llrw in.ll -o out.ll
}

truncate -s 17M huge.llrw huge.lua
expect_error "limit of 16 MiB" llrw run -r huge.llrw in.ll
expect_error "limit of 16 MiB" llrw run -r huge.lua in.ll

guard="'rule r { %r = add %x, _\n where '"
result="' => %r = %x }'"
refused 200 "$guard + '(' * 9999 + 'true' + ')' * 9999 + $result"
refused 200 "$guard + '1 + ' * 9999 + '1 == 0' + $result"
refused 16384 "$guard + '9' * 17000 + ' == 0' + $result"
refused 200 "'pattern p(%x) = sub p(%x), 1\nrule r { %r = sub p(%x), 1' + $result"
refused 10000 "'rule r { %r = call @f(%x' + ', 1' * 11000 + ')' + $result"
refused 4096 "'rule r { %r = add ' + ''.join(f'(add %y{i}, ' for i in range(14)) + '%x' + ')' * 14 + ', %z' + $result"

# family ROWS VARIABLE
family() { printf "'for \$%s in (%s) {\\\\n'" "$2" "$(seq -s '), (' "$1")"; }
refused 100000 "$(family 400 a) + $(family 400 b) + 'rule r { %r = sub %x, 1' + $result + '\n}\n}'"
refused 4000000 "$(family 500 a) + 'rule r { %r = call @f(%x' + ', _' * 9000 + ')' + $result + '\n}'"
refused 1000000 "$(family 600 a) + 'rule r { %r = add ' + ''.join(f'(add %y{i}, ' for i in range(10)) + '%x' + ')' * 10 + ', %z' + $result + '\n}'"

for i in {0..210}; do echo "import \"i$((i + 1))\"" >"i$i.llrw"; done
: >i211.llrw
expect_error "limit of 200" llrw run -r i0.llrw in.ll
echo 'import "i209"' >i211.llrw
expect_error cycle llrw run -r i209.llrw in.ll
echo 'require("loop")' >loop.lua
expect_error loop llrw run -r loop.lua in.ll

cp zero.llrw s15.llrw
for i in {0..14}; do
    printf 'steps {\n include "s%d"\n include "s%d"\n}\n' $((i + 1)) $((i + 1)) >"s$i.llrw"
done
expect_error "limit of 10000" llrw run -r s0.llrw in.ll

cat >forever.llrw <<'END'
rule forever { %r = add %x, $c => %r = add %x, ($c + 1) }
END
expect_error forever llrw run -r forever.llrw in.ll
expect_contains --max-rewrites stderr
