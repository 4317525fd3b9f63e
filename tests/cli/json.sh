# shellcheck shell=bash
# With --json, every report is one JSON object on one line.
need_tool python3

# expect_record FILE JSON: every line is JSON, and one has these keys with these values.
expect_record() {
    python3 -c '
import json, sys
records = [json.loads(line) for line in open(sys.argv[1])]
sys.exit(not any(json.loads(sys.argv[2]).items() <= each.items() for each in records))
' "$@" || fail "no $2 in: $(cat "$1")"
}

llrw list --json >out
expect_record out '{"kind": "rules", "name": "igc/proceed", "needs_platform": false}'
expect_record out '{"kind": "rules", "name": "examples/remove_freeze", "options": []}'
expect_record out '{"kind": "rules", "name": "igc/cache_policy", "needs_platform": true}'
expect_record out '{"kind": "platform", "name": "skl", "summary": "Skylake"}'

echo 'define void @f() { ret void }' >in.ll
echo 'rule r { %r = mull %x, 2 => %r = %x }' >typo.llrw
expect_status 2 llrw run --json -r typo.llrw in.ll 2>err
expect_record err '{"kind": "diagnostic", "severity": "error", "file": "typo.llrw", "line": 1, "column": 15}'
expect_status 2 llrw run --no-such-flag --json 2>err
expect_record err '{"kind": "diagnostic", "file": null, "line": null}'

echo "return function() print('a \"b\"') end" >say.lua
llrw run --json -r say.lua in.ll >out 2>err
expect_record err '{"kind": "print", "message": "a \"b\""}'
expect_contains 'define void @f()' out

cat >tests.llrw <<'END'
test same {
  @g = global i8 1
=>
  unchanged
}
test differs {
  @g = global i8 1
=>
  @g = global i8 2
}
END
expect_status 1 llrw test --json tests.llrw >out
expect_record out '{"kind": "test", "name": "same", "status": "passed", "line": 1}'
expect_record out '{"kind": "test", "name": "differs", "status": "failed", "line": 6}'
expect_record out '{"kind": "summary", "passed": 1, "failed": 1}'
