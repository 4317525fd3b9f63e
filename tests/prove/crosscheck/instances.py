"""Writes a function that holds the instructions of a match, with random types, constants and flags."""
from __future__ import annotations

import random
import re
from fractions import Fraction
from typing import Optional

from evaluator import floats, ieee
from evaluator.irtypes import (BOOL, VOID, Aggregate, Float, Int, Layout, Ptr, Scalar, Type, Vector, element,
                               with_element)
from evaluator.parser import CASTS
from evaluator.reader import float_bits, float_text
from evaluator.values import signed, wrap

from .inference import Typing, require
from .patterns import Node, Term
from .samples import Sampler

FAST_MATH = {"nnan": 0, "ninf": 0, "nsz": 0}
# The flags of each opcode, and the first LLVM that has each.
FLAGS: dict[str, dict[str, int]] = {
    **dict.fromkeys(("add", "sub", "mul", "shl"), {"nuw": 0, "nsw": 0}),
    **dict.fromkeys(("lshr", "ashr", "udiv", "sdiv"), {"exact": 0}),
    **dict.fromkeys((*floats.OPERATORS, "fneg", "fcmp"), FAST_MATH),
    **dict.fromkeys(("fpext", "fptrunc"), dict.fromkeys(FAST_MATH, 20)),
    "or": {"disjoint": 18}, "zext": {"nneg": 18}, "uitofp": {"nneg": 19}, "trunc": {"nuw": 19, "nsw": 19},
    "icmp": {"samesign": 20}, "getelementptr": {"inbounds": 0, "nusw": 19, "nuw": 19}}
COMMUTATIVE = ("add", "mul", "and", "or", "xor", "fadd", "fmul", "icmp", "fcmp",
               "smin", "smax", "umin", "umax", *floats.EXTREMES)


def mangled(whole: Type) -> str:
    if isinstance(whole, Vector):
        return f"v{whole.count}{mangled(whole.element)}"
    if isinstance(whole, Float):
        return f"{'bf' if whole.name == 'bfloat' else 'f'}{whole.bits}"
    return f"p{whole.space}" if isinstance(whole, Ptr) else str(whole)


def scalar_text(kind: Scalar, bits: int) -> str:
    if isinstance(kind, Int):
        return str(signed(wrap(bits, kind.bits), kind.bits))
    return float_text(kind, wrap(bits, kind.bits)) if isinstance(kind, Float) else "null"


