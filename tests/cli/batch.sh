# shellcheck shell=bash
# Several inputs in one call: in order, independent of each other, whatever the number of workers.
echo 'rule zero { %r = add %x, 0 => %r = %x }' >zero.llrw
cat >counts.lua <<'LUA'
local calls = 0
return function()
  calls = calls + 1
  string.seen = (string.seen or 0) + 1
  print("calls " .. calls .. " seen " .. string.seen)
end
LUA
cat >global.lua <<'LUA'
return function()
  rawset(_G, "seen", (rawget(_G, "seen") or 0) + 1)
  print("seen " .. rawget(_G, "seen"))
end
LUA

# The names are not in sorted order, and the first input is the last to be finished.
inputs=(slow.ll c.ll a.ll d.ll b.ll)
for input in "${inputs[@]}"; do
    echo "define i8 @${input%.ll}(i8 %a) { %b = add i8 %a, 0  ret i8 %b }" >"$input"
done
seq -f 'define void @filler%g() { ret void }' 5000 >>slow.ll
mkdir alone
for input in "${inputs[@]}"; do
    llrw run -r zero.llrw "$input" -o "alone/$input"
    expect_lacks ' = add ' "alone/$input"
    llrw run -r zero.llrw "$input" --diff >>diffs
    llrw run -r zero.llrw "$input" --trace -o traced.ll 2>>traces
done
expect_contains zero traces

printf 'define i8 @f() {\n  ret i8 %%nowhere\n}\n' >unparsable.ll
echo 'define i8 @f() { %a = add i8 %b, 1  %b = add i8 1, 1  ret i8 %a }' >invalid.ll
llvm-as a.ll -o whole.bc
head -c 100 whole.bc >cut.bc
{ head -c 200 whole.bc; printf '\377%.0s' {1..400}; tail -c +601 whole.bc; } >corrupt.bc

for jobs in '' 1 2 8; do
    run=(llrw run ${jobs:+-j "$jobs"})
    rm -rf out mixed scripted
    mkdir out mixed scripted

    "${run[@]}" -r zero.llrw "${inputs[@]}" --diff | diff diffs - || fail "results, -j '$jobs'"
    "${run[@]}" -r zero.llrw "${inputs[@]}" --trace --out-dir out 2>messages
    diff traces messages || fail "messages, -j '$jobs'"
    diff -r alone out || fail "files, -j '$jobs'"

    "${run[@]}" -r counts.lua "${inputs[@]}" --out-dir scripted >said 2>&1
    expect_output 5 grep -c 'calls 1 seen 1$' said
    "${run[@]}" -r global.lua "${inputs[@]}" --out-dir scripted >said 2>&1
    expect_output 5 grep -c 'seen 1$' said

    expect_error unparsable.ll:2:10: "${run[@]}" -r zero.llrw --out-dir mixed \
        slow.ll corrupt.bc c.ll unparsable.ll a.ll cut.bc absent.ll d.ll invalid.ll b.ll
    diff -r alone mixed || fail "a bad file changed the results, -j '$jobs'"
    order=$(grep -oE '(corrupt|cut)\.bc|(unparsable|absent|invalid)\.ll' stderr | uniq | xargs)
    [[ $order == 'corrupt.bc unparsable.ll cut.bc absent.ll invalid.ll' ]] ||
        fail "errors in the order '$order', -j '$jobs'"
done
