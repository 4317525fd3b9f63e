// Metadata. The C API loses a level of nesting, and distinctness, when it hands out a node.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/ValueHandle.h"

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

bool ir_can_attach(IrValue value) {
    return isa<Instruction, GlobalObject>(unwrap(value));
}

IrMetadata ir_attachment(IrValue value, IrAttachmentKind kind) {
    if (auto *instruction = maybe<Instruction>(value))
        return wrap(instruction->getMetadata(kind));
    auto *global = maybe<GlobalObject>(value);
    return global ? wrap(global->getMetadata(kind)) : nullptr;
}

IrMetadata *ir_attachments_of_kind(IrValue value, IrAttachmentKind kind, Arena *arena,
                                   size_t *count) {
    SmallVector<MDNode *, 2> nodes;
    if (auto *global = maybe<GlobalObject>(value))
        global->getMetadata(kind, nodes);
    else if (IrMetadata node = ir_attachment(value, kind))
        nodes.push_back(asNode(node));
    auto *all = ARENA_ARRAY(arena, IrMetadata, nodes.size());
    *count = 0;
    for (MDNode *node : nodes)
        all[(*count)++] = wrap(node);
    return all;
}

void ir_set_attachments(IrValue value, IrAttachmentKind kind, const IrMetadata *nodes,
                        size_t count) {
    if (auto *instruction = maybe<Instruction>(value))
        return instruction->setMetadata(kind, count ? asNode(nodes[0]) : nullptr);
    as<GlobalObject>(value)->eraseMetadata(kind);
    for (size_t i = 0; i < count; i++)
        as<GlobalObject>(value)->addMetadata(kind, *asNode(nodes[i]));
}

bool ir_attach(IrValue value, IrAttachmentKind kind, IrMetadata node) {
    if (node && !ir_attachment_fits(value, kind, node))
        return false;
    ir_set_attachments(value, kind, &node, node ? 1 : 0);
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

size_t ir_named_metadata_length(IrModule module, const char *name) {
    NamedMDNode *named = unwrap(module)->getNamedMetadata(name);
    return named ? named->getNumOperands() : 0;
}

void ir_extend_named_metadata(IrModule module, const char *name, IrMetadata node) {
    unwrap(module)->getOrInsertNamedMetadata(name)->addOperand(asNode(node));
}

struct IrWatchNode final : CallbackVH {
    void (*onFree)(void *, IrValue);
    void *listener;

    IrWatchNode(Value *value, void (*onFree)(void *, IrValue), void *listener)
        : CallbackVH(value), onFree(onFree), listener(listener) {
    }

    void deleted() override {
        onFree(listener, handle(getValPtr()));
        setValPtr(nullptr);
    }
};

IrWatch ir_watch(IrValue value, void (*on_free)(void *listener, IrValue value), void *listener) {
    return new IrWatchNode(unwrap(value), on_free, listener);
}

void ir_end_watch(IrWatch watch) {
    delete watch;
}
