# shellcheck shell=bash
# Libraries from clang, linked into two objects of one program.
need_tool "clang-$LLVM_MAJOR"
cc=("clang-$LLVM_MAJOR" -O1 -fPIC -g)

cat >parity.c <<'END'
struct state { int calls; struct state *next; };
struct state shared;
int is_odd(int n, struct state *s);
static int __attribute__((noinline)) step(int n) { return n - 1; }
int is_even(int n, struct state *s) { s->calls++; return n == 0 || is_odd(step(n), s); }
int parity(int n) __attribute__((alias("pick")));
int pick(int n) {
    static void *const ways[] = {&&odd, &&even};
    goto *ways[is_even(n, &shared)];
odd:
    return shared.calls;
even:
    return -shared.calls;
}
int never_used(void) { return 1234567; }
END
cat >odd.c <<'END'
struct state;
int is_even(int n, struct state *s);
static int __attribute__((noinline)) step(int n) { return n + ~0; }
int is_odd(int n, struct state *s) { return n != 0 && is_even(step(n), s); }
END
cat >a.c <<'END'
#include <stdio.h>
struct state { double other; };
volatile struct state mine;
int marker(int), from_b(int);
static int __attribute__((noinline)) step(int n) { return n * 100 + (int)mine.other; }
int main(void) { int a = marker(4), b = from_b(3); printf("%d %d\n", step(a), b); }
END
echo 'int marker(int); int from_b(int n) { return marker(n); }' >b.c
cat >parity.llrw <<'END'
import ir "parity.bc"
import ir "odd.ll"
rule parity { %r = call @marker(%n) => %r = call @parity(%n) }
END
"${cc[@]}" -c -emit-llvm parity.c
"${cc[@]}" -S -emit-llvm odd.c a.c
"${cc[@]}" -g0 -S -emit-llvm b.c
for name in a b; do
    expect_output '' sh -c "llrw run -r parity.llrw $name.ll -o $name.out.ll 2>&1"
    expect_lacks 'ret i32 1234567' "$name.out.ll"
done
# Debug info comes only into a module that has some.
expect_contains 'DISubprogram(name: "is_odd"' a.out.ll
expect_output 3 grep -c 'distinct !DICompileUnit' a.out.ll
expect_lacks '!DI' b.out.ll
expect_lacks 'llvm.dbg.cu' b.out.ll
# is_even is called for 4, 2 and 0, and then for 3 and 1, and both objects count in one variable.
"${cc[@]}" a.out.ll b.out.ll -o program
expect_output '-300 5' ./program
