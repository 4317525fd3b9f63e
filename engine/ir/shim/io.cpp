// Reading, verifying and writing. The C API exits or aborts where these return an error.
#include "ir/shim/bridge.hpp"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/ModuleSummaryIndex.h"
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
                                 IrReadReport *report, bool &wantsOpaquePointers) {
    SourceMgr sources;
    sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text, name), SMLoc());
    sources.setDiagHandler(noteOpaquePointer, &wantsOpaquePointers);
    auto module = std::make_unique<Module>(name, context);
    SMDiagnostic error;
    // Upgrading debug info would run the verifier, and abort if that fails.
    if (!LLParser(text, sources, error, module.get(), nullptr, context).Run(false))
        return module;
    append(&report->error, error.getMessage());
    if (error.getLoc().isValid())
        report->error_offset = error.getLoc().getPointer() - text.data();
    return nullptr;
}

std::unique_ptr<Module> readBitcode(StringRef bytes, const char *name, LLVMContext &context,
                                    IrReadReport *report, bool &wantsOpaquePointers) {
    auto module = parseBitcodeFile(MemoryBufferRef(bytes, name), context);
    if (module)
        return std::move(*module);
    std::string message = toString(module.takeError());
    wantsOpaquePointers = StringRef(message).contains("opaque-pointers");
    append(&report->error, message);
    return nullptr;
}

IrModule readWith(Slice bytes, const char *name, IrReadReport *report, bool opaquePointers) {
    auto context = std::make_unique<LLVMContext>();
#if LLVM_VERSION_MAJOR == 14
    if (opaquePointers)
        context->enableOpaquePointers();
#elif LLVM_VERSION_MAJOR <= 16 // left alone, 16 would turn typed pointers into `ptr`
    context->setOpaquePointers(opaquePointers);
#endif
    text_truncate(&report->error, 0);
    report->error_offset = SIZE_MAX;
    LLVMContextSetDiagnosticHandler(wrap(context.get()), keepWarning, report);
    bool wantsOpaquePointers = false;
    auto module = (ir_is_bitcode(bytes) ? readBitcode : readText)(toRef(bytes), name, *context,
                                                                  report, wantsOpaquePointers);
    LLVMContextSetDiagnosticHandler(wrap(context.get()), nullptr, nullptr);
    if (!module)
        return wantsOpaquePointers && !opaquePointers ? readWith(bytes, name, report, true)
                                                      : nullptr;
    (void)context.release(); // ir_module_free finds it through the module
    return wrap(module.release());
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

// Text without any pointer gets the kind that is this LLVM's default.
IrModule ir_read(Slice bytes, const char *name, IrReadReport *report) {
    bool hasBothKinds = LLVM_VERSION_MAJOR == 15 || LLVM_VERSION_MAJOR == 16;
    return readWith(bytes, name, report,
                    hasBothKinds && !ir_is_bitcode(bytes) && !ir_text_has_typed_pointers(bytes));
}

bool ir_verify_input(IrModule module, IrReadReport *report) {
    Module &input = *unwrap(module);
    bool brokenDebugInfo = false;
    std::string complaint;
    raw_string_ostream stream(complaint);
    if (verifyModule(input, &stream, &brokenDebugInfo)) {
        append(&report->error, stream.str());
        return false;
    }
    bool outdated = input.getNamedMetadata("llvm.dbg.cu") &&
                    getDebugMetadataVersionFromModule(input) != DEBUG_METADATA_VERSION;
    if ((brokenDebugInfo || outdated) && StripDebugInfo(input)) {
        text_add(&report->warning, "dropping debug info that LLVM cannot use: ");
        append(&report->warning, brokenDebugInfo ? StringRef(stream.str()).split('\n').first
                                                 : "its \"Debug Info Version\" is missing or old");
    }
#if LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 20
    // As in opt, which prints debug records whichever form it read.
    input.setIsNewDbgInfoFormat(true);
    input.removeDebugIntrinsicDeclarations();
#endif
    return true;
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

bool ir_verify_module(IrModule module, Text *problem) {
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

void ir_write(IrModule module, bool bitcode, IrSink *sink, void *receiver) {
    SinkStream stream(sink, receiver);
    if (bitcode)
        WriteBitcodeToFile(*unwrap(module), stream);
    else
        unwrap(module)->print(stream, nullptr);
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
