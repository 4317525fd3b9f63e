"""libclc's AMDGPU library from bitcode to bitcode: std/peephole against opt's instsimplify."""
import tempfile
from pathlib import Path

from timing import (
    Command, large_module, measure_in_turns, phases, report_costs, report_limit, report_phases,
    report_target,
)

ROUNDS = 9
OPT, LLRW, BESIDE = "opt-14 -passes=instsimplify", "llrw std/peephole", "the same with -j 2"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files: Command = [large_module(), "-o", Path(scratch, "out.bc")]
        opt: Command = ["opt-14", "-passes=instsimplify", *files]
        llrw: Command = ["llrw", "run", "-r", "std/peephole", *files]
        groups: dict[str, list[Command]] = {OPT: [opt], LLRW: [llrw], BESIDE: [[*llrw, "-j", "2"]]}
        costs = measure_in_turns(groups, ROUNDS, warm_up=0)
        speeds = report_costs(costs, ROUNDS)
        report_phases("std/peephole", phases(llrw))
    report_target("speed", speeds[LLRW], 1.3)
    report_target("with -j 2", speeds[BESIDE], 2)
    report_limit("peak memory", costs[LLRW].megabytes / costs[OPT].megabytes, 1)
