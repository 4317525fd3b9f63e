# shellcheck shell=bash
# The `passes` step of the command does what opt does.
[[ -f $BUILD_DIR/lib/llrw/llrw-passes-$LLVM_MAJOR ]] || missing "a shared LLVM"
need_tool "clang++-$LLVM_MAJOR"

with() {
    printf 'steps {\n  passes %s\n}\n' "$1" >p.llrw
}
without_ids() {
    grep -v '^; ModuleID' | sed 's/ *; preds.*//'
}

# The vectorizer needs a target machine. The rest is for all that a module can hold.
cat >in.cpp <<'END'
asm("# nothing");
struct Shape { virtual int area(); Shape(); int side; };
Shape::Shape() : side(3) {}
inline int Shape::area() { return side * side; }
Shape shape;
void add(int *__restrict a, int *b) { for (int i = 0; i < 64; i++) a[i] += b[i]; }
extern "C" void *pick() { return (void *)add; }
void picked(int *, int *) __attribute__((ifunc("pick")));
END
"clang++-$LLVM_MAJOR" --target=x86_64-linux-gnu -g -O2 -Xclang -disable-llvm-passes -c -emit-llvm in.cpp
with '"default<O2>",
      "globaldce"'
llrw run -r p.llrw - <in.bc | without_ids >actual.ll
opt -passes='default<O2>,globaldce' in.bc | opt -S | without_ids >expected.ll
expect_contains 'add nsw <4 x i32>' actual.ll
diff expected.ll actual.ll

# Several inputs, and an installation that was moved.
cat >a.ll <<'END'
define i32 @f(i32 %x) {
  %dead = add i32 %x, 1
  ret i32 %x
}
END
cp a.ll b.ll
with '"dce"'
mkdir -p 'moved here'/{bin,lib/llrw}
cp "$BUILD_DIR/bin/llrw-$LLVM_MAJOR" 'moved here/bin'
moved="moved here/bin/llrw-$LLVM_MAJOR"
expect_error "p.llrw:2:3: error: LLVM $LLVM_MAJOR's passes: cannot run '" "$moved" run -r p.llrw a.ll
cp "$BUILD_DIR/lib/llrw/llrw-passes-$LLVM_MAJOR" 'moved here/lib/llrw'
"$moved" run -r p.llrw -j2 a.ll b.ll --out-dir out
expect_lacks dead out/a.ll
expect_lacks dead out/b.ll

# It is one rewrite, which --skip names by its file.
for flag in --fuel=0 --skip=p.llrw; do
    llrw run -r p.llrw "$flag" a.ll -o out.ll
    expect_contains dead out.ll
done
llrw run -r p.llrw --diff a.ll >changes
expect_contains '-  %dead = add' changes

# A later step finds what the passes have left, and a script's older handles are stale.
cat >keep.lua <<'END'
local M, f, dead = {}
function M.before(module)
  f = module:get("f")
  dead = f.entry.first
end
function M.after()
  assert(f.entry.first.opcode == "ret")
  return dead.opcode
end
return M
END
printf 'import lua "keep" as k\nsteps { run k.before passes "dce" run k.after }\n' >keep.llrw
expect_error 'keep.lua:8' llrw run -r keep.llrw a.ll
expect_contains 'this handle is stale' stderr

# Bad pipelines.
refused() {
    expect_error "p.llrw:2:3: error: $1" llrw check p.llrw
    expect_error "p.llrw:2:3: error: $1" llrw run -r p.llrw a.ll
}
with '"dce,nosuch"'
refused "LLVM $LLVM_MAJOR's passes: unknown function pass 'nosuch'"
with '"dce,globaldce"'
expect_error "hint: the first pass sets the level" llrw check p.llrw
with '"-O2"'
expect_error "hint: a whole level is written default<O2>" llrw run -r p.llrw a.ll
with '"function(dce"'
refused "LLVM $LLVM_MAJOR's passes: invalid pipeline 'function(dce'"
with '""'
refused "'passes' needs a pipeline"
with '"nvvm-reflect"' # which only one target has
llrw check p.llrw

# LLVM's own warnings and errors. What a pass prints stays out of the output.
cat >loop.ll <<'END'
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.enable"}
END
with '"transform-warning,print<domtree>"'
llrw run -r p.llrw loop.ll >out.ll 2>stderr
expect_contains "p.llrw:2:3: warning: LLVM $LLVM_MAJOR's passes: " stderr
expect_contains 'loop not unrolled' stderr
expect_lacks Dominator out.ll
with '"pgo-instr-use"'
expect_error "p.llrw:2:3: error: LLVM $LLVM_MAJOR's passes: " llrw run -r p.llrw a.ll
sed 's/) {/) "instrument-function-entry"="nosuch" {/' a.ll >fatal.ll
with '"ee-instrument"'
expect_error "p.llrw:2:3: error: LLVM $LLVM_MAJOR's passes: Unknown instrumentation function" \
    llrw run -r p.llrw fatal.ll
sed 's/%x, 1/%dead, 1/' a.ll >invalid.ll
expect_error 'they need valid IR' llrw run -r p.llrw --no-verify invalid.ll
