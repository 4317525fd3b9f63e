"""What ten times the input costs, for things that are done to each instruction. Linear is 10x."""
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from timing import report_limit

ROUNDS = 9
LIMIT = 13

HEAD = "declare i32 @work(i32)\ndeclare void @note(i32)\n"


def repeated(size: int, template: str) -> str:
    """In the template, {i} counts from 1 and {p} is one less."""
    return "".join(template.format(i=i, p=i - 1) for i in range(1, size + 1))


def function(body: str) -> str:
    return f"{HEAD}define i32 @f(i32 %v0, i1 %c) {{\nentry:\n{body}}}\n"


def functions(size: int) -> str:
    return HEAD + repeated(size, "define i32 @f{i}(i32 %x) {{\n%a = add i32 %x, 0\n"
                                 "%b = call i32 @work(i32 %a)\nret i32 %b\n}}\n")


def block(size: int, attachment: str = "") -> str:
    unit = "%a{i} = add i32 %v{p}, 0\n%v{i} = call i32 @work(i32 %a{i})" + attachment + "\n"
    return function(repeated(size, unit) + f"ret i32 %v{size}\n")


def tagged(size: int) -> str:
    return block(size, ", !tag !{i}") + repeated(size, '!{i} = !{{!"k{i}", i32 {i}}}\n')


def unnamed(size: int) -> str:
    lines = (f"%{i} = add i32 %{i - 1 if i else 'v0'}, 0\n%{i + 1} = call i32 @work(i32 %{i})\n"
             for i in range(0, 2 * size, 2))
    return function("".join(lines) + f"ret i32 %{2 * size - 1}\n")


def diamonds(size: int) -> str:
    unit = ("br label %b{i}\nb{i}:\nbr i1 %c, label %t{i}, label %j{i}\n"
            "t{i}:\n%w{i} = call i32 @work(i32 %v{p})\nbr label %j{i}\n"
            "j{i}:\n%v{i} = phi i32 [%v{p}, %b{i}], [%w{i}, %t{i}]\n")
    return function(repeated(size, unit) + f"ret i32 %v{size}\n")


def loop(size: int) -> str:
    body = repeated(size, "br label %b{i}\nb{i}:\n%v{i} = call i32 @work(i32 %v0)\n")
    return function(body + "br i1 %c, label %b1, label %out\nout:\nret i32 0\n")


def wide_phi(size: int) -> str:
    cases = repeated(size, "i32 {i}, label %b{i}\n")
    arms = repeated(size, "b{i}:\n%v{i} = call i32 @work(i32 {i})\nbr label %out\n")
    entries = repeated(size, ", [%v{i}, %b{i}]")
    return function(f"switch i32 %v0, label %out [{cases}]\n{arms}"
                    f"out:\n%r = phi i32 [0, %entry]{entries}\nret i32 %r\n")


def much_used(size: int) -> str:
    unit = "%m{i} = mul i32 %h, {i}\ncall void @note(i32 %m{i})\n"
    return function(f"%h = call i32 @work(i32 %v0)\n{repeated(size, unit)}ret i32 0\n")


def rules(size: int) -> str:
    return repeated(size, "rule r{i} {{ %r = call @g{i}(%x) => %r = call i32 @h{i}(%x) }}\n")


class Job(NamedTuple):
    name: str
    generate: Callable[[int], str]
    size: int
    words: str = "run -r job.lua"
    for_each_call: str = ""  # the body of job.lua's loop


RULES = """\
rule add_zero { %r = add %x, 0 => %r = %x }
rule near { %r = add %x, 1 => %r = %x }
rule shared { %r = mul %x, $c
              where uses(%x) ugt 1 => %r = xor %x, $c }
"""
NOTE = 'llrw.builder(c):call("note", {c:operand(1)})'
IF_THEN = """local b = llrw.builder(c)
b:if_then(b:icmp("slt", c:operand(1), 0), function(arm) arm:call("note", {c:operand(1)}) end)"""
APPEND = """local list = m:metadata("mine") or {}
list[#list + 1] = {c.func, #list}
m:set_metadata("mine", list)"""
CLONE = """for call in c.func:clone(c.func.name .. "_copy"):instructions("call") do
llrw.builder(call):call("note", {call:operand(1)})
local _ = call:operand(1).users
end"""

JOBS = (
    Job("trace, unnamed values", unnamed, 3000, "run -r job.llrw --trace"),
    Job("trace, many functions", functions, 3000, "run -r job.llrw --trace"),
    Job("find", functions, 3000, "find call"),
    Job("why", functions, 3000, "why -r job.llrw near"),
    Job("tostring", unnamed, 3000, for_each_call="local _ = tostring(c)"),
    Job("tostring, attachments", tagged, 3000, for_each_call="local _ = tostring(c)"),
    Job("remark", unnamed, 3000, for_each_call='llrw.remark("call", {at = c}, c)'),
    Job("split_block", block, 3000, for_each_call="c:split_block()"),
    Job("if_then", block, 1500, for_each_call=IF_THEN),
    Job("is_reachable, if_then", diamonds, 1000,
        for_each_call=f"if c.block.is_reachable then {IF_THEN} end"),
    Job("is_uniform, insert", block, 3000, for_each_call=f"c:is_uniform({{}}); {NOTE}"),
    Job("loop", loop, 3000, for_each_call="local _ = c:loop()"),
    Job("split_edge", wide_phi, 3000, for_each_call="c.block:split_edge(c.block.successors[1])"),
    Job("clone, users", functions, 1500, for_each_call=CLONE),
    Job("named metadata", functions, 2000, for_each_call=APPEND),
    Job("uses", much_used, 3000, "run -r job.llrw"),
    Job("check", rules, 2000, "check"),
)


def processor_seconds(job: Job, path: Path) -> float:
    command = ["llrw", *job.words.split(), str(path)]
    with subprocess.Popen(command, cwd=path.parent, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0 and (child.returncode, job.name) != (1, "why"):
        raise subprocess.CalledProcessError(child.returncode, command)
    return float(usage.ru_utime + usage.ru_stime)


def measure(job: Job, directory: Path) -> tuple[float, float]:
    (directory / "job.lua").write_text(
        f'return function(m) for c in m:calls("work") do\n{job.for_each_call}\nend end\n')
    suffix = "llrw" if job.generate is rules else "ll"
    small, large = directory / f"small.{suffix}", directory / f"large.{suffix}"
    small.write_text(job.generate(job.size))
    large.write_text(job.generate(10 * job.size))
    times = [(processor_seconds(job, small), processor_seconds(job, large)) for _ in range(ROUNDS)]
    return min(pair[0] for pair in times), min(pair[1] for pair in times)


def run() -> None:
    worst = 0.0
    print(f"  {f'best of {ROUNDS} runs':<24}{'size':>7}{'processor time, ms':>20}{'growth':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "job.llrw").write_text(RULES)
        for job in JOBS:
            before, after = measure(job, Path(scratch))
            worst = max(worst, after / before)
            print(f"  {job.name:<24}{job.size:7,}{before * 1e3:10.1f}{after * 1e3:10.1f}"
                  f"{after / before:7.1f}x", flush=True)
    report_limit("the worst growth in time", worst, LIMIT)
