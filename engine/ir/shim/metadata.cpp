// Metadata. The C API loses a level of nesting, and distinctness, when it hands out a node.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfoMetadata.h"

static MDNode *asNode(IrMetadata metadata) {
    return static_cast<MDNode *>(unwrap(metadata));
}

IrMetadataKind ir_metadata_kind(IrMetadata metadata) {
    if (!metadata)
        return IR_METADATA_NULL;
    switch (unwrap(metadata)->getMetadataID()) {
    case Metadata::MDStringKind: return IR_METADATA_STRING;
    case Metadata::ConstantAsMetadataKind: return IR_METADATA_CONSTANT;
    case Metadata::MDTupleKind: return IR_METADATA_TUPLE;
    default: return isa<MDNode>(unwrap(metadata)) ? IR_METADATA_SPECIAL : IR_METADATA_OTHER;
    }
}

Slice ir_metadata_string(IrMetadata string) {
    return toSlice(cast<MDString>(unwrap(string))->getString());
}

IrValue ir_metadata_constant(IrMetadata constant) {
    return handle(cast<ConstantAsMetadata>(unwrap(constant))->getValue());
}

size_t ir_metadata_length(IrMetadata tuple) {
    return asNode(tuple)->getNumOperands();
}

IrMetadata ir_metadata_item(IrMetadata tuple, size_t index) {
    return wrap(asNode(tuple)->getOperand(index).get());
}

bool ir_metadata_is_distinct(IrMetadata tuple) {
    return asNode(tuple)->isDistinct();
}

const char *ir_metadata_text(IrModule module, IrMetadata metadata, Arena *arena) {
    std::string text;
    raw_string_ostream stream(text);
    unwrap(metadata)->print(stream, unwrap(module));
    return copyTo(arena, stream.str());
}

IrMetadata ir_string_metadata(IrContext context, Slice string) {
    return wrap(MDString::get(*unwrap(context), toRef(string)));
}

IrMetadata ir_constant_metadata(IrValue constant) {
    return wrap(ConstantAsMetadata::get(as<Constant>(constant)));
}

IrMetadata ir_tuple(IrContext context, IrMetadata *items, size_t count) {
    return wrap(MDTuple::get(*unwrap(context), {unwrap(items), count}));
}

IrMetadata ir_distinct_tuple(IrContext context, IrMetadata *items, size_t count, IrMetadata self) {
    SmallVector<Metadata *> operands;
    for (size_t i = 0; i < count; i++)
        operands.push_back(items[i] == self ? nullptr : unwrap(items[i]));
    MDNode *node = MDTuple::getDistinct(*unwrap(context), operands);
    for (size_t i = 0; i < count; i++)
        if (self && items[i] == self)
            node->replaceOperandWith(i, node);
    return wrap(node);
}

IrValue ir_metadata_as_value(IrContext context, IrMetadata metadata) {
    return handle(MetadataAsValue::get(*unwrap(context), unwrap(metadata)));
}

IrMetadata ir_value_as_metadata(IrValue metadata_value) {
    return wrap(as<MetadataAsValue>(metadata_value)->getMetadata());
}

IrAttachmentKind ir_attachment_kind(IrContext context, Slice name) {
    return unwrap(context)->getMDKindID(toRef(name));
}

Slice ir_attachment_name(IrContext context, IrAttachmentKind kind) {
    SmallVector<StringRef, 64> names;
    unwrap(context)->getMDKindNames(names);
    return toSlice(names[kind]);
}

bool ir_attachment_is_llvms(IrAttachmentKind kind) {
    constexpr IrAttachmentKind fixed[] = {
#define LLVM_FIXED_MD_KIND(id, name, number) number,
#include "llvm/IR/FixedMetadataKinds.def"
#undef LLVM_FIXED_MD_KIND
    };
    return kind < std::size(fixed);
}

bool ir_can_attach(IrValue value) {
    return isa<Instruction, GlobalObject>(unwrap(value));
}

