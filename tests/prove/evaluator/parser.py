"""Reads the functions and variables of a module that has one instruction a line."""
from __future__ import annotations

import re
from typing import Container, Optional

from . import floats, ieee, integers
from .ir import NO_PROMISES, Function, Instruction, Module, Operand, Promises
from .irtypes import BOOL, Aggregate, Float, Int, Layout, Vector, element, with_element
from .reader import Reader, float_bits
from .values import Unsupported, wrap

CASTS = ("trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
         "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast")
BINARY = (*integers.OPERATORS, *floats.OPERATORS)
FLAGS = ("nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "inbounds", "nusw", "volatile",
         "nnan", "ninf", "nsz", "reassoc", "arcp", "contract", "afn", "fast")
OPCODES = (*CASTS, *BINARY, "icmp", "fcmp", "fneg", "freeze", "select", "extractelement", "insertelement",
           "shufflevector", "extractvalue", "insertvalue", "getelementptr", "alloca", "load", "store",
           "phi", "call", "br", "switch", "ret", "unreachable")


class Line(Reader):
    def __init__(self, text: str, nodes: dict[str, str]) -> None:
        super().__init__(text)
        self.nodes = nodes  # the text of each metadata node

    def promises(self) -> Promises:
        found = Promises()
        while self.peek() in ("noundef", "nonnull", "align", "range", "nofpclass"):
            word = self.take()
            found.noundef |= word == "noundef"
            found.nonnull |= word == "nonnull"
            if word == "align":
                found.alignment = int(self.take())
            elif word in ("range", "nofpclass"):
                inside = list(iter(self.take, ")"))[1:]
                if word == "range":
                    found.ranges = ranges(" ".join(inside))
                else:
                    found.never = {each for each in ieee.CLASSES for name in inside
                                   if name in (each, each[1:], "all")}
        return NO_PROMISES if found == NO_PROMISES else found

    def operand(self) -> Operand:
        whole = self.type()
        promises = self.promises()
        return self.value(Operand(whole, ""))._replace(promises=promises)

    def operands(self, end: str) -> list[Operand]:
        found = []
        while not self.accept(end):
            found.append(self.operand())
            self.accept(",")
        return found

    def value(self, like: Operand) -> Operand:
        """An operand whose type is not written."""
        whole = like.type
        if self.peek() in OPCODES:
            return Operand(whole, self.instruction())
        token = self.take()
        if token in ("<", "[", "{"):
            return Operand(whole, self.operands({"<": ">", "[": "]", "{": "}"}[token]))
        if token == "splat" and isinstance(whole, Vector):
            self.expect("(")
            return Operand(whole, self.operands(")") * whole.count)
        if token.startswith('c"'):
            return Operand(whole, [Operand(Int(8), int(each[1:], 16) if len(each) == 3 else ord(each[0]))
                                   for each in re.findall(r"\\\\|\\..|.", token[2:-1])])
        if token[0] in "%@" or token in ("poison", "undef", "null", "zeroinitializer"):
            return Operand(whole, token)
        if isinstance(whole, Float):
            return Operand(whole, float_bits(whole, token))
        if isinstance(whole, Int) and re.fullmatch(r"true|false|-?\d+", token):
            return Operand(whole, int(token == "true") if token.isalpha() else wrap(int(token), whole.bits))
        raise self.confused()

    def instruction(self) -> Instruction:
        """Also a constant expression, whose operands stand in parentheses."""
        self.accept("tail")
        if self.peek() not in OPCODES:
            raise self.confused()
        new = Instruction(self.take())
        while self.peek() in FLAGS:
            new.flags |= {"nnan", "ninf", "nsz"} if self.take() == "fast" else {self.peek(-1)}
        if new.opcode in ("icmp", "fcmp"):
            new.detail = self.take()
        is_constant = self.accept("(")
        if new.opcode == "call":
            self.call(new)
        elif new.opcode == "phi":
            self.phi(new)
        else:
            self.arguments(new, is_constant)
            infer_type(new)
        if new.opcode == "switch":
            self.cases(new)
        if is_constant:
            self.expect(")")
        return new

    def arguments(self, new: Instruction, is_constant: bool) -> None:
        if new.opcode in ("getelementptr", "alloca", "load"):
            new.subject = self.type()
        elif new.opcode == "br" and self.accept("label"):
            new.labels.append(self.take())
        elif self.at_type() and not self.accept("void"):
            new.operands.append(self.operand())
        if self.accept("to"):
            new.type = self.type()
        while self.accept(","):
            if new.opcode in (*BINARY, "icmp", "fcmp") and len(new.operands) == 1 and not is_constant:
                new.operands.append(self.value(new.operands[0]))
            elif self.at_type():
                new.operands.append(self.operand())
            else:
                self.suffix(new)

    def suffix(self, new: Instruction) -> None:
        token = self.take()
        if token == "label":
            new.labels.append(self.take())
        elif token == "align":
            new.alignment = int(self.take())
        elif token.isdigit():
            new.indices.append(int(token))
        elif token == "!range":
            new.promises.ranges = ranges(self.nodes[self.take()])
        elif token in ("!noundef", "!nonnull"):
            setattr(new.promises, token[1:], True)
            self.take()
        else:
            raise self.confused()

    def cases(self, new: Instruction) -> None:
        self.expect("[")
        while not self.accept("]"):
            new.operands.append(self.operand())
            self.expect(",")
            self.suffix(new)

    def call(self, new: Instruction) -> None:
        if (promises := self.promises()) is not NO_PROMISES:
            new.promises = promises
        new.type = self.type()
        new.detail = self.take()
        self.expect("(")
        new.operands = self.operands(")")
        self.place += self.peek().startswith("#")
        while self.accept(","):
            self.suffix(new)

    def phi(self, new: Instruction) -> None:
        new.type = self.type()
        while self.accept("["):
            new.operands.append(self.value(Operand(new.type, "")))
            self.expect(",")
            new.labels.append(self.take())
            self.expect("]")
            self.accept(",")


