"""How igc/uniform_allocas grows with one kernel of ordinary control flow. Linear is 10x a row."""
import itertools
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from timing import Command, peak_megabytes, seconds

SIZES = (1_000, 10_000, 100_000)
ROUNDS = 3
LADDER_SHARE = 0.2
# The growth that counts as linear. Only the last row is judged, since start-up flatters the others.
LINEAR_ENOUGH = 15

UNIFORM, DIVERGENT = "%u", "%id"

HEAD = """\
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(i32 %u, <8 x i32> %r0, i16 %lx) {
entry:
  %id = zext i16 %lx to i32"""

# The implicit arguments are R0 and the local id in x, as the default IGC release numbers them.
TAIL = """\
}
!igc.functions = !{!0}
!0 = !{void (i32, <8 x i32>, i16)* @k, !{!1, !2}}
!1 = !{!"function_type", i32 0}
!2 = !{!"implicit_arg_desc", !{i32 0}, !{i32 8}}
"""


class Kernel:
    """Each shape starts in the open block, leaves another open, and has allocas of its own.

    Two more allocas are stored to from end to end: one stays uniform, and one does not.
    """

    def __init__(self) -> None:
        self.allocas = ["%always_uniform", "%ever_divergent"]
        self.lines: list[str] = []
        self.block = "%entry"
        self.blocks = 1
        self.numbers = itertools.count()

    def name(self, stem: str) -> str:
        return f"%{stem}{next(self.numbers)}"

    def emit(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def value(self, instruction: str) -> str:
        name = self.name("v")
        self.emit(f"{name} = {instruction}")
        return name

    def open(self, block: str) -> None:
        self.lines.append(f"{block[1:]}:")
        self.block = block
        self.blocks += 1

    def branch(self, left: str, right: str, yes: str, no: str) -> None:
        condition = self.value(f"icmp ult i32 {left}, {right}")
        self.emit(f"br i1 {condition}, label {yes}, label {no}")

    def store(self, value: str, alloca: str | None = None) -> None:
        if alloca is None:
            alloca = self.name("a")
            self.allocas.append(alloca)
        self.emit(f"store i32 {value}, i32* {alloca}")

    def diamond(self, source: str) -> None:
        yes, no, join = self.name("then"), self.name("else"), self.name("join")
        self.branch(source, str(self.blocks), yes, no)
        for arm in yes, no:
            self.open(arm)
            self.store(UNIFORM, None if arm == yes else "%ever_divergent")
            self.emit(f"br label {join}")
        self.open(join)
        self.store(self.value(f"phi i32 [ 1, {yes} ], [ 2, {no} ]"))

    def loop(self, count: str, body: Callable[[], None], break_on: str | None = None) -> None:
        header, inside, latch, done = map(self.name, ("header", "body", "latch", "done"))
        before, following = self.block, self.name("next")
        self.emit(f"br label {header}")
        self.open(header)
        index = self.value(f"phi i32 [ 0, {before} ], [ {following}, {latch} ]")
        self.branch(index, count, inside, done)
        self.open(inside)
        self.store(index)
        body()
        if break_on is None:
            self.emit(f"br label {latch}")
        else:
            self.branch(index, break_on, latch, done)
        self.open(latch)
        self.emit(f"{following} = add i32 {index}, 1")
        self.emit(f"br label {header}")
        self.open(done)
        self.store(index)

    def sequence(self, source: str) -> None:
        self.diamond(source)
        self.loop(UNIFORM, lambda: self.loop(source, lambda: self.diamond(UNIFORM)))
        self.loop(UNIFORM, lambda: self.diamond(source), break_on=source)
        self.store(self.value("load i32, i32* %always_uniform"), "%always_uniform")

    def early_exit(self, target: str) -> None:
        rung = self.name("rung")
        self.branch(DIVERGENT, str(self.blocks), rung, target)
        self.open(rung)
        self.store(UNIFORM)
        self.store(UNIFORM, "%ever_divergent")


def generate(blocks: int) -> str:
    """The ladder of early exits comes last, since all that follows its first rung is divergent."""
    kernel = Kernel()
    kernel.store(UNIFORM, "%always_uniform")
    while kernel.blocks < blocks * (1 - LADDER_SHARE):
        kernel.sequence(UNIFORM)
        kernel.sequence(DIVERGENT)
    while kernel.blocks < blocks - 2:
        kernel.early_exit("%fail" if kernel.blocks % 2 else "%exit")
    kernel.emit("br label %exit")
    kernel.open("%fail")
    kernel.emit("br label %exit")
    kernel.open("%exit")
    kernel.emit("ret void")
    allocas = [f"  {name} = alloca i32" for name in kernel.allocas]
    return "\n".join([HEAD, *allocas, *kernel.lines, TAIL])


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: Command) -> Cost:
    return Cost(min(seconds(command) for _ in range(ROUNDS)), peak_megabytes(command))


def print_table(label: str, costs: list[Cost]) -> None:
    print(f"  {label}, best of {ROUNDS} runs")
    print(f"  {'blocks':>9}{'time':>13}{'per block':>11}{'growth':>8}"
          f"{'peak memory':>13}{'per block':>11}{'growth':>8}")
    for row, (blocks, cost) in enumerate(zip(SIZES, costs)):
        growth = [f"{now / then:.1f}x" if row else "" for now, then in zip(cost, costs[row - 1])]
        print(
            f"  {blocks:9,}{cost.seconds * 1e3:10.1f} ms{cost.seconds * 1e6 / blocks:8.1f} us"
            f"{growth[0]:>8}{cost.megabytes:10.1f} MB{cost.megabytes * 1024 / blocks:8.1f} KB"
            f"{growth[1]:>8}"
        )


def report_answer(blocks: int, output: str) -> None:
    """Stops if the kernel did not exercise both answers, since its times would mean nothing."""
    allocas = [line for line in output.splitlines() if " = alloca " in line]
    uniform = {line.split()[0] for line in allocas if "!uniform" in line}
    print(f"  {blocks:,} blocks: {len(uniform):,} of {len(allocas):,} allocas are uniform")
    if "%always_uniform" not in uniform or "%ever_divergent" in uniform:
        sys.exit("bench: uniformity: wrong answer for %always_uniform or %ever_divergent")


def run() -> None:
    plain: list[Cost] = []
    analysed: list[Cost] = []
    with tempfile.TemporaryDirectory() as scratch:
        kernel, output, no_rules = (Path(scratch, name) for name in ("k.ll", "out.ll", "none.llrw"))
        no_rules.touch()
        for blocks in SIZES:
            kernel.write_text(generate(blocks))
            command: Command = ["llrw", "run", "--platform", "dg2", kernel, "-o", output]
            plain.append(measure([*command, "-r", no_rules]))
            analysed.append(measure([*command, "-r", "igc/uniform_allocas"]))
            report_answer(blocks, output.read_text())
    print_table("no rules", plain)
    print_table("igc/uniform_allocas", analysed)
    for what, previous, last in zip(("time", "memory"), analysed[-2], analysed[-1]):
        verdict = "met" if last / previous <= LINEAR_ENOUGH else "MISSED"
        print(f"  Target for the last growth in {what}: at most {LINEAR_ENOUGH}x, {verdict}.")
