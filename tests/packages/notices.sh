# shellcheck shell=bash
# Each library that the command links statically has its licence notice, or else the build warns.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool dpkg-query
notices=$BUILD_DIR/engine/packaging/licenses

# The archives on the real link line, as either generator records it.
if [[ -f $BUILD_DIR/build.ninja ]]; then
    sed -n '/^build bin\/llrw-14:/,/^$/s/^ *LINK_LIBRARIES =//p' "$BUILD_DIR/build.ninja"
else
    cat "$BUILD_DIR/engine/CMakeFiles/llrw.dir/link.txt"
fi | tr ' ' '\n' | sed -nE 's|^/.*/(.*)\.a$|\1|p' | sed 's/^libLLVM.*/libLLVM/' | sort -u >linked
expect_contains libLLVM linked
for name in $(cat linked) libc libgcc libstdc++ bison flex; do
    grep -qi copyright "$notices/$name.txt" || fail "no notice for $name"
done
expect_contains 'Apache License' "$notices/common-licenses/Apache-2.0"
expect_contains 'As a special exception' "$notices/bison-skeleton.txt"
expect_lacks MISSING "$notices/README"

# Libraries that no package owns.
mkdir given
touch libmine.a libother.a
echo 'Mine, under /usr/share/common-licenses/BSD.' >given/libmine.txt
cmake "-Dorigins=$PWD/libmine.a;$PWD/libother.a" -Dgiven="$PWD/given" -Dnotices="$PWD/out" \
    -Dparser="$BUILD_DIR/engine/parser.c" -P "$SOURCE_DIR/engine/packaging/gather_notices.cmake" 2>log
cmp given/libmine.txt out/libmine.txt
cmp /usr/share/common-licenses/BSD out/common-licenses/BSD
expect_contains libother.a log
expect_lacks libmine log
expect_contains 'libother.txt: MISSING' out/README
