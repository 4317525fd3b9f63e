"""The rewrite phase alone, against a C++ plugin for opt that gives the same output."""
import json
import random
import re
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from timing import Command, standard_error

ROOT = Path(__file__).resolve().parents[2]
PEER = Path(__file__).parent / "peer"
PLUGIN = ROOT / "build/bench/plugin.so"
SAME_IR = ROOT / "tests/tools/same-ir"
LIBCLC = Path("/usr/lib/clc/amdgcn--amdhsa.bc")
INSTRUCTIONS = 100_000
BLOCKS_PER_KERNEL = 20
STATEMENTS_PER_BLOCK = 12

GENISA = "@llvm.genx.GenISA"
GLOBAL, SW_STACK, SYNC_STACK = (f"i32 addrspace({space})*" for space in (1, 23, 24))

TAIL = f"""\
declare i1 {GENISA}.TraceRaySyncProceedHL(i32) nounwind
declare void {GENISA}.assume.uniform.p0i8(i8*) nounwind
declare {GLOBAL} {GENISA}.AsyncStackPtr.p1i32(i32) nounwind
declare i32 {GENISA}.ldraw.indexed.i32.p24i32({SYNC_STACK}, i32, i32, i1) nounwind
declare void {GENISA}.storeraw.indexed.p24i32.i32({SYNC_STACK}, i32, i32, i32, i1) nounwind
declare i32 {GENISA}.WaveShuffleIndex.i32(i32, i32, i32) nounwind
!IGCMetadata = !{{!0}}
!0 = !{{!"ModuleMD", !{{!"rtInfo", !1, !2, !3}}}}
!1 = !{{!"SWStackAddrspace", i32 23}}
!2 = !{{!"RTSyncStackAddrspace", i32 24}}
!3 = !{{!"RayQueryAllocSizeInBytes", i32 1}}
"""


