"""Checks the prover against the engine, on seeded mutants of real rules."""
