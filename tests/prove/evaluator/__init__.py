"""An evaluator of LLVM IR, written from the language reference. It shares nothing with the prover."""
