"""Rules as text: reading them from rule files, and writing them back."""
from __future__ import annotations

import itertools
import re
from pathlib import Path
from typing import NamedTuple


class Family(NamedTuple):
    """A `for` around a rule."""
    variables: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        def group(items: tuple[str, ...]) -> str:
            return items[0] if len(items) == 1 else f"({', '.join(items)})"

        return f"for {group(self.variables)} in {', '.join(map(group, self.rows))}"


class Rule(NamedTuple):
    families: tuple[Family, ...]
    match: str  # with its guards
    result: str

    def members(self) -> list[Rule]:
        """A rule for each combination of rows, in the order in which llrw expands them."""
        return [self._replace(families=tuple(Family(family.variables, (row,))
                                             for family, row in zip(self.families, rows)))
                for rows in itertools.product(*(family.rows for family in self.families))]

    def expand(self, text: str) -> str:
        """Puts the first row of each family in the place of its variables."""
        for family in self.families:
            for variable, value in zip(family.variables, family.rows[0]):
                text = text.replace(f"{{{variable}}}", value.strip('"'))
                text = re.sub(rf"{re.escape(variable)}\b", value.replace('""', ""), text)
        return text

    def text(self, name: str) -> str:
        match, result = (part.replace("\n", "\n  ") for part in (self.match, self.result))
        rule = f"rule {name} {{\n  {match}\n=>\n  {result}\n}}"
        for family in reversed(self.families):
            rule = f"{family} {{\n{rule}\n}}"
        return rule + "\n"


class NamedPattern(NamedTuple):
    parameters: list[str]
    alternatives: list[str]


class Library:
    """The named patterns and guards of all files read, which any mutant may use."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self.patterns: dict[str, NamedPattern] = {}

    def text(self) -> str:
        return "".join(f"{each}\n" for each in self.declarations.values())

    def read(self, path: Path) -> list[Rule]:
        text = re.sub(r"(?m)^\s*;.*$", "", path.read_text(encoding="utf-8"))
        text = re.sub(r"(?ms)^test .*?^\}", "", text)
        text = re.sub(r" +", " ", re.sub(r"(&&|\|\||,|=) *\n", r"\1 ", text))
        for found in re.finditer(r"(?m)^(pattern|guard) (\w+)\((.*?)\) = (\{[^}]*\}|.*)", text):
            self.declarations[found[2]] = found[0]
            if found[1] == "pattern":
                self.patterns[found[2]] = NamedPattern(found[3].split(", "), lines(found[4].strip("{}")))
        return read_rules(re.sub(r"(?m)^pattern .* = \{[^}]*\}", "", text))


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def read_rules(text: str) -> list[Rule]:
    rules: list[Rule] = []
    families: list[Family] = []
    for found in re.finditer(r"\bfor ([^\n]*?) in ([^\n]*?) \{|\brule \w+ \{((?:[^{}]|\{[^{}]*\})*)\}|\}", text):
        if found[3]:
            match, _, result = found[3].partition("=>")
            rules.append(Rule(tuple(families), "\n".join(lines(match.replace(" where ", "\nwhere "))),
                              "\n".join(lines(result))))
        elif found[1]:
            rows = re.findall(r"\((.*?)\)", found[2]) or found[2].split(", ")
            families.append(Family(tuple(re.findall(r"\$\w+", found[1])),
                                   tuple(tuple(row.split(", ")) for row in rows)))
        else:
            families.pop()
    return rules
