// To print one instruction, LLVM numbers its whole function and visits every global of its module.
// So a copy is printed instead, in an empty module. Its unnamed values are stand-ins whose names
// hold their numbers, and the text is then corrected.
#include "ir/shim/numbers.hpp"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Statepoint.h"
#include "llvm/IR/ValueMap.h"

namespace {
constexpr StringLiteral numberPrefix = "llrw.number.";

template <typename Print> std::string printed(Print print) {
    std::string text;
    raw_string_ostream stream(text);
    print(stream);
    return StringRef(stream.str()).trim().str();
}

std::string lineByLLVM(const Module &module, const Value &value) {
    ModuleSlotTracker slots(&module);
    return printed([&](raw_ostream &out) { value.print(out, slots); });
}

std::string operandByLLVM(const Module &module, Value &value, bool withType) {
    ModuleSlotTracker slots(&module);
    if (IrValue function = ir_function_of(handle(&value)))
        slots.incorporateFunction(*as<Function>(function));
    return printed([&](raw_ostream &out) { value.printAsOperand(out, withType, slots); });
}

bool isSmall(const Module &module) {
    constexpr size_t most = 1000;
    size_t count = 0;
    for (const Function &function : module) {
        if (++count > most)
            return false;
        for (const BasicBlock &block : function)
            for (auto at = block.begin(); at != block.end(); ++at)
                if (++count > most)
                    return false;
    }
    return true;
}

bool isUnnamedLocal(const Value *value) {
    return isa<Instruction, Argument, BasicBlock>(value) && !value->hasName() &&
           !value->getType()->isVoidTy();
}

// Whether the value prints the same in a copy.
bool canCopy(const Value *value) {
    if (const auto *wrapped = dyn_cast<MetadataAsValue>(value))
        return isa<MDString, MDTuple>(wrapped->getMetadata());
    return !value->getName().contains(numberPrefix) &&
           (!isa<Instruction, Argument, BasicBlock>(value) || ir_function_of(handle(value)));
}

// Whether a sigil stands before a digit, outside strings.
bool hasNumbered(StringRef text, char sigil) {
    bool inString = false;
    for (size_t i = 0; i + 1 < text.size(); i++) {
        inString ^= text[i] == '"';
        if (!inString && text[i] == sigil && isDigit(text[i + 1]))
            return true;
    }
    return false;
}

// Gives the stand-ins their numbers, and a call its attribute group.
std::string corrected(StringRef text, unsigned group) {
    std::string result;
    for (bool inString = false; !text.empty();) {
        char next = text.front();
        text = text.drop_front();
        result += next;
        inString ^= next == '"';
        if (!inString && next == '%')
            text.consume_front(numberPrefix);
        if (!inString && next == '#') {
            text = text.ltrim("-0123456789");
            result += std::to_string(group);
        }
    }
    return result;
}
} // namespace

struct IrPrinterState {
    using Groups = DenseMap<AttributeSet, unsigned>;
    struct UntilDeleted : ValueMapConfig<const Value *> {
        enum { FollowRAUW = false };
    };

    IrPrinterState(Module &module, IrLocalNumber *number, void *self)
        : module(module), number(number), self(self), empty("", module.getContext()) {
        empty.setDataLayout(module.getDataLayout());
        auto *type = FunctionType::get(Type::getVoidTy(module.getContext()), false);
        block = BasicBlock::Create(module.getContext(), "",
                                   Function::Create(type, Function::ExternalLinkage, "f", empty));
    }

    void noteEdit(bool ofGlobals) {
        globalsChanged |= ofGlobals;
        isLarge = isLarge || !isSmall(module);
        if (!isLarge)
            slots.reset();
    }

    std::string line(Instruction &instruction) {
        auto *phi = dyn_cast<PHINode>(&instruction);
        if (isa<GCRelocateInst>(instruction) || !canCopy(&instruction) ||
            !all_of(instruction.operand_values(), canCopy) ||
            (phi && !all_of(phi->blocks(), canCopy)))
            return lineByLLVM(module, instruction);
        std::string text = withCurrentGlobals([&] { return lineOfCopy(instruction); });
        if (hasNumbered(text, '%')) // a type or another function's block, which only LLVM numbers
            return lineByLLVM(module, instruction);
        return corrected(text, groupOf(instruction));
    }

