"""What llrw exec adds to ocloc, and to a command that never loads LLVM.

The programs are those of piglit and darktable for which IGC runs its uniform-alloca pass.
LLRW_KERNELS names a directory that igc-kernels has filled. Without it, the first run makes one.
"""
import os
import subprocess
import tempfile
from pathlib import Path

from timing import Command, locate, measure_in_turns, report_costs, report_limit, seconds

ROOT = Path(__file__).resolve().parents[2]
PASS = "Annotate Uniform Allocas Pass"
IGC_ROUNDS = 3
SHELLS = 200
SHELL_ROUNDS = 41


def compile_command(program: Path, scratch: str) -> Command:
    return ["ocloc", "compile", "-q", "-file", program, "-device", "pvc", "-out_dir", scratch,
            "-options", "-w -I ."]


def has_pass(program: Path, scratch: str) -> bool:
    done = subprocess.run(["llrw", "exec", "--list", "--", *compile_command(program, scratch)],
                          cwd=program.parent, capture_output=True, text=True, check=False)
    return done.returncode == 0 and PASS in done.stdout.splitlines()


def measure_igc(scratch: str) -> None:
    folder = os.environ.get("LLRW_KERNELS", str(ROOT / "build/bench/kernels"))
    listed = subprocess.check_output([ROOT / "tests/tools/igc-kernels", folder], text=True)
    programs = [Path(line) for line in listed.splitlines() if has_pass(Path(line), scratch)]
    if not programs:
        raise FileNotFoundError(f"no program in {folder} has IGC's uniform-alloca pass")
    prefix: Command = [locate("llrw"), "exec", "--instead", PASS, "-r", "igc/uniform_allocas",
                       "--platform", "pvc", "--"]
    plain = ours = 0.0
    home = os.getcwd()
    for program in programs:  # the two take turns on each program, and its best times count
        os.chdir(program.parent)  # build options cannot hold a path with a space in it
        command = compile_command(program, scratch)
        pairs = [(seconds(command), seconds([*prefix, *command])) for _ in range(IGC_ROUNDS)]
        plain += min(pair[0] for pair in pairs)
        ours += min(pair[1] for pair in pairs)
    os.chdir(home)
    print(f"  {len(programs)} programs: ocloc {plain:.2f} s, under llrw exec {ours:.2f} s")
    report_limit("igc/uniform_allocas inside IGC", ours / plain, 1.05)


def measure_shells() -> None:
    """No rules can run here, so exec ends with status 2, which the outer shell overlooks."""
    shells: Command = ["sh", "-c", f"for i in $(seq {SHELLS}); do sh -c :; done"]
    outer: Command = ["sh", "-c", '"$@" 2>/dev/null; test $? = "$0"']
    groups: dict[str, list[Command]] = {
        f"{SHELLS} shells": [[*outer, "0", *shells]],
        "under llrw exec": [[*outer, "2", "llrw", "exec", "-r", "igc/proceed", "--", *shells]],
    }
    speeds = report_costs(measure_in_turns(groups, SHELL_ROUNDS), SHELL_ROUNDS)
    report_limit(f"{SHELLS} shells", 1 / speeds["under llrw exec"], 1.2)


def run() -> None:
    measure_shells()
    with tempfile.TemporaryDirectory() as scratch:
        measure_igc(scratch)
