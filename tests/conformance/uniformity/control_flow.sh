# shellcheck shell=bash
# Arbitrary control flow, which no OpenCL front end would emit, checks the shortcuts that keep the
# analysis linear.
need_llvm 14
need_tool ocloc python3 g++
generate-control-flow "${SEED:-1}" "${FUNCTIONS:-600}" |
    opt -S -passes=mem2reg,break-crit-edges -o in.ll
igc-oracle uniform-allocas in.ll igc.ll dg2
llrw run -r igc/uniform_allocas --platform dg2 -D igc=1.0.12504 in.ll -o llrw.ll
tags() { grep -E '^define| = alloca ' "$1" | sed -E 's/, align.*!uniform.*/ uniform/; s/, align.*//'; }
diff <(tags igc.ll) <(tags llrw.ll) -U 0 -F '^define'
(($(grep -c '!uniform' igc.ll) > 1000)) || fail "too few uniform allocas to tell anything"
(($(tags igc.ll | grep -c 'i32\]$') > 1000)) || fail "too few divergent allocas to tell anything"
