# shellcheck shell=bash
# A calculator in three files, built through llrw_target_rules, reports the edges that it took.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR" ninja
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(calculator C)
find_package(llrw REQUIRED)
add_library(runtime STATIC prefix/share/llrw/rules/examples/edge_coverage.c)
target_compile_options(runtime PRIVATE -Wall -Wextra -Werror)
foreach(level 0 2)
  add_executable(calculator${level} main.c scan.c parse.c)
  target_compile_options(calculator${level} PRIVATE -g -O${level})
  target_link_libraries(calculator${level} PRIVATE runtime)
  llrw_target_rules(calculator${level} RULES examples/edge_coverage)
endforeach()
END
cat >calculator.h <<'END'
enum { NUMBER = 256 };
typedef struct { const char *at; int token, failed; long value; } Scanner;
void advance(Scanner *s);
long sum(Scanner *s);
END
cat >scan.c <<'END'
#include "calculator.h"
static int is_digit(char c) { return (unsigned)(c - '0') < 10; }
void advance(Scanner *s) {
    while (*s->at == ' ')
        s->at++;
    if (!is_digit(*s->at)) {
        s->token = *s->at;
        s->at += s->token != 0;
        return;
    }
    s->token = NUMBER;
    s->value = 0;
    while (is_digit(*s->at))
        s->value = 10 * s->value + (*s->at++ - '0');
}
END
cat >parse.c <<'END'
#include "calculator.h"
static long factor(Scanner *s) {
    int token = s->token;
    long value = s->value;
    advance(s);
    switch (token) {
    case NUMBER: return value;
    case '-': return -factor(s);
    case '(':
    case '[':
        value = sum(s);
        advance(s);
        return value;
    default: s->failed = 1; return 0;
    }
}
static long product(Scanner *s) {
    long value = factor(s);
    while (s->token == '*') {
        advance(s);
        value *= factor(s);
    }
    return value;
}
long sum(Scanner *s) {
    long value = product(s);
    while (s->token == '+') {
        advance(s);
        value += product(s);
    }
    return value;
}
END
cat >main.c <<'END'
#include "calculator.h"
#include <stdio.h>
int main(int count, char **words) {
    for (int i = 1; i < count; i++) {
        Scanner s = {words[i]};
        advance(&s);
        long value = sum(&s);
        if (s.failed)
            puts("?");
        else
            printf("%ld\n", value);
    }
}
END
cmake -B build -G Ninja -DCMAKE_C_COMPILER="clang-$LLVM_MAJOR" -DCMAKE_PREFIX_PATH="$PWD/prefix" >log
cmake --build build -j 2 >log
for level in 0 2; do
    EDGE_COVERAGE=report$level expect_output $'47\n-60' "build/calculator$level" '2 + 3*15' '-(4+1)*[12]'
done

# counts PLACE: those of the edges from the first block that branches on that line, in their order.
counts() {
    awk -v place="/$1" 'substr($1, length($1) - length(place) + 1) == place {
        if (from == "") from = $3
        if ($3 == from) { printf "%s%s", gap, $6; gap = " " } }' "${2:-report0}"
}
# branch PLACE: the same for the block with several edges.
branch() {
    awk 'NR == FNR { edges[$2 " " $3]++; next } $3 && edges[$2 " " $3] > 1' report0 report0 >branches
    counts "$1" branches
}
# The arguments have 5 and 10 tokens: 6 numbers with 8 digits, 9 signs, and 2 spaces between them.
# Each also ends in a token.
expect_output 17 counts scan.c:3
expect_output '2 17' branch scan.c:4
expect_output '6 11' branch scan.c:6 # clang turns the `!` round
expect_output '8 6' branch scan.c:13
# The default, 6 numbers, a minus, and two brackets that share an edge.
expect_output '0 6 1 2' branch parse.c:6
# Two arguments and two brackets make 4 sums, with 2 signs, and so 6 products, with 2 signs.
expect_output '2 4' branch parse.c:27
expect_output '2 6' branch parse.c:19
expect_output '0 2' branch main.c:8
# Two edges lead to the default and away from it, and two to and from the question mark.
edges=$(grep -c -- '->' report0)
expect_output "$((edges - 4)) of $edges edges taken" tail -n 1 report0

# Optimized too, control leaves a block as often as it enters, and a function as often as it is called.
for report in report0 report2; do
    awk '$4 == "->" { entered[$2 " " $5] += $6; if ($3) left[$2 " " $3] += $6; else calls[$2] = $6 }
        END {
            for (block in entered) {
                split(block, parts, " ")
                if (!(block in left)) returns[parts[1]] += entered[block]
                else if (left[block] != entered[block]) exit 1
            }
            for (name in calls) if (calls[name] != returns[name]) exit 1
            exit calls["advance"] != 17
        }' $report || fail "the counts in $report do not add up"
done
