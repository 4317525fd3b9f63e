"""One small dump, rewritten by llrw and merely read and printed by opt. Start-up dominates."""
from timing import INPUTS, Command, compare, report_target

DUMP = INPUTS / "smooth.ll"


def llrw(*rule_sets: str) -> Command:
    options = [word for name in rule_sets for word in ("-r", f"igc/{name}")]
    return ["llrw", "run", *options, "--platform", "dg2", DUMP]


def run() -> None:
    print(f"  {DUMP.name}: {len(DUMP.read_text().splitlines())} lines")
    commands: dict[str, Command] = {
        "opt-14 -S": ["opt-14", "-S", DUMP],
        "llrw igc/implicit_args": llrw("implicit_args"),
        "llrw, four IGC sets": llrw("proceed", "assume_uniform", "cache_policy", "implicit_args"),
    }
    speeds = compare(commands, rounds=100)
    report_target("igc/implicit_args", speeds["llrw igc/implicit_args"], 4)
