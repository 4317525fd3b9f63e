# shellcheck shell=bash
# -D igc= takes any release number, and each series has its own ids.
source "$SOURCE_DIR/tests/tools/igc.sh"

# expect_series IDS BUFFER RELEASE...: the ids of every builtin, and that of the argument buffer.
expect_series() {
    local release
    for release in "${@:3}"; do
        run_igc implicit_args "$IGC_INPUTS/work_items.ll" skl "igc=$release" \
            EnableGlobalStateBuffer=1 2>stderr | list-implicit-args >lists
        expect_output "everything: $1" grep everything lists
        expect_contains "stack_caller: 0 1 $2 " lists
        expect_output "" but_pointer_warning stderr
    done
}

old="0 1 2 3 4 5 7 8 9 6" new="0 1 3 4 5 6 8 9 10 7"
expect_series "$old 50 51 52" 58 1.0.12037 1.0.12504.6 igc-1.0.12504.6 1.0.12504.6-1+deb12u1 1.0.14101.9
expect_series "$old 50 51 52 59" 58 1.0.14207 1.0.17193.4
expect_series "$old 51 52 53 60" 59 1.0.17224 1.0.17791 2.1.12 2.4 2.10.10
expect_series "$new 52 53 54 61" 60 2.11 2.25
expect_series "$new 52 53 54 61 64 65 66" 60 2.26 2.28.4
expect_series "$new 48 49 50 57 60 61 62" 56 2.29 2.30
expect_series "$new 47 48 49 56 59 60 61" 55 2.31 2.34 2.34.4 v2.34.4 2.37 2.38 2.40.1

# The lists move in 2.38.
run_igc implicit_args "$IGC_INPUTS/work_items.ll" dg2 igc=2.37 >out.ll
expect_lacks implicitArgInfoList out.ll
run_igc implicit_args "$IGC_INPUTS/work_items.ll" dg2 igc=2.38 >out.ll
expect_lacks implicit_arg_desc out.ll

# Outside the known releases, the nearest stands in, with a warning.
for release in 2.41 3.0; do
    expect_ids "0 1 60" counts_groups skl igc=$release 2>stderr
    expect_contains "IGC $release is newer than any release that llrw knows" stderr
done
expect_ids 2 plain_helper skl igc=1.0.9999 2>stderr
expect_contains "IGC 1.0.9999 is older than any release" stderr

# A build from between two series fails only where they differ.
expect_error "1.0.14150 is in neither" run_igc implicit_args "$IGC_INPUTS/work_items.ll" dg2 igc=1.0.14150
expect_controls "4 7 4 7 4 7 2 2 - -" dg2 igc=1.0.14150

for nonsense in latest 2 2. .34 2..4 1.0 1.5.12504 0.9 2.x 2.34.4.1.1 2.99999999999999999999 ""; do
    expect_error "the option igc cannot be '$nonsense'" \
        llrw run -r igc/proceed -D "igc=$nonsense" "$IGC_INPUTS/regions.ll"
done

# Every set takes the option, even one that has no use for it.
for rules in "$SOURCE_DIR"/rules/igc/*.llrw; do
    llrw check "$rules" -D igc=2.34
done
llrw run -r igc/proceed -D igc=2.34 "$IGC_INPUTS/regions.ll" -o out.ll
