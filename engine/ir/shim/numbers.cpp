#include "ir/shim/numbers.hpp"

IrNumbers ir_numbers_new(void) {
    return new IrNumbersState;
}

void ir_numbers_forget(IrNumbers numbers) {
    *numbers = {};
}

void ir_numbers_free(IrNumbers numbers) {
    delete numbers;
}

void ir_numbers_read_groups(IrNumbers numbers, IrModule module, Slice text) {
    IrReadReport report = {};
    std::unique_ptr<Module> pins(unwrap(ir_read_beside(module, text, "", &report)));
    text_free(&report.error);
    text_free(&report.warning);
    if (!pins)
        return;
    for (const Function &pin : *pins) {
        unsigned number = 0;
        if (!pin.getName().substr(strlen(IR_GROUP_PIN)).getAsInteger(10, number))
            numbers->groups[number] = pin.getAttributes().getFnAttrs();
    }
}

const unsigned *ir_write_pinned(IrModule handle, IrNumbers numbers, Arena *arena, Text *out) {
    Module &module = *unwrap(handle);
    auto *pinned = static_cast<unsigned *>(
        arena_alloc(arena, (numbers->slots.MetadataNodes.size() + 1) * sizeof(unsigned)));
    NamedMDNode *list = module.getOrInsertNamedMetadata(IR_METADATA_PINS);
    for (const auto &[number, node] : numbers->slots.MetadataNodes) {
        pinned[list->getNumOperands()] = number;
        if (node)
            list->addOperand(node);
    }
    SmallVector<Function *> pins;
    auto *type = FunctionType::get(Type::getVoidTy(module.getContext()), false);
    for (const auto &[number, group] : numbers->groups) {
        pins.push_back(Function::Create(type, Function::ExternalLinkage,
                                        IR_GROUP_PIN + Twine(number), module));
        pins.back()->setAttributes(AttributeList::get(module.getContext(), group, {}, {}));
    }
    SmallVector<StructType *> types;
    for (const auto &[number, type] : numbers->slots.Types) {
        auto *unnamed = dyn_cast<StructType>(type);
        if (!unnamed || unnamed->isLiteral() || unnamed->hasName())
            continue;
        unnamed->setName(IR_TYPE_PIN + std::to_string(number));
        types.push_back(unnamed);
    }
    ir_write_text(handle, out);
    for (StructType *type : types)
        type->setName("");
    for (Function *pin : pins)
        pin->eraseFromParent();
    list->eraseFromParent();
    return pinned;
}

void ir_write_comparable(IrModule module, Text *out) {
    auto &functions = unwrap(module)->getFunctionList();
    std::map<StringRef, Function *> intrinsics;
    for (Function &function : make_early_inc_range(functions))
        if (function.isIntrinsic() && function.use_empty())
            function.eraseFromParent();
        else if (function.isIntrinsic())
            intrinsics[function.getName()] = &function;
    for (const auto &[name, function] : intrinsics)
        functions.splice(functions.end(), functions, function->getIterator());
    ir_write_text(module, out);
}
