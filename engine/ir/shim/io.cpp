// Reading, verifying and writing. The C API exits or aborts where these return an error.
#include "ir/shim/numbers.hpp"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSummaryIndex.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

namespace {
class SinkStream : public raw_ostream {
public:
    SinkStream(IrSink *sink, void *receiver) : sink(sink), receiver(receiver) {
        SetBufferSize(size_t{1} << 16);
    }
    ~SinkStream() override {
        flush();
    }

private:
    void write_impl(const char *bytes, size_t length) override {
        sink(receiver, bytes, length);
        written += length;
    }
    uint64_t current_pos() const override {
        return written;
    }

    IrSink *sink;
    void *receiver;
    uint64_t written = 0;
};

void appendToText(void *text, const char *bytes, size_t length) {
    text_append(static_cast<Text *>(text), bytes, length);
}

void keepWarning(LLVMDiagnosticInfoRef info, void *report) {
    char *description = LLVMGetDiagInfoDescription(info);
    text_add(&static_cast<IrReadReport *>(report)->warning, description);
    LLVMDisposeMessage(description);
}

// LLVM 14 to 16 say only in a warning from the lexer that they met `ptr`.
void noteOpaquePointer(const SMDiagnostic &warning, void *seen) {
    *static_cast<bool *>(seen) |= warning.getMessage().contains("opaque-pointers");
}

std::unique_ptr<Module> readText(StringRef text, const char *name, LLVMContext &context,
                                 IrReadReport *report, StringRef layout) {
    SourceMgr sources;
    sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text, name), SMLoc());
    sources.setDiagHandler(noteOpaquePointer, &report->needs_opaque_pointers);
    auto module = std::make_unique<Module>(name, context);
    if (!layout.empty())
        module->setDataLayout(layout);
    SMDiagnostic error;
    // Upgrading debug info would run the verifier, and abort if that fails.
    SlotMapping *slots = report->numbers ? &report->numbers->slots : nullptr;
    if (!LLParser(text, sources, error, module.get(), nullptr, context, slots).Run(false))
        return module;
    append(&report->error, error.getMessage());
    if (error.getLoc().isValid())
        report->error_offset = error.getLoc().getPointer() - text.data();
    return nullptr;
}

constexpr size_t onlyModule = SIZE_MAX;

// None if these bytes are not bitcode.
std::vector<BitcodeModule> modulesIn(Slice bytes, const char *name = "") {
    if (!ir_is_bitcode(bytes))
        return {};
    auto modules = getBitcodeModuleList(MemoryBufferRef(toRef(bytes), name));
    if (modules)
        return std::move(*modules);
    consumeError(modules.takeError());
    return {};
}

std::unique_ptr<Module> readBitcode(Slice bytes, size_t index, const char *name,
                                    LLVMContext &context, IrReadReport *report) {
    auto module = index == onlyModule
                      ? parseBitcodeFile(MemoryBufferRef(toRef(bytes), name), context)
                      : modulesIn(bytes, name)[index].parseModule(context);
    if (module)
        return std::move(*module);
    std::string message = toString(module.takeError());
    report->needs_opaque_pointers = StringRef(message).contains("opaque-pointers");
    append(&report->error, message);
    return nullptr;
}

std::unique_ptr<Module> readInto(LLVMContext &context, Slice bytes, size_t index, const char *name,
                                 IrReadReport *report, StringRef layout = "") {
    text_truncate(&report->error, 0);
    report->error_offset = SIZE_MAX;
    report->needs_opaque_pointers = false;
    ShimListener old = shim_listen(wrap(&context), {keepWarning, report});
    auto module = ir_is_bitcode(bytes) ? readBitcode(bytes, index, name, context, report)
                                       : readText(toRef(bytes), name, context, report, layout);
    shim_listen(wrap(&context), old);
    return module;
}

std::unique_ptr<LLVMContext> newContext([[maybe_unused]] bool opaquePointers) {
    auto context = std::make_unique<LLVMContext>();
#if LLVM_VERSION_MAJOR == 14
    if (opaquePointers)
        context->enableOpaquePointers();
#elif LLVM_VERSION_MAJOR <= 16 // left alone, 16 would turn typed pointers into `ptr`
    context->setOpaquePointers(opaquePointers);
#endif
    return context;
}

