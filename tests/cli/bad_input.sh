# shellcheck shell=bash
# Bad input gives status 2, the cause and its place, and changes no file.
mkdir files
echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' >files/in.ll
printf 'define i8 @f() {\n  ret i8 %%nowhere\n}\n' >files/unparsable.ll
echo 'define i8 @f() { %a = add i8 %b, 1  %b = add i8 1, 1  ret i8 %a }' >files/invalid.ll
llvm-as files/in.ll -o whole.bc
head -c 100 whole.bc >files/cut.bc
echo precious >files/old.ll
cp -r files original
echo 'rule zero { %r = add %x, 0 => %r = %x }' >zero.llrw

# refused TEXT ARGUMENT...: for each kind of destination.
refused() {
    local destination
    for destination in --output=- --output=files/old.ll --output=files/new.ll --in-place; do
        expect_error "$1" llrw run "${@:2}" "$destination" >stdout
        [[ ! -s stdout ]] || fail "output from: ${*:2}"
        diff -r original files || fail "files changed by: ${*:2} $destination"
    done
}

printf 'rule r {\n  %%r = mull %%x, 2\n=>\n  %%r = %%x\n}\n' >typo.llrw
refused 'typo.llrw:2:8: error:' -r typo.llrw files/in.ll
expect_contains '  %r = mull %x, 2' stderr
grep -q '^ \{7\}\^' stderr
expect_contains "did you mean 'mul'" stderr

printf 'rule widen {\n  %%r = add %%x, 0\n=>\n  %%r = zext %%x to i32\n}\n' >type.llrw
refused 'type.llrw:4:' -r type.llrw files/in.ll
expect_contains i32 stderr

# The rule before the script has already changed the module.
printf 'return function()\n  error("no luck")\nend\n' >raises.lua
refused 'raises.lua:2' -r zero.llrw -r raises.lua files/in.ll
expect_contains 'no luck' stderr
printf '\n\nreturn = 1\n' >syntax.lua
refused 'syntax.lua:3' -r syntax.lua files/in.ll

refused 'unparsable.ll:2:10: error:' -r zero.llrw files/unparsable.ll
refused invalid.ll -r zero.llrw files/invalid.ll
expect_contains dominate stderr
refused cut.bc -r zero.llrw files/cut.bc
refused absent.ll -r zero.llrw files/absent.ll

refused 'need a platform' -r igc/cache_policy files/in.ll
expect_contains dg2-g11 stderr
refused "unknown platform 'tglp'" -r igc/cache_policy --platform tglp files/in.ll
expect_contains "did you mean 'tgllp'" stderr
refused "unknown option 'revison'" -r igc/cache_policy --platform dg2 -D revison=1 files/in.ll
expect_contains "did you mean 'revision'" stderr
refused 'whole number' -r igc/cache_policy --platform dg2 -D revision=B0 files/in.ll

# Outputs that root cannot write either.
for output in files files/absent/out.ll files/old.ll/out.ll; do
    expect_error "cannot write '$output'" llrw run -r zero.llrw files/in.ll -o "$output"
done
expect_error "cannot write 'files/old.ll'" llrw run -r zero.llrw files/in.ll --out-dir files/old.ll
expect_error 'No space left' llrw run -r zero.llrw files/in.ll >/dev/full
diff -r original files

# One bad input does not stop the others.
expect_error unparsable.ll llrw run -r zero.llrw files/unparsable.ll files/in.ll --out-dir out
expect_output in.ll ls -A out
expect_contains 'ret i8 %a' out/in.ll
