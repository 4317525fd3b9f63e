# shellcheck shell=bash
# Whole compilations of our kernels, with helpers as stack calls.
source "$SOURCE_DIR/tests/tools/conformance.sh"
export DEVICE=skl IGC_FunctionControl=3

expect_kernels_agree --platform skl

IGC_EnableGlobalStateBuffer=1 expect_kernels_agree --platform skl -D EnableGlobalStateBuffer=1
# The argument buffer: without it, no stack call was compiled and the run above showed nothing new.
expect_contains '!{i32 58}' corpus/implicit-args/kernels-helpers.after.ll
