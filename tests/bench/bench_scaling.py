"""What ten times the functions, instructions, metadata nodes or files costs. Linear is 10x.

If LLRW_BENCH_KEEP names a directory, the inputs are left there.
"""
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from timing import Command, measure_in_turns, phases, report_limit, report_phases

ROUNDS = 9
LIMIT = 12

HEAD = """\
target triple = "spir64-unknown-unknown"
declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32) nounwind
declare spir_func i32 @__builtin_IB_get_local_id_x()
"""

RT_INFO = '!{!"rtInfo", !{!"SWStackAddrspace", i32 23}}'

# Something for each IGC set and for the peephole rules. # is the number of the copy.
UNIT = """\
  %slot# = alloca i32
  store i32 %u, i32* %slot#
  %id# = call spir_func i32 @__builtin_IB_get_local_id_x()
  %top# = load i32, i32 addrspace(23)* %stack
  %same# = add i32 %top#, 0
  %once# = xor i32 %same#, -1
  %twice# = xor i32 %once#, -1
  %more# = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 %twice#)
  %pick# = select i1 %more#, i32 %id#, i32 %u
  store i32 %pick#, i32 addrspace(23)* %stack
"""


class RuleSet(NamedTuple):
    name: str
    options: Command
    appears: tuple[str, ...]
    vanishes: tuple[str, ...]


RULE_SETS = (
    RuleSet(
        "igc/all",
        ["--platform", "dg2", "-D", "shader=raytracing"],
        appears=("!uniform", "!lsc.cache.ctrl", "implicit_arg_desc"),
        vanishes=("call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL",),
    ),
    RuleSet("std/peephole", [], appears=(), vanishes=(" = add ", " = xor ")),
)


def module(functions: int = 1, units: int = 1, nodes: int = 1) -> str:
    """The extra nodes hang from IGC's own tree, where the scripts have to look past them."""
    body = "".join(UNIT.replace("#", str(unit)) for unit in range(units))
    lines = [HEAD]
    for number in range(functions):
        lines += [
            f"define spir_kernel void @k{number}(i32 %u, i32 addrspace(23)* %stack) {{",
            f"{body}  ret void\n}}",
            f"!{number + 3} = !{{void (i32, i32 addrspace(23)*)* @k{number}, !1}}",
        ]
    kernels, extras = range(3, 3 + functions), range(3 + functions, 3 + functions + nodes)
    lines += [f'!{node} = !{{!"extra{node}", i32 {node}}}' for node in extras]
    lines += [
        f"!igc.functions = !{{{', '.join(f'!{node}' for node in kernels)}}}",
        "!IGCMetadata = !{!0}",
        f'!0 = !{{!"ModuleMD", {", ".join(f"!{node}" for node in extras)}, {RT_INFO}}}',
        "!1 = !{!2}",
        '!2 = !{!"function_type", i32 0}\n',
    ]
    return "\n".join(lines)


# The smaller size, large enough that start-up does not hide the growth, and the texts for a size.
DIMENSIONS: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "functions": (1_000, lambda size: [module(functions=size)]),
    "instructions": (10_000, lambda size: [module(units=size // UNIT.count("\n"))]),
    "metadata nodes": (10_000, lambda size: [module(nodes=size)]),
    "files": (30, lambda size: [module(functions=5)] * size),
}


def write_inputs(directory: Path, texts: list[str]) -> list[Path]:
    (directory / "out").mkdir(parents=True, exist_ok=True)
    paths = [directory / f"{number}.ll" for number in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_text(text)
    return paths


def llrw(rules: RuleSet, inputs: list[Path]) -> Command:
    out = inputs[0].parent / "out"
    return ["llrw", "run", "-r", rules.name, *rules.options, "-j", "1", "--out-dir", out, *inputs]


def check_fired(rules: RuleSet, source: Path) -> None:
    output = (source.parent / "out" / source.name).read_text()
    wrong = [text for text in rules.appears if text not in output]
    wrong += [text for text in rules.vanishes if text in output]
    if wrong:
        raise OSError(f"{rules.name} did not do its work on {source}: {wrong}")


def run_in(directory: Path) -> None:
    worst_time = worst_memory = 0.0
    print(f"  {f'median of {ROUNDS} runs':<42}{'time, ms':>19}{'growth':>8}"
          f"{'peak memory, MB':>17}{'growth':>8}")
    for dimension, (size, generate) in DIMENSIONS.items():
        small, large = (
            write_inputs(directory / f"{dimension.split()[0]}-{count}", generate(count))
            for count in (size, size * 10)
        )
        for rules in RULE_SETS:
            groups = {"small": [llrw(rules, small)], "large": [llrw(rules, large)]}
            before, after = measure_in_turns(groups, ROUNDS, warm_up=0).values()
            check_fired(rules, large[-1])
            time, memory = after.seconds / before.seconds, after.megabytes / before.megabytes
            worst_time, worst_memory = max(worst_time, time), max(worst_memory, memory)
            print(
                f"  {f'{rules.name}, {size:,} {dimension} x 10':<42}"
                f"{before.seconds * 1e3:9.1f}{after.seconds * 1e3:10.1f}{time:7.1f}x"
                f"{before.megabytes:9.1f}{after.megabytes:8.1f}{memory:7.1f}x",
                flush=True,
            )
            for label, (command,) in groups.items():
                report_phases(f"the {label} input", phases(command))
    report_limit("the worst growth in time", worst_time, LIMIT)
    report_limit("the worst growth in memory", worst_memory, LIMIT)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run_in(Path(os.environ.get("LLRW_BENCH_KEEP") or scratch))