def constant_text(whole: Type, lanes: list[str]) -> str:
    """One lane stands for all."""
    if not isinstance(whole, Vector):
        return lanes[0]
    return "<" + ", ".join(f"{whole.element} {lane}" for lane in lanes * (whole.count // len(lanes))) + ">"


def literal_bits(kind: Scalar, text: str) -> int:
    if not isinstance(kind, Float):
        return int(text == "true") if text.isalpha() else int(text)
    if text.startswith("-"):
        return literal_bits(kind, text[1:]) ^ ieee.sign_bit(kind)
    if text == "nan":
        return ieee.infinity(kind) | ieee.quiet_bit(kind)
    if text.startswith("0x") or text == "inf":
        return float_bits(kind, text)
    return ieee.encode(kind, Fraction(text))


class Instance:
    """Raises Conflict if the random choices give no valid IR."""

    def __init__(self, name: str, nodes: list[Node], rule_text: str, layout: Layout, llvm: int,
                 rng: random.Random) -> None:
        self.llvm, self.rng = llvm, rng
        numbers = [int(each) for each in re.findall(r"(?:\b|\bi)(\d+)\b", rule_text)]
        self.typing = Typing(nodes, layout, rng)
        self.typing.choose(numbers)
        self.sampler = Sampler(rng, numbers)
        self.wants_facts = re.search(r"known_|never|nonnegative|is_constant", rule_text) is not None
        self.values = {node.name: node.name for node in nodes}
        self.splats: dict[str, int] = {}
        self.parameters: list[str] = []
        self.declarations: set[str] = set()
        self.entry: list[str] = []
        self.text = self.function(name, nodes)

    def function(self, name: str, nodes: list[Node]) -> str:
        """What depends on a phi goes in the block where the phi's edges meet, and the rest before the branch."""
        phis = [node for node in nodes if node.opcode == "phi"]
        late = {node.name for node in phis}
        joined: dict[str, str] = {}
        for node in nodes:
            if late & {term.text for term in node.operands} or phis and node is nodes[-1]:
                require(node not in phis or not late & {term.text for term in node.operands})
                late.add(node.name)
            line = self.instruction(node)
            if node.name in late:
                joined[node.name] = line
            else:
                self.entry.append(line)
        body = self.entry
        if phis:
            require({len(node.operands) for node in phis} == {2})
            self.parameters.append("i1 %way")
            body += ["br i1 %way, label %edge0, label %edge1", "edge0:", "br label %join", "edge1:", "br label %join",
                     "join:", *(joined.pop(node.name) for node in phis), *joined.values()]
        returned = self.finish(nodes, body)
        return "\n  ".join([f"define {returned} {name}({', '.join(self.parameters)}) {{", *body]) + "\n}\n"

    def finish(self, nodes: list[Node], body: list[str]) -> Type:
        """Returns the root, and sometimes an inner freeze too, whose uses must all see one value."""
        root, returned = nodes[-1].name, self.type_of(nodes[-1])
        freezes = [node for node in nodes[:-1] if node.opcode == "freeze"]
        if freezes and returned != VOID and self.rng.random() < 0.5:
            other = self.rng.choice(freezes)
            pair = Aggregate((returned, self.type_of(other)))
            body += [f"%root.only = insertvalue {pair} poison, {returned} {root}, 0",
                     f"%root.both = insertvalue {pair} %root.only, {pair.fields[1]} {other.name}, 1"]
            root, returned = "%root.both", pair
        body.append("ret void" if returned == VOID else f"ret {returned} {root}")
        return returned

    def type_of(self, node: Node) -> Type:
        whole = self.typing.named[node.name].type()
        if node.name in self.typing.pairs:
            return Aggregate((whole, with_element(whole, BOOL)))
        return VOID if node.opcode == "store" else whole

    def splat(self, whole: Type, bits: Optional[int] = None) -> str:
        kind = element(whole)
        return constant_text(whole, [scalar_text(kind, self.sampler.bits(kind) if bits is None else bits)])

    def with_gap(self, lanes: list[str]) -> list[str]:
        if self.rng.random() < 0.12:
            lanes[self.rng.randrange(len(lanes))] = self.rng.choice(("poison", "undef"))
        return lanes

    def variable(self, name: str, whole: Type) -> str:
        """Mostly a parameter; sometimes a value of which LLVM's analyses know something."""
        kind, style = element(whole), self.rng.random() * (1 if self.wants_facts else 5)
        if style < 0.2:
            return self.splat(whole)
        if style > 0.8 or style < 0.35 or isinstance(kind, Ptr):
            self.parameters.append(f"{whole} {'noundef ' * (style < 0.35)}{name}")
        elif isinstance(kind, Int):
            self.parameters.append(f"{whole} {name}.raw")
            self.entry.append(f"{name} = {self.rng.choice(('and', 'or'))} {whole} {name}.raw, {self.splat(whole)}")
        else:
            whole_number = with_element(whole, Int(self.rng.choice((4, 17))))
            self.parameters.append(f"{whole_number} {name}.raw")
            self.entry.append(f"{name} = {self.rng.choice(('sitofp', 'uitofp'))} {whole_number} {name}.raw to {whole}")
        return name

    def operand(self, term: Term, whole: Type) -> str:
        text, kind = term.text, element(whole)
        if text in self.values:
            return self.values[text]
        if term.lanes:
            require(all(lane.text[:1] != "%" for lane in term.lanes))
            return constant_text(whole, [self.operand(lane, kind) for lane in term.lanes])
        if text in ("poison", "undef", "zeroinitializer"):
            return text
        if text[0] == "$":
            return self.splat(whole, self.splats.setdefault(text, self.sampler.bits(kind)))
        if text[0] == "<":
            assert isinstance(whole, Vector)
            lanes = [scalar_text(kind, bits) for bits in self.sampler.lanes(kind, whole.count)]
            return self.values.setdefault(text, constant_text(whole, self.with_gap(lanes)))
        if text[0] == "%":
            is_constant = text in self.typing.constants
            return self.values.setdefault(text, self.splat(whole) if is_constant else self.variable(text, whole))
        self.sampler.known.append(literal_bits(kind, text))
        return self.splat(whole, self.sampler.known[-1])

    def mask(self, term: Term, whole: Type, source: Type) -> str:
        assert isinstance(whole, Vector) and isinstance(source, Vector)
        if term.text[:1] in ("<", "%") and term.text not in self.values:
            lanes = [str(index) for index in self.sampler.mask(whole.count, source.count)]
            self.values[term.text] = constant_text(whole, self.with_gap(lanes))
        text = self.operand(term, whole)
        require(all(0 <= int(index) < 2 * source.count for index in re.findall(r"i32 (-?\d+)", text)))
        return text

    def flags(self, node: Node, result: Type) -> str:
        known = FLAGS.get(node.opcode, {})
        if node.opcode in ("call", "select", "phi") and isinstance(element(result), Float):
            known = FAST_MATH
        allowed = [flag for flag, first in known.items() if first <= self.llvm]
        require(node.flags <= set(allowed))
        chance = self.rng.choice((0, 0.2, 0.5))
        return "".join(f" {flag}" for flag in allowed if flag in node.flags or self.rng.random() < chance)

    def instruction(self, node: Node) -> str:
        opcode, detail, result = node.opcode, node.detail, self.type_of(node)
        types = [slot.type() for slot in self.typing.operands[node.name]]
        texts = [self.mask(term, whole, types[0]) if opcode == "shufflevector" and place == 2
                 else self.operand(term, whole) for place, (term, whole) in enumerate(zip(node.operands, types))]
        for term, text in zip(node.operands, texts):
            require(term.text not in self.typing.constants or text[0] != "%")
        if (detail if opcode == "call" else opcode) in COMMUTATIVE and self.rng.random() < 0.2:
            texts.reverse()
            detail = detail if opcode == "call" else re.sub("[lg](?=[te]$)", lambda c: "lg"[c[0] == "l"], detail)
        if opcode == "extractvalue":
            types = [Aggregate((types[0], with_element(types[0], BOOL)))]
        head = f"{'' if opcode == 'store' else node.name + ' = '}{opcode}{self.flags(node, result)}"
        typed = ", ".join(f"{whole} {text}" for whole, text in zip(types, texts))
        if opcode == "call":
            return f"{head} {result} {self.callee(detail, result, types, texts)}({typed})"
        if opcode == "phi":
            return f"{head} {result} " + ", ".join(f"[ {text}, %edge{edge} ]" for edge, text in enumerate(texts))
        if opcode in CASTS:
            return f"{head} {typed} to {result}"
        if opcode in ("load", "store"):
            loaded = f"{result}, " if opcode == "load" else ""
            return f"{head} {loaded}{typed}, align {node.number or self.rng.choice((1, 1, 4))}"
        if opcode == "getelementptr":
            return f"{head} {self.typing.subjects[node.name].type()}, {typed}"
        if opcode == "extractvalue":
            return f"{head} {typed}, {node.number}"
        if len(texts) == 2 and opcode != "extractelement":
            return f"{head} {detail + ' ' if detail else ''}{types[0]} {', '.join(texts)}"
        return f"{head} {typed}"

    def callee(self, name: str, result: Type, types: list[Type], texts: list[str]) -> str:
        overloads = types[-1:] if name.startswith("vector.reduce") else types[:1]
        if name[1:] == "cmp" or name.startswith(("fpto", "masked")):
            overloads = [result, types[0]]
        require(self.llvm >= {"ucmp": 19, "scmp": 19, "is.fpclass": 15}.get(name, 0))
        if name == "masked.load":
            require(len(texts) == 3 if self.llvm >= 22 else len(texts) == 4 and texts[1] in ("1", "2", "4", "8"))
        if name == "is.fpclass":
            require(texts[1].isdigit() and int(texts[1]) < 1 << len(ieee.CLASSES))
        require(all(text not in ("undef", "poison") for text in texts[1:])
                or name not in ("abs", "ctlz", "cttz"))
        callee = ".".join(["@llvm", name, *map(mangled, overloads)])
        self.declarations.add(f"declare {result} {callee}({', '.join(map(str, types))})\n")
        return callee


def module_text(layout: Layout, instances: list[Instance]) -> str:
    declarations = sorted({line for each in instances for line in each.declarations})
    return "".join([f'target datalayout = "{layout.text}"\n', *declarations, *(each.text for each in instances)])
