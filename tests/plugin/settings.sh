# shellcheck shell=bash
# Flags and variables, and options that the stages share.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR"
echo 'int f(void) { return 0; }' >in.c
# write_talker FILE OPTION: a script that shows the option's value and the platform.
write_talker() {
    cat >"$1" <<END
local value = llrw.option { name = "$2", default = "unset" }
print("loading $2")
return function()
  local text = ("$2 is <%s> on %s"):format(value, llrw.platform and llrw.platform.name or "none")
  llrw.warn(text)
end
END
}
# heard FLAG...: what the scripts said, on one line.
heard() {
    local flag flags=()
    for flag; do flags+=(-mllvm "$flag"); done
    compile -c in.c -Rremark-backend-plugin "${flags[@]}" 2>stderr || return
    grep -o '[a-z]* is <.*> on [a-z0-9]*' stderr | paste -sd '|'
}
mkdir 'a; folder=' other
write_talker a.lua a
write_talker 'a; folder=/b.lua' b
write_talker other/b.lua shadowed
write_talker c.lua c

expect_output 'a is <unset> on none|c is <unset> on none' heard -llrw-rules={a,c}.lua
expect_output 'b is <x; y="z"> on dg2' \
    heard '-llrw-start-rules=a; folder=/b.lua' '-llrw-option=b=x; y="z"' -llrw-platform=dg2
LLRW_PATH=other expect_output 'b is <1> on none' \
    heard '-llrw-path=a; folder=' -llrw-rules=b -llrw-option=b

# A flag replaces its own variable, and no other.
export LLRW_START_RULES=a.lua LLRW_RULES=c.lua LLRW_PLATFORM=pvc LLRW_OPTIONS='a=1;c=2'
expect_output 'a is <1> on pvc|c is <2> on pvc' heard
expect_output 1 grep -c 'loading a' stderr
expect_output 'a is <unset> on dg2|c is <3> on dg2' heard -llrw-option=c=3 -llrw-platform=dg2
expect_output 'c is <unset> on none' heard -llrw-{start-rules,platform,option}=

LLRW_OPTIONS='a=1;c=2;typo=3' expect_status 1 heard
expect_contains "unknown option 'typo'" stderr
LLRW_RULES='' expect_status 1 heard
expect_contains "unknown option 'c'" stderr
LLRW_RULES=absent expect_status 1 heard
expect_contains "cannot find the rules 'absent'" stderr

# A script may insist on one option, and declare another only because of it.
cat >picky.lua <<'END'
local mode = assert(llrw.option { name = "mode", type = "string" }, "give a mode")
local extra = mode == "more" and llrw.option { name = "extra", default = 0 }
local text = ("extra is <%s> on none"):format(extra)
return function() llrw.warn(text) end
END
export LLRW_RULES=picky.lua
LLRW_OPTIONS='a=1;mode=more;extra=5' expect_output 'a is <1> on pvc|extra is <5> on none' heard
LLRW_OPTIONS='a=1;mode=less;extra=5' expect_status 1 heard
expect_contains "unknown option 'extra'" stderr

opt -load="$plugin" -load-pass-plugin="$plugin" -passes=llrw-start -llrw-option=a=4 \
    -disable-output </dev/null 2>stderr
expect_contains 'a is <4> on pvc' stderr
