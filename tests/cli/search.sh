# shellcheck shell=bash
# Which file a name means. Each candidate leaves a number of its own in the result.
echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' >in.ll

rules_giving() {
    mkdir -p "$(dirname "$2")"
    echo "rule mark { %r = add %x, 0 => %r = add %x, $1 }" >"$2"
}
expect_number() {
    llrw run in.ll -o out.ll "${@:2}"
    grep -q "add i8 %a, $1\$" out.ll || fail "not $1 from: ${*:2}"
}

rules_giving 1 first/set.llrw
rules_giving 2 second/set.llrw
expect_error "cannot find the rules 'set'" llrw run -r set in.ll
expect_number 1 -r set -I first -I second
expect_number 2 -r set -I second -I first
LLRW_PATH=absent:first:second expect_number 1 -r set
LLRW_PATH=first expect_number 2 -r set -I second

# The shipped data comes last.
rules_giving 3 first/igc/proceed.llrw
expect_number 0 -r igc/proceed
LLRW_PATH=first expect_number 3 -r igc/proceed

# A file's own folder comes first.
mkdir own
echo 'import "set"' >own/imports.llrw
echo 'steps { include "set" }' >own/includes.llrw
for file in own/imports.llrw own/includes.llrw; do
    rm -f own/set.llrw
    expect_number 1 -r "$file" -I first
    rules_giving 4 own/set.llrw
    expect_number 4 -r "$file" -I first
done

# Several -r, and steps, run in order: only the first still finds a 0.
expect_number 2 -r second/set.llrw -r first/set.llrw
echo 'steps { include "second/set"
include "first/set" }' >both.llrw
expect_number 2 -r both.llrw

# An edit shows in the next run, even with the same size and time.
cp -p first/set.llrw before
rules_giving 5 first/set.llrw
touch -r before first/set.llrw
expect_number 5 -r set -I first

mkdir first/platforms
echo 'return { extends = "dg2" }' >first/platforms/mine.lua
expect_error "unknown platform 'mine'" llrw run -r igc/cache_policy --platform mine in.ll
expect_number 0 -r igc/cache_policy --platform mine -I first
