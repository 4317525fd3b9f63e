"""Has `llrw prove` judge seeded mutants of rules, and holds each verdict against the engine.

A proved rule must give no error and no wrong value on generated functions. A refuted rule must go
wrong on its counterexample. A rule that is said never to match must not fire.

Use a build for a recent LLVM: a counterexample may need a flag that an older one lacks.
"""
from __future__ import annotations

import argparse
import os
import random
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from .audit import Audit
from .mutations import mutate
from .rules import Library, Rule
from .tool import Tool

TESTS = Path(__file__).resolve().parents[1]
STD = TESTS.parents[1] / "rules" / "std"


def seed_groups(library: Library) -> list[list[Rule]]:
    """Each group is drawn from equally often."""
    sets = [sorted((STD / name).glob("*.llrw")) for name in ("peephole", "float", "vector")]
    own = [TESTS / "seeds.llrw", TESTS / "recent_folds.llrw"]
    groups = [[rule for path in paths if ".test" not in path.suffixes for rule in library.read(path)]
              for paths in (*sets, own)]
    return [*groups, groups[-1]]


def mutants(tool: Tool, groups: list[list[Rule]], rng: random.Random) -> Iterator[Rule]:
    seen = set()
    while True:
        rule = mutate(rng.choice(rng.choice(groups)), rng)
        if rule not in seen and tool.accepts(rule):
            seen.add(rule)
            yield rule


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="crosscheck", description=__doc__)
    parser.add_argument("--llrw", default="llrw", help="the program to check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="stop when so many rules are proved or refuted")
    parser.add_argument("--timeout", type=int, default=100, help="for llrw prove, in milliseconds")
    parser.add_argument("--limit", type=float, default=3, help="leave out a rule whose proof takes more seconds")
    parser.add_argument("--rules", type=Path, nargs="+", help="take these files' rules as they are, and no mutants")
    return parser.parse_args()


def main() -> int:
    options, library = parse_options(), Library()
    groups = seed_groups(library)
    given = [rule for path in options.rules or () for rule in library.read(path)]
    with tempfile.TemporaryDirectory() as folder:
        tool = Tool(os.path.abspath(options.llrw) if "/" in options.llrw else options.llrw, Path(folder), library)
        audit = Audit(tool, options.timeout, options.limit)
        rules = given if options.rules else mutants(tool, groups, random.Random(options.seed))
        for index, rule in enumerate(rules, 1):
            audit.judge(rule)
            if index % 100 == 0:
                print(f"{audit.counts['decided']} decided, {audit.counts['faults']} faults", file=sys.stderr)
            if audit.counts["decided"] >= options.count:
                break
    for what, count in sorted(audit.counts.items()):
        print(f"{count:8} {what}")
    return int(audit.counts["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
