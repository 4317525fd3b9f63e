# shellcheck shell=bash
# Whole compilations of our kernels, with helpers left to IGC and then kept as subroutines.
source "$SOURCE_DIR/tests/tools/conformance.sh"

DEVICE=dg2 expect_kernels_agree --platform dg2
DEVICE=dg2 IGC_FunctionControl=2 expect_kernels_agree --platform dg2
