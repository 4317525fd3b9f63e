// The shapes of the metadata that LLVM gives a meaning. Its verifier, readers and passes cast the
// operands without looking, so a node must be checked before it gets into the module.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Verifier.h"

namespace {
using Item = const Metadata *;
using Test = bool (*)(Item);

template <typename T> const T *constantIn(Item item) {
    const auto *wrapper = dyn_cast_or_null<ConstantAsMetadata>(item);
    return wrapper ? dyn_cast<T>(wrapper->getValue()) : nullptr;
}

template <typename T> bool holds(Item item) {
    return constantIn<T>(item) != nullptr;
}

template <typename T> bool is(Item item) {
    return isa_and_nonnull<T>(item);
}

bool isAnything(Item item) {
    return item != nullptr;
}

bool isInteger(Item item) {
    const auto *number = constantIn<ConstantInt>(item);
    return number && number->getType()->isIntegerTy() && number->getBitWidth() <= 64;
}

constexpr Test isString = is<MDString>;

// A tuple with these items, then at least `fewest` more that pass `rest`.
bool isTuple(Item item, std::initializer_list<Test> first, Test rest = nullptr, size_t fewest = 0) {
    const auto *tuple = dyn_cast_or_null<MDTuple>(item);
    if (!tuple || tuple->getNumOperands() < first.size() + fewest)
        return false;
    for (unsigned i = 0; i < tuple->getNumOperands(); i++) {
        Test test = i < first.size() ? first.begin()[i] : rest;
        if (!test || !test(tuple->getOperand(i)))
            return false;
    }
    return true;
}

template <Test test, size_t fewest = 0> bool isListOf(Item item) {
    return isTuple(item, {}, test, fewest);
}

template <Test... tests> bool isRecord(Item item) {
    return isTuple(item, {tests...});
}

template <Test... tests> bool isOneOf(Item item) {
    return (tests(item) || ...);
}

Item itemOf(Item tuple, unsigned index) {
    return cast<MDNode>(tuple)->getOperand(index);
}

unsigned lengthOf(Item tuple) {
    return cast<MDNode>(tuple)->getNumOperands();
}

StringRef labelOf(Item item) {
    bool isLabelled = is<MDTuple>(item) && lengthOf(item) && isString(itemOf(item, 0));
    return isLabelled ? cast<MDString>(itemOf(item, 0))->getString() : "";
}

bool isIdentified(Item tuple) {
    return itemOf(tuple, 0) == tuple || isString(itemOf(tuple, 0));
}

bool isDomain(Item item) {
    return isOneOf<isRecord<isAnything>, isRecord<isAnything, isString>>(item) &&
           isIdentified(item);
}

bool isScope(Item item) {
    return isOneOf<isRecord<isAnything, isDomain>, isRecord<isAnything, isDomain, isString>>(
               item) &&
           isIdentified(item);
}

bool isAccessGroup(Item item) {
    return isRecord<>(item) && cast<MDNode>(item)->isDistinct();
}

bool isLoopProperty(Item item) {
    auto [prefix, last] = labelOf(item).rsplit('.');
    if (prefix.substr(0, strlen("llvm.loop.")) != "llvm.loop.")
        return !is<MDTuple>(item) ? isAnything(item) : isListOf<isAnything, 1>(item);
    if (last == "count" || last == "width")
        return isRecord<isString, isInteger>(item);
    return isTuple(item, {isString}, last == "enable" ? isInteger : isAnything);
}

bool isAllocationProfile(Item item) {
    return isTuple(item, {isListOf<isInteger, 1>, isString},
                   isOneOf<isString, isRecord<isInteger, isInteger>>);
}

bool isStructLayout(Item item) {
    if (!is<MDTuple>(item) || lengthOf(item) % 3)
        return false;
    for (unsigned i = 0; i < lengthOf(item); i++) {
        Item field = itemOf(item, i);
        if (i % 3 < 2 ? !isInteger(field) : field && !isTuple(field, {is<MDNode>}, isAnything, 2))
            return false;
    }
    return true;
}

// Pairs of bounds of one type: not empty, in order, and neither overlapping nor touching.
bool isRanges(Item item, const Type *type) {
    if (!isListOf<holds<ConstantInt>, 2>(item) || lengthOf(item) % 2)
        return false;
    auto areApart = [](const ConstantRange &a, const ConstantRange &b) {
        return a.intersectWith(b).isEmptySet() && a.getUpper() != b.getLower() &&
               a.getLower() != b.getUpper();
    };
    SmallVector<ConstantRange, 2> ranges;
    for (unsigned i = 0; i < lengthOf(item); i += 2) {
        const auto *low = constantIn<ConstantInt>(itemOf(item, i));
        const auto *high = constantIn<ConstantInt>(itemOf(item, i + 1));
        if (low->getType() != type || high->getType() != type || low == high)
            return false;
        ConstantRange range(low->getValue(), high->getValue());
        if (i && !(areApart(range, ranges.back()) && areApart(range, ranges.front()) &&
                   range.getLower().sgt(ranges.back().getLower())))
            return false;
        ranges.push_back(range);
    }
    return true;
}

template <Test test> bool anywhere(Value &, Item node) {
    return test(node);
}

template <Test test> bool onCall(Value &holder, Item node) {
    return isa<CallBase>(holder) && test(node);
}

bool fitsDebug(Value &holder, Item node) {
    return isa<Instruction>(holder) ? is<DILocation>(node)
           : isa<Function>(holder)  ? is<DISubprogram>(node)
                                    : is<DIGlobalVariableExpression>(node);
}

bool fitsAssignment([[maybe_unused]] Value &holder, [[maybe_unused]] Item node) {
#if LLVM_VERSION_MAJOR >= 16
    return is<DIAssignID>(node) && isa<AllocaInst, StoreInst, CallInst>(holder);
#else
    return true;
#endif
}

// What LLVM's own check of TBAA takes for granted.
bool isTypeGraph(Item root) {
    SmallVector<Item> pending = {root};
    SmallPtrSet<Item, 16> seen;
    while (!pending.empty()) {
        Item node = pending.pop_back_val();
        if (!isListOf<isAnything>(node))
            return false;
        for (const MDOperand &item : cast<MDNode>(node)->operands())
            if (is<MDNode>(item) && seen.insert(item).second)
                pending.push_back(item);
    }
    return true;
}

bool fitsTbaa(Value &holder, Item node) {
    if (!isTuple(node, {is<MDTuple>, is<MDTuple>, isInteger}, isInteger) || !isTypeGraph(node))
        return false;
#if LLVM_VERSION_MAJOR >= 22
    return TBAAVerifier().visitTBAAMetadata(&cast<Instruction>(holder), cast<MDNode>(node));
#else
    return TBAAVerifier().visitTBAAMetadata(cast<Instruction>(holder), cast<MDNode>(node));
#endif
}

bool fitsBranchWeights(Value &holder, Item node) {
    bool hasOrigin = LLVM_VERSION_MAJOR >= 19 && isTuple(node, {isString, isString}, isInteger, 1);
    auto *instruction = dyn_cast<Instruction>(&holder);
    if (!instruction || !(hasOrigin || isTuple(node, {isString}, isInteger, 1)))
        return false;
    unsigned count = lengthOf(node) - (hasOrigin ? 2 : 1);
    if (isa<CallInst, InvokeInst>(holder) && count == 1)
        return true;
    return isa<SelectInst>(holder)
               ? count == 2
               : instruction->isTerminator() && count == instruction->getNumSuccessors();
}

bool fitsProfile(Value &holder, Item node) {
    StringRef label = labelOf(node);
    if (label == "branch_weights")
        return fitsBranchWeights(holder, node);
    if (label == "function_entry_count" || label == "synthetic_function_entry_count")
        return isTuple(node, {isString}, isInteger, 1);
    if (label == "VP")
        return isa<Instruction>(holder) && isTuple(node, {isString}, isInteger, 2);
    return isTuple(node, {isString}, isAnything, 1) &&
           (!isa<Function>(holder) || label == "unknown");
}

bool fitsRange(Value &holder, Item node) {
    return isRanges(node, holder.getType()->getScalarType());
}

bool fitsAddressSpaces(Value &holder, Item node) {
    return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, CallInst>(holder) &&
           isRanges(node, Type::getInt32Ty(holder.getContext()));
}

bool fitsAbsoluteSymbol(Value &, Item node) {
    if (!isListOf<isInteger, 2>(node))
        return false;
    const auto *low = constantIn<ConstantInt>(itemOf(node, 0));
    bool isAnyAddress =
        lengthOf(node) == 2 && low->isMinusOne() && itemOf(node, 0) == itemOf(node, 1);
    return isAnyAddress || isRanges(node, low->getType());
}

bool fitsAccuracy(Value &holder, Item node) {
    const auto *ulps =
        isRecord<isAnything>(node) ? constantIn<ConstantFP>(itemOf(node, 0)) : nullptr;
    return holder.getType()->isFPOrFPVectorTy() && ulps && ulps->getType()->isFloatTy() &&
           ulps->getValueAPF().isFiniteNonZero() && !ulps->isNegative();
}

bool fitsNonnull(Value &holder, Item node) {
    return isa<LoadInst>(holder) && holder.getType()->isPointerTy() &&
           (LLVM_VERSION_MAJOR < 16 || isRecord<>(node));
}

bool fitsByteCount(Value &holder, Item node) {
    return isa<LoadInst, IntToPtrInst>(holder) && holder.getType()->isPointerTy() &&
           isRecord<isInteger>(node) &&
           constantIn<ConstantInt>(itemOf(node, 0))->getBitWidth() == 64;
}

bool fitsAlignment(Value &holder, Item node) {
    return isa<LoadInst>(holder) && fitsByteCount(holder, node) &&
           ir_is_valid_alignment(constantIn<ConstantInt>(itemOf(node, 0))->getZExtValue());
}

bool fitsOtherGlobal(Value &holder, Item node) {
    const auto *other =
        isRecord<isAnything>(node) ? constantIn<Constant>(itemOf(node, 0)) : nullptr;
    return other && other->getType()->isPointerTy() && other->stripPointerCasts() != &holder;
}

enum Holders { INSTRUCTIONS = 1, GLOBALS = 2, BOTH = 3 };

struct Shape {
    StringRef kind;
    Holders holders; // on others, LLVM ignores it
    bool (*fits)(Value &holder, Item node);
    const char *description;
};

constexpr Test isTag = isRecord<isString, isString>;
constexpr const char *scopes = "a list of scopes, each {name, domain}, where a domain is {name}";
constexpr const char *byteCount = "one i64, on a load of a pointer";

constexpr Shape shapes[] = {
    {"dbg", BOTH, fitsDebug, "the !dbg of another instruction, function or variable"},
    {"DIAssignID", INSTRUCTIONS, fitsAssignment, "a !DIAssignID, on an alloca or a store"},
    {"tbaa", INSTRUCTIONS, fitsTbaa, "{base type, access type, offset}, on an access to memory"},
    {"tbaa.struct", INSTRUCTIONS, anywhere<isStructLayout>,
     "an offset, size and tag for each field"},
    {"prof", BOTH, fitsProfile,
     "\"branch_weights\" and an integer for each successor, or {\"function_entry_count\", count}"},
    {"fpmath", INSTRUCTIONS, fitsAccuracy, "one positive float, on a floating-point result"},
    {"range", INSTRUCTIONS, fitsRange,
     "pairs of bounds of the result's type, in order and apart, on a load or a call"},
    {"noalias.addrspace", INSTRUCTIONS, fitsAddressSpaces,
     "pairs of i32 bounds, in order and apart, on an access to memory"},
    {"alias.scope", INSTRUCTIONS, anywhere<isListOf<isScope>>, scopes},
    {"noalias", INSTRUCTIONS, anywhere<isListOf<isScope>>, scopes},
    {"nonnull", INSTRUCTIONS, fitsNonnull, "an empty node, on a load of a pointer"},
    {"dereferenceable", INSTRUCTIONS, fitsByteCount, byteCount},
    {"dereferenceable_or_null", INSTRUCTIONS, fitsByteCount, byteCount},
    {"align", INSTRUCTIONS, fitsAlignment, "one i64 power of two, on a load of a pointer"},
    {"llvm.loop", INSTRUCTIONS, anywhere<isListOf<isLoopProperty, 1>>,
     "itself, then properties such as {\"llvm.loop.unroll.count\", 4}"},
    {"llvm.access.group", INSTRUCTIONS, anywhere<isOneOf<isAccessGroup, isListOf<isAccessGroup>>>,
     "an empty distinct node, or a list of them"},
    {"llvm.mem.parallel_loop_access", INSTRUCTIONS, anywhere<isListOf<is<MDNode>>>,
     "a list of loops"},
    {"llvm.preserve.access.index", INSTRUCTIONS, anywhere<is<DIType>>, "a type of the debug info"},
    {"irr_loop", INSTRUCTIONS, anywhere<isRecord<isString, isInteger>>,
     "{\"loop_header_weight\", weight}"},
    {"callees", INSTRUCTIONS, anywhere<isListOf<holds<Function>>>, "a list of functions"},
    {"callee_type", INSTRUCTIONS, onCall<isListOf<isRecord<isInteger, isString>>>,
     "a list of {0, name}, on a call"},
    {"annotation", INSTRUCTIONS, anywhere<isListOf<isOneOf<isString, isListOf<isString>>, 1>>,
     "one or more strings"},
    {"memprof", INSTRUCTIONS, onCall<isListOf<isAllocationProfile, 1>>,
     "a list of {call stack, allocation type}, on a call"},
    {"callsite", INSTRUCTIONS, onCall<isListOf<isInteger, 1>>, "one or more integers, on a call"},
    {"mmra", INSTRUCTIONS, anywhere<isOneOf<isTag, isListOf<isTag>>>,
     "{prefix, suffix}, or a list of them"},
    {"captures", INSTRUCTIONS, anywhere<isListOf<isString, 1>>, "one or more strings"},
    {"alloc_token", INSTRUCTIONS, onCall<isRecord<isString, isInteger>>,
     "{type name, boolean}, on a call"},
    {"pcsections", BOTH, anywhere<isListOf<isOneOf<isString, isListOf<holds<Constant>>>, 1>>,
     "names of sections, each perhaps followed by a list of constants"},
    {"type", GLOBALS, anywhere<isRecord<isInteger, isAnything>>, "{offset, identifier}"},
    {"vcall_visibility", GLOBALS, anywhere<isListOf<isInteger, 1>>, "an integer"},
    {"section_prefix", GLOBALS, anywhere<isTag>, "two strings"},
    {"absolute_symbol", GLOBALS, fitsAbsoluteSymbol, "two bounds, as wide as a pointer"},
    {"associated", GLOBALS, fitsOtherGlobal, "one other global"},
    {"implicit.ref", GLOBALS, fitsOtherGlobal, "one other global"},
    {"callback", GLOBALS, anywhere<isListOf<isListOf<isInteger, 2>>>,
     "a list of {callee's index, arguments' indices, boolean}"},
    {"kcfi_type", GLOBALS, anywhere<isRecord<isInteger>>, "one i32"},
    {"func_sanitize", GLOBALS, anywhere<isRecord<holds<Constant>, holds<Constant>>>,
     "two constants"},
};

constexpr StringRef kindNames[] = {
#define LLVM_FIXED_MD_KIND(id, name, number) name,
#include "llvm/IR/FixedMetadataKinds.def"
#undef LLVM_FIXED_MD_KIND
};

constexpr Shape anyList = {"", BOTH, anywhere<isListOf<isAnything>>, "a list without null"};

const Shape &shapeOf(Value &holder, IrAttachmentKind kind) {
    for (const Shape &shape : shapes)
        if (shape.kind == kindNames[kind] &&
            (shape.holders & (isa<Instruction>(holder) ? INSTRUCTIONS : GLOBALS)))
            return shape;
    return anyList;
}

bool isCallEdge(Item item) {
    return is<MDTuple>(item) && lengthOf(item) == 3 && isInteger(itemOf(item, 2));
}

bool isModuleFlag(Item item) {
    if (!isRecord<isInteger, isString, isAnything>(item))
        return false;
    constexpr StringRef numeric[] = {"PIC Level",
                                     "PIE Level",
                                     "Code Model",
                                     "Dwarf Version",
                                     "DWARF64",
                                     "CodeView",
                                     "Debug Info Version",
                                     "SemanticInterposition",
                                     "RtLibUseGOT",
                                     "uwtable",
                                     "frame-pointer",
                                     "direct-access-external-data",
                                     "Large Data Threshold",
                                     "NumRegisterParameters",
                                     "Objective-C Garbage Collection"};
    StringRef key = cast<MDString>(itemOf(item, 1))->getString();
    Item value = itemOf(item, 2);
    if (constantIn<ConstantInt>(itemOf(item, 0))->equalsInt(Module::Require))
        return isRecord<isString, isAnything>(value);
    return key == "CG Profile" ? isListOf<isCallEdge>(value)
                               : !is_contained(numeric, key) || isInteger(value);
}

// A global, which may be gone, then pairs of a key and a value.
bool isNvvmAnnotation(Item item) {
    if (!is<MDTuple>(item) || lengthOf(item) % 2 == 0)
        return false;
    for (unsigned i = 1; i < lengthOf(item); i += 2)
        if (!isString(itemOf(item, i)) ||
            !isOneOf<isInteger, isListOf<isInteger>>(itemOf(item, i + 1)))
            return false;
    return true;
}
} // namespace

