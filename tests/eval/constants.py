"""constants.py SEED: a function for each operation on random constants of each width up to 128."""
import random
import sys

rng = random.Random(int(sys.argv[1]))
declarations: set[str] = set()


def constant(width: int) -> int:
    top = 1 << width - 1
    edges = [0, 1, 2, -1, top, top - 1, width - 1, width, rng.randrange(width)]
    return rng.choice([rng.choice(edges), rng.getrandbits(width)]) % (2 * top)


def call(result: str, name: str, arguments: list[str]) -> str:
    types = [argument.split()[0] for argument in arguments]
    declarations.add(f"declare {result} @llvm.{name}.{types[0]}({', '.join(types)})")
    return f"call {result} @llvm.{name}.{types[0]}({', '.join(arguments)})"


def bodies(width: int) -> list[tuple[str, str]]:
    """Pairs of a result type and what computes it."""
    own = f"i{width}"

    def operand() -> str:
        return f"{own} {constant(width)}"

    found = [(own, f"%r = {op} {operand()}, {constant(width)}")
             for op in "add sub mul and or xor shl lshr ashr udiv sdiv urem srem".split()]
    found += [("i1", f"%r = icmp {predicate} {operand()}, {constant(width)}")
              for predicate in "eq ne ult ule ugt uge slt sle sgt sge".split()]
    wide = f"i{width + rng.randint(1, 70)}"
    found += [(wide, f"%r = {op} {operand()} to {wide}") for op in ("zext", "sext")]
    found += [(own, f"%r = trunc {wide} {constant(int(wide[1:]))} to {own}")]
    found += [(own, "%r = " + call(own, op, [operand(), operand()])) for op in ("umin", "umax", "smin", "smax")]
    found += [(own, "%r = " + call(own, op, [operand(), "i1 false"])) for op in ("abs", "ctlz", "cttz")]
    found += [(own, "%r = " + call(own, "ctpop", [operand()]))]
    pair = f"{{{own}, i1}}"
    found += [("i1", f"%p = {call(pair, op + '.with.overflow', [operand(), operand()])}\n%r = extractvalue {pair} %p, 1")
              for op in "uadd sadd usub ssub umul smul".split()]
    return found


for bits in range(1, 129):
    for number, (returned, body) in enumerate(bodies(bits) + bodies(bits)):
        # LLVM takes every i1 divisor for 1, and every i1 shift amount for 0.
        if bits > 1 or body.split()[2] not in ("shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem"):
            print(f"define {returned} @i{bits}.{number}() {{\n{body}\nret {returned} %r\n}}")
print("\n".join(sorted(declarations)))
