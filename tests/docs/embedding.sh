# shellcheck shell=bash
# The page names the plugin for LLVM 14 under /usr.
[[ -f $BUILD_DIR/lib/libllrw-$LLVM_MAJOR.so ]] || missing "a shared LLVM"
! grep -q "^LLRW_SANITIZE:BOOL=ON" "$BUILD_DIR/CMakeCache.txt" || skip "the host has no sanitizer"
need_tool "clang-$LLVM_MAJOR"
sed -e "s|/usr/lib/llrw-plugin-14|$BUILD_DIR/lib/llrw-plugin-$LLVM_MAJOR|" \
    -e "s/\(opt\|clang\)-14/\1-$LLVM_MAJOR/" "$SOURCE_DIR/docs/embedding.md" >page.md
run-doc page.md
