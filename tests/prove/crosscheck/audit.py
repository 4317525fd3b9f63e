"""Holds the prover's verdicts against the engine, and keeps count."""
from __future__ import annotations

import collections
import random
import re
import traceback
from typing import Optional

from . import counterexamples
from .rules import Rule
from .tool import Failure, Record, Tool
from .trials import Trial

FEATURES = {
    "a family": r"^for ", "an open opcode": r"[=(] ?\$(op|any)\b", "a type guard": r"where .*(\$[A-Z]|width|lanes)",
    "a guard on a constant": r"where .*\$[a-k]\b", "floats": r"\bf(add|sub|mul|div|neg|cmp|abs|p)|tofp|half|_math",
    "lanes": r"element |shuffle|reduce|\.\.\.>", "pointers or memory": r"ptr|load|store", "a phi": r"phi"}
PATIENT_TIMEOUT, PATIENT_LIMIT = 3000, 120


class Audit:
    """`timeout` is the solver's, in milliseconds. `limit` is for all of a rule's proof, in seconds."""

    def __init__(self, tool: Tool, timeout: int, limit: float) -> None:
        self.tool, self.timeout, self.limit = tool, timeout, limit
        self.counts = collections.Counter[str]()

    def against_refutation(self, rule: Rule, proof: Record, rng: random.Random) -> Optional[str]:
        # This count shows how likely a wrong proof is to be found out.
        self.counts["refuted: generated functions show it too"] += Trial(self.tool, rule, [], rng).search() is not None
        return counterexamples.objection(self.tool, rule, proof, rng)

    def against_proof(self, rule: Rule, proof: Record, rng: random.Random) -> Optional[str]:
        trial = Trial(self.tool, rule, proof["assumptions"], rng)
        fault = trial.search()
        self.counts.update({f"proved: {what}": count for what, count in trial.counts.items()})
        self.counts["proved: fired in no generated function"] += not trial.example
        if fault and proof["undecided_types"]:
            for second in self.tool.prove(rule, PATIENT_TIMEOUT, PATIENT_LIMIT):
                if second["status"] == "refuted":
                    self.counts["proved: out of time at some types, and refuted given more"] += 1
                    return counterexamples.objection(self.tool, rule, second, rng)
        return fault

    def against_skip(self, rule: Rule, proof: Record, rng: random.Random) -> Optional[str]:
        if "can never" not in proof["reason"]:
            return None
        trial = Trial(self.tool, rule, [], rng)
        trial.search()
        return f"{proof['reason']}, and it fires in\n{trial.example}" if trial.example else None

    def judge_member(self, rule: Rule, proof: Record) -> None:
        status, text = proof["status"], rule.text("")
        self.counts[f"skipped: {proof['reason']}" if status == "skipped" else status] += 1
        if status in ("proved", "refuted"):
            self.counts["decided"] += 1
            self.counts.update(f"decided: with {name}" for name, sign in FEATURES.items() if re.search(sign, text))
        check = {"proved": self.against_proof, "refuted": self.against_refutation,
                 "skipped": self.against_skip}.get(status)
        # Seeded by the rule, so that a fault shows again when the rule is checked alone.
        if check and (fault := check(rule, proof, random.Random(text))):
            self.report(f"{status}, but {fault}", rule)

    def judge(self, rule: Rule) -> None:
        try:
            proofs = self.tool.prove(rule, self.timeout, self.limit)
            self.counts["left out, as the proof took too long"] += not proofs
            for member, proof in zip(rule.members(), proofs):
                self.judge_member(member, proof)
        except Failure as failure:
            self.report(str(failure), rule)
        except Exception:  # a bug of this program, which should not end a long run
            self.report(traceback.format_exc(), rule)

    def report(self, fault: str, rule: Rule) -> None:
        self.counts["faults"] += 1
        print(f"FAULT: {fault}\n{rule.text('faulty')}", flush=True)
