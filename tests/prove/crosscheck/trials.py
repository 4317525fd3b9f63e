"""Has the engine apply a rule to generated functions, and looks for one whose meaning changes."""
from __future__ import annotations

import collections
import random
import re
from typing import Optional

from evaluator.ir import Module
from evaluator.irtypes import Layout
from evaluator.memory import Memory
from evaluator.parser import parse
from evaluator.refinement import Comparison, describe_lanes
from evaluator.values import Unsupported

from .inference import Conflict
from .instances import Instance, module_text
from .patterns import Match
from .rules import Rule
from .samples import Sampler, some_memory
from .tool import Failure, Tool

OTHER_LAYOUTS = ("E", "p:32:32", "E-p:16:16", "p:64:64:64:32")
BATCH, MOST_BATCHES = 40, 8
ENOUGH_FUNCTIONS, INPUTS = 30, 10


class Trial:
    """`assumptions` are those of the rule's proof: inputs that break them are left out."""

    def __init__(self, tool: Tool, rule: Rule, assumptions: list[str], rng: random.Random) -> None:
        self.tool, self.rule, self.rng = tool, rule, rng
        self.may_be_undef = not any("undef" in each for each in assumptions)
        self.varies_layout = bool(re.search(r"bitcast|ptr|load|store", rule.text(""))) and not any(
            re.search("layout|endian|pointer", each) for each in assumptions)
        self.counts = collections.Counter[str]()
        self.example = ""  # a function in which the rule fired

    def generate(self, layout: Layout) -> dict[str, Instance]:
        found: dict[str, Instance] = {}
        match, text = self.rule.expand(self.rule.match), self.rule.text("")
        for _ in range(4 * BATCH):
            name = f"@f{len(found)}"
            try:
                nodes = Match(match, self.tool.library.patterns, self.rng).nodes
                found[name] = Instance(name, nodes, text, layout, self.tool.llvm, self.rng)
            except Conflict:
                continue
            except Unsupported:
                break
            if len(found) == BATCH:
                break
        return found

    def search(self) -> Optional[str]:
        """Describes the first error or wrong value."""
        for batch in range(MOST_BATCHES):
            if self.counts["functions"] >= ENOUGH_FUNCTIONS and (batch > 1 or not self.varies_layout):
                break
            layout = Layout(self.rng.choice(OTHER_LAYOUTS) if self.varies_layout and batch % 2 else "")
            instances = self.generate(layout)
            if instances and (fault := self.try_batch(layout, instances)):
                return fault
        return None

    def try_batch(self, layout: Layout, instances: dict[str, Instance]) -> Optional[str]:
        text = module_text(layout, list(instances.values()))
        done = self.tool.apply(self.rule, text)
        if done.error:
            return self.locate_error(layout, list(instances.values()))
        before = parse(text, done.fired)
        for name in sorted(done.fired):
            self.counts["functions"] += 1
            self.example = module_text(layout, [instances[name]])
            rewritten = re.findall(rf"(?ms)^define [^@]*{name}\(.*?^\}}", done.module)[0]
            try:
                after = parse(f'target datalayout = "{layout.text}"\n{rewritten}')
                fault = self.compare(Module(layout, {name: before.functions[name]}), after, name, instances[name])
            except Unsupported as what:
                fault = f"the evaluator does not know {what}"
            if fault:
                return f"{fault}\n{self.example}{rewritten}"
        return None

    def locate_error(self, layout: Layout, instances: list[Instance]) -> str:
        while len(instances) > 1:
            half = instances[:len(instances) // 2]
            instances = half if self.tool.apply(self.rule, module_text(layout, half)).error else instances[len(half):]
        text = module_text(layout, instances)
        if complaint := self.tool.complaint(text):
            raise Failure(f"a generated function is invalid: {complaint}\n{text}")
        self.example = text
        return f"error: {self.tool.apply(self.rule, text).error}\n{text}"

    def compare(self, before: Module, after: Module, name: str, instance: Instance) -> Optional[str]:
        parameters = before.functions[name].parameters
        memory = some_memory(before.layout, self.rng) if "ptr" in instance.text else Memory(before.layout)
        for _ in range(INPUTS if parameters else 1):
            sampler = Sampler(self.rng, instance.sampler.known)
            arguments = [sampler.argument(each.type, memory, self.may_be_undef and not each.promises.noundef)
                         for each in parameters]
            difference = Comparison(before, after, name, arguments, memory).quickly(self.rng)
            self.counts["inputs"] += 1
            if difference and difference.is_certain:
                return f"for {', '.join(map(describe_lanes, arguments))}: {difference}"
            if difference:
                self.counts["inputs with too many choices to judge"] += 1
                break
        return None
