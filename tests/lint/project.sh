# shellcheck shell=bash
# A forbidden call in C++, two inlined calls deep: through lint, the plugin and exec.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"
need_tool "clang-$LLVM_MAJOR"

mkdir src include build
cat >include/net.h <<'END'
namespace os { void block(int); }
namespace net {
inline void wait() { os::block(1); }
inline void send() { wait(); }
}
END
cat >src/ui.cpp <<'END'
#include "net.h"
namespace ui { void click() {
  net::send();
  net::send();
} }
END
echo 'rule blocks { call %f(_) where name(%f) == "_ZN2os5blockEi" => warn "{%f} blocks" }' >r.llrw
flags=(-O2 -g -I ../include -c ../src/ui.cpp)
(cd build && "clang-$LLVM_MAJOR" "${flags[@]}" -emit-llvm)
expect_output 'src/ui.cpp:3:3: warning: os::block(int) blocks [blocks]
src/ui.cpp:4:3: warning: os::block(int) blocks [blocks]' warnings 1 llrw lint -r r.llrw build
expect_output "src/ui.cpp: note: in 'ui::click()'
include/net.h:4:22: note: in the inlined 'net::send()'
include/net.h:3:22: note: in the inlined 'net::wait()'" grep -m 3 note: stderr

# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
cd build || exit

# lines COMMAND...: where it warns.
lines() {
    warnings 0 "$@" | sed -n 's/.*ui.cpp:\([0-9]*:[0-9]*\): .*os::block(int) blocks \[blocks\].*/\1/p' | paste -sd ' '
}
LLRW_RULES=../r.llrw expect_output '3:3 4:3' lines compile "${flags[@]}" -fsave-optimization-record
expect_contains 'ui.cpp:3:3: warning: ' stderr
expect_contains "net.h:3:22: in the inlined 'net::wait()'" stderr
expect_output '3:3 4:3' lines opt -load-pass-plugin "$plugin" -passes='llrw<../r.llrw>' ui.bc -o out.bc
# Code generation is a second pipeline, which meets the same calls again.
expect_output '3:3 4:3' lines llrw exec -r ../r.llrw --diff --trace -- "clang-$LLVM_MAJOR" -O2 -c ui.bc
expect_lacks "rewrite 1" stderr

# The call is seen before it is inlined, and then again in both of its callers.
printf '%s\n' 'namespace os { void block(int); }' 'void a() { os::block(1); }' 'void b() { a(); }' >ui.cpp
expect_output 2:12 lines llrw exec -r ../r.llrw -- "clang-$LLVM_MAJOR" -O2 -g -c ui.cpp
