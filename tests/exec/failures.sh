# shellcheck shell=bash
# Nothing fails in silence.
source "$SOURCE_DIR/tests/exec/common.bash"
write_swap
opt=(opt -S -passes=globaldce in.ll -o out.ll)

# Before the command starts.
echo 'rule broken { %r = xorr %x, %y => %r = %x }' >broken.llrw
refused() {
    expect_error "$1" llrw exec "${@:2}" -- touch started
    [[ ! -e started ]] || fail "the command was started"
}
refused 'broken.llrw:1:' -r swap.llrw --after pipeline -r broken.llrw
refused 'unknown platform' -r swap.llrw --platform nowhere
refused 'need a platform' -r igc/cache_policy
refused "unknown option 'typo'" -r swap.llrw -D typo=1
refused 'no rules'
refused "--before 'A' has no rules" -r swap.llrw --before A
refused 'not a whole pipeline' --instead pipeline -r swap.llrw
refused 'leaves out' --instead A -r swap.llrw --against 'A#2' -r swap.llrw
refused 'not a regular file' -r <(cat swap.llrw)
refused 'cannot write' -r swap.llrw --dump in.ll/dumps
expect_error "follows '--'" llrw exec -r swap.llrw opt in.ll
expect_error "cannot run './absent'" llrw exec -r swap.llrw -- ./absent

# A failure half way through a module, even one that the command would overlook.
echo 'return function() error("out of luck") end' >late.lua
expect_error 'late.lua:1:' llrw exec -r swap.llrw -r late.lua -- "${opt[@]}"
expect_contains 'in opt, on in.ll (before pipeline)' stderr
[[ ! -e out.ll ]] || fail "a half-rewritten module was written"
expect_error 'out of luck' llrw exec -r late.lua -- sh -c 'llc in.ll -o out.s 2>/dev/null; true'
[[ ! -e out.s ]] || fail "llc left its output"

# Rules that never ran.
expect_error 'has no such pass' llrw exec --before 'global dce' -r swap.llrw -- "${opt[@]}"
expect_contains "the nearest names are 'GlobalDCEPass'" stderr
expect_error 'the last occurrence is GlobalDCEPass#1' llrw exec -r swap.llrw --after 'GlobalDCEPass#2' -r swap.llrw -- "${opt[@]}"
expect_error 'never loaded a shared LLVM' llrw exec -r swap.llrw -- sh -c 'exit 3'
expect_contains 'ended with status 3' stderr
expect_error 'never loaded a shared LLVM' llrw exec --list -- true
expect_error 'but ran no pipeline' llrw exec -r swap.llrw -- llvm-as in.ll -o in.bc
expect_error "'llrw' has LLVM linked statically" llrw exec -r swap.llrw -- llrw --version

# An LLVM inside a library, which exports it.
cat >inner.c <<'END'
int LLVMRunPasses(void *a, void *b, void *c, void *d) { return 0; }
int compile(void) { return LLVMRunPasses(0, 0, 0, 0); }
END
echo 'int compile(void); int main(void) { return compile(); }' >outer.c
LD_PRELOAD='' cc -shared -fPIC inner.c -o libinner.so
LD_PRELOAD='' cc outer.c -L. -linner -Wl,-rpath,"$PWD" -o outer
expect_error "'libinner.so' has LLVM linked statically" llrw exec -r swap.llrw -- ./outer

# A shared LLVM of a major that has no build.
LD_PRELOAD='' cc -shared -fPIC inner.c -o libLLVM-99.so.1 -Wl,-soname,libLLVM-99.so.1
LD_PRELOAD='' cc outer.c libLLVM-99.so.1 -Wl,-rpath,"$PWD" -o newer
expect_error 'no build of llrw for libLLVM-99.so.1' llrw exec -r swap.llrw -- ./newer
expect_contains 'install llrw-99' stderr
llrw exec -r swap.llrw -- sh -c "./newer && ${opt[*]}" 2>stderr
expect_contains 'warning: part of the command ran without the rules' stderr