IrModule readWith(Slice bytes, size_t index, const char *name, IrReadReport *report,
                  bool opaquePointers) {
    auto context = newContext(opaquePointers);
    auto module = readInto(*context, bytes, index, name, report);
    if (!module)
        return report->needs_opaque_pointers && !opaquePointers
                   ? readWith(bytes, index, name, report, true)
                   : nullptr;
    (void)context.release(); // ir_module_free finds it through the module
    return wrap(module.release());
}

void removeLocalNames(Function &function) {
    for (Argument &parameter : function.args())
        parameter.setName("");
    for (BasicBlock &block : function) {
        block.setName("");
        for (Instruction &instruction : block)
            instruction.setName("");
    }
}

void removeContents(Module &module) {
    for (NamedMDNode &list : make_early_inc_range(module.named_metadata()))
        list.eraseFromParent();
    module.dropAllReferences();
    SmallVector<GlobalValue *> globals;
    for (GlobalValue &global : module.global_values())
        globals.push_back(&global);
    for (GlobalValue *global : globals) {
        global->removeDeadConstantUsers();
        global->eraseFromParent();
    }
    module.getComdatSymbolTable().clear();
}

void moveContents(Module &from, Module &to) {
    to.getFunctionList().splice(to.end(), from.getFunctionList());
#if LLVM_VERSION_MAJOR < 17
    to.getGlobalList().splice(to.global_end(), from.getGlobalList());
    to.getAliasList().splice(to.alias_end(), from.getAliasList());
    to.getIFuncList().splice(to.ifunc_end(), from.getIFuncList());
#else
    for (GlobalVariable &variable : make_early_inc_range(from.globals())) {
        variable.removeFromParent();
        to.insertGlobalVariable(&variable);
    }
    for (GlobalAlias &alias : make_early_inc_range(from.aliases())) {
        alias.removeFromParent();
        to.insertAlias(&alias);
    }
    for (GlobalIFunc &ifunc : make_early_inc_range(from.ifuncs())) {
        ifunc.removeFromParent();
        to.insertIFunc(&ifunc);
    }
#endif
    std::swap(to.getComdatSymbolTable(), from.getComdatSymbolTable());
    for (NamedMDNode &list : from.named_metadata()) {
        NamedMDNode *copy = to.getOrInsertNamedMetadata(list.getName());
        for (MDNode *node : list.operands())
            copy->addOperand(node);
    }
    to.setModuleInlineAsm(from.getModuleInlineAsm());
}

// Frees the names of the struct types in this bitcode, which would otherwise get numbers.
void releaseTypeNames(LLVMContext &context, Slice bitcode, bool typedPointers) {
    auto scratch = newContext(!typedPointers);
    auto module = expectedToOptional(getLazyBitcodeModule({toRef(bitcode), ""}, *scratch));
    if (module)
        for (const StructType *type : (*module)->getIdentifiedStructTypes())
            if (type->hasName())
                if (StructType *old = StructType::getTypeByName(context, type->getName()))
                    old->setName("");
}

BitcodeLTOInfo ltoInfoOf(std::vector<BitcodeModule> &modules, size_t index) {
    if (index >= modules.size())
        return {};
    auto info = modules[index].getLTOInfo();
    if (info)
        return *info;
    consumeError(info.takeError());
    return {};
}

ModuleSummaryIndex summarize(Module &module) {
    for (GlobalValue &global : module.global_values())
        if (!global.hasName()) // a summary knows globals by their names
            global.setName("anon");
    // Only a target can tell which symbols the module's assembly defines. They may be local, so
    // nothing of such a module is offered for import.
    std::string assembly = module.getModuleInlineAsm();
    module.setModuleInlineAsm("");
    ProfileSummaryInfo profile(module);
    ModuleSummaryIndex index = buildModuleSummaryIndex(module, nullptr, &profile);
    module.setModuleInlineAsm(assembly);
    if (!assembly.empty())
        for (auto &entry : index)
            for (auto &summary : index.getValueInfo(entry).getSummaryList())
                summary->setNotEligibleToImport();
    return index;
}

