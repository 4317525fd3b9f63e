"""A module, as the parser leaves it."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Union

from .irtypes import VOID, Layout, Type


@dataclass
class Promises:
    """What attributes or metadata say of an argument or a result."""
    noundef: bool = False
    nonnull: bool = False
    alignment: int = 1
    ranges: list[tuple[int, int]] = field(default_factory=list)
    never: set[str] = field(default_factory=set)  # classes of floats


NO_PROMISES = Promises()


class Operand(NamedTuple):
    type: Type
    # A %name, an @name or a word such as `poison`; bits; a constant's members; or a constant expression.
    source: Union[str, int, list["Operand"], "Instruction"]
    promises: Promises = NO_PROMISES


@dataclass
class Instruction:
    opcode: str
    name: str = ""
    flags: frozenset[str] = frozenset()
    type: Type = VOID
    operands: list[Operand] = field(default_factory=list)
    detail: str = ""  # the predicate or the callee
    subject: Type = VOID  # what an alloca holds, or a getelementptr steps over
    labels: list[str] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    alignment: int = 0
    promises: Promises = field(default_factory=Promises)


@dataclass
class Function:
    parameters: list[Operand]
    blocks: dict[str, list[Instruction]]


@dataclass
class Module:
    layout: Layout = field(default_factory=Layout)
    functions: dict[str, Function] = field(default_factory=dict)
    variables: dict[str, tuple[Operand, int]] = field(default_factory=dict)  # initializer and alignment
