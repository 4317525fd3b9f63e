# shellcheck shell=bash
# A platform file adds implicit arguments to a kernel that the real IGC compiles.
source "$SOURCE_DIR/tests/exec/common.bash"
need_igc
need_tool python3

cat >k.cl <<'EOF'
__attribute__((noinline)) int twice(int x) { return 2 * x; }
kernel void k(global int *p) { p[0] = twice(p[1]); }
EOF
compile=(ocloc compile -q -file k.cl -device dg2 --format zebin -output_no_suffix -output k -out_dir out)

# The kernel's arguments, as its binary tells the driver.
arguments() { grep -aoE 'arg_type: +\w+' out/k | awk '{ print $2 }' | sort; }

# request KIND...: compiles for a platform that adds these kinds to each function. IGC's lists, just
# after its pass, are left in ./lists.
request() {
    printf 'return { extends = "dg2", implicit_args = { extra = function() return { %s } end } }' \
        "$(printf '"%s", ' "$@")" >mine.lua
    rm -rf out dumps
    llrw exec --platform ./mine.lua --dump dumps --before WIFuncsAnalysis -r igc/request_args \
        --after WIFuncsAnalysis -r igc/payload_uses -- "${compile[@]}" || return
    local dumps=(dumps/*)
    list-implicit-args <"${dumps[-1]}" >lists
}

"${compile[@]}"
cp out/k plain
arguments >plain.arguments
llrw exec --platform dg2 --before WIFuncsAnalysis -r igc/request_args -- "${compile[@]}"
cmp plain out/k || fail "the default policy changed the binary"

# expect_added KINDS IDS ARGUMENT: the ids are those of 1.0.12504.
expect_added() {
    local kinds
    read -ra kinds <<<"$1"
    request "${kinds[@]}"
    expect_output "k: 0 1 $2" grep '^k:' lists
    expect_output "$3" comm -3 <(arguments) plain.arguments
}
expect_added WORK_DIM 2 work_dimensions
expect_added NUM_GROUPS 3 group_count
expect_added GLOBAL_SIZE 4 global_size
expect_added LOCAL_SIZE 5 local_size
expect_added ENQUEUED_LOCAL_WORK_SIZE 6 enqueued_local_size
expect_added "LOCAL_ID_X LOCAL_ID_Y LOCAL_ID_Z" "7 8 9" local_id

# A function that is no kernel has to ask even for these, as a subroutine or as a stack call.
for control in 2 3; do
    IGC_FunctionControl=$control request R0 PAYLOAD_HEADER WORK_DIM
    expect_output "twice: 0 1 2" grep '^twice:' lists
    arguments >found
    expect_contains work_dimensions found
done

expect_error "wants PRINTF_BUFFER" request PRINTF_BUFFER
[[ ! -e out/k ]] || fail "a binary was made without the argument"

# This IGC leaves these out of zebin files, so look for their patch tokens in the default format.
compile=(ocloc compile -q -file k.cl -device dg2 -output_no_suffix -output k -out_dir out)
request R0
plain_size=$(wc -c <out/k)
for pair in STAGE_IN_GRID_ORIGIN:50 STAGE_IN_GRID_SIZE:51 SYNC_BUFFER:52; do
    request "${pair%:*}"
    expect_output "k: 0 1 ${pair#*:}" grep '^k:' lists
    (($(wc -c <out/k) > plain_size)) || fail "${pair%:*} did not reach the binary"
done
