# shellcheck shell=bash
# The tarball works wherever it is moved.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
make_package TGZ
tar -xf out/*.tar.gz
mv llrw-14-* 'moved here'
check_installation "$PWD/moved here/bin/llrw" "$PWD/moved here"
