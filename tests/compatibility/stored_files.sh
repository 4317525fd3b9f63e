# shellcheck shell=bash
# A release's own rule files, scripts and platform files stand for those that its users stored.
# shellcheck source=tests/compatibility/common.bash
source "$SOURCE_DIR/tests/compatibility/common.bash"

check() {
    install_with_data "$PWD"
    run_released_rule_tests
    run_released_cases tests/{igc,lua}
    run_released_tests tests/lua/{guards,options,platforms,require}.sh
    # Listing loads every set and platform.
    today/bin/llrw list >all 2>warnings
    expect_output '' cat warnings
}
for_each_release check
