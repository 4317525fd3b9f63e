"""Rules as trees, their text in the rule language, and their verdict from trying every i4 input.

The semantics follow LLVM's language reference and share nothing with the prover.
"""
from __future__ import annotations

import itertools
import operator
import re
from typing import Callable, Iterator, NamedTuple, Optional

WIDTH = 4
WORDS, BOOLEANS, CONSTANTS = ("x", "y", "z"), ("p", "q"), ("C", "D")
INPUTS = WORDS + BOOLEANS + CONSTANTS
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul,
    "and": operator.and_, "or": operator.or_, "xor": operator.xor}
SHIFTS = ("shl", "lshr", "ashr")
DIVISIONS = ("udiv", "sdiv", "urem", "srem")
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
BINARY_INTRINSICS = ("umin", "umax", "smin", "smax", "uadd_sat", "sadd_sat", "usub_sat", "ssub_sat")
UNARY_INTRINSICS = ("ctpop", "bitreverse")
# Their last operand, which says whether the edge case is poison, is the flag "strict" here.
STRICT_INTRINSICS = ("abs", "ctlz", "cttz")
FUNNELS = ("fshl", "fshr")
INTRINSICS = BINARY_INTRINSICS + UNARY_INTRINSICS + STRICT_INTRINSICS + FUNNELS
# The operators of constant expressions, and the instructions that compute the same.
FOLDS = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor", "<<": "shl"}
TESTS = ("is_pow2", "is_mask")

Value = Optional[int]  # unsigned, or None for poison


class Node(NamedTuple):
    op: str
    flags: frozenset[str] = frozenset()
    args: tuple[Node, ...] = ()


class Rule(NamedTuple):
    source: Node
    result: Node
    guards: tuple[Node, ...]


Bindings = dict[Node, Value]


class Undefined(Exception):
    """Undefined behaviour in an instruction, or a constant expression without a value."""


