# shellcheck shell=bash
# Each position, in a host that turns the n that @f returns into 2(n + 1) + 1.
source "$SOURCE_DIR/tests/exec/common.bash"
build_host legacy legacy.cpp
echo 'define i32 @f() { ret i32 1 }' >one.ll
echo 'define i32 @f() { ret i32 2 }' >two.ll
for rule in 'tenfold * 10' 'twice * 2'; do
    echo "rule ${rule%% *} { ret \$c => ret (\$c ${rule#* }) }"$'\n''steps { once }' >"${rule%% *}.llrw"
done
results() {
    llrw exec "$@" -- ./legacy one.ll two.ll | awk '/ret i32/ { print $3 }' | xargs
}

expect_output $'pipeline\nAdd one\nDouble it\npipeline#2\nAdd one#2' llrw exec --list -- ./legacy one.ll two.ll
llrw exec --list --json -- ./legacy one.ll >list
expect_contains '{"kind": "pass", "name": "Add one", "occurrence": 2}' list

expect_output '221 421' results -r tenfold
expect_output '23 43' results --before 'pipeline#1' -r tenfold
expect_output '41 61' results --after 'pipeline#1' -r tenfold
expect_output '41 61' results --before 'Double it' -r tenfold
expect_output '410 610' results --after 'Add one' -r tenfold
expect_output '50 70' results --after 'Add one#2' -r tenfold
expect_output '21 31' results --instead 'Double it' -r tenfold
expect_output '200 400' results --instead 'Add one' -r tenfold
# The numbers start again with each module.
expect_output '21 41' results --instead 'Add one#1' -r tenfold
expect_output '40 60' results --instead 'Add one#2' -r tenfold
expect_output '81 121' results --after 'Double it' -r twice --before 'Double it' -r tenfold -r twice --instead 'Double it' -r igc/proceed -r twice --fuel 3
DOUBLING_REQUIRES_ADDING=1 expect_error "'Double it' requires it" llrw exec --instead 'Add one' -r tenfold -- ./legacy one.ll
# A host that keeps its modules leaves the number of a pass open until too late.
expect_error 'cannot replace just one occurrence' llrw exec --instead 'Add one#2' -r tenfold -- ./legacy --keep one.ll two.ll
llrw exec --before 'Add one#2' -r tenfold -- ./legacy --keep one.ll two.ll >out.ll
expect_contains 'ret i32 61' out.ll

expect_output '5 7' results --against 'Double it' -r twice
expect_status 1 llrw exec --against 'Double it' -r tenfold --dump dumps -- sh -c './legacy one.ll >out.ll' >report
expect_contains 'ret i32 5' out.ll
expect_contains 'one.ll (against Double it): the rules and the pass differ' report
expect_output $'-  ret i32 4\n+  ret i32 20' grep '^[-+] ' report
expect_contains 'ret i32 2' dumps/0001-against-Double-it.before.ll
expect_contains 'ret i32 20' dumps/0001-against-Double-it.after.ll
expect_contains 'ret i32 4' dumps/0001-against-Double-it.pass.ll
expect_status 7 llrw exec --against 'Double it' -r tenfold -- sh -c './legacy one.ll; exit 7'

# Earlier dumps stay.
llrw exec --after 'Add one' -r tenfold --dump dumps -- ./legacy one.ll >/dev/null
llrw exec --after 'Add one' -r tenfold --dump dumps -- ./legacy two.ll >/dev/null
expect_contains 'ret i32 20' dumps/0001-after-Add-one.after.ll
expect_contains 'ret i32 41' dumps/0002-after-Add-one-2.before.ll
expect_contains 'ret i32 30' dumps/0002-after-Add-one.after.ll

cat >where.lua <<'END'
local host = llrw.host
return function() print(host and host.position .. " " .. tostring(host.pass)) end
END
results -r where.lua --instead 'Add one#1' -r where.lua 2>printed
expect_output $'instead Add one#1\nstart nil' sort -u printed
expect_output nil sh -c 'llrw run -r where.lua one.ll 2>&1 >/dev/null'

# What was invalid already is not held against the rules, but what they break is.
cat >invalid.ll <<'END'
define i32 @f() {
  %early = add i32 %late, 1
  %late = add i32 1, 1
  ret i32 1
}
END
llrw exec --before 'Double it' -r tenfold -- ./legacy invalid.ll >out.ll
expect_contains 'ret i32 41' out.ll
echo 'return function(module) module:get("f"):add_block("open") end' >open.lua
expect_error 'leaves invalid IR' llrw exec -r open.lua -- ./legacy invalid.ll

cat >listed.ll <<'END'
define i32 @f() { ret i32 1 }
define void @kernel() { ret void }
!kernels = !{!0}
!0 = !{void ()* @kernel}
END
echo 'return function(module) module:get("kernel"):erase() end' >erase.lua
llrw exec --before 'Double it' -r erase.lua -- ./legacy listed.ll >out.ll 2>stderr
expect_contains "erased @kernel, which the module's metadata named" stderr
