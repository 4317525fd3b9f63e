# shellcheck shell=bash
# bin/llrw leads to the oldest build in the prefix, whichever was installed last.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
mkdir -p prefix/bin
touch prefix/bin/llrw-19
ln -s llrw-19 prefix/bin/llrw
cmake --install "$BUILD_DIR" --prefix prefix >log
expect_output llrw-14 readlink prefix/bin/llrw

# The end of an installation for LLVM 22.
touch prefix/bin/llrw-22
ln -sf llrw-22 prefix/bin/llrw
cmake -Dllrw_name=llrw-22 -DCMAKE_INSTALL_PREFIX="$PWD/prefix" -P "$SOURCE_DIR/engine/packaging/link_oldest.cmake"
expect_output llrw-14 readlink prefix/bin/llrw
