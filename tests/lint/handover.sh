# shellcheck shell=bash
# Inputs that a newer build checks still give one report. This needs `LLVM=22 ./dev build`.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"
need_llvm 14
newer=$SOURCE_DIR/build-22/bin/llrw-22
[[ -x $newer ]] || skip "no build for LLVM 22"
mkdir bin ir
cp "$BUILD_DIR/bin/llrw-14" bin/llrw
ln -s "$newer" bin

shared='line: 1, column: 1, scope: !3'
module a.c /src <<<"$shared" >old.ll
printf '%s\n' "$shared" 'line: 2, column: 1, scope: !3' | module a.c /src >ir/new.ll
echo 'declare void @g(ptr captures(none))' >>ir/new.ll
cp ir/new.ll new.ll
expected=$'a.c:1:1: warning: slow [fenced]\na.c:2:1: warning: slow [fenced]'
for inputs in new.ll 'old.ll ir' 'old.ll new.ll'; do
    read -ra inputs <<<"$inputs"
    expect_output "$expected" warnings 1 bin/llrw lint -r fence.llrw "${inputs[@]}"
    expect_status 1 bin/llrw lint -r fence.llrw --format sarif "${inputs[@]}" >log
    expect_output 'runs ruleId ruleId' paste -sd ' ' <(grep -o 'runs\|ruleId' log)
done