IrMetadata ir_attachment(IrValue value, IrAttachmentKind kind) {
    if (auto *instruction = maybe<Instruction>(value))
        return wrap(instruction->getMetadata(kind));
    auto *global = maybe<GlobalObject>(value);
    return global ? wrap(global->getMetadata(kind)) : nullptr;
}

// LLVM casts these without looking, even in its verifier.
static bool fitsKind(Value *holder, IrAttachmentKind kind, MDNode *node) {
    if (kind == LLVMContext::MD_dbg)
        return isa<Instruction>(holder) ? isa<DILocation>(node)
               : isa<Function>(holder)  ? isa<DISubprogram>(node)
                                        : isa<DIGlobalVariableExpression>(node);
#if LLVM_VERSION_MAJOR >= 16
    if (kind == LLVMContext::MD_DIAssignID)
        return isa<DIAssignID>(node);
#endif
    bool holdsNumbers = kind == LLVMContext::MD_range || kind == LLVMContext::MD_fpmath ||
                        kind == LLVMContext::MD_align || kind == LLVMContext::MD_dereferenceable ||
                        kind == LLVMContext::MD_dereferenceable_or_null;
    return !ir_attachment_is_llvms(kind) || all_of(node->operands(), [&](const MDOperand &item) {
        return item && (!holdsNumbers || isa<ConstantAsMetadata>(item));
    });
}

bool ir_attachment_fits(IrValue value, IrAttachmentKind kind, IrMetadata node) {
    return isa<MDNode>(unwrap(node)) && fitsKind(unwrap(value), kind, asNode(node));
}

bool ir_attach(IrValue value, IrAttachmentKind kind, IrMetadata node) {
    if (node && !ir_attachment_fits(value, kind, node))
        return false;
    if (auto *instruction = maybe<Instruction>(value))
        instruction->setMetadata(kind, asNode(node));
    else
        as<GlobalObject>(value)->setMetadata(kind, asNode(node));
    return true;
}

IrAttachment *ir_attachments(IrValue value, Arena *arena, size_t *count) {
    SmallVector<std::pair<unsigned, MDNode *>> all;
    if (auto *instruction = maybe<Instruction>(value))
        instruction->getAllMetadata(all);
    else if (auto *global = maybe<GlobalObject>(value))
        global->getAllMetadata(all);
    auto *attachments = ARENA_ARRAY(arena, IrAttachment, all.size());
    *count = 0;
    for (auto [kind, node] : all)
        if (kind != LLVMContext::MD_dbg)
            attachments[(*count)++] = {kind, wrap(node)};
    return attachments;
}

const char **ir_named_metadata_names(IrModule module, Arena *arena, size_t *count) {
    auto *names = ARENA_ARRAY(arena, const char *, unwrap(module)->named_metadata_size());
    *count = 0;
    for (NamedMDNode &named : unwrap(module)->named_metadata())
        names[(*count)++] = copyTo(arena, named.getName());
    return names;
}

IrMetadata *ir_named_metadata(IrModule module, const char *name, Arena *arena, size_t *count) {
    NamedMDNode *named = unwrap(module)->getNamedMetadata(name);
    *count = 0;
    if (!named)
        return nullptr;
    auto *nodes = ARENA_ARRAY(arena, IrMetadata, named->getNumOperands());
    for (MDNode *node : named->operands())
        nodes[(*count)++] = wrap(node);
    return nodes;
}

void ir_set_named_metadata(IrModule module, const char *name, IrMetadata *nodes, size_t count) {
    NamedMDNode *named = unwrap(module)->getOrInsertNamedMetadata(name);
    if (!nodes)
        return unwrap(module)->eraseNamedMetadata(named);
    named->clearOperands();
    for (size_t i = 0; i < count; i++)
        named->addOperand(asNode(nodes[i]));
}

bool ir_metadata_is_compile_unit(IrMetadata node) {
    return isa<DICompileUnit>(unwrap(node));
}