bool ir_attachment_is_llvms(IrAttachmentKind kind) {
    return kind < std::size(kindNames);
}

bool ir_attachment_is_misplaced(IrValue value, IrAttachmentKind kind) {
    return kind == LLVMContext::MD_range && maybe<Instruction>(value) &&
           !isa<LoadInst, CallInst, InvokeInst>(unwrap(value));
}

bool ir_attachment_fits(IrValue value, IrAttachmentKind kind, IrMetadata node) {
    if (!isa<MDNode>(unwrap(node)))
        return false;
    return !ir_attachment_is_llvms(kind) ||
           shapeOf(*unwrap(value), kind).fits(*unwrap(value), unwrap(node));
}

const char *ir_attachment_shape(IrValue value, IrAttachmentKind kind) {
    return ir_attachment_is_llvms(kind) ? shapeOf(*unwrap(value), kind).description : "a node";
}

bool ir_named_metadata_fits(const char *name, IrMetadata node) {
    constexpr std::pair<StringRef, Test> lists[] = {
        {"llvm.module.flags", isModuleFlag},
        {"llvm.dbg.cu", is<DICompileUnit>},
        {"llvm.ident", isRecord<isString>},
        {"llvm.commandline", isRecord<isString>},
        {"llvm.dependent-libraries", isRecord<isString>},
        {"llvm.linker.options", isListOf<isString>},
        {"llvm.errno.tbaa", [](Item tag) { return isTypeGraph(tag) && lengthOf(tag) >= 3; }},
        {"nvvm.annotations", isNvvmAnnotation},
    };
    for (const auto &[known, test] : lists)
        if (known == name)
            return test(unwrap(node));
    return true;
}

bool ir_verify_module_flags(IrModule module, IrMetadata *flags, size_t count, Text *problem) {
    Module alone("", unwrap(module)->getContext());
    alone.getOrInsertNamedMetadata("llvm.linker.options"); // which an old flag asks for
    ir_set_named_metadata(wrap(&alone), "llvm.module.flags", flags, count);
    return ir_verify_module(wrap(&alone), problem);
}

void ir_drop_dangling_attachments(IrModule module) {
    SmallVector<IrAttachmentKind> kinds;
    for (IrAttachmentKind kind = 0; ir_attachment_is_llvms(kind); kind++)
        if (word_in(kindNames[kind].data(), "associated implicit.ref callees"))
            kinds.push_back(kind);
    auto drop = [&](auto &holder) {
        for (IrAttachmentKind kind : kinds)
            if (MDNode *node = holder.getMetadata(kind))
                if (!ir_attachment_fits(handle(&holder), kind, wrap(node)))
                    holder.setMetadata(kind, nullptr);
    };
    for (GlobalObject &global : unwrap(module)->global_objects())
        drop(global);
    for (Function &function : *unwrap(module))
        for (BasicBlock &block : function)
            for (Instruction &instruction : block)
                drop(instruction);
}
