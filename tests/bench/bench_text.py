"""libclc's AMDGPU library as text: --preserve and find against opt reading and printing it."""
import subprocess
import tempfile
from pathlib import Path

from timing import (
    Command, large_module, measure_in_turns, phases, report_costs, report_limit, report_phases,
    report_target,
)

ROUNDS = 5
OPT = "opt-14 -S"
# The time goes by the size of the bodies that call it.
RESULTS = {"llvm.ssub.sat.i8": "sub %x, %x", "llvm.amdgcn.rsq.f64": "fdiv 1.0, (call @llvm.sqrt(%x))"}


def rewrite_calls(callee: str, text: Path, out: Path) -> Command:
    rule = text.with_name(f"{callee}.llrw")
    rule.write_text(f"rule one {{ %r = call @{callee}(%x, ...) => %r = {RESULTS[callee]} }}")
    command: Command = ["llrw", "run", "-r", rule, "--preserve", text, "-o", out]
    subprocess.run(command, check=True)
    before, after = (path.read_text().count(f"@{callee}(") - 1 for path in (text, out))
    print(f"  {before} calls of @{callee}")
    if not before or after:
        raise OSError("the rule did not rewrite the calls")
    return command


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        text, out = Path(scratch, "in.ll"), Path(scratch, "out.ll")
        subprocess.run(["opt-14", "-S", large_module(), "-o", text], check=True)
        print(f"  {text.stat().st_size / 1e6:.0f} MB")
        groups: dict[str, list[Command]] = {OPT: [["opt-14", "-S", text, "-o", out]]}
        for callee in RESULTS:
            groups[f"run {callee}"] = [rewrite_calls(callee, text, out)]
            groups[f"find {callee}"] = [["llrw", "find", f"call @{callee}(...)", text]]
        costs = measure_in_turns(groups, ROUNDS, warm_up=0)
        speeds = report_costs(costs, ROUNDS)
        for callee in RESULTS:
            report_phases(f"run {callee}", phases(groups[f"run {callee}"][0]))
        peephole: Command = ["llrw", "run", "-r", "std/peephole", "--preserve", text, "-o", out]
        speeds |= report_costs(measure_in_turns({
            "opt-14 -passes=instsimplify -S": [["opt-14", "-passes=instsimplify", "-S", text, "-o", out]],
            "std/peephole": [peephole],
            "std/peephole -j 2": [[*peephole, "-j", "2"]],
        }, ROUNDS, warm_up=0), ROUNDS)
    for callee in RESULTS:
        report_target(f"run {callee}", speeds[f"run {callee}"], 15)
        report_limit("its peak memory", costs[f"run {callee}"].megabytes / costs[OPT].megabytes, 1 / 3)
        report_target(f"find {callee}", speeds[f"find {callee}"], 20)
    report_target("std/peephole -j 2", speeds["std/peephole -j 2"], 3)
