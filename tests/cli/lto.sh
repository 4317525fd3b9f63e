# shellcheck shell=bash
# Objects for link-time optimization keep their summaries, and all their modules.
need_tool clang++ llvm-bcanalyzer llvm-dis llvm-modextract
cat >a.cpp <<'END'
struct Shape { virtual int sides(int); };
int Shape::sides(int n) { return n ^ 6; }
int ask(Shape *s) { return s->sides(3); }
END
echo 'rule r { %r = xor %x, %y => %r = call @added(%x, %y) }' >r.llrw
blocks() { llvm-bcanalyzer -dump "$1" | grep -oE '<(MODULE_BLOCK|[A-Z_]*SUMMARY_BLOCK|HASH)'; }

for flags in '' -flto -flto=thin '-flto=thin -fwhole-program-vtables -fvisibility=hidden'; do
    # shellcheck disable=SC2086 # several flags
    clang++ -O1 -emit-llvm $flags -c a.cpp -o in.bc
    llrw run -r r.llrw in.bc -o out.bc
    expect_output "$(blocks in.bc)" blocks out.bc
    llvm-modextract -b -n 0 out.bc -o first.bc
    llvm-dis first.bc
    expect_contains 'call i32 @added' first.ll
    [[ -z $flags ]] || expect_contains 'gv: (name: "added")' first.ll
done

expect_output 2 grep -c MODULE_BLOCK <(blocks out.bc)
expect_error 'holds 2 modules' llrw run in.bc -o out.ll
llvm-cat -b first.bc first.bc -o twice.bc
expect_output 2 llrw find -c 'call @added' twice.bc

echo 'asm("local: ret");' >>a.cpp
clang++ -O1 -flto=thin -c a.cpp -o in.bc
llrw run -r r.llrw in.bc -o out.bc
llvm-dis out.bc
expect_contains 'module asm "local: ret"' out.ll
expect_lacks 'notEligibleToImport: 0' out.ll
