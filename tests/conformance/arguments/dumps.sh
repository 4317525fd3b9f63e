# shellcheck shell=bash
# The sets that propagate, add and resolve implicit arguments give IGC's own dumps of our kernels.
# With ALL=1 each kernel is compiled in each way, and not just in those that it was written for.
source "$SOURCE_DIR/tests/tools/conformance.sh"
folder=$SOURCE_DIR/tests/conformance/arguments
export OPTIONS=-cl-std=CL2.0 INTERNAL_OPTIONS=-cl-ext=+__cl_clang_function_pointers

# agree 'REGKEY=VALUE...' KERNEL...
agree() {
    local setting options=() regkeys=() kernels=("${@:2}")
    for setting in $1; do
        options+=(-D "$setting")
        regkeys+=("IGC_$setting")
    done
    kernels=("${kernels[@]/#/$folder/}")
    [[ -z ${ALL:-} ]] || kernels=("$folder"/*.cl)
    rm -rf corpus
    env "${regkeys[@]}" igc-corpus corpus "${kernels[@]}" >counts
    expect_contains "resolve-args: ${#kernels[@]} pairs" counts
    compare-argument-chain corpus "${options[@]}" || fail "llrw and IGC differ with $1"
}

agree FunctionControl=2 builtins.cl memory.cl
agree FunctionControl=3 recursion.cl indirect.cl
if [[ -n ${ALL:-} ]]; then
    agree FunctionControl=0
    agree FunctionControl=4
    agree 'FunctionControl=2 EnableImplicitArgAsIntrinsic=0'
    OPTIONS+=' -cl-opt-disable' agree FunctionControl=0
    DEVICE=skl agree 'FunctionControl=3 EnableGlobalStateBuffer=1 ForceInlineStackCallWithImplArg=0'
fi
