# shellcheck shell=bash
need_llvm 14
need_tool ocloc
run-doc "$SOURCE_DIR/docs/igc-tutorial.md"

# accesses DUMP_FOLDER: the kernel's kinds of load and store, with their cache flags, on one line.
accesses() {
    grep -ohE '(load|store)\.ugm\S*\.a64\S*' "$1"/*.asm | sort -u | paste -sd ' '
}

# run-doc allows lines that the page omits; these are all the accesses.
expect_output "load.ugm.d32.a64 store.ugm.d32.a64" accesses before
expect_output "load.ugm.d32.a64.uc.ca store.ugm.d32.a64.uc.wb" accesses default
expect_output "load.ugm.d32.a64.st.uc store.ugm.d32.a64.uc.wb" accesses tuned

# The page's advice for dg2.
IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=dg2 ocloc compile -q -llvm_input -file tuned.bc \
    -device dg2 -revision_id 8 -options -cl-intel-greater-than-4GB-buffer-required
expect_output "load.ugm.d32.a64.st.uc store.ugm.d32.a64.uc.wb" accesses dg2
