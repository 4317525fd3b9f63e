# shellcheck shell=bash
# Constant evaluation agrees with LLVM's at every width from 1 to 128.
need_tool python3 opt
here=$SOURCE_DIR/tests/eval
python3 "$here/constants.py" "${SEED:-1}" >in.ll
opt -S -passes=instsimplify in.ll | grep -E '^(define|  )' >llvm.ll
llrw run -r "$here/evaluate.llrw" in.ll | grep -E '^(define|  )' >llrw.ll
diff -U 1 llvm.ll llrw.ll
(($(grep -c '^  ret' llrw.ll) > 10000)) || fail "too few cases"
expect_lacks '%r' llrw.ll
