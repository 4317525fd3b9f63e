# shellcheck shell=bash
# Each wrong rule that LLVM once shipped is refuted, and its corrected form is proved.
need_tool z3

rules=$SOURCE_DIR/tests/prove/known_bugs.llrw

# check BUG TYPE: the verdicts on both forms, each proved alone so that the status is its own.
check() {
    expect_status 1 llrw prove --widths 4 --only "wrong_$1" "$rules" >wrong
    expect_contains "wrong_$1: refuted at $2" wrong
    expect_status 0 llrw prove --widths 4 --only "right_$1" "$rules" >right
    expect_contains "right_$1: proved at $2" right
}

for bug in 20186 20189 21242 21255 21256; do
    check "$bug" i4
done

check 48353 i1
# Only a poison operand tells this `select` from an `or`.
expect_contains poison wrong
