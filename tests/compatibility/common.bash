# shellcheck shell=bash
# Shared by the tests of the promises in docs/compatibility.md.

# for_each_release FUNCTION: calls it in a checkout of each commit that the file `releases` lists.
for_each_release() {
    local commit
    while read -r commit <&3; do
        # Not `missing`: a tarball or a shallow clone has no history, even in CI.
        git -C "$SOURCE_DIR" cat-file -e "$commit^{commit}" 2>/dev/null || skip "no history of $commit"
        mkdir "$commit"
        git -C "$SOURCE_DIR" archive "$commit" | tar -x -C "$commit"
        (
            cd "$commit" || exit
            "$1"
        )
    done 3<"$SOURCE_DIR/tests/compatibility/releases"
}

# install_with_data FOLDER: puts today's command in ./today, with FOLDER's rules/ and lua/ as its data.
install_with_data() {
    mkdir -p today/bin today/share/llrw
    cp -P "$BUILD_DIR/bin/llrw" "$BUILD_DIR/bin/llrw-$LLVM_MAJOR" today/bin
    ln -s "$BUILD_DIR"/{lib,CMakeCache.txt,cmake_install.cmake} today
    ln -s "$1/rules" "$1/lua" today/share/llrw
}

# run_released_tests FILE...: runs these tests of the checkout on ./today, with the checkout's tools.
run_released_tests() {
    local file runner status ran=0
    for file; do
        runner=run-case status=0
        [[ $file != *.sh ]] || runner=source
        SOURCE_DIR=$PWD BUILD_DIR=$PWD/today tests/tools/run-test "$file" $runner "$PWD/$file" \
            >log 2>&1 || status=$?
        ((status == 0 || status == 77)) || fail "$file of ${PWD##*/}:"$'\n'"$(cat log)"
        ((status == 77)) || ran=$((ran + 1))
    done
    ((ran)) || skip "none of the release's tests runs here"
}

# run_released_cases FOLDER...: the same for the files below them that have RUN lines.
run_released_cases() {
    local files
    mapfile -t files < <(grep -rl RUN: "$@" | sort)
    ((${#files[@]})) || fail "no cases in $*"
    run_released_tests "${files[@]}"
}

# run_released_rule_tests: the `test` blocks of the checkout's rule files, on ./today.
run_released_rule_tests() {
    local files
    mapfile -t files < <(find rules tests/rules -name '*.llrw' | sort)
    today/bin/llrw test "${files[@]}" >log || fail "$(cat log)"
    grep -q '^[1-9][0-9]* passed, 0 failed$' log || fail "no rule test ran"
}
