// On random rules and random IR, the decision tree offers every form that the reference matcher
// accepts, in order, and whole runs with either give the same module.
#include "ir/io.h"
#include "rewrite/session.h"
#include "unit.h"

enum { ROUNDS = 150, RULES = 25, INSTRUCTIONS = 120 };

static uint64_t seed;

static unsigned pick(unsigned count) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(seed >> 33) % count;
}

#define ONE_OF(...) ((const char *[]){__VA_ARGS__})[pick(COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void add_operation(Text *text, int depth);

static void add_operand(Text *text, int depth) {
    if (depth && !pick(3)) {
        bool is_through = !pick(8);
        text_add(text, is_through ? "(through xor|add (" : "(");
        add_operation(text, depth - 1);
        text_add(text, is_through ? "))" : ")");
    } else {
        text_add(text, ONE_OF("_", "_", "%x", "%x", "%y", "$c", "$d", "0", "1", "-1", "255",
                              "i8 %x", "undef", "poison"));
    }
}

static void add_operation(Text *text, int depth) {
    const char *head = ONE_OF("add ", "add nsw ", "sub ", "mul ", "xor ", "$op ", "call @f(",
                              "call @f|@g(", "call @g*(", "call @llvm.smax(", "select (icmp ult ",
                              "select (icmp $p ", "select (icmp eq ");
    text_add(text, head);
    add_operand(text, depth);
    text_add(text, ", ");
    if (head[0] == 'c' && !pick(4))
        text_add(text, "...");
    else
        add_operand(text, depth);
    text_add(text, head[0] == 'c' ? ")" : head[1] == 'e' ? "), _, _" : "");
}

static void write_rules(Text *text) {
    for (int i = 0; i < RULES; i++) {
        text_printf(text, "rule r%d { %%r = ", i);
        add_operation(text, 2);
        text_printf(text, " %s => ", pick(5) ? "" : "where one_use(%r)");
        text_printf(text, pick(4) ? "attach %%r, !r%d !{} }\n" : "%%r = %d }\n", i);
    }
}

static const char *random_value(Arena *arena, int defined) {
    if (!pick(3))
        return ONE_OF("0", "1", "-1", "7", "%a", "undef", "poison");
    return defined
               ? arena_printf(arena, "%%v%d", defined - 1 - (int)pick(defined < 3 ? defined : 3))
               : "%a";
}

static void write_module(Text *text, Arena *arena) {
    text_add(text, "declare i8 @f(i8, i8)\ndeclare i8 @g(i8, i8)\ndeclare i8 @g2(i8, i8)\n"
                   "declare i8 @llvm.smax.i8(i8, i8)\ndefine i8 @main(i8 %a) {\n");
    for (int i = 0; i < INSTRUCTIONS; i++) {
        const char *a = random_value(arena, i), *b = random_value(arena, i);
        unsigned kind = pick(4);
        if (kind == 0)
            text_printf(text, "%%v%d = call i8 @%s(i8 %s, i8 %s)\n", i,
                        ONE_OF("f", "g", "g2", "llvm.smax.i8"), a, b);
        else if (kind == 1)
            text_printf(text, "%%c%d = icmp %s i8 %s, %s\n%%v%d = select i1 %%c%d, i8 %s, i8 1\n",
                        i, ONE_OF("eq", "ult", "ugt", "sle"), a, b, i, i, a);
        else
            text_printf(text, "%%v%d = %s i8 %s, %s\n", i,
                        ONE_OF("add", "add nsw", "sub", "mul", "xor"), a, b);
    }
    text_printf(text, "ret i8 %%v%d\n}\n", INSTRUCTIONS - 1);
}

static IrModule read_module(const Text *text) {
    IrReadReport report = {0};
    IrModule module = ir_read(text_slice(text), "random", &report);
    assert_non_null(module);
    text_free(&report.error);
    return module;
}

typedef struct Totals {
    size_t forms, offered, matched;
} Totals;

static void compare_candidates(Session *session, IrModule module, Totals *totals) {
    const PlannedStep *step = &session->plan.items[0];
    Matcher matcher;
    Candidates candidates = {0};
    matcher_init(&matcher, &session->program, module, NULL, NULL);
    IR_EACH_INSTRUCTION (instruction, ir_first_block(ir_global_named(module, slice_of("main")))) {
        tree_candidates(step->tree, &matcher, instruction, &candidates);
        size_t next = 0;
        for (uint32_t rule = 0; rule < step->rules.count; rule++) {
            for (unsigned form = 0; form < rule_form_count(step->rules.items[rule]); form++) {
                bool offered = next < candidates.count && candidates.items[next].rule == rule &&
                               candidates.items[next].form == form;
                bool matched = match_form(&matcher, step->rules.items[rule], form, instruction);
                assert_true(offered || !matched);
                next += offered;
                totals->forms++;
                totals->offered += offered;
                totals->matched += matched;
            }
        }
        assert_int_equal(next, candidates.count);
    }
    vec_free(&candidates);
    matcher_free(&matcher);
}

static void compare_runs(Session *session, const Text *input) {
    Text outputs[2] = {0};
    for (int plain = 0; plain < 2; plain++) {
        IrModule module = read_module(input);
        session->settings.reference_matcher = plain;
        assert_true(session_run(session, module, false));
        ir_write_text(module, &outputs[plain]);
        ir_module_free(module);
    }
    assert_string_equal(outputs[0].bytes, outputs[1].bytes);
    text_free(&outputs[0]);
    text_free(&outputs[1]);
}

TEST(the_tree_and_the_reference_matcher_agree) {
    Totals totals = {0};
    for (int round = 0; round < ROUNDS; round++) {
        seed = (uint64_t)round;
        Diagnostics diagnostics = {0};
        Session session;
        Text rules = {0}, input = {0};
        session_init(&session, &diagnostics);
        write_rules(&rules);
        write_module(&input, &session.arena);
        // A few random rules are ill-typed, and are left out.
        const RuleFile *file = program_load_source(
            &session.program, source_from_text(&session.arena, "random", text_slice(&rules)));
        assert_true(file->rules.count > RULES / 2);
        arena_push(&session.arena, &session.selected, file);
        assert_true(session_prepare(&session));
        IrModule module = read_module(&input);
        compare_candidates(&session, module, &totals);
        compare_runs(&session, &input);
        ir_module_free(module);
        text_free(&rules);
        text_free(&input);
        session_free(&session);
    }
    assert_true(totals.matched > 5000);
    assert_true(totals.offered < totals.forms / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tree_and_the_reference_matcher_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