// The printer of LLVM 19 and 20 crashes on one, and so does their verifier when it complains.
bool hasRecordWithoutLocation([[maybe_unused]] const Module &module) {
#if LLVM_VERSION_MAJOR >= 19
    for (const Function &function : module)
        for (const Instruction &instruction : instructions(function))
            for (const DbgRecord &record : instruction.getDbgRecordRange())
                if (!record.getDebugLoc().getAsMDNode())
                    return true;
#endif
    return false;
}

// Moves into the next block of this kind.
bool enterBlock(BitstreamCursor &cursor, unsigned kind) {
    while (auto entry = expectedToOptional(cursor.advance())) {
        if (entry->Kind == BitstreamEntry::SubBlock && entry->ID == kind)
            return !errorToBool(cursor.EnterSubBlock(kind));
        if (entry->Kind == BitstreamEntry::SubBlock
                ? errorToBool(cursor.SkipBlock())
                : entry->Kind != BitstreamEntry::Record ||
                      !expectedToOptional(cursor.skipRecord(entry->ID)))
            break;
    }
    return false;
}
} // namespace

bool ir_is_bitcode(Slice bytes) {
    const auto *begin = reinterpret_cast<const unsigned char *>(bytes.bytes);
    return bytes.length >= 4 && isBitcode(begin, begin + bytes.length);
}

// Outside strings and comments, a `*` can only end a pointer type.
bool ir_text_has_typed_pointers(Slice text) {
    for (const char *at = text.bytes; (at = strpbrk(at, "*;\""));) {
        if (*at == '*')
            return true;
        if (!(at = strpbrk(at + 1, *at == ';' ? "\r\n" : "\"")))
            break;
        at++;
    }
    return false;
}

// Typed pointers are tried first, so that the two halves of a test agree where only one has a
// pointer; but not with target types, which came to replace pointees.
IrModule ir_read(Slice bytes, const char *name, IrReadReport *report) {
    return readWith(bytes, onlyModule, name, report,
                    LLVM_VERSION_MAJOR == 16 && toRef(bytes).contains(" target(\""));
}

IrModule ir_read_beside(IrModule other, Slice bytes, const char *name, IrReadReport *report) {
    LLVMContext &context = unwrap(other)->getContext();
    bool discards = context.shouldDiscardValueNames(); // with which LLVM reads no text
    context.setDiscardValueNames(discards && ir_is_bitcode(bytes));
    auto module =
        readInto(context, bytes, onlyModule, name, report, unwrap(other)->getDataLayoutStr());
    if (module && discards) // LLVM corrupts its heap if it meets a name while it discards them
        for (Function &function : *module)
            removeLocalNames(function);
    context.setDiscardValueNames(discards);
    return wrap(module.release());
}

bool shim_replace_contents(IrModule module, Slice bitcode, Text *problem) {
    Module &old = *unwrap(module);
    releaseTypeNames(old.getContext(), bitcode, ir_has_typed_pointers(module));
    IrReadReport report = {};
    auto fresh = readInto(old.getContext(), bitcode, onlyModule, "", &report);
    if (!fresh)
        append(problem, toRef(text_slice(&report.error)));
    text_free(&report.error);
    text_free(&report.warning);
    if (!fresh)
        return false;
#if LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 20
    fresh->setIsNewDbgInfoFormat(old.IsNewDbgInfoFormat);
#endif
    removeContents(old);
    moveContents(*fresh, old);
    return true;
}

// LLVM's own setter would also reset how a host filters remarks.
ShimListener shim_listen(IrContext context, ShimListener listener) {
    auto *handler = const_cast<DiagnosticHandler *>(unwrap(context)->getDiagHandlerPtr());
    ShimListener old = {LLVMContextGetDiagnosticHandler(context), handler->DiagnosticContext};
    handler->DiagHandlerCallback = reinterpret_cast<DiagnosticHandler::DiagnosticHandlerTy>(
        reinterpret_cast<void (*)()>(listener.hear));
    handler->DiagnosticContext = listener.self;
    return old;
}

size_t ir_module_count(Slice bytes) {
    return std::max<size_t>(1, modulesIn(bytes).size());
}

IrModule ir_read_one_of(Slice bytes, size_t index, const char *name, IrReadReport *report) {
    return readWith(bytes, index, name, report, false);
}

