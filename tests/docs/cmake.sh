# shellcheck shell=bash
# The page names clang 19, and an installation under /usr.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR" make
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
sed -e "s|=/usr|=$PWD/prefix|" -e "s/clang-19/clang-$LLVM_MAJOR/" "$SOURCE_DIR/docs/cmake.md" >page.md
run-doc page.md
