"""libclc's AMDGPU library as text: --preserve and find against opt reading and printing it."""
import subprocess
import tempfile
from pathlib import Path

from timing import (
    Command, large_module, measure_in_turns, phases, report_costs, report_limit, report_phases,
    report_target,
)

ROUNDS = 5
CALLEE = "llvm.amdgcn.rsq.f64"
RULE = f"rule one {{ %r = call @{CALLEE}(%x) => %r = fdiv 1.0, (call @llvm.sqrt(%x)) }}"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        text, out, rule = (Path(scratch, name) for name in ("in.ll", "out.ll", "one.llrw"))
        subprocess.run(["opt-14", "-S", large_module(), "-o", text], check=True)
        rule.write_text(RULE)
        calls = text.read_text().count(f"call double @{CALLEE}(")
        print(f"  {text.stat().st_size / 1e6:.0f} MB, with {calls} calls of @{CALLEE}")
        one: Command = ["llrw", "run", "-r", rule, "--preserve", text, "-o", out]
        subprocess.run(one, check=True)
        if not calls or f"call double @{CALLEE}(" in out.read_text():
            raise OSError("the rule did not rewrite the calls")
        costs = measure_in_turns({
            "opt-14 -S": [["opt-14", "-S", text, "-o", out]],
            "one callee": [one],
            "find": [["llrw", "find", f"call @{CALLEE}(_)", text]],
        }, ROUNDS, warm_up=0)
        speeds = report_costs(costs, ROUNDS)
        report_phases("one callee", phases(one))
        peephole: Command = ["llrw", "run", "-r", "std/peephole", "--preserve", text, "-o", out]
        speeds |= report_costs(measure_in_turns({
            "opt-14 -passes=instsimplify -S": [["opt-14", "-passes=instsimplify", "-S", text, "-o", out]],
            "std/peephole": [peephole],
            "std/peephole -j 2": [[*peephole, "-j", "2"]],
        }, ROUNDS, warm_up=0), ROUNDS)
    report_target("one callee", speeds["one callee"], 15)
    report_limit("its peak memory", costs["one callee"].megabytes / costs["opt-14 -S"].megabytes, 1 / 3)
    report_target("find", speeds["find"], 20)
    report_target("std/peephole -j 2", speeds["std/peephole -j 2"], 3)