bool ir_bitcode_has_typed_pointers(Slice bytes) {
    std::vector<BitcodeModule> modules = modulesIn(bytes);
    if (modules.empty())
        return false;
    BitstreamCursor cursor(modules[0].getBuffer());
    if (!enterBlock(cursor, bitc::MODULE_BLOCK_ID) || !enterBlock(cursor, bitc::TYPE_BLOCK_ID_NEW))
        return false;
    for (;;) {
        auto entry = expectedToOptional(cursor.advanceSkippingSubblocks());
        if (!entry || entry->Kind != BitstreamEntry::Record)
            return false;
        auto code = expectedToOptional(cursor.skipRecord(entry->ID));
        if (!code || *code == bitc::TYPE_CODE_POINTER)
            return static_cast<bool>(code);
    }
}

bool ir_verify_input(IrModule module, IrReadReport *report) {
    Module &input = *unwrap(module);
    bool &brokenDebugInfo = report->has_broken_debug_info;
    std::string complaint;
    raw_string_ostream stream(complaint);
    bool broken = verifyModule(input, nullptr, &brokenDebugInfo);
    if ((broken || brokenDebugInfo) && hasRecordWithoutLocation(input)) {
        brokenDebugInfo = true;
        StripDebugInfo(input);
        broken = verifyModule(input, &stream);
        if (!broken)
            stream << "a debug record has no location";
    } else if (broken || brokenDebugInfo) {
        verifyModule(input, &stream, &brokenDebugInfo);
    }
    if (broken) {
        append(&report->error, stream.str());
        return false;
    }
    bool outdated = input.getNamedMetadata("llvm.dbg.cu") &&
                    getDebugMetadataVersionFromModule(input) != DEBUG_METADATA_VERSION;
    if (brokenDebugInfo || outdated) {
        StripDebugInfo(input); // its result overlooks debug records
        text_add(&report->warning, "dropping debug info that LLVM cannot use: ");
        append(&report->warning, brokenDebugInfo ? StringRef(stream.str()).split('\n').first
                                                 : "its \"Debug Info Version\" is missing or old");
    }
    ir_accept_input(module);
    return true;
}

void ir_accept_input([[maybe_unused]] IrModule module) {
#if LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 20
    // As in opt, which prints debug records whichever form it read.
    unwrap(module)->setIsNewDbgInfoFormat(true);
    unwrap(module)->removeDebugIntrinsicDeclarations();
#endif
}

void ir_bitcode_producer(Slice bytes, Text *producer) {
    auto name = getBitcodeProducerString(MemoryBufferRef(toRef(bytes), ""));
    if (name)
        append(producer, *name);
    else
        consumeError(name.takeError());
}

bool ir_has_typed_pointers(IrModule module) {
    return shim_pointer_is_typed(ir_pointer_type(ir_module_context(module), nullptr, 0));
}

namespace {
// LLVM 14's verifier crashes on a resolver that it cannot follow to a global, as it cannot through
// an addrspacecast.
bool hasLostResolver(const GlobalIFunc &ifunc) {
    SmallPtrSet<const Constant *, 4> seen;
    const Constant *at = ifunc.getResolver();
    while (!isa<GlobalObject>(at)) {
        auto *expression = dyn_cast<ConstantExpr>(at);
        bool leadsOn = expression ? isa<BitCastOperator, PtrToIntOperator, GEPOperator>(at) ||
                                        expression->getOpcode() == Instruction::IntToPtr
                                  : isa<GlobalAlias>(at);
        if (!leadsOn || !seen.insert(at).second)
            return true;
        at = cast<Constant>(at->getOperand(0));
    }
    return false;
}
} // namespace

bool ir_verify_module(IrModule module, Text *problem) {
    if (LLVM_VERSION_MAJOR == 14 && any_of(unwrap(module)->ifuncs(), hasLostResolver)) {
        text_add(problem, "IFunc must have a Function resolver\n");
        return false;
    }
    std::string complaint;
    raw_string_ostream stream(complaint);
    bool broken = verifyModule(*unwrap(module), &stream);
    append(problem, stream.str());
    return !broken;
}

bool ir_verify_function(IrValue function, Text *problem) {
    std::string complaint;
    raw_string_ostream stream(complaint);
    bool broken = verifyFunction(*as<Function>(function), &stream);
    append(problem, stream.str());
    return !broken;
}

