# shellcheck shell=bash
need_tool "clang++-$LLVM_MAJOR"
sed "s/clang++-14/clang++-$LLVM_MAJOR/" "$SOURCE_DIR/docs/lint.md" >page.md
run-doc page.md
