#include "ir/facts.h"

const IrClassName ir_class_names[] = {{"snan", IR_CLASS_SNAN},   {"qnan", IR_CLASS_QNAN},
                                      {"ninf", IR_CLASS_NINF},   {"nnorm", IR_CLASS_NNORM},
                                      {"nsub", IR_CLASS_NSUB},   {"nzero", IR_CLASS_NZERO},
                                      {"pzero", IR_CLASS_PZERO}, {"psub", IR_CLASS_PSUB},
                                      {"pnorm", IR_CLASS_PNORM}, {"pinf", IR_CLASS_PINF},
                                      {"nan", IR_CLASS_NAN},     {"inf", IR_CLASS_INF},
                                      {"norm", IR_CLASS_NORM},   {"sub", IR_CLASS_SUB},
                                      {"zero", IR_CLASS_ZERO},   {NULL, 0}};

unsigned ir_classes_named(const char *words) {
    unsigned classes = 0;
    for (words += strspn(words, " |"); *words; words += strspn(words, " |")) {
        Slice word = {words, strcspn(words, " |")};
        const IrClassName *known = ir_class_names;
        while (known->name && !slice_equal(slice_of(known->name), word))
            known++;
        if (!known->name)
            return 0;
        classes |= known->classes;
        words += word.length;
    }
    return classes;
}
