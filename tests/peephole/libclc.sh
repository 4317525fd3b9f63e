# shellcheck shell=bash
# On a million instructions, std/peephole ends, verifies, and changes nothing when run again.
need_llvm 14
need_tool opt
library=/usr/lib/clc/amdgcn--amdhsa.bc
[[ -f $library ]] || missing "$library"
rules=$SOURCE_DIR/rules/std/peephole.llrw

llrw run -r "$rules" "$library" -o once.ll
opt -passes=verify -disable-output once.ll
llrw run -r "$rules" once.ll -o twice.ll

# Comments name the input and list predecessors in the order of their uses.
without_comments() { sed -e '/^; ModuleID/d' -e 's/ *; preds = .*//' "$1"; }
cmp <(without_comments once.ll) <(without_comments twice.ll) || fail "a second run changed the module"
