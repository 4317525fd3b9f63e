"""Seeded programs in C and C++ that print what they compute. They include no header, so that
compiling them is quick, and their arithmetic is unsigned, so that nothing is undefined."""

import random
from typing import Callable

C_PRELUDE = """
#ifdef __cplusplus
extern "C"
#endif
int printf(const char *, ...);
unsigned table[16] = {3, 1, 4, 1, 5, 9, 2, 6}, shared;
struct Pair { unsigned first, rest[5]; };
"""

CPP_PRELUDE = """
namespace std {
template <class R, class...> struct coroutine_traits { using promise_type = typename R::promise_type; };
template <class P = void> struct coroutine_handle;
template <> struct coroutine_handle<void> {
  void *frame;
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  void *address() const noexcept { return frame; }
};
template <class P> struct coroutine_handle : coroutine_handle<> {
  static coroutine_handle from_address(void *frame) noexcept { return {{frame}}; }
};
}
struct Pause {
  bool await_ready() noexcept { return false; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  void await_resume() noexcept {}
};
struct Refusal {
  unsigned reason;
  bool await_ready() { return reason % 3; }
  void await_suspend(std::coroutine_handle<>) { throw reason; }
  void await_resume() {}
};
struct Sequence {
  struct promise_type {
    unsigned value;
    Sequence get_return_object() { return {__builtin_coro_promise(this, alignof(promise_type), true), this}; }
    Pause initial_suspend() { return {}; }
    Pause final_suspend() noexcept { return {}; }
    Pause yield_value(unsigned next) { value = next; return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  void *frame;
  promise_type *promise;
};
struct Guard { unsigned id; ~Guard() { shared = shared * 7 + id; } };
struct Shape { virtual unsigned area(unsigned) = 0; };
"""


