"""property.py SEED COUNT FILE...: holds `llrw run --preserve` and `llrw find` to a plain run.

Each trial lays out one of the files anew, and runs a shipped set or a random rule on it. It needs
llrw and the matching opt on PATH, and leaves the files of a failure in the current folder.
"""
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from layouts import scramble

RULES = Path(__file__).resolve().parents[2] / "rules"
SETS = sorted(str(path.relative_to(RULES).with_suffix("")) for path in RULES.glob("*/*.llrw") if ".test" not in path.name)
TEMPLATES = [
    "%r = OP %x, %y => %r = OP %y, %x like %r",
    "%r = OP %x, _ => %r = %x",
    "%r = OP %x, %y => %r = OP (freeze %x), %y",
    "%r = OP %x, _ where one_use(%x) => %r = %x",
    "%r = OP _, %y where uses(%y) ugt 2 => %r = %y",
    "%r = OP ... => keep\nattach %r, !seen !{i32 1, !{!\"}\"}}",
    "%r = OP ... => call void @hook()\nkeep",
    "%r = OP ... => call void @hook(\"a { string\") cold\nkeep",
    "%r = load ... => detach %r, !tbaa\nkeep",
    "%r = load %p => %r = load volatile %p like %r",
    "store ... => erase",
    "ret ... => call void @hook()\nkeep",
    "%r = call @CALLEE(%xs...) => %r = call @other(%xs...) like %r",
    "%r = call @CALLEE(...) where is_dead(%r) => erase",
    "%r = call @CALLEE(%xs...) => %r = call @CALLEE(%xs...) nounwind cold",
    "%r = call @CALLEE(...) => call void @hook()\nkeep",
    "%r = call @CALLEE(...) => keep\ncall void @CALLEE2()",
    "br _, %a, _ => br %a",
]


def run(*command: object) -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run([str(word) for word in command], capture_output=True, check=False)


def random_rule(text: str, rng: random.Random) -> str:
    callees = re.findall(r"call [^@\n]*@([\w.$]+)\(", text) or ["none"]
    opcodes = re.findall(r"= (add|sub|mul|and|or|xor|shl|fadd|fmul) ", text) or ["add"]
    rule = rng.choice(TEMPLATES).replace("OP", rng.choice(opcodes))
    return rule.replace("CALLEE2", rng.choice(callees)).replace("CALLEE", rng.choice(callees))


def read_and_print(text: bytes, flags: list[str]) -> bytes:
    done = subprocess.run(["opt", "-S", *flags], input=text.removeprefix(b"\xef\xbb\xbf"), capture_output=True, check=False)
    assert not done.returncode, f"LLVM cannot read a result: {done.stderr.decode()}"
    return done.stdout


def has_outdated_intrinsics(source: Path, flags: list[str]) -> bool:
    printed = read_and_print(source.read_bytes(), flags)
    return any(name not in printed for name in re.findall(rb"@llvm\.(?!dbg)[\w.]+\(", source.read_bytes()))


def as_llvm_reads(path: str, flags: list[str], sorts_intrinsics: bool) -> list[bytes]:
    """LLVM declares an outdated intrinsic anew after all else, so no text can say where it stands."""
    printed = read_and_print(Path(path).read_bytes(), flags)
    if sorts_intrinsics:
        declaration = re.compile(rb"^declare [^\n@]*@llvm\..*\n", re.M)
        printed = read_and_print(declaration.sub(b"", printed) + b"".join(sorted(declaration.findall(printed))), flags)
    lines = [re.sub(rb" *; preds = .*", b"", line) for line in printed.split(b"\n")]
    return [line for line in lines if not line.startswith((b"; ModuleID", b"source_filename"))]


def check_find(pattern: str) -> None:
    """A use of is_declared makes llrw read every body."""
    some, whole = (run("llrw", "find", pattern + more, "in.ll") for more in ("", '\nwhere !is_declared("no such")'))
    assert (some.returncode, some.stdout) == (whole.returncode, whole.stdout), f"find differs for {pattern}"


def trial(source: Path, flags: list[str], rng: random.Random) -> str:
    text = source.read_text()
    written = scramble(text, rng)
    Path("in.ll").write_bytes(written)
    rules = [rng.choice(SETS)]
    if rng.random() < 0.65:
        chosen = [random_rule(text, rng) for _ in range(rng.choice([1, 1, 2]))]
        steps = "".join(f"once r{i}\n" for i in range(len(chosen)))
        Path("r.llrw").write_text("".join(f"rule r{i} {{ {rule} }}\n" for i, rule in enumerate(chosen)) + f"steps {{\n{steps}}}\n")
        rules = ["r.llrw"]
        check_find(chosen[0].split(" =>")[0])
    command = ["llrw", "run", "--platform", "dg2", "-r", *rules, "in.ll"]
    plain = run(*command, "--trace", "-o", "plain.ll")
    kept = run(*command, "--preserve", "--diff", "-j", rng.choice([1, 2]), "-o", "kept.ll")
    assert kept.returncode == plain.returncode, f"{rules}: {plain.stderr.decode()[-500:]}{kept.stderr.decode()}"
    if plain.returncode:
        return "errors"
    result = Path("kept.ll").read_bytes()
    if not re.search(rb"^in.ll: rewrite \d+", plain.stderr, re.M):
        assert result == written and not kept.stdout, f"{rules} changed the text without firing"
        return "unchanged"
    is_outdated = has_outdated_intrinsics(source, flags)
    assert as_llvm_reads("kept.ll", flags, is_outdated) == as_llvm_reads("plain.ll", flags, is_outdated), f"{rules} give another module"
    notes = re.compile(rb"; note\d+")
    assert sorted(notes.findall(result)) == sorted(notes.findall(written)), f"{rules} lose or repeat a comment"
    assert b"\r\n" not in written or not re.search(rb"(?<!\r)\n", result), f"{rules} mix line ends"
    if kept.stdout:
        subprocess.run(["patch", "--binary", "--quiet", "-p0"], input=kept.stdout, check=True)
    assert Path("in.ll").read_bytes() == result, f"the diff of {rules} gives another text"
    return "changed"


def is_valid(path: Path, flags: list[str]) -> bool:
    return not run("opt", "-disable-output", *flags, path).returncode


def main(seed: int, count: int, paths: list[str]) -> None:
    outcomes: Counter[str] = Counter()
    for number in range(seed, seed + count):
        rng = random.Random(number)
        path = Path(rng.choice(paths))
        flags = [] if is_valid(path, []) else ["-opaque-pointers"]
        if flags and not is_valid(path, flags):
            continue
        try:
            outcomes[trial(path, flags, rng)] += 1
        except AssertionError as failure:
            sys.exit(f"seed {number}, {path}: {failure}")
    print(dict(outcomes))
    assert outcomes["changed"] >= count // 8, "too few trials changed anything"


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
