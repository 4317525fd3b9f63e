#include "prove/intrinsics.h"

#include <ctype.h>

#define INTEGER(name, signature)                                                                   \
    { name, signature, IR_KIND(INTEGER), OF_INTEGERS }
#define FLOAT(name, signature)                                                                     \
    { name, signature, IR_KIND(FLOAT), OF_FLOATS }
#define REDUCTION(name, kind, signature)                                                           \
    { "vector.reduce." name, signature, IR_KIND(kind), OF_VECTORS }
#define DATA (IR_KIND(INTEGER) | IR_KIND(FLOAT) | IR_KIND(POINTER))

static const Intrinsic intrinsics[] = {
    INTEGER("ctpop", "TT"),
    INTEGER("bswap", "TT"),
    INTEGER("bitreverse", "TT"),
    INTEGER("abs", "TTb"),
    INTEGER("ctlz", "TTb"),
    INTEGER("cttz", "TTb"),
    INTEGER("smax", "TTT"),
    INTEGER("smin", "TTT"),
    INTEGER("umax", "TTT"),
    INTEGER("umin", "TTT"),
    INTEGER("scmp", "WTT"),
    INTEGER("ucmp", "WTT"),
    INTEGER("fshl", "TTTT"),
    INTEGER("fshr", "TTTT"),
    INTEGER("uadd.sat", "TTT"),
    INTEGER("sadd.sat", "TTT"),
    INTEGER("usub.sat", "TTT"),
    INTEGER("ssub.sat", "TTT"),
    INTEGER("ushl.sat", "TTT"),
    INTEGER("sshl.sat", "TTT"),
    INTEGER("uadd.with.overflow", "PTT"),
    INTEGER("sadd.with.overflow", "PTT"),
    INTEGER("usub.with.overflow", "PTT"),
    INTEGER("ssub.with.overflow", "PTT"),
    INTEGER("umul.with.overflow", "PTT"),
    INTEGER("smul.with.overflow", "PTT"),
    FLOAT("fabs", "TT"),
    FLOAT("copysign", "TTT"),
    FLOAT("sqrt", "TT"),
    FLOAT("fma", "TTTT"),
    FLOAT("fmuladd", "TTTT"),
    FLOAT("floor", "TT"),
    FLOAT("ceil", "TT"),
    FLOAT("trunc", "TT"),
    FLOAT("rint", "TT"),
    FLOAT("nearbyint", "TT"),
    FLOAT("round", "TT"),
    FLOAT("roundeven", "TT"),
    FLOAT("minnum", "TTT"),
    FLOAT("maxnum", "TTT"),
    FLOAT("minimum", "TTT"),
    FLOAT("maximum", "TTT"),
    FLOAT("minimumnum", "TTT"),
    FLOAT("maximumnum", "TTT"),
    FLOAT("is.fpclass", "BTi"),
    REDUCTION("add", INTEGER, "TV"),
    REDUCTION("mul", INTEGER, "TV"),
    REDUCTION("and", INTEGER, "TV"),
    REDUCTION("or", INTEGER, "TV"),
    REDUCTION("xor", INTEGER, "TV"),
    REDUCTION("smax", INTEGER, "TV"),
    REDUCTION("smin", INTEGER, "TV"),
    REDUCTION("umax", INTEGER, "TV"),
    REDUCTION("umin", INTEGER, "TV"),
    REDUCTION("fadd", FLOAT, "TTV"),
    REDUCTION("fmul", FLOAT, "TTV"),
    REDUCTION("fminimum", FLOAT, "TV"),
    REDUCTION("fmaximum", FLOAT, "TV"),
    {"masked.load", "TpiBT", DATA, OF_MEMORY},
    {"masked.load", "TpBT", DATA, OF_MEMORY}, // from LLVM 22 on, its alignment is an attribute
};

// As i32, v4f32, nxv2i8, bf16 or p0.
static bool starts_with_type(const char *suffix) {
    size_t letters = strspn(suffix, "bfinpvx");
    return letters && isdigit((unsigned char)suffix[letters]);
}

const Intrinsic *intrinsic_named(const char *callee, size_t count) {
    if (!string_starts_with(callee, "llvm."))
        return NULL;
    callee += strlen("llvm.");
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++) {
        const Intrinsic *intrinsic = &intrinsics[i];
        if (!string_starts_with(callee, intrinsic->name) ||
            strlen(intrinsic->signature) != count + 1)
            continue;
        const char *rest = callee + strlen(intrinsic->name);
        if (!*rest || (*rest == '.' && starts_with_type(rest + 1)))
            return intrinsic;
    }
    return NULL;
}

static IrType type_at(IrType function, size_t place) {
    return place ? ir_type_member(function, place - 1) : ir_type_result(function);
}

bool intrinsic_has_type(const Intrinsic *intrinsic, IrType function) {
    const char *signature = intrinsic->signature;
    IrType overloaded = type_at(function, strcspn(signature, "T"));
    bool fits = intrinsic->kinds & 1U << ir_scalar_kind(overloaded);
    for (size_t i = 0; fits && signature[i]; i++) {
        IrType type = type_at(function, i), lane = ir_type_scalar(type);
        if (signature[i] == 'T' || signature[i] == 'V')
            fits = (signature[i] == 'T' ? type : lane) == overloaded;
        else if (signature[i] == 'b' || signature[i] == 'i')
            fits = ir_type_is_integer(type, signature[i] == 'b' ? 1 : 32);
        else if (signature[i] == 'B' || signature[i] == 'W')
            fits = ir_type_kind(lane) == IR_TYPE_INTEGER &&
                   ir_type_with_element(overloaded, lane) == type &&
                   (ir_type_width(lane) == 1) == (signature[i] == 'B');
    }
    return fits;
}
