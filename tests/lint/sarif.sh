# shellcheck shell=bash
# llrw lint --format sarif. The expected values are in check_sarif.py.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"
need_tool python3

mkdir 'a b'
# A byte-order mark, then characters of 2 and 4 bytes: the x is byte 10.
printf '\xEF\xBB\xBF\xC3\xA9\xF0\x9F\x98\x80x\n' >$'a b/c:#%?\xC3\xA9\xFF.c'
module 'c:#%?\C3\A9\FF.c' "$PWD/a b" >odd.ll <<'END'
line: 42, column: 3, scope: !7, inlinedAt: !DILocation(line: 5, column: 6, scope: !5, inlinedAt: !DILocation(line: 1, column: 10, scope: !3))
line: 0, scope: !3
END
cat >odd.llrw <<'END'
rule unused { unreachable => warn "never" }
rule odd { fence => warn "{0} \22q\22 \\ \0A\01 \C3\A9 \FF" }
END
printf 'define void @_ZN3app1gEv() {\n fence seq_cst\n ret void\n}\n' >plain.ll
echo 'declare void @f()' >clean.ll
echo 'nonsense' >bad.ll
echo 'rule broken {' >broken.llrw
echo 'return function() llrw.warn("from Lua") end' >script.lua
# Slow enough for the limit on time, which ends the process as a crash does.
echo 'return function() ("a"):rep(99):find((".-"):rep(30) .. "b") end' >stuck.lua

# log NAME STATUS ARG...
log() {
    expect_status "$2" llrw lint --format sarif "${@:3}" >"$1.sarif" 2>stderr
}
log odd 1 -r odd.llrw -j2 odd.ll plain.ll odd.ll
expect_lacks warning: stderr
log clean 0 -r odd.llrw clean.ll
log bad_input 2 -r odd.llrw bad.ll plain.ll
log bad_rules 2 -r broken.llrw plain.ll
log script 1 -r script.lua - <clean.ll
log stuck 2 -r stuck.lua --lua-instructions 100000 clean.ll
python3 "$SOURCE_DIR/tests/lint/check_sarif.py"
