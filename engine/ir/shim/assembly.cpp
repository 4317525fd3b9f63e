#include "ir/shim/bridge.hpp"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/Error.h"

enum : IrAssemblyFlags { SIDE_EFFECT = 1, ALIGN_STACK = 2, INTEL_DIALECT = 4, UNWIND = 8 };

IrAssemblyFlags ir_assembly_flag_named(const char *name) {
    return StringSwitch<IrAssemblyFlags>(name)
        .Case("sideeffect", SIDE_EFFECT)
        .Case("alignstack", ALIGN_STACK)
        .Case("inteldialect", INTEL_DIALECT)
        .Case("unwind", UNWIND)
        .Default(0);
}

bool ir_read_assembly(IrValue value, IrAssembly *assembly) {
    auto *code = maybe<InlineAsm>(value);
    if (!code)
        return false;
    *assembly = {code->hasSideEffects() * SIDE_EFFECT | code->isAlignStack() * ALIGN_STACK |
                     (code->getDialect() == InlineAsm::AD_Intel) * INTEL_DIALECT |
                     code->canThrow() * UNWIND,
                 toSlice(code->getAsmString()), toSlice(code->getConstraintString())};
    return true;
}

IrValue ir_assembly(IrType function_type, const IrAssembly *assembly) {
    auto *type = cast<FunctionType>(unwrap(function_type));
    StringRef constraints = toRef(assembly->constraints);
#if LLVM_VERSION_MAJOR >= 15
    bool fits = !errorToBool(InlineAsm::verify(type, constraints));
#else
    bool fits = InlineAsm::Verify(type, constraints);
#endif
    IrAssemblyFlags flags = assembly->flags;
    auto dialect = flags & INTEL_DIALECT ? InlineAsm::AD_Intel : InlineAsm::AD_ATT;
    return fits ? handle(InlineAsm::get(type, toRef(assembly->text), constraints,
                                        flags & SIDE_EFFECT, flags & ALIGN_STACK, dialect,
                                        flags & UNWIND))
                : nullptr;
}
