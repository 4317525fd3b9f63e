# shellcheck shell=bash
# The page names the plugin for LLVM 19 under /usr.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR"
sed -e "s|/usr/lib/llrw-plugin-19.so|$plugin|" -e "s/\(opt\|clang\|lld\)-19/\1-$LLVM_MAJOR/g" \
    "$SOURCE_DIR/docs/plugin.md" >page.md
if ((LLVM_MAJOR == 14)); then
    sed -i '/^## At link time/,$d' page.md
else
    need_tool "ld.lld-$LLVM_MAJOR"
fi
run-doc page.md