class Program:
    """Each function takes two numbers, and may call those before it."""

    def __init__(self, seed: int, is_cpp: bool) -> None:
        self.random = random.Random(seed)
        self.is_cpp = is_cpp
        self.functions: list[str] = []

    def number(self) -> str:
        return f"{self.random.randrange(1, 40)}u"

    def value(self, depth: int = 2) -> str:
        if depth == 0:
            return self.random.choice(["a", "b", self.number()])
        x, y = self.value(depth - 1), self.value(depth - 1)
        if self.functions and self.random.random() < 0.2:
            return f"({self.random.choice(self.functions)}(a, {self.number()}))"
        return self.random.choice(
            [f"({x} {operator} {y})" for operator in "+-*^&|"]
            + [f"({x} / ({y} | 1u))", f"({x} >> ({y} & 7))", f"(a > {self.number()} ? {x} : {y})"]
        )

    def plain(self, _name: str) -> tuple[str, str]:
        return "", f"return {self.value(3)};"

    def loop(self, _name: str) -> tuple[str, str]:
        return "", f"""for (unsigned i = 0; i < (b & 3); i++)
            switch (a & 3) {{ case 0: a = {self.value()}; break; case 1: a += table[a & 15];
                              default: a ^= i; }}
            return a;"""

    def pointers(self, name: str) -> tuple[str, str]:
        helper = f"""__attribute__((noinline)) static unsigned {name}_sum(const struct Pair *p) {{
            return p->first + p->rest[p->first % 5]; }}"""
        return helper, f"""struct Pair pair = {{0}}, copy; pair.first = {self.value()};
            pair.rest[b % 5] = a; copy = pair; return {name}_sum(&copy);"""

    def struct_result(self, name: str) -> tuple[str, str]:
        risk = "Guard guard{a}; if (a % 5 == 0) throw a;" if self.is_cpp else ""
        helper = f"""union {name}_mix {{ struct {{ char tag; long rest[3]; }} padded; unsigned all[8]; }};
            __attribute__((noinline)) static union {name}_mix {name}_fill(unsigned a, long unused) {{
                union {name}_mix mix; for (int i = 0; i < 8; i++) mix.all[i] = a * 0x01010101u + i;
                return mix; }}
            __attribute__((noinline)) static struct Pair {name}_make(int unused, unsigned a, unsigned b) {{
                {risk} struct Pair pair = {{{self.value()}}};
                pair.rest[b % 5] = {name}_fill(a, unused).all[b & 1];
                if (b & 3) pair.first += {name}_make(unused, a + 1, b - 1).first;
                return pair; }}"""
        body = f"struct Pair pair = {name}_make(1, a, b); a = pair.first + pair.rest[b % 5];"
        if self.is_cpp:
            body = f"try {{ {body} }} catch (unsigned caught) {{ a ^= caught + b; }}"
        return helper, f"{body} return a;"

    def self_pointer(self, name: str) -> tuple[str, str]:
        helper = f"""struct {name}_cell {{ unsigned value, *self;
                {name}_cell(unsigned a) : value(a), self(&value) {{}} ~{name}_cell() {{}} }};
            __attribute__((noinline)) static {name}_cell {name}_new(unsigned a) {{ return a; }}"""
        return helper, f"auto cell = {name}_new(a); cell.value += b; return *cell.self;"

    def floats(self, _name: str) -> tuple[str, str]:
        return "", f"double d = {self.value()} % 1000; return (unsigned)(d * 1.5 + (b & 255) / 4.0);"

    def computed_goto(self, _name: str) -> tuple[str, str]:
        return "", f"""static void *const steps[] = {{&&add, &&mix, &&done}}; unsigned fuel = 3;
            goto *steps[a % 3];
            add: a += {self.value()}; goto *steps[fuel-- ? a % 2 : 2];
            mix: a ^= b; goto *steps[fuel-- ? 0 : 2];
            done: return a;"""

    def atomics(self, _name: str) -> tuple[str, str]:
        return "", f"""unsigned seen = __atomic_fetch_add(&shared, {self.value()}, __ATOMIC_ACQ_REL);
            __atomic_thread_fence(__ATOMIC_SEQ_CST);
            __atomic_compare_exchange_n(&table[a & 15], &seen, b, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
            __atomic_store_n(&table[b & 15], a, __ATOMIC_RELEASE);
            return seen + __atomic_load_n(&shared, __ATOMIC_ACQUIRE);"""

    def exceptions(self, name: str) -> tuple[str, str]:
        helper = f"""inline unsigned {name}_risk(unsigned a, unsigned b) {{
            Guard guard{{a}}; if (a & 1) throw {self.value()}; if (b & 2) throw 'c'; return b; }}"""
        return helper, f"""try {{ Guard guard{{b}}; a = {name}_risk({self.value()}, b); }}
            catch (unsigned caught) {{ a += caught; }} catch (...) {{ a = {self.value(1)}; }}
            return a;"""

    def virtual_call(self, name: str) -> tuple[str, str]:
        helper = f"""struct {name}_shape : Shape {{ unsigned b;
            unsigned area(unsigned a) override {{ return {self.value()}; }} }};"""
        return helper, f"{name}_shape own; own.b = b; Shape *volatile any = &own; return any->area(a);"

    def coroutine(self, name: str) -> tuple[str, str]:
        helper = f"""Sequence {name}_steps(unsigned a, unsigned b) {{
            Guard guard{{a}};
            co_yield {self.value()};
            try {{ co_await Refusal{{b}}; }} catch (unsigned reason) {{ a += reason; }}
            co_yield {self.value()}; }}"""
        return helper, f"""Sequence steps = {name}_steps(a, b);
            for (int i = 0; i < 2; i++) {{
                __builtin_coro_resume(steps.frame); a = a * 3 + steps.promise->value; }}
            __builtin_coro_destroy(steps.frame); return a;"""

    def function(self, name: str) -> str:
        kinds: list[Callable[[str], tuple[str, str]]] = [self.plain, self.plain, self.loop]
        kinds += [self.pointers, self.floats, self.computed_goto, self.atomics, self.struct_result]
        if self.is_cpp:
            kinds += [self.exceptions, self.exceptions, self.virtual_call, self.coroutine]
            kinds += [self.struct_result, self.self_pointer]
        helper, body = self.random.choice(kinds)(name)
        inline = "inline" if self.is_cpp else "static inline"
        linkage = self.random.choice(["", "static", inline])
        hint = "" if inline == linkage else self.random.choice(["", "__attribute__((noinline))"])
        self.functions.append(name)
        return f"{helper}\n{hint} {linkage} unsigned {name}(unsigned a, unsigned b) {{ {body} }}\n"

    def text(self) -> str:
        functions = "".join(self.function(f"f{i}") for i in range(self.random.randrange(4, 8)))
        # Twice with the same arguments: an optimizer that thinks it pure makes one call.
        prints = "".join(
            f"""a = {name}(b, {self.number()}); printf("%u\\n", a);
                printf("%u\\n", {name}(a, b)); printf("%u\\n", {name}(a, b)); b += a;\n"""
            for name in self.functions
        )
        return f"""{C_PRELUDE}{CPP_PRELUDE if self.is_cpp else ""}{functions}
            int main(int count, char **words) {{ unsigned a, b = count;
            {prints} printf("%u\\n", shared); return 0; }}\n"""
