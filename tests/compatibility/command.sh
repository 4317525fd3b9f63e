# shellcheck shell=bash
# A release's flags, exit statuses and JSON: its tests of the command pass, and each command still
# takes every flag that the release's manual gave it.
# shellcheck source=tests/compatibility/common.bash
source "$SOURCE_DIR/tests/compatibility/common.bash"

check() {
    install_with_data "$PWD"
    run_released_tests tests/cli/{bisect,coverage,depfile,diff,find,formats,fuel,json,list}.sh \
        tests/cli/{search,stats,test_status,trace,why}.sh

    local command flag
    documented-flags docs/cli.md >flags
    expect_contains 'run --output' flags
    while read -r command flag; do
        llrw "$command" --help "$flag" 1 >/dev/null 2>complaint || true
        expect_lacks 'has no flag' complaint
        expect_lacks 'unknown command' complaint
    done <flags
}
for_each_release check
