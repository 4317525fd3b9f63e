# shellcheck shell=bash
# For the tests that compare llrw with the installed IGC. Sourcing it skips a test that cannot run.

IGC_RELEASE=1.0.12504

need_llvm 14 # IGC's dumps have typed pointers
need_tool ocloc g++ llvm-config-14 opt flock python3
# igc-oracle reaches into the insides of this one release.
[[ $(dpkg-query -W -f '${Version}' libigc1 2>/dev/null) == "$IGC_RELEASE".* ]] ||
    missing "IGC $IGC_RELEASE"

# run_both RULES FILE DEVICE[:REVISION] [REGKEY=VALUE...]: writes llrw.ll, then igc.ll, and returns
# igc-oracle's status. RULES is a set that igc-oracle has the pass for.
run_both() {
    local rules=$1 file=$2 device=${3%:*} setting
    local platform=${device/xe_hp/xehp}
    local options=(--platform "${platform/adl-/adl}" -D "igc=$IGC_RELEASE") ocloc=() regkeys=()
    if [[ $3 == *:* ]]; then
        options+=(-D "revision=${3#*:}")
        ocloc+=(-revision_id "${3#*:}")
    fi
    for setting in "${@:4}"; do
        options+=(-D "$setting")
        regkeys+=("IGC_$setting")
        # A release build of IGC does not read this regkey, but has an option that does the same.
        if [[ $setting == EnableDivergentBarrierWA=1 ]]; then
            ocloc+=(-internal_options -cl-intel-enable-divergent-barrier-handling)
        fi
    done
    llrw run -r "igc/$rules" "${options[@]}" "$file" -o llrw.ll || fail "llrw failed on: $*"
    env "${regkeys[@]}" igc-oracle "${rules/_/-}" "$file" igc.ll "$device" "${ocloc[@]}"
}

# expect_agreement ARG...: IGC runs its pass, and llrw gives the same module. ARGs as for run_both.
expect_agreement() {
    run_both "$@" || fail "IGC gave no answer for: $*"
    expect_same_ir igc.ll llrw.ll "llrw and IGC differ on: $*"
}

# expect_both_skip ARG...: IGC leaves its pass out, and llrw changes nothing.
expect_both_skip() {
    expect_status 1 run_both "$@"
    opt -S "$2" -o unchanged.ll
    expect_same_ir unchanged.ll llrw.ll "llrw changed what IGC leaves alone: $*"
}

# expect_kernels_agree LLRW_OPTION...: compiles our kernels, with igc-corpus's settings from the
# environment, and compares igc/implicit_args on each dump. llrw has to detect the release.
expect_kernels_agree() {
    local kernel pair kernels=("$SOURCE_DIR"/tests/conformance/kernels/*.cl)
    rm -rf corpus
    OPTIONS=-cl-std=CL2.0 igc-corpus corpus "${kernels[@]}"
    for kernel in "${kernels[@]}"; do
        pair=corpus/implicit-args/kernels-$(basename "$kernel" .cl)
        [[ -s $pair.after.ll ]] || fail "IGC made no dump of $kernel"
        expect_contains implicit_arg_desc "$pair.after.ll"
        llrw run -r igc/implicit_args "$@" "$pair.before.ll" -o llrw.ll
        expect_same_ir "$pair.after.ll" llrw.ll "llrw and IGC differ on $kernel with: $*"
    done
}
