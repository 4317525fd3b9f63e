# shellcheck shell=bash
# Make and Ninja run llrw again when any rule file or script changes, even one loaded late.
# shellcheck disable=SC2016 # the $ is part of the name
need_tool make ninja
mkdir 'my $rules #1' && cd 'my $rules #1' || exit
echo 'import "inner"  import lua "step" as step' | sed 's/  /\n/' >outer.llrw
echo 'steps { run step }' >>outer.llrw
echo 'rule r { %r = add %x, 0 => %r = %x }' >inner.llrw
echo 'return function() require "late" end' >step.lua
echo 'return {}' >late.lua
cd .. || exit
echo 'declare void @f()' | tee a.ll >b.ll
printf '%s\n' 'llrw run -r my*/outer.llrw a.ll b.ll --out-dir out --depfile deps && echo ran >>log' >rewrite
printf 'out/a.ll:\n\tsh rewrite\n-include deps\n' >Makefile
printf 'rule llrw\n  command = sh rewrite\n  depfile = deps\nbuild out/a.ll out/b.ll: llrw\n' >build.ninja

for tool in make ninja; do
    rm -rf out deps log
    touch -d 2001-01-01 my*/*
    "$tool" >/dev/null && "$tool" >/dev/null
    expect_output 1 grep -c ran log
    for file in inner.llrw late.lua; do
        touch -d tomorrow my*/"$file"
        "$tool" &>/dev/null
        touch -d 2001-01-01 my*/"$file"
    done
    expect_output 3 grep -c ran log
done
expect_error '--depfile needs a target' llrw run a.ll --depfile deps
