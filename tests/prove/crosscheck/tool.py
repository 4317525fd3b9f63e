"""Runs llrw in a folder."""
from __future__ import annotations

import json
import os
import re
import signal
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from .rules import Library, Rule

Record = dict[str, Any]


class Failure(Exception):
    """A step went wrong in a way that says nothing about the rule."""


class Rewrite(NamedTuple):
    module: str
    fired: set[str]  # the functions, with their `@`
    error: str


def records(text: str, kind: str) -> list[Record]:
    found = (json.loads(line) for line in text.splitlines() if line.startswith('{"kind"'))
    return [each for each in found if each["kind"] == kind]


class Tool:
    def __init__(self, program: str, folder: Path, library: Library) -> None:
        self.program, self.folder, self.library = program, folder, library
        self.llvm = int(re.findall(r"LLVM (\d+)", self.run("--version").stdout)[0])

    def run(self, *arguments: str, given: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *arguments], cwd=self.folder, input=given, capture_output=True,
                              text=True, check=False)

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(self.library.text() + text, encoding="utf-8")
        return name

    def accepts(self, rule: Rule) -> bool:
        """Whether the rule loads. Its warnings do not matter."""
        done = self.run("check", self.write("candidate.llrw", rule.text("candidate")))
        if done.returncode not in (0, 1, 2):
            raise RuntimeError(f"status {done.returncode} from llrw check on:\n{rule.text('candidate')}")
        return done.returncode != 2

    def prove(self, rule: Rule, timeout: int, seconds: float) -> list[Record]:
        """A record for each member of the rule, in order; none if that takes longer than `seconds`."""
        command = [self.program, "prove", "--json", "--timeout", str(timeout), "--counterexamples", "found",
                   self.write("mutant.llrw", rule.text("mutant"))]
        # A process group of its own, so that the solver ends with it.
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              start_new_session=True) as prover:
            try:
                output, errors = prover.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                return []
            finally:
                if prover.returncode is None:
                    os.killpg(prover.pid, signal.SIGKILL)
        proofs = records(output, "proof")
        if prover.returncode not in (0, 1) or len(proofs) != len(rule.members()):
            raise Failure(f"status {prover.returncode} and {len(proofs)} verdicts from llrw prove: {errors[-1000:]}")
        return proofs

    def rewrite(self, rules: str, module: str) -> Rewrite:
        done = self.run("run", "-r", self.write("applied.llrw", rules), "--trace", "--json", "-", given=module)
        errors = [each["message"] for each in records(done.stderr, "diagnostic") if each["severity"] == "error"]
        error = "\n".join(errors) or f"status {done.returncode}: {done.stderr[-500:]}" if done.returncode else ""
        return Rewrite(done.stdout, {f"@{each['function']}" for each in records(done.stderr, "rewrite")}, error)

    def apply(self, rule: Rule, module: str) -> Rewrite:
        """One pass, since a mutant may well match its own result."""
        return self.rewrite(rule.text("applied") + "steps { once applied }\n", module)

    def complaint(self, module: str) -> str:
        """What is wrong with the module itself, if anything."""
        return self.rewrite("rule never { %r = call @never() => erase }\n", module).error