class Kernel:
    """Mostly arithmetic. About half of the memory accesses are to a ray-tracing stack."""

    def __init__(self, number: int) -> None:
        self.random = random.Random(number)
        self.integers = ["%n"]
        parameters = f"{GLOBAL} %buffer, {SW_STACK} %sw, {SYNC_STACK} %sync, i32 %n"
        self.lines = [f"define spir_kernel void @k{number}({parameters}) {{", "entry:"]
        self.slots = [self.value("alloca i32") for _ in range(4)]
        self.rays = self.value(f"call {GLOBAL} {GENISA}.AsyncStackPtr.p1i32(i32 %n)")
        for slot in self.slots:
            self.emit(f"store i32 %n, i32* {slot}")
        for slot in self.slots[:2]:
            hinted = self.value(f"bitcast i32* {slot} to i8*")
            self.emit(f"call void {GENISA}.assume.uniform.p0i8(i8* {hinted})")
        for block in range(BLOCKS_PER_KERNEL):
            self.block(block)
        self.lines += ["  br label %exit", "exit:", "  ret void", "}"]

    def emit(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def value(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.emit(f"{name} = {instruction}")
        return name

    def define(self, instruction: str) -> None:
        self.integers.append(self.value(instruction))

    def operand(self) -> str:
        return self.random.choice(self.integers[-8:])

    def arithmetic(self) -> None:
        opcode = self.random.choice(["add", "sub", "mul", "and", "or", "xor", "shl"])
        self.define(f"{opcode} i32 {self.operand()}, {self.operand()}")

    def access(self) -> None:
        places = [(GLOBAL, "%buffer"), (GLOBAL, self.rays), (SW_STACK, "%sw"), ("i32*", "")]
        kind, base = self.random.choices(places, [4, 2, 3, 1])[0]
        if base:
            pointer = self.value(f"getelementptr i32, {kind} {base}, i32 {self.operand()}")
        else:
            pointer = self.random.choice(self.slots)
        if self.random.random() < 0.65:
            self.define(f"load i32, {kind} {pointer}")
        else:
            self.emit(f"store i32 {self.operand()}, {kind} {pointer}")

    def intrinsic(self) -> None:
        first, second = f"i32 {self.operand()}", f"i32 {self.operand()}"
        place, flags = f"{SYNC_STACK} %sync, {first}", "i32 4, i1 false"
        match self.random.randrange(4):
            case 0:
                self.define(f"call i32 {GENISA}.ldraw.indexed.i32.p24i32({place}, {flags})")
            case 1:
                self.emit(
                    f"call void {GENISA}.storeraw.indexed.p24i32.i32({place}, {second}, {flags})"
                )
            case _:
                self.define(f"call i32 {GENISA}.WaveShuffleIndex.i32({first}, {second}, i32 0)")

    def block(self, number: int) -> None:
        statements = [self.arithmetic, self.access, self.intrinsic]
        for statement in self.random.choices(statements, [15, 4, 1], k=STATEMENTS_PER_BLOCK):
            statement()
        if number % 10 == 5:
            more = self.value(f"call i1 {GENISA}.TraceRaySyncProceedHL(i32 {self.operand()})")
        else:
            more = self.value(f"icmp ult i32 {self.operand()}, %n")
        self.emit(f"br i1 {more}, label %b{number}, label %exit")
        self.lines.append(f"b{number}:")


def generate(instructions: int) -> str:
    kernels: list[str] = []
    while instructions > 0:
        lines = Kernel(len(kernels)).lines
        instructions -= sum(line.startswith(" ") for line in lines)
        kernels.append("\n".join(lines))
    return "\n".join(['target triple = "spir64-unknown-unknown"', *kernels, TAIL])


# Each makes one of the thirty rules fire once on the value {x}. The last line is its result.
FOLDABLE = [
    ["add i32 {x}, 0"],
    ["mul i32 {x}, 8"],
    ["sub i32 {x}, 7"],
    ["and i32 {x}, -1"],
    ["or i32 {x}, {x}"],
    ["sub i32 {x}, %n", "add i32 {last}, %n"],
    ["sub i32 0, %n", "add i32 {x}, {last}"],
    ["add i32 {x}, 3", "add i32 {last}, 5"],
    ["xor i32 {x}, %n", "xor i32 {last}, %n"],
    ["lshr i32 {x}, 4", "shl i32 {last}, 4"],
    ["zext i32 {x} to i64", "trunc i64 {last} to i32"],
]
FILLERS_PER_FOLD = 12
FOLDS_PER_FUNCTION = 20


def generate_foldable(instructions: int) -> str:
    """Chains in which every value is used, and about one instruction in fifteen can be folded."""
    chance = random.Random(1)
    lines: list[str] = []

    def emit(instruction: str) -> str:
        lines.append(f"  %v{len(lines)} = {instruction}")
        return f"%v{len(lines) - 1}"

    while len(lines) < instructions:
        lines.append(f"define i32 @f{len(lines)}(i32 %n, i32 %a, i32* %p) {{")
        value = "%a"
        for _ in range(FOLDS_PER_FUNCTION):
            for _ in range(FILLERS_PER_FOLD // 2 - 1):
                opcode = chance.choice(["add", "sub", "mul", "and", "or", "xor", "shl"])
                value = emit(f"{opcode} i32 {value}, {emit('load volatile i32, i32* %p')}")
            start = value = emit(f"ashr i32 {value}, %n")
            for line in chance.choice(FOLDABLE):
                value = emit(line.format(x=start, last=value))
            value = emit(f"udiv i32 {value}, %n")
        lines += [f"  ret i32 {value}", "}"]
    return "\n".join(lines)


def check_share_of_firings(module: Path, least: float) -> None:
    command: Command = ["llrw", "run", "--stats", "--json", "-r", PEER / "peephole30.llrw", module]
    fired = sum(json.loads(line)["fired"] for line in standard_error(command).splitlines())
    share = fired / sum(line.startswith(" ") for line in module.read_text().splitlines())
    print(f"  The thirty rules fire on {share:.1%} of the instructions of {module.name}.")
    if share < least:
        sys.exit("bench: plugin: that is too few")


def build_plugin() -> None:
    source = PEER / "plugin.cpp"
    if PLUGIN.exists() and PLUGIN.stat().st_mtime >= source.stat().st_mtime:
        return
    PLUGIN.parent.mkdir(parents=True, exist_ok=True)
    flags = subprocess.check_output(["llvm-config-14", "--cxxflags"], text=True).split()
    ours = ["-std=c++17", "-O2", "-DNDEBUG", "-shared", "-fPIC"]
    subprocess.run(["g++", *flags, *ours, source, "-o", PLUGIN], check=True)


def last_message(command: Command) -> str:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"bench: plugin: {command[0]} failed:\n{done.stderr}")
    return done.stderr.splitlines()[-1]


def same_ir(first: Path, second: Path) -> bool:
    """Tries the text without its comments first, since same-ir is slow on a large module."""
    comment = re.compile(r" *;[^\"]*$|^; ModuleID.*", re.DOTALL)
    with first.open() as left, second.open() as right:
        pairs = zip_longest(left, right, fillvalue="")
        if all(a == b or comment.sub("", a) == comment.sub("", b) for a, b in pairs):
            return True
    return subprocess.run([SAME_IR, first, second], stdout=subprocess.DEVNULL).returncode == 0


class Case(NamedTuple):
    name: str
    options: Command
    module: Path
    rounds: int
    target: float


def measure(case: Case, scratch: Path) -> tuple[float, float]:
    """The best times of the plugin and of llrw. They take turns, and the first turn is checked."""
    theirs, ours = scratch / "plugin.ll", scratch / "llrw.ll"
    opt: Command = ["opt-14", f"-load-pass-plugin={PLUGIN}", f"-passes={case.name}", case.module]
    llrw: Command = ["llrw", "run", "--phases", "--json", *case.options, case.module]
    plugin_times, llrw_times = [], []
    for turn in range(case.rounds):
        opt_output: Command = ["-disable-output"] if turn else ["-S", "-o", theirs]
        llrw_output: Command = ["--emit", "bc", "-o", scratch / "out.bc"] if turn else ["-o", ours]
        plugin_times.append(float(last_message([*opt, *opt_output]).split()[-1]))
        llrw_times.append(float(json.loads(last_message([*llrw, *llrw_output]))["rewrite"]))
        if turn == 0 and not same_ir(theirs, ours):
            sys.exit(f"bench: plugin: {case.name}: llrw and the plugin give different output")
    return min(plugin_times), min(llrw_times)


def run() -> None:
    build_plugin()
    with tempfile.TemporaryDirectory() as scratch:
        kernels = Path(scratch, "kernels.ll")
        kernels.write_text(generate(INSTRUCTIONS))
        cases = [
            Case(name, ["-r", f"igc/{name}", "--platform", "dg2-g11"], kernels, 9, target)
            for name, target in [("proceed", 1.3), ("assume_uniform", 1.3), ("cache_policy", 3)]
        ]
        foldable = Path(scratch, "foldable.ll")
        foldable.write_text(generate_foldable(INSTRUCTIONS))
        check_share_of_firings(foldable, 0.05)
        cases.append(Case("peephole30", ["-r", PEER / "peephole30.llrw"], foldable, 9, 1.3))
        if LIBCLC.exists():
            cases.append(Case("peephole30", ["-r", PEER / "peephole30.llrw"], LIBCLC, 7, 1))
        else:
            print(f"  Skipping peephole30: no {LIBCLC}; install libclc-14.")
        print(f"  {'rules':<16}{'input':<19}{'best of':>7}{'C++':>12}{'llrw':>12}{'ratio':>8}")
        for case in cases:
            plugin, llrw = measure(case, Path(scratch))
            verdict = "met" if llrw <= plugin * case.target else "MISSED"
            print(
                f"  {case.name:<16}{case.module.name:<19}{case.rounds:7}{plugin * 1e3:9.2f} ms"
                f"{llrw * 1e3:9.2f} ms{llrw / plugin:7.2f}x  at most {case.target:g}x, {verdict}"
            )
