# shellcheck shell=bash
# Corrupt bitcode ends in a result or a message. COUNT and SEED choose the files.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

cat >>in.ll <<'END'
@table = constant [2 x { i8, float }] [{ i8, float } { i8 1, float 2.0 }, { i8, float } undef]
declare <2 x i32> @g(i32* nocapture, ...) nounwind
define i32 @loop(i32* %p, i32 %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %q = getelementptr i32, i32* %p, i32 %i
  %v = load i32, i32* %q, !range !0
  %w = call <2 x i32> (i32*, ...) @g(i32* %q, i32 %v)
  %next = add nsw i32 %i, 1
  switch i32 %next, label %body [ i32 9, label %end ]
end:
  ret i32 %v
}
!0 = !{i32 0, i32 8}
END
llrw run -r zero.llrw in.ll -o in.bc
mkdir bad out
python3 - "${COUNT:-60}" "${SEED:-1}" <<'END'
import random, sys
random.seed(int(sys.argv[2]))
for i in range(int(sys.argv[1])):
    data = bytearray(open("in.bc", "rb").read())
    for _ in range(random.choice([1, 1, 2, 8])):
        data[random.randrange(4, len(data))] ^= 1 << random.randrange(8)
    open(f"bad/{i}.bc", "wb").write(data)
END

! is_sanitized || skip "the sanitizer stops at LLVM's own faults"
status=0
SECONDS_ALLOWED=280 llrw run -r zero.llrw --out-dir out bad/*.bc 2>stderr || status=$?
((status == 0 || status == 2)) || fail "status $status"
expect_lacks "worker was ended" stderr
messages=$(tr -d '\0' <stderr)
for file in bad/*.bc; do
    [[ -f out/${file#bad/} || $messages == *"$file"* ]] || fail "no result or message for $file"
done
results=(out/*)
echo "${#results[@]} accepted"
for cause in crashed aborted "limit on time" "limit on memory" "internal error"; do
    echo "$(grep -ac "$cause" stderr || true) $cause"
done
