# shellcheck shell=bash
# Reports spell out mangled names, on lines and under keys of their own; Lua and --function take them.
need_tool python3
cat >in.ll <<'END'
@_ZN3app5countE = global i32 0
declare void @_ZN3app4copyEPii(i32)
declare void @_ZN5other3app4copyEv(i32)
declare void @copy(i32)
define void @_ZN3app3runEv() {
  call void @_ZN3app4copyEPii(i32 1)
  call void @_ZN5other3app4copyEv(i32 2)
  ret void
}
define void @plain() {
  call void @copy(i32 1)
  ret void
}
END
echo 'rule one { call %f(i32 1) => erase }' >one.llrw

# names_in FILE: the demangled names of each JSON line.
names_in() {
    python3 -c 'import json, sys
for report in map(json.loads, open(sys.argv[1])):
    if "function" in report:
        print(report["function"], *(v for k, v in report.items() if k.endswith("_demangled")), sep="|")' "$1"
}

expect_output 'in.ll: @_ZN3app3runEv: call void @_ZN3app4copyEPii(i32 1)
    calls app::copy(int*, int)
    in app::run()
in.ll: @plain: call void @copy(i32 1)' llrw find 'call _(i32 1)' in.ll
llrw find --json 'call _(i32 1)' in.ll >found
expect_output $'_ZN3app3runEv|app::run()|app::copy(int*, int)\nplain' names_in found
expect_output 2 llrw find --count --function app::run call in.ll

llrw run -r one.llrw in.ll --trace -o out.ll 2>trace
expect_output 'in.ll: rewrite 1: one in @_ZN3app3runEv
  in app::run()
in.ll: rewrite 2: one in @plain' grep -v '^  [-+]' trace
llrw run -r one.llrw in.ll --trace --json -o out.ll 2>trace
expect_output $'_ZN3app3runEv|app::run()\nplain' names_in trace

llrw why -r one.llrw one in.ll --function app::run >answer
expect_output 2 grep -c '^    in app::run()$' answer
expect_lacks @plain answer
llrw why -r one.llrw one in.ll --function '::app::run()' --json >answer
expect_output $'_ZN3app3runEv|app::run()\n_ZN3app3runEv|app::run()' names_in answer

cat >names.lua <<'END'
local function listed(iterator)
  local names = {}
  for value in iterator do names[#names + 1] = (value.callee or value).demangled end
  return table.concat(names, "|")
end

return function(module)
  assert(listed(module:functions("app::*")) == "app::copy(int*, int)|app::run()")
  assert(listed(module:functions("*::copy")) == "app::copy(int*, int)|other::app::copy()")
  assert(listed(module:functions("copy")) == "copy")
  assert(listed(module:functions("::copy")) == "")
  assert(listed(module:calls("app::copy")) == "app::copy(int*, int)")
  assert(listed(module:globals("app::count")) == "app::count")
  assert(module:get("plain").entry.first.demangled == nil)
end
END
llrw run -r names.lua in.ll -o out.ll
