"""Runs the counterexample that the prover saved for a rule."""
from __future__ import annotations

import random
from typing import Optional

from evaluator.memory import Memory
from evaluator.parser import parse
from evaluator.refinement import Comparison
from evaluator.values import Unsupported

from .rules import Rule
from .tool import Record, Tool


def objection(tool: Tool, rule: Rule, proof: Record, rng: random.Random) -> Optional[str]:
    """Why it does not show the rule to be wrong. It does if the engine fails on it, or changes its meaning."""
    path = (proof["counterexample"] or {}).get("file")
    if not path:
        return "no counterexample was saved"
    text = (tool.folder / path).read_text(encoding="utf-8")
    if complaint := tool.complaint(text):
        return f"the counterexample is invalid: {complaint}\n{text}"
    done = tool.apply(rule, text)
    if done.error:
        return None
    if not done.fired:
        return f"the rule does not match its counterexample\n{text}"
    try:
        before, after = parse(text), parse(done.module)
        for is_crowded in (False, True):
            if Comparison(before, after, "@counterexample", [], Memory(before.layout, is_crowded)).thoroughly(rng):
                return None
    except Unsupported as what:
        return f"the evaluator does not know {what}\n{text}{done.module}"
    return f"the rule keeps the meaning of its counterexample\n{text}{done.module}"