namespace {
using Prerequisites = DenseMap<Function *, SmallVector<Function *, 1>>;

// For each function, those of which its instructions hold a `dso_local_equivalent`.
Prerequisites findPrerequisites(Module &module) {
    Prerequisites found;
    for (Function &target : module) {
        SmallSetVector<User *, 4> holders;
        for (User *user : target.users())
            if (isa<DSOLocalEquivalent>(user))
                holders.insert(user);
        for (size_t i = 0; i < holders.size(); i++) {
            User *holder = holders[i];
            if (auto *instruction = dyn_cast<Instruction>(holder)) {
                if (instruction->getParent())
                    found[instruction->getFunction()].push_back(&target);
            } else if (!isa<GlobalValue>(holder)) {
                holders.insert(holder->user_begin(), holder->user_end());
            }
        }
    }
    return found;
}

// Before LLVM 16, the text parser crashes on a `dso_local_equivalent` of a function that is yet to
// come, so that function is printed first. The module keeps its order.
void printReadably(Module &module, raw_ostream &stream) {
    Prerequisites waiting = LLVM_VERSION_MAJOR < 16 ? findPrerequisites(module) : Prerequisites();
    if (waiting.empty())
        return module.print(stream, nullptr);
    auto &functions = module.getFunctionList();
    auto moveToEnd = [&](Function *function) {
        functions.splice(functions.end(), functions, function->getIterator());
    };
    SmallVector<Function *> original(make_pointer_range(functions)), path;
    SmallPtrSet<Function *, 16> seen;
    for (Function *function : original) {
        if (seen.insert(function).second)
            path.push_back(function);
        while (!path.empty()) {
            auto &needed = waiting[path.back()];
            if (needed.empty())
                moveToEnd(path.pop_back_val());
            else if (Function *next = needed.pop_back_val(); seen.insert(next).second)
                path.push_back(next);
        }
    }
    module.print(stream, nullptr);
    for_each(original, moveToEnd);
}
} // namespace

void ir_write(IrModule module, bool bitcode, IrSink *sink, void *receiver) {
    SinkStream stream(sink, receiver);
    if (bitcode)
        WriteBitcodeToFile(*unwrap(module), stream);
    else
        printReadably(*unwrap(module), stream);
}

bool ir_bitcode_holds_allocas(IrModule module) {
    if (LLVM_VERSION_MAJOR >= 15)
        return true;
    unsigned space = unwrap(module)->getDataLayout().getAllocaAddrSpace();
    for (Function &function : *unwrap(module))
        for (Instruction &instruction : instructions(function))
            if (isa<AllocaInst>(instruction) &&
                instruction.getType()->getPointerAddressSpace() != space)
                return false;
    return true;
}

void ir_write_bitcode(const IrModule *modules, size_t count, Slice original, IrSink *sink,
                      void *receiver) {
    std::vector<BitcodeModule> originals = modulesIn(original);
    SinkStream stream(sink, receiver);
    SmallVector<char, 0> buffer;
    std::unique_ptr<BitcodeWriter> several =
        count > 1 ? std::make_unique<BitcodeWriter>(buffer) : nullptr;
    for (size_t i = 0; i < count; i++) {
        Module &module = *unwrap(modules[i]);
        BitcodeLTOInfo info = ltoInfoOf(originals, i);
        auto summary =
            info.HasSummary ? std::make_unique<ModuleSummaryIndex>(summarize(module)) : nullptr;
        if (several)
            several->writeModule(module, false, summary.get(), info.IsThinLTO);
        else
            WriteBitcodeToFile(module, stream, false, summary.get(), info.IsThinLTO);
    }
    if (several) {
        several->writeSymtab();
        several->writeStrtab();
        stream.write(buffer.data(), buffer.size());
    }
}

void ir_write_text(IrModule module, Text *out) {
    ir_write(module, false, appendToText, out);
}

void ir_on_fatal_error(void (*handler)(const char *reason)) {
    auto forward = [](void *target, const char *reason, bool) {
        reinterpret_cast<void (*)(const char *)>(target)(reason);
    };
    install_fatal_error_handler(forward, reinterpret_cast<void *>(handler));
    install_bad_alloc_error_handler(forward, reinterpret_cast<void *>(handler));
    install_out_of_memory_new_handler();
}

IrModule ir_module_with_opaque_pointers(const char *name) {
    return wrap(new Module(name, *newContext(true).release()));
}
