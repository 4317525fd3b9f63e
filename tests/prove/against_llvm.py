"""Holds the evaluator against LLVM: what `opt` makes of random instructions on constants must be one
of the results that the evaluator allows. Usage: against_llvm.py LLVM_MAJOR [COUNT]."""
from __future__ import annotations

import random
import re
import subprocess
import sys

from crosscheck.inference import FLOAT_INTRINSICS, INTEGER_INTRINSICS, REDUCTIONS, Conflict
from crosscheck.instances import Instance, module_text
from crosscheck.patterns import Match
from evaluator.ir import Module
from evaluator.irtypes import Layout
from evaluator.memory import Memory
from evaluator.parser import parse
from evaluator.refinement import Comparison

OPERANDS = ("$a", "$b", "$c")
MATCHES = [
    *["$op $a, $b", "$op <$a...>, <$b...>", "$op $a", "$op $a to $T", "$op $p $a, $b"] * 12,
    "select $a, $b, $c", "select <$a...>, <$b...>, <$c...>", "bitcast <$a...> to $T", "extractelement <$a...>, $b",
    "insertelement <$a...>, $b, $c", "shufflevector <$a...>, <$b...>, <$m...>",
    *(f"call @llvm.{name}({', '.join(OPERANDS[:len(letters)])})"
      for name, letters in {**INTEGER_INTRINSICS, **FLOAT_INTRINSICS}.items()),
    *(f"call @llvm.vector.reduce.{name}(<$a...>)" for name, kind in REDUCTIONS.items() if kind == "i")]


def generate(count: int, llvm: int, layout: Layout, rng: random.Random) -> dict[str, Instance]:
    found: dict[str, Instance] = {}
    while len(found) < count:
        name = f"@f{len(found)}"
        try:
            instance = Instance(name, Match(f"%r = {rng.choice(MATCHES)}", {}, rng).nodes, "", layout, llvm, rng)
        except Conflict:
            continue
        # LLVM misfolds a bitcast between lanes of which neither is a multiple of the other.
        if not re.search("ptr|undef|bitcast.*<[35] x", instance.text):
            found[name] = instance
    return found


def main() -> int:
    llvm, count = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1500
    rng, wrong, defined = random.Random(1), 0, 0
    for layout in (Layout(""), Layout("E")):
        instances = generate(count // 2, llvm, layout, rng)
        text = module_text(layout, list(instances.values()))
        folded = subprocess.run(["opt", "-S", "-passes=instsimplify"], input=text, stdout=subprocess.PIPE,
                                text=True, check=True).stdout
        before, after = parse(text), parse(folded)
        for name, instance in instances.items():
            old, new = (Module(layout, {name: each.functions[name]}) for each in (before, after))
            comparison = Comparison(old, new, name, [], Memory(layout))
            first = comparison.some_results(0, rng)[0]
            defined += first is not None and None not in first.value
            if difference := comparison.quickly(rng):
                print(f"{instance.text}by LLVM, {difference}\n")
                wrong += 1
    print(f"{count} instructions, {defined} without poison, {wrong} on which LLVM disagrees")
    return int(wrong > 0 or 2 * defined < count)


if __name__ == "__main__":
    sys.exit(main())