    std::string operand(Value &value, bool withType) {
        if (isa<MetadataAsValue>(value) || !canCopy(&value))
            return operandByLLVM(module, value, withType);
        std::string text = withCurrentGlobals([&] {
            return printed([&](raw_ostream &out) {
                standInFor(&value)->printAsOperand(out, withType, tracker());
            });
        });
        standIns.clear();
        return corrected(text, 0);
    }

    std::string metadata(Metadata &metadata) {
        return withCurrentGlobals([&] {
            giveNumber(&metadata);
            return printed([&](raw_ostream &out) { metadata.print(out, tracker(), &module); });
        });
    }

    // Replaces the printer's numbers by those of the text. What has none there gets the next.
    std::string asWritten(StringRef text) {
        if (!written)
            return text.str();
        if (writtenNumbers.empty())
            findWrittenNumbers();
        std::string result;
        for (bool inString = false; !text.empty();) {
            char sigil = text.front();
            text = text.drop_front();
            result += sigil;
            inString ^= sigil == '"';
            unsigned own = 0;
            if (inString || (sigil != '!' && sigil != '#') || text.consumeInteger(10, own))
                continue;
            unsigned &next = sigil == '!' ? nextNode : nextGroup;
            auto [entry, isNew] = writtenNumbers.try_emplace({sigil, own}, next);
            next += isNew;
            result += std::to_string(entry->second);
        }
        return result;
    }

    bool numbersAllCalls = false;
    IrNumbers written = nullptr;

private:
    void findWrittenNumbers() {
        tracker();
        for (const auto &[number, node] : written->slots.MetadataNodes) {
            int slot = storage->getMetadataSlot(node);
            if (slot >= 0)
                writtenNumbers.try_emplace({'!', slot}, number);
            nextNode = number + 1;
        }
        for (const auto &[number, group] : written->groups) {
            if (sharedGroups.count(group))
                writtenNumbers.try_emplace({'#', sharedGroups.lookup(group)}, number);
            nextGroup = number + 1;
        }
        writtenNumbers[{' ', 0}] = 0; // so that this is done once
    }

    ModuleSlotTracker &tracker() {
        if (slots)
            return *slots;
        slots = std::make_unique<ModuleSlotTracker>(&module);
        slots->setProcessHook(
            [this](AbstractSlotTrackerStorage *found, const Module *, bool) { storage = found; });
        slots->incorporateFunction(*block->getParent());
        slots->getLocalSlot(block); // which numbers the module
        globalsChanged = false;
        sharedGroups.clear();
        ownGroups.clear();
        for (const GlobalVariable &variable : module.globals())
            addGroup(sharedGroups, variable.getAttributes());
        for (const Function &function : module)
            addGroup(sharedGroups, function.getAttributes().getFnAttrs());
        if (numbersAllCalls)
            for (const Function &function : module)
                addGroupsOfCalls(sharedGroups, function);
        return *slots;
    }

    // Unnamed globals are numbered along with the module.
    template <typename Print> std::string withCurrentGlobals(Print print) {
        std::string text = print();
        if (!globalsChanged || !(hasNumbered(text, '@') || StringRef(text).contains("<badref>")))
            return text;
        slots.reset();
        return print();
    }

    void addGroup(Groups &groups, AttributeSet set) {
        size_t first = &groups == &sharedGroups ? 0 : sharedGroups.size();
        if (set.hasAttributes() && !sharedGroups.count(set))
            groups.try_emplace(set, static_cast<unsigned>(first + groups.size()));
    }

    void addGroupsOfCalls(Groups &groups, const Function &function) {
        for (const BasicBlock &each : function)
            for (const Instruction &instruction : each)
                if (const auto *call = dyn_cast<CallBase>(&instruction))
                    addGroup(groups, call->getAttributes().getFnAttrs());
    }

    unsigned groupOf(const Instruction &instruction) {
        const auto *call = dyn_cast<CallBase>(&instruction);
        AttributeSet set = call ? call->getAttributes().getFnAttrs() : AttributeSet();
        if (!set.hasAttributes() || sharedGroups.count(set))
            return sharedGroups.lookup(set);
        Groups &groups = ownGroups[call->getFunction()];
        if (groups.empty())
            addGroupsOfCalls(groups, *call->getFunction());
        addGroup(groups, set);
        return groups.lookup(set);
    }