def parse(text: str) -> Rule:
    """Reads `SOURCE RESULT GUARD...`, each a leaf or `(OP.FLAG... OPERAND...)`."""
    stack: list[list[Node]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            head, *args = stack.pop()
            stack[-1].append(head._replace(args=tuple(args)))
        else:
            op, *flags = token.split(".")
            stack[-1].append(Node(op, frozenset(flags)))
    source, result, *guards = stack.pop()
    return Rule(source, result, tuple(guards))


def walk(node: Node) -> Iterator[Node]:
    """Operands come before their users."""
    for arg in node.args:
        yield from walk(arg)
    yield node


def inputs(*trees: Node) -> set[str]:
    return {node.op for tree in trees for node in walk(tree) if node.op in INPUTS}


def is_boolean(node: Node) -> bool:
    if node.op in (*BOOLEANS, *PREDICATES, "true", "false", "trunc"):
        return True
    return bool(node.args) and node.op not in ("zext", "sext") and is_boolean(node.args[-1])


def is_folded(node: Node) -> bool:
    return node.op in FOLDS or node.op == "log2"


def expression(node: Node) -> str:
    args = [expression(arg) for arg in node.args]
    if len(args) == 2:
        return f"({args[0]} {node.op} {args[1]})"
    if args:
        return f"{node.op}({args[0]})"
    if node.op in CONSTANTS:
        return f"${node.op.lower()}"
    return f"%{node.op}" if node.op in INPUTS else node.op


def type_of(node: Node) -> str:
    return "i1" if is_boolean(node) else "i4"


def instruction(node: Node, operands: list[str]) -> str:
    typed = [f"{type_of(arg)} {operand}" for arg, operand in zip(node.args, operands)]
    if node.op in INTRINSICS:
        if node.op in STRICT_INTRINSICS:
            typed.append("i1 true" if node.flags else "i1 false")
        return f"call i4 @llvm.{node.op.replace('_', '.')}({', '.join(typed)})"
    if node.op in ("select", "freeze"):
        return f"{node.op} {', '.join(typed)}"
    if node.op in ("zext", "sext", "trunc"):
        return f"{node.op} {typed[0]} to {type_of(node)}"
    opcode = f"icmp {node.op}" if node.op in PREDICATES else " ".join([node.op, *sorted(node.flags)])
    return f"{opcode} {typed[0]}, {operands[1]}"


def statements(root: Node, prefix: str) -> list[str]:
    """Equal subtrees are one instruction, so both uses of a `freeze` see the same value."""
    names: dict[Node, str] = {}
    lines: list[str] = []
    for node in dict.fromkeys(walk(root)):
        if node.args and not is_folded(node):
            names[node] = "%r" if node == root else f"%{prefix}{len(lines)}"
            lines.append(f"{names[node]} = {instruction(node, [names[arg] for arg in node.args])}")
        else:
            names[node] = expression(node)
    return lines or [f"%r = {names[root]}"]


def render(name: str, rule: Rule) -> str:
    match = statements(rule.source, "s")
    if rule.guards:
        match.append("where " + " && ".join(map(expression, rule.guards)))
    return "rule {} {{\n  {}\n=>\n  {}\n}}\n".format(
        name, "\n  ".join(match), "\n  ".join(statements(rule.result, "t")))


def signed(n: int, width: int = WIDTH) -> int:
    return n - (1 << width) if n >> (width - 1) else n


def divide(op: str, exact: bool, a: Value, b: Value) -> Value:
    if not b:
        raise Undefined
    # A poison dividend may be the signed minimum.
    if op[0] == "s" and signed(b) == -1 and a in (None, 1 << (WIDTH - 1)):
        raise Undefined
    if a is None:
        return None
    if op[0] == "s":
        a, b = signed(a), signed(b)
    quotient = int(a / b)
    remainder = a - quotient * b
    if exact and remainder:
        return None
    return (quotient if op.endswith("div") else remainder) % (1 << WIDTH)


def binary(op: str, flags: frozenset[str], a: int, b: int, width: int) -> Value:
    if op in SHIFTS and b >= width:
        return None
    if op in ("lshr", "ashr"):
        if "exact" in flags and a % (1 << b):
            return None
        return ((a if op == "lshr" else signed(a, width)) >> b) % (1 << width)
    if op == "shl":
        as_unsigned, as_signed = a << b, signed(a, width) << b
    else:
        as_unsigned, as_signed = ARITHMETIC[op](a, b), ARITHMETIC[op](signed(a, width), signed(b, width))
    wrapped = as_unsigned % (1 << width)
    if "nuw" in flags and wrapped != as_unsigned or "nsw" in flags and signed(wrapped, width) != as_signed:
        return None
    return wrapped


def intrinsic(op: str, strict: bool, args: list[int]) -> Value:
    size, a = 1 << WIDTH, args[0]
    bits = f"{a:0{WIDTH}b}"
    if op in FUNNELS:
        joined, amount = a * size + args[1], args[2] % WIDTH
        return (joined >> (WIDTH - amount if op == "fshl" else amount)) % size
    if op in BINARY_INTRINSICS:
        low = -size // 2 if op[0] == "s" else 0
        a, b = map(signed, args) if low else args
        ideal = {"min": min(a, b), "max": max(a, b), "add": a + b, "sub": a - b}[op[1:4]]
        return max(low, min(ideal, low + size - 1)) % size
    if strict and a == (size // 2 if op == "abs" else 0):
        return None
    return {"abs": abs(signed(a)), "ctpop": bits.count("1"), "bitreverse": int(bits[::-1], 2),
            "ctlz": WIDTH - len(bits.lstrip("0")), "cttz": WIDTH - len(bits.rstrip("0"))}[op]


def operate(node: Node, args: list[int], width: int) -> Value:
    op, a = node.op, args[0]
    if op in PREDICATES:
        a, b = (signed(n, width) for n in args) if op[0] == "s" else args
        return int(getattr(operator, op[-2:])(a, b))
    if op in INTRINSICS:
        return intrinsic(op, bool(node.flags), args)
    if len(args) == 2:
        return binary(FOLDS.get(op, op), node.flags, a, args[1], width)
    return {"zext": a, "sext": -a % (1 << WIDTH), "trunc": a & 1,
            "log2": a.bit_length() - 1 if a else None,
            "is_pow2": int(a != 0 and a & (a - 1) == 0), "is_mask": int(a != 0 and a & (a + 1) == 0)}[op]


def evaluate(node: Node, bindings: Bindings) -> Value:
    if node in bindings:
        return bindings[node]
    if not node.args:
        return int(node.op == "true") if is_boolean(node) else int(node.op) % (1 << WIDTH)
    args = [evaluate(arg, bindings) for arg in node.args]
    if node.op == "select":
        return None if args[0] is None else args[1 if args[0] else 2]
    if node.op in DIVISIONS:
        return divide(node.op, "exact" in node.flags, args[0], args[1])
    defined = [arg for arg in args if arg is not None]
    if len(defined) < len(args):
        return None
    value = operate(node, defined, 1 if is_boolean(node.args[0]) else WIDTH)
    if value is None and is_folded(node):
        raise Undefined
    return value


def values(node: Node) -> list[Value]:
    return list(range(2 if is_boolean(node) else 1 << WIDTH))


def outcomes(root: Node, freezes: list[Node], bindings: Bindings) -> set[Value]:
    """What `root` can give, over every choice of its `freeze` instructions."""
    if not freezes:
        return {evaluate(root, bindings)}
    first, *rest = freezes
    operand = evaluate(first.args[0], bindings)
    return {outcome for choice in (values(first) if operand is None else [operand])
            for outcome in outcomes(root, rest, {**bindings, first: choice})}


def verdict(rule: Rule) -> str:
    """The status that `llrw prove` must report."""
    leaves = [Node(name) for name in sorted(inputs(rule.source))]
    domains = [values(leaf) + ([] if leaf.op in CONSTANTS else [None]) for leaf in leaves]
    folded = [node for node in walk(rule.result) if is_folded(node)]
    freezes = [node for node in dict.fromkeys(walk(rule.result)) if node.op == "freeze"]
    status = "skipped"
    for choice in itertools.product(*domains):
        bindings = dict(zip(leaves, choice))
        try:
            if not all(evaluate(guard, bindings) for guard in rule.guards):
                continue
            bindings.update({node: evaluate(node, bindings) for node in folded})
            status = "proved"
            before = evaluate(rule.source, bindings)
        except Undefined:
            continue
        try:
            after = outcomes(rule.result, freezes, bindings)
        except Undefined:
            return "refuted"
        if before is not None and after != {before}:
            return "refuted"
    return status
