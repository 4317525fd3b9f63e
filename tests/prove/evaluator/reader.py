"""Tokens, types and literals of IR text."""
from __future__ import annotations

import re
import struct

from . import ieee
from .irtypes import DOUBLE, FLOATS, VOID, Aggregate, Float, Int, Ptr, Type, Vector, element
from .values import Unsupported, wrap

TOKEN = re.compile(r'[%@c]?"[^"]*"|[%@$!#]?[-+\w.]+|\S')


def float_bits(form: Float, text: str) -> int:
    if text.startswith(("0xH", "0xR")):
        return int(text[3:], 16)
    if text.startswith("0xL"):
        return int(text[19:] + text[3:19], 16)
    # The other spellings are those of a double.
    double = int(text, 16) if text.startswith("0x") else int.from_bytes(struct.pack(">d", float(text)), "big")
    if not ieee.is_nan(DOUBLE, double):
        return ieee.convert(DOUBLE, form, double)
    payload = wrap(double, DOUBLE.fraction) << form.fraction >> DOUBLE.fraction
    return (double >> 63) * ieee.sign_bit(form) | ieee.infinity(form) | payload


def float_text(form: Float, bits: int) -> str:
    if form.bits == 16:
        return f"0x{'H' if form.name == 'half' else 'R'}{bits:04X}"
    if form.bits == 128:
        return f"0xL{wrap(bits, 64):016X}{bits >> 64:016X}"
    if not ieee.is_nan(form, bits):
        return f"0x{ieee.convert(form, DOUBLE, bits):016X}"
    payload = wrap(bits, form.fraction) << DOUBLE.fraction - form.fraction
    return f"0x{bits >> form.bits - 1 << 63 | ieee.infinity(DOUBLE) | payload:016X}"


class Reader:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = TOKEN.findall(text)
        self.place = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.place + ahead] if self.place + ahead < len(self.tokens) else ""

    def take(self) -> str:
        if not self.peek():
            raise self.confused()
        self.place += 1
        return self.tokens[self.place - 1]

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.place += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.confused()

    def confused(self) -> Unsupported:
        return Unsupported(f"'{self.peek()}' in: {' '.join(self.tokens)}")

    def at_type(self) -> bool:
        token = self.peek()
        return token in ("<", "[", "{", "ptr", "void", *FLOATS) or re.fullmatch(r"i\d+", token) is not None

    def address_space(self) -> int:
        if not self.accept("addrspace"):
            return 0
        self.expect("(")
        space = int(self.take())
        self.expect(")")
        return space

    def type(self) -> Type:
        found = self.plain_type()
        while self.peek() == "*" or self.peek() == "addrspace" and self.peek(4) == "*":
            found = Ptr(self.address_space())
            self.expect("*")
        return found

    def plain_type(self) -> Type:
        if not self.at_type() or self.peek(1) == "vscale":
            raise self.confused()
        token = self.take()
        if token in ("<", "["):
            count = int(self.take())
            self.expect("x")
            member = self.type()
            self.take()
            return Vector(count, element(member)) if token == "<" else Aggregate((member,) * count, True)
        if token == "{":
            fields = [self.type()]
            while self.take() == ",":
                fields.append(self.type())
            return Aggregate(tuple(fields))
        if token == "ptr":
            return Ptr(self.address_space())
        return VOID if token == "void" else FLOATS.get(token) or Int(int(token[1:]))
