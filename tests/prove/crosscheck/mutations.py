"""Small random edits of a rule's text. The result need not be a valid rule."""
from __future__ import annotations

import random
import re
from typing import Callable

from evaluator import floats, integers

from .rules import Family, Rule

SIBLINGS = [tuple(each.split()) for each in (
    " ".join(integers.OPERATORS), "add sub", "and or xor", "shl lshr ashr", "udiv sdiv urem srem",
    " ".join(floats.OPERATORS), "fadd fsub", "fmul fdiv", " ".join(integers.PREDICATES),
    " ".join(floats.PREDICATES[1:-1]), "zext sext", "zext sext trunc bitcast", "sitofp uitofp", "fptosi fptoui",
    "fpext fptrunc", "nuw nsw", "nnan ninf nsz", "inbounds nusw nuw", "true false", "poison undef",
    "smin smax umin umax", "ucmp scmp", "uadd sadd usub ssub", "ctlz cttz", "ctpop bitreverse bswap", "fshl fshr",
    "minnum maxnum minimum maximum", "floor ceil round rint nearbyint roundeven sqrt fabs", "fma fmuladd",
    "half float double", "i1 i4 i8 i16 i32 i64", "is_pow2 is_mask", "known_zeros known_ones",
    "signed_min signed_max", "signed unsigned", "swapped inverse", "is_signed is_unsigned is_equality",
    "is_integer is_float is_pointer is_vector", "is_identity is_reverse", "width lanes")]
FLAGS = {**dict.fromkeys(("add", "sub", "mul", "shl", "trunc"), ("nuw", "nsw")),
         **dict.fromkeys(("lshr", "ashr", "udiv", "sdiv"), ("exact",)),
         **dict.fromkeys((*floats.OPERATORS, "fneg", "fcmp", "call", "select"), ("nnan", "ninf", "nsz")),
         "or": ("disjoint",), "zext": ("nneg",), "uitofp": ("nneg",), "icmp": ("samesign",),
         "getelementptr": ("inbounds", "nusw", "nuw")}
