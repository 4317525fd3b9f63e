"""Reads a match as a list of instructions. Where it allows several, one is chosen at random."""
from __future__ import annotations

import random
import re
from dataclasses import dataclass, field
from typing import Optional, Union

from evaluator import floats, integers
from evaluator.irtypes import Type
from evaluator.parser import BINARY, CASTS, FLAGS, OPCODES
from evaluator.reader import Reader

from .rules import NamedPattern, lines

TOKEN = re.compile(r'<\$\w+\.\.\.>|@"[^"]*"|[%@$]?[-+\w.]+|\S')
OPEN_CASTS = ("zext", "sext", "trunc", "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui", "bitcast",
              "ptrtoint", "inttoptr")

# A type, a variable such as `$T` or `_`, or a vector's length and element of which one is a variable.
TypeTerm = Union[Type, str, tuple[str, Union[Type, str]]]


@dataclass
class Term:
    """An operand: a name, a literal, or the lanes of a literal vector."""
    type: Optional[TypeTerm]
    text: str
    lanes: list[Term] = field(default_factory=list)


@dataclass
class Node:
    name: str
    opcode: str = ""
    flags: set[str] = field(default_factory=set)
    detail: str = ""  # the predicate, or the intrinsic without `llvm.`
    type: Optional[TypeTerm] = None  # of the result; for a getelementptr, what it steps over
    operands: list[Term] = field(default_factory=list)
    number: int = 0  # the alignment, or the index of an extractvalue


class Match(Reader):
    """`nodes` has operands before their users, and the root last."""

    def __init__(self, text: str, named: dict[str, NamedPattern], rng: random.Random) -> None:
        super().__init__("")
        self.named, self.rng = named, rng
        self.nodes: list[Node] = []
        self.words: dict[str, str] = {}  # the opcodes and predicates chosen for variables
        self.unnamed = 0
        for line in lines(text):
            if not line.startswith(("where ", "let ")):
                self.tokens, self.place = TOKEN.findall(line), 0
                self.accept("with")
                name = self.take() if self.peek(1) == "=" else ""
                self.accept("=")
                self.instruction(name or self.fresh())
                if self.peek():
                    raise self.confused()

    def fresh(self) -> str:
        self.unnamed += 1
        return f"%unnamed{self.unnamed}"

    def type_term(self) -> Optional[TypeTerm]:
        if re.match(r"\$[A-Z]", self.peek()):
            return self.take()
        if self.peek() == "<" and self.peek(2) == "x":
            count = self.peek(1)
            self.place += 3
            member = self.take() if self.peek()[0] in "$_" else self.type()
            self.expect(">")
            return count, member
        return self.type() if self.at_type() and self.peek() not in ("<", "[", "{") else None

    def inline(self, pattern: NamedPattern) -> None:
        """Puts one of a named pattern's alternatives in the place of its use."""
        start, depth = self.place, 0
        arguments: list[list[str]] = [[]]
        self.place += 2
        while (token := self.take()) != ")" or depth:
            depth += (token == "(") - (token == ")")
            if token == "," and not depth:
                arguments.append([])
            else:
                arguments[-1].append(token)
        bound = dict(zip(pattern.parameters, arguments))
        body = TOKEN.findall(self.rng.choice(pattern.alternatives).partition(" where ")[0])
        self.tokens[start:self.place] = ["(", *(each for token in body for each in bound.get(token, [token])), ")"]
        self.place = start

    def term(self) -> Term:
        written = self.type_term()
        if self.peek() in self.named:
            self.inline(self.named[self.peek()])
        if self.accept("("):
            name = self.fresh()
            self.instruction(name)
            self.expect(")")
            return Term(written, name)
        if self.accept("<"):
            return Term(written, "", self.terms(">"))
        if not re.fullmatch(r"[%$]\w+|<\$.*|_|-?\d[\w.]*|-?inf|nan|true|false|null|undef|poison|zeroinitializer",
                            self.peek()):
            raise self.confused()
        return Term(written, self.fresh() if self.accept("_") else self.take())

    def terms(self, end: str) -> list[Term]:
        found = [self.term()]
        while self.accept(","):
            found.append(self.term())
        self.expect(end)
        return found

    def word(self, token: str, options: tuple[str, ...]) -> str:
        return self.words.setdefault(token, self.rng.choice(options)) if token[0] == "$" else token

    def instruction(self, name: str) -> None:
        node = Node(name, self.take())
        while self.peek() in FLAGS:
            node.flags.add(self.take())
        if node.opcode in ("icmp", "fcmp") or node.opcode[0] == "$" and self.peek() == "$p":
            node.opcode = self.word(node.opcode, ("icmp", "fcmp"))
            node.detail = self.word(self.take(), integers.PREDICATES if node.opcode == "icmp" else floats.PREDICATES)
        if node.opcode == "call":
            self.call(node)
        elif node.opcode == "phi":
            self.phi(node)
        else:
            self.arguments(node)
        unary = OPEN_CASTS if node.type else (*OPEN_CASTS, "fneg", "fneg")
        node.opcode = self.word(node.opcode, BINARY if len(node.operands) == 2 else unary)
        if node.opcode not in OPCODES or node.type and node.opcode in ("fneg", *BINARY):
            raise self.confused()
        self.nodes.append(node)

    def arguments(self, node: Node) -> None:
        if node.opcode in ("load", "getelementptr"):
            node.type = self.type_term()
            self.accept(",")
        node.operands.append(self.term())
        if (node.opcode in CASTS or node.opcode[0] == "$") and self.accept("to"):
            node.type = self.type_term()
        while self.accept(","):
            if self.accept("align") or node.opcode == "extractvalue":
                if not self.peek().isdigit():
                    raise self.confused()
                node.number = int(self.take())
            else:
                node.operands.append(self.term())

    def call(self, node: Node) -> None:
        node.type = self.type_term()
        callees = [self.take()]
        while self.accept("|"):
            callees.append(self.take())
        node.detail = self.rng.choice(callees).strip('@"').removeprefix("llvm.")
        self.expect("(")
        node.operands = self.terms(")")

    def phi(self, node: Node) -> None:
        """The entries' blocks are not read: the first entry comes from one side of a branch."""
        node.type = self.type_term()
        while self.accept("["):
            node.operands.append(self.term())
            self.place += 2
            self.expect("]")
            self.accept(",")