def ranges(text: str) -> list[tuple[int, int]]:
    bounds = [int(n == "true") if n.isalpha() else int(n) for n in re.findall(r" (-?\d+|true|false)", text)]
    return list(zip(bounds[::2], bounds[1::2]))


def infer_type(new: Instruction) -> None:
    types = [operand.type for operand in new.operands]
    if new.opcode in ("icmp", "fcmp"):
        new.type = with_element(types[0], BOOL)
    elif new.opcode == "select":
        new.type = types[1]
    elif new.opcode == "extractelement":
        new.type = element(types[0])
    elif new.opcode == "shufflevector":
        new.type = with_element(types[2], element(types[0]))
    elif new.opcode == "getelementptr":
        new.type = with_element(max(types, key=lambda each: isinstance(each, Vector)), element(types[0]))
    elif new.opcode == "load":
        new.type = new.subject
    elif new.opcode == "extractvalue":
        new.type = types[0]
        for index in new.indices:
            assert isinstance(new.type, Aggregate)
            new.type = new.type.fields[index]
    elif types and new.opcode not in (*CASTS, "store", "alloca"):
        new.type = types[0]


def parse_function(parameters: str, body: str, nodes: dict[str, str]) -> Function:
    function = Function(Line(parameters, nodes).operands(")"), {})
    # An entry block without a name takes the number after those of the parameters.
    label = f"%{sum(str(each.source)[1:].isdigit() for each in function.parameters)}"
    body = re.sub(r"switch [^\]]*", lambda whole: whole[0].replace("\n", " "), body)
    for text in filter(None, map(str.strip, body.splitlines())):
        line = Line(text, nodes)
        if text.endswith(":"):
            label = f"%{text[:-1]}"
            continue
        name = line.take() if line.peek(1) == "=" else ""
        line.accept("=")
        new = line.instruction()
        if line.peek():
            raise line.confused()
        new.name = name
        function.blocks.setdefault(label, []).append(new)
    return function


def parse(text: str, only: Optional[Container[str]] = None) -> Module:
    """`only` names the functions to read, with their `@`."""
    text = re.sub(r'(?m)(^|\s);.*$', "", text)
    layout = re.search(r'target datalayout = "(.*)"', text)
    module = Module(Layout(layout[1] if layout else ""))
    nodes = dict(re.findall(r"(?m)^(!\d+) = (.*)", text))
    for name, rest in re.findall(r"(?m)^(@\S+) = .*?\b(?:global|constant) (.*)", text):
        alignment = re.search(r"align (\d+)", rest)
        module.variables[name] = Line(rest, nodes).operand(), int(alignment[1]) if alignment else 1
    for name, parameters, body in re.findall(r"(?ms)^define [^@]*(@[^(]+)\(([^\n]*) \{\n(.*?)^\}", text):
        if only is None or name in only:
            module.functions[name] = parse_function(parameters, body, nodes)
    if not module.functions and only is None:
        raise Unsupported("a module without functions")
    return module
