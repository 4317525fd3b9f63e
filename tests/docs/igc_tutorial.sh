# shellcheck shell=bash
source "$SOURCE_DIR/tests/exec/common.bash"
need_igc
run-doc "$SOURCE_DIR/docs/igc-tutorial.md"

# run-doc allows lines that the page omits; these are all the accesses.
tuned=(llrw exec --before 'EmitPass#1' -r buffers.llrw --platform streaming.lua -- sh compile.sh)
expect_output $'load.ugm.d32x2.a64.st.uc\nload.ugm.d32.a64.uc.ca\nstore.ugm.d32.a64.uc.wb' "${tuned[@]}"

# The page's advice for dg2.
sed -i 's/-device pvc/-device dg2 -revision_id 8 -options -cl-intel-greater-than-4GB-buffer-required/' compile.sh
llrw exec --before EmitPass -r "$SOURCE_DIR/tests/demo/stream.llrw" -- sh compile.sh | sort -u >accesses
expect_output $'load.ugm.d32.a64.st.uc\nload.ugm.d32x2.a64.st.uc' grep load accesses
