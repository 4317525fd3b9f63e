# shellcheck shell=bash
# Boils the output of the IGC rule sets down to one line, so that a test can be a table.

need_tool python3
IGC_INPUTS=$SOURCE_DIR/tests/igc/inputs

# run_igc RULES FILE PLATFORM [KEY=VALUE...]
run_igc() {
    local setting options=(--platform "$3")
    for setting in "${@:4}"; do
        options+=(-D "$setting")
    done
    llrw run -r "igc/$1" "${options[@]}" "$2"
}

# cache_controls FILE PLATFORM [KEY=VALUE...]: the tag of each load and store, or - for none.
cache_controls() {
    run_igc cache_policy "$@" | inline-metadata | grep -E '^  (store|%[^ ]+ = load) ' |
        sed -E 's/.*!lsc\.cache\.ctrl !\{i32 ([0-9]+)\}.*/\1/; t; s/.*/-/' | paste -sd ' '
}

# expect_controls TAGS PLATFORM [KEY=VALUE...]: for regions.ll.
expect_controls() {
    expect_output "$1" cache_controls "$IGC_INPUTS/regions.ll" "${@:2}"
}

# implicit_ids FUNCTION FILE PLATFORM [KEY=VALUE...]
implicit_ids() {
    run_igc implicit_args "${@:2}" | list-implicit-args | sed -n "s/^$1: //p"
}

# expect_ids IDS FUNCTION PLATFORM [KEY=VALUE...]: for work_items.ll.
expect_ids() {
    expect_output "$1" implicit_ids "$2" "$IGC_INPUTS/work_items.ll" "${@:3}"
}

# expect_warning TEXT COMMAND...: success, and a warning with TEXT, which is left in ./stderr.
expect_warning() {
    ("${@:2}") 2>stderr || fail "status $? from: ${*:2}"$'\n'"$(cat stderr)"
    expect_contains "warning: " stderr
    expect_contains "$1" stderr
}

# expect_quiet COMMAND...: success, and nothing on standard error.
expect_quiet() {
    ("$@") 2>stderr || fail "status $? from: $*"$'\n'"$(cat stderr)"
    expect_output "" but_pointer_warning stderr
}
