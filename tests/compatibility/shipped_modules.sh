# shellcheck shell=bash
# Today's shipped sets, Lua modules and platforms serve what was written against a release's.
# shellcheck source=tests/compatibility/common.bash
source "$SOURCE_DIR/tests/compatibility/common.bash"

check() {
    local file
    install_with_data "$SOURCE_DIR"
    while read -r file; do
        [[ -f $SOURCE_DIR/$file ]] || fail "$file is no longer shipped"
    done < <(find rules lua -type f)
    run_released_rule_tests
    run_released_cases tests/{igc,examples}

    # A user's copy of a platform file loads without a warning.
    for file in lua/platforms/*.lua; do
        cp "$file" mine.lua
        llrw check --platform ./mine.lua std/peephole || fail "a copy of $file does not load"
    done
    run_released_tests tests/igc/cache_policy/user_platform.sh
}
for_each_release check