INTEGERS = ("0", "1", "-1", "2", "3", "4", "5", "7", "8", "-8", "15", "16", "31", "32", "127", "255", "256")
FLOATS = ("0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "0.1", "65504.0", "inf", "-inf", "0x7FF8000000000000")
TYPES = ("i1", "i3", "i8", "i13", "i16", "i32", "half", "float", "<2 x i8>", "<3 x i4>", "<2 x half>", "ptr")
TYPE_GUARDS = ("is_integer({})", "is_float({})", "is_vector({})", "!is_vector({})", "!is_pointer({})",
               "type({}) != i1", "element({}) == half", "width({}) ugt 1", "width({}) ule 8", "width({}) ult 16",
               "width({}) == 5", "width({}) ugt 33", "width({}) != 4", "is_pow2(width({}))", "lanes({}) == 1",
               "lanes({}) ule 2", "lanes({}) == 3", "never_poison({})", "is_nonnegative({})", 'is_never({}, "nan")')
CONSTANT_GUARDS = ("{0} != 0", "{0} != -1", "{0} sgt 0", "{0} slt 0", "{0} ult 4", "is_pow2({0})", "is_mask({0})",
                   "{0} ult width({0})", "{0} != signed_min({0})", "({0} & 1) == 1", "unsigned({0}) sgt 255",
                   "compare(ord, {0}, {0})", "compare(ogt, {0}, 0.0)")
VALUE = r"%(?!r\b)\w+(?![\w.]| =)"
OPERAND = r"(?:%\w+|\$[a-z]\w*|-?[\d.]+)"

Edit = Callable[[Rule, random.Random], Rule]


def substitute(text: str, pattern: str, new: Callable[[re.Match[str]], str], rng: random.Random) -> str:
    """Replaces one of the places that fit."""
    places = list(re.finditer(pattern, text))
    if not places:
        return text
    place = rng.choice(places)
    return text[:place.start()] + new(place) + text[place.end():]


def anywhere(rule: Rule, pattern: str, new: Callable[[re.Match[str]], str], rng: random.Random) -> Rule:
    match, result = substitute(f"{rule.match}\0{rule.result}", pattern, new, rng).split("\0")
    return rule._replace(match=match, result=result)


def sibling(word: str, rng: random.Random) -> str:
    bare = word.strip('"')
    groups = [group for group in (*SIBLINGS, INTEGERS, FLOATS) if bare in group]
    return word.replace(bare, rng.choice(rng.choice(groups))) if groups else word


def change_word(rule: Rule, rng: random.Random) -> Rule:
    words = "|".join(sorted({word for group in SIBLINGS for word in group}))
    return anywhere(rule, rf"(?<![%$])\b({words})\b", lambda place: sibling(place[0], rng), rng)


def change_word_throughout(rule: Rule, rng: random.Random) -> Rule:
    word = rng.choice(re.findall(r"(?<![%$])\b[a-z]\w+", rule.match) or ["add"])
    new = sibling(word, rng)
    return Rule(rule.families, *(re.sub(rf"(?<![%$])\b{word}\b", new, part) for part in (rule.match, rule.result)))


def change_row(rule: Rule, rng: random.Random) -> Rule:
    return rule._replace(families=tuple(
        Family(family.variables, tuple(tuple(sibling(item, rng) if rng.random() < 0.5 else item for item in row)
                                       for row in family.rows)) for family in rule.families))


def change_literal(rule: Rule, rng: random.Random) -> Rule:
    return anywhere(rule, r"(?<![\w.%$-])-?(\d+(\.\d+)?|inf)\b(?! x)",
                    lambda place: rng.choice(INTEGERS if place[1].isdigit() else FLOATS), rng)


def change_operator(rule: Rule, rng: random.Random) -> Rule:
    return anywhere(rule, r" ([-+*&|^]|<<|[=!]=|&&|\|\|) ", lambda place: " " + rng.choice(
        ("==", "!=") if "=" in place[1] else ("&&", "||") if place[1] in ("&&", "||")
        else ("+", "-", "*", "&", "|", "^", "<<")) + " ", rng)


def change_value(rule: Rule, rng: random.Random) -> Rule:
    names: list[str] = [*re.findall(VALUE, rule.match), rng.choice(("poison", "undef", "0", "_"))]
    return anywhere(rule, VALUE, lambda _: rng.choice(names), rng)


def swap_operands(rule: Rule, rng: random.Random) -> Rule:
    return anywhere(rule, rf"({OPERAND}), ({OPERAND})", lambda place: f"{place[2]}, {place[1]}", rng)


def add_flag(rule: Rule, rng: random.Random) -> Rule:
    return anywhere(rule, rf"(?<=[ (])({'|'.join(FLAGS)}) ",
                    lambda place: f"{place[0]}{rng.choice(FLAGS[place[1]])} ", rng)


def drop_flag(rule: Rule, rng: random.Random) -> Rule:
    flags = "|".join(sorted({flag for each in FLAGS.values() for flag in each}))
    return anywhere(rule, rf" ({flags}|like %\w+)\b", lambda _: "", rng)


def add_like(rule: Rule, rng: random.Random) -> Rule:
    return rule._replace(result=f"{rule.result} like {rng.choice(re.findall(r'(%[a-z]+) =', rule.match) or ['%r'])}")


def add_freeze(rule: Rule, rng: random.Random) -> Rule:
    return anywhere(rule, VALUE, lambda place: f"(freeze {place[0]})", rng)


def drop_guard(rule: Rule, rng: random.Random) -> Rule:
    condition = r"\nwhere .*|(?<=where )[^&\n]* && | && [^&\n]*"
    return rule._replace(match=substitute(rule.match, condition, lambda _: "", rng))


def add_guard(rule: Rule, rng: random.Random) -> Rule:
    pattern = rule.match.partition("\nwhere")[0]
    name = rng.choice(re.findall(r"%\w+|(?<!\()\$[a-e]\b", pattern) or ["%r"])
    guard = rng.choice(TYPE_GUARDS if name[0] == "%" else CONSTANT_GUARDS)
    return rule._replace(match=f"{rule.match}\nwhere {guard.format(name)}")


def fix_type(rule: Rule, rng: random.Random) -> Rule:
    new = rng.choice(TYPES)
    if variables := re.findall(r"\$[A-Z]\w*", rule.match):
        return rule._replace(match=f"{rule.match}\nwhere {rng.choice(variables)} == {new}")
    return rule._replace(match=substitute(rule.match, r"(?<=[a-z] )%\w+(?=,)", lambda place: f"{new} {place[0]}", rng))


def open_type(rule: Rule, rng: random.Random) -> Rule:
    written = r"(?<![$\w])(i\d+|half|float|\$[A-Z]) (?=[%_(])"
    return rule._replace(match=substitute(rule.match, written, lambda _: "", rng))


def open_opcode(rule: Rule, rng: random.Random) -> Rule:
    """One opcode or predicate becomes a variable on both sides, which a guard may narrow again."""
    groups = (integers.OPERATORS, floats.OPERATORS, ("zext", "sext", "trunc", "fpext", "fneg"),
              integers.PREDICATES, floats.PREDICATES[1:-1])
    pattern = rule.match.partition("\nwhere")[0]
    found = [(word, group) for group in groups for word in group if re.search(rf"[ (]{word} ", pattern)]
    if not found:
        return rule
    word, group = rng.choice(found)
    uses = re.compile(rf"(?<=[ (]){word} ")
    match, result = ("\n".join(line if line.startswith(("where", "let")) else uses.sub("$any ", line)
                               for line in part.splitlines()) for part in (rule.match, rule.result))
    if rng.random() < 0.6:
        match += f'\nwhere $any in ("{word}", "{rng.choice(group)}")'
    return Rule(rule.families, match, result)


def open_literal(rule: Rule, rng: random.Random) -> Rule:
    """A literal becomes a constant, which a guard may bound."""
    def opened(place: re.Match[str]) -> str:
        guards.extend([f"$k {rng.choice(('==', 'ule', 'sge'))} {place[0]}", f"compare(oeq, $k, {place[0]})"])
        return "$k"

    guards: list[str] = []
    pattern, where, rest = rule.match.partition("\nwhere")
    match = substitute(pattern, r"(?<=, )-?\d+(\.\d+)?\b", opened, rng) + where + rest
    return rule._replace(match=f"{match}\nwhere {guards['.' in guards[0]]}") if guards else rule


# Those that more often keep a rule true are listed more often, or most mutants would be wrong.
EDITS: list[Edit] = [
    change_word, change_word, change_word_throughout, change_word_throughout, change_row, change_literal,
    change_operator, change_value, swap_operands, add_flag, add_flag, add_flag, drop_flag, drop_flag, add_like,
    add_freeze, drop_guard, drop_guard, add_guard, add_guard, fix_type, open_type, open_opcode, open_opcode,
    open_literal]


def mutate(seed: Rule, rng: random.Random) -> Rule:
    """Keeps at most two members of a family, and makes up to three edits."""
    rule = seed._replace(families=tuple(
        family._replace(rows=tuple(rng.sample(family.rows, min(len(family.rows), 1 if depth else rng.choice((1, 2))))))
        for depth, family in enumerate(seed.families)))
    edits = rng.choice((0, 1, 1, 1, 1, 1, 2, 2, 3))
    for _ in range(20):
        if edits and (new := rng.choice(EDITS)(rule, rng)) != rule:
            rule, edits = new, edits - 1
    return rule
