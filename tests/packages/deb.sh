# shellcheck shell=bash
# The .deb works when unpacked anywhere, and has no file that one for another LLVM would have.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool dpkg
make_package DEB
expect_output llrw-14 dpkg-deb -f out/*.deb Package
dpkg -x out/*.deb root
[[ -z $(find root ! -type d -printf '%P\n' | sed '/-14/d') ]] || fail "a path lacks the LLVM major"
mv root moved
check_installation "$PWD/moved/usr/bin/llrw-14" "$PWD/moved/usr/lib/llrw-14"
