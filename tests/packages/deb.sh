# shellcheck shell=bash
# The .deb runs every command when unpacked anywhere, and has no file that one for another LLVM
# would have.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/every_command.bash"
need_plain_build
need_tool dpkg z3
make_package DEB
expect_output llrw-14 dpkg-deb -f out/*.deb Package
expect_output z3 dpkg-deb -f out/*.deb Suggests
dpkg -x out/*.deb root
[[ -z $(find root ! -type d -printf '%P\n' | sed '/-14/d') ]] || fail "a path lacks the LLVM major"
mv root moved
expect_contains libLLVM.txt moved/usr/share/doc/llrw-14/licenses/README
run_every_command "$PWD/moved/usr/bin/llrw-14"
check_installation "$PWD/moved/usr/bin/llrw-14" "$PWD/moved/usr/lib/llrw-14"
