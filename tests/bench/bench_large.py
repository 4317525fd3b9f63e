"""libclc's AMDGPU library from bitcode to bitcode: std/peephole against opt's instsimplify."""
import tempfile
from pathlib import Path

from timing import (
    Command, large_module, measure_in_turns, phases, report_costs, report_limit, report_phases,
    report_target,
)

ROUNDS = 9
OPT, LLRW = "opt-14 -passes=instsimplify", "llrw std/peephole"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files: Command = [large_module(), "-o", Path(scratch, "out.bc")]
        opt: Command = ["opt-14", "-passes=instsimplify", *files]
        llrw: Command = ["llrw", "run", "-r", "std/peephole", *files]
        costs = measure_in_turns({OPT: [opt], LLRW: [llrw]}, ROUNDS, warm_up=0)
        speeds = report_costs(costs, ROUNDS)
        report_phases("std/peephole", phases(llrw))
    report_target("speed", speeds[LLRW], 1.3)
    report_limit("peak memory", costs[LLRW].megabytes / costs[OPT].megabytes, 1)
