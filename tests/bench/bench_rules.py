"""What 1,000 rules that never match cost: on a large module against 10, and to load."""
import tempfile
from pathlib import Path

from timing import (
    Command, large_module, measure_in_turns, phases, report_costs, report_limit, report_phases,
)

ROUNDS = 9
START_UP_ROUNDS = 101
FEW, MANY = 10, 1000
INTEGER = ("add", "and", "shl", "or", "xor", "sub", "lshr", "mul", "ashr")
FLOAT = ("fadd", "fmul", "fsub", "fdiv")
PREDICATES = ("eq", "ne", "ult", "sgt", "slt", "ugt")


def rule(number: int) -> str:
    """Roots are common opcodes. Each rule fails on a constant or a callee that nothing has."""
    turn, shape = divmod(number, 10)
    outer, inner = INTEGER[turn % len(INTEGER)], INTEGER[turn // len(INTEGER) % len(INTEGER)]
    real, predicate = FLOAT[turn % len(FLOAT)], PREDICATES[turn % len(PREDICATES)]
    rare, absent = 1_234_567 + 7919 * number, f"@absent{number}"
    shapes = (
        f"%r = {outer} %x, {rare} => %r = %x",
        f"%t = {inner} %x, {rare}\n%r = {outer} %t, %y => %r = {outer} %x, %y",
        f"%t = {inner} %x, %y\n%r = {outer} %t, {rare} => %r = %t",
        f"%r = icmp {predicate} %x, {rare} => %r = false",
        f"%c = icmp {predicate} %a, {rare}\n%r = select %c, %x, %y => %r = %x",
        f"%r = call {absent}(%x) => %r = %x",
        f"%t = call {absent}(%x)\n%r = {real} %t, %y => %r = %y",
        f"%r = {real} %x, {rare}.5 => %r = %x",
        f"%s = {inner} %x, {rare}\n%t = xor %s, %y\n%r = {outer} %t, %z => %r = %z",
        f"%t = {outer} %x, {rare}\n%r = icmp {predicate} %t, %y => %r = true",
    )
    return f"rule r{number} {{\n{shapes[shape]}\n}}\n"


def write_rules(directory: Path, count: int) -> Path:
    path = directory / f"{count}.llrw"
    path.write_text("".join(map(rule, range(count))))
    return path


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        few, many = write_rules(scratch, FEW), write_rules(scratch, MANY)
        empty = scratch / "empty.ll"
        empty.write_text("define void @f() {\n  ret void\n}\n")
        whole: dict[str, list[Command]] = {
            f"{count:,} rules": [
                ["llrw", "run", "-r", rules, large_module(), "-o", rules.with_suffix(".bc")]
            ]
            for count, rules in ((FEW, few), (MANY, many))
        }
        speeds = report_costs(measure_in_turns(whole, ROUNDS, warm_up=0), ROUNDS)
        if few.with_suffix(".bc").read_bytes() != many.with_suffix(".bc").read_bytes():
            raise OSError("the outputs differ, so a rule matched")
        for label, (command,) in whole.items():
            report_phases(label, phases(command))
        report_limit(f"{MANY:,} rules over {FEW}", 1 / speeds[f"{MANY:,} rules"], 1.1)

        opt = "opt-14 -S, empty function"
        llrw: Command = ["llrw", "run", "-r", many, empty]
        start_up: dict[str, list[Command]] = {
            opt: [["opt-14", "-S", empty]],
            f"llrw, {MANY:,} rules, empty function": [llrw],
        }
        costs = measure_in_turns(start_up, START_UP_ROUNDS)
        report_costs(costs, START_UP_ROUNDS)
        times = phases(llrw, START_UP_ROUNDS)
        report_phases("that run", times)
        report_limit("loading over opt's start-up", times["load"] / costs[opt].seconds, 0.25)
