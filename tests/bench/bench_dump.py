"""One small dump, rewritten by llrw and merely read and printed by opt. Start-up dominates."""
from timing import INPUTS, Command, compare, phases, report_phases, report_target

DUMP = INPUTS / "smooth.ll"


def llrw(rule_set: str) -> Command:
    return ["llrw", "run", "-r", rule_set, "--platform", "dg2", DUMP]


def run() -> None:
    print(f"  {DUMP.name}: {len(DUMP.read_text().splitlines())} lines")
    commands: dict[str, Command] = {
        "opt-14 -S": ["opt-14", "-S", DUMP],
        "llrw igc/implicit_args": llrw("igc/implicit_args"),
        "llrw igc/all": llrw("igc/all"),
    }
    speeds = compare(commands, rounds=100)
    report_phases("igc/all", phases(llrw("igc/all"), rounds=21))
    report_target("igc/all", speeds["llrw igc/all"], 7)
