# shellcheck shell=bash
# The demo shows the same changes from a fresh dump, where IGC is installed, and the stored one.
need_tool python3

"$SOURCE_DIR/tests/demo/run" >fresh.txt
"$SOURCE_DIR/tests/demo/run" --stored >stored.txt
for dump in fresh stored; do
    expect_contains '!"implicit_arg_desc", !{i32 0}' $dump.txt
    expect_contains '%more = call i1 @llvm.genx.GenISA.SyncStackToShadowMemory' $dump.txt
    expect_contains '!UseAssumeUniform' $dump.txt
    expect_contains '!lsc.cache.ctrl !{i32 6}' $dump.txt
done
expect_contains '!{i32 1}, !{i32 4}, !{i32 7}, !{i32 8}, !{i32 9}, !{i32 6}}' stored.txt
if [[ $LLVM_MAJOR == 14 ]] && command -v ocloc >/dev/null && ! grep -q "^LLRW_SANITIZE:BOOL=ON" "$BUILD_DIR/CMakeCache.txt"; then
    grep -qx 'load.ugm.d32\S*.a64' fresh.txt
    grep -qx 'load.ugm.d32\S*.a64.st.uc' fresh.txt
fi
