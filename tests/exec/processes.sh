# shellcheck shell=bash
# Children, threads, other folders, the user's own environment, and signals.
source "$SOURCE_DIR/tests/exec/common.bash"
need_tool make
write_swap
mkdir tmp project
export TMPDIR=$PWD/tmp
cat >project/Makefile <<'END'
all: a.ll b.ll c.ll
%.ll:
	opt -S -passes=verify ../in.ll -o $@
END
echo 'return { extends = "dg2" }' >mine.lua
LLRW_PATH=. llrw exec -r swap --platform mine.lua -- make -s -j3 -C project
expect_output 3 sh -c 'cat project/*.ll | grep -c "= or "'

# Each process reads the rules once, however many modules it has.
build_host threads threads.c
llrw exec -r swap.llrw --stats -- ./threads in.ll >opcodes 2>stats
expect_output 100 grep -cx or opcodes
grep -qE '^ +100 +100 ' stats
if command -v strace >/dev/null && [[ -z ${LD_PRELOAD:-} ]] && strace -o /dev/null true 2>/dev/null; then
    echo 'return function() end' >idle.lua
    llrw exec -r swap.llrw -r idle.lua -- strace -f -e trace=openat -o calls ./threads in.ll >/dev/null
    expect_output 1 grep -c swap.llrw calls
    expect_output 1 grep -c idle.lua calls
fi

# A library that is found by its caller's run path, and opened so as to bypass preloading.
mkdir private
echo 'int puts(const char *); __attribute__((constructor)) static void hello(void) { puts("preloaded"); }' >own.c
cat >opener.c <<'END'
#include <dlfcn.h>
int main(int count, char **arguments) {
    void *library = dlopen("libthreads.so", RTLD_NOW | RTLD_DEEPBIND);
    return library ? ((int (*)(int, char **))dlsym(library, "main"))(count, arguments) : 9;
}
END
if [[ -z ${LD_PRELOAD:-} ]]; then
    build_host private/libthreads.so threads.c -shared -fPIC
    cc -D_GNU_SOURCE opener.c -o opener -Wl,--enable-new-dtags,-rpath,"$PWD/private"
    cc -shared -fPIC own.c -o own.so
    llrw exec -r swap.llrw -- ./opener in.ll >opcodes
    expect_output 100 grep -cx or opcodes
    LD_PRELOAD=$PWD/own.so llrw exec -r swap.llrw -- opt -S -passes=verify in.ll >out.ll
    expect_contains preloaded out.ll
    echo 'int main(void) { return 0; }' | cc -fsanitize=address -x c - -o sanitized
    llrw exec -r swap.llrw -- sh -c 'opt -disable-output -passes=verify in.ll && ./sanitized'
    expect_contains '= or' out.ll
fi

run=(llrw exec -r swap.llrw --)
"${run[@]}" opt -S -passes=verify <in.ll >out.ll
expect_contains '= or' out.ll
expect_status 5 "${run[@]}" sh -c 'opt -disable-output -passes=verify in.ll; exit 5'
# shellcheck disable=SC2016
expect_status 137 "${run[@]}" sh -c 'opt -disable-output -passes=verify in.ll; kill -9 $$'
expect_output y "${run[@]}" sh -c 'opt -disable-output -passes=verify in.ll; yes 2>&1 | head -n 1'

if [[ -z ${LD_PRELOAD:-} ]]; then
    mkfifo started
    "${run[@]}" sh -c 'echo >started; exec sleep 100' &
    read -r <started
    kill $!
    expect_status 143 wait $!
fi
expect_output '' ls -A tmp