    void giveNumber(const Metadata *metadata) {
        tracker();
        if (const auto *node = dyn_cast<MDNode>(metadata))
            storage->createMetadataSlot(node);
    }

    // A host such as clang may have told the context to drop names.
    void nameLike(Value *copy, Value *value) {
        LLVMContext &context = module.getContext();
        bool discards = context.shouldDiscardValueNames();
        context.setDiscardValueNames(false);
        if (isUnnamedLocal(value))
            copy->setName(Twine(numberPrefix) + Twine(number(self, handle(value))));
        else
            copy->setName(value->getName());
        context.setDiscardValueNames(discards);
    }

    Value *standInFor(Value *value) {
        if (!isUnnamedLocal(value))
            return value;
        if (isa<BasicBlock>(value))
            standIns.emplace_back(BasicBlock::Create(module.getContext()));
        else
            standIns.emplace_back(new Argument(value->getType()));
        nameLike(standIns.back().get(), value);
        return standIns.back().get();
    }

    std::string lineOfCopy(Instruction &instruction) {
        SmallVector<std::pair<unsigned, MDNode *>> attachments;
        instruction.getAllMetadata(attachments);
        tracker();
        Instruction *copy = instruction.clone();
        for (Use &use : copy->operands()) {
            if (auto *wrapped = dyn_cast<MetadataAsValue>(use.get()))
                giveNumber(wrapped->getMetadata());
            use.set(standInFor(use.get()));
        }
        for (auto &attachment : attachments)
            giveNumber(attachment.second);
        if (auto *phi = dyn_cast<PHINode>(copy))
            for (unsigned i = 0; i < phi->getNumIncomingValues(); i++)
                phi->setIncomingBlock(i, cast<BasicBlock>(standInFor(phi->getIncomingBlock(i))));
        ir_insert(handle(copy), {handle(block), nullptr});
        nameLike(copy, &instruction);
        std::string text = printed([&](raw_ostream &out) { copy->print(out, tracker()); });
        copy->eraseFromParent();
        standIns.clear();
        return text;
    }

    Module &module;
    IrLocalNumber *number;
    void *self;
    Module empty;
    BasicBlock *block; // of `empty`
    std::vector<unique_value> standIns;
    std::unique_ptr<ModuleSlotTracker> slots;
    AbstractSlotTrackerStorage *storage = nullptr; // of `slots`
    Groups sharedGroups;
    ValueMap<const Value *, Groups, UntilDeleted> ownGroups;      // by function
    std::map<std::pair<char, unsigned>, unsigned> writtenNumbers; // by sigil and own number
    unsigned nextNode = 0, nextGroup = 0;
    bool isLarge = false, globalsChanged = false;
};

IrPrinter ir_printer_new(IrModule module, IrLocalNumber *number, void *self) {
    return new IrPrinterState(*unwrap(module), number, self);
}

void ir_printer_free(IrPrinter printer) {
    delete printer;
}

void ir_printer_note_edit(IrPrinter printer, bool of_globals) {
    printer->noteEdit(of_globals);
}

void ir_printer_number_all_calls(IrPrinter printer) {
    printer->numbersAllCalls = true;
}

void ir_printer_number_as_written(IrPrinter printer, IrNumbers numbers) {
    printer->written = numbers;
}

void ir_print(IrPrinter printer, IrValue value, Text *out) {
    auto *instruction = maybe<Instruction>(value);
    append(out, printer->asWritten(instruction ? printer->line(*instruction)
                                               : printer->operand(*unwrap(value), true)));
}

void ir_print_operand(IrPrinter printer, IrValue value, bool with_type, Text *out) {
    append(out, printer->asWritten(printer->operand(*unwrap(value), with_type)));
}

void ir_print_metadata(IrPrinter printer, IrMetadata metadata, Text *out) {
    append(out, printer->asWritten(printer->metadata(*unwrap(metadata))));
}

const char *ir_value_text(IrModule module, IrValue value, Arena *arena) {
    if (!isa<Instruction, Function, BasicBlock, GlobalVariable>(unwrap(value)))
        return ir_operand_text(module, value, true, arena);
    return copyTo(arena, lineByLLVM(*unwrap(module), *unwrap(value)));
}

const char *ir_operand_text(IrModule module, IrValue value, bool with_type, Arena *arena) {
    return copyTo(arena, operandByLLVM(*unwrap(module), *unwrap(value), with_type));
}
