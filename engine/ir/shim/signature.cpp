// Remakes a function and its calls with another type, and carries over what still holds of their
// attributes, metadata and debug info.
#include "ir/shim/effects.hpp"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Operator.h"

namespace {
FunctionType *typeOf(const IrSignature &signature) {
    return cast<FunctionType>(unwrap(signature.type));
}

ArrayRef<int> sourcesOf(const IrSignature &signature) {
    return {signature.sources, typeOf(signature)->getNumParams()};
}

// The new index of an old parameter, or -1 if it is dropped.
int64_t newIndex(const IrSignature &signature, uint64_t old) {
    ArrayRef<int> sources = sourcesOf(signature);
    const int *found = find_if(sources, [&](int each) { return each >= 0 && old == 0U + each; });
    return found == sources.end() ? -1 : found - sources.begin();
}

bool onlyAppends(const IrSignature &signature, unsigned oldCount) {
    ArrayRef<int> sources = sourcesOf(signature);
    for (unsigned i = 0; i < oldCount; i++)
        if (i >= sources.size() || sources[i] != static_cast<int>(i))
            return false;
    return true;
}

// Attributes

void renumberAllocSize(AttrBuilder &attributes, Attribute size, const IrSignature &signature) {
    auto [element, count] = size.getAllocSizeArgs();
    int64_t newElement = newIndex(signature, element),
            newCount = count ? newIndex(signature, *count) : 0;
    attributes.removeAttribute(Attribute::AllocSize);
    if (count)
        count = static_cast<unsigned>(newCount);
    if (signature.keeps_result && newElement >= 0 && newCount >= 0)
        attributes.addAllocSizeAttr(newElement, count);
}

AttributeSet functionAttributes(LLVMContext &context, AttributeSet old,
                                const IrSignature &signature, unsigned oldCount) {
    AttrBuilder attributes(context, old);
    if (old.hasAttribute(Attribute::AllocSize))
        renumberAllocSize(attributes, old.getAttribute(Attribute::AllocSize), signature);
    if (!signature.keeps_result || !onlyAppends(signature, oldCount)) {
#if LLVM_VERSION_MAJOR >= 15
        attributes.removeAttribute(Attribute::AllocKind);
#endif
        attributes.removeAttribute("alloc-family").removeAttribute("modular-format");
    }
    return AttributeSet::get(context, attributes);
}

// No body shows what a declaration does with new parameters. A pointer may be used like any other,
// and anything may stand for a pointer that was dropped.
void weakenForUnknownBody(Value *holder, FunctionType *old, const IrSignature &signature) {
    AttributeSet attributes = attributesOf(holder).getFnAttrs();
    auto mayHoldPointer = [](Type *type) {
        return type->isPtrOrPtrVectorTy() || type->isAggregateType();
    };
    bool adds = false, addsPointer = false, dropsPointer = false;
    for (unsigned i = 0; i < typeOf(signature)->getNumParams(); i++) {
        adds |= signature.sources[i] < 0;
        addsPointer |=
            signature.sources[i] < 0 && mayHoldPointer(typeOf(signature)->getParamType(i));
    }
    for (unsigned i = 0; i < old->getNumParams(); i++)
        dropsPointer |= newIndex(signature, i) < 0 && mayHoldPointer(old->getParamType(i));
    Effects effects = addsPointer ? Effects{effect::OnArgument} : 0;
    if (adds && dropsPointer)
        effects |= (effectsAllowedBy(attributes) & effect::OnArgument) * effect::ReadsOther;
    setAttributesAt(holder, AttributeList::FunctionIndex,
                    allowing(holder->getContext(), attributes, effects));
}

// `total` counts the variadic arguments of a call too.
AttributeList carriedAttributes(LLVMContext &context, AttributeList old,
                                const IrSignature &signature, unsigned oldCount, unsigned total) {
    SmallVector<AttributeSet> parameters;
    for (int source : sourcesOf(signature)) {
        AttributeSet set = source < 0 ? AttributeSet() : old.getParamAttrs(source);
        if (!signature.keeps_result)
            set = set.removeAttribute(context, Attribute::Returned);
        if (parameters.size() > 1 || !typeOf(signature)->getReturnType()->isVoidTy())
            set = set.removeAttribute(context, Attribute::StructRet);
        parameters.push_back(set);
    }
    for (unsigned i = oldCount; i < total; i++)
        parameters.push_back(old.getParamAttrs(i));
    return AttributeList::get(
        context, functionAttributes(context, old.getFnAttrs(), signature, oldCount),
        signature.keeps_result ? old.getRetAttrs() : AttributeSet(), parameters);
}

// Metadata that counts parameters

ConstantInt *integerIn(Metadata *metadata) {
    return mdconst::dyn_extract_or_null<ConstantInt>(metadata);
}

// An index that counts from `first`, as it is now; null if its parameter is dropped.
Metadata *renumbered(Metadata *index, const IrSignature &signature, int64_t first = 0) {
    ConstantInt *old = integerIn(index);
    if (!old || old->getBitWidth() > 64 || old->getSExtValue() < first)
        return index;
    int64_t now = newIndex(signature, old->getSExtValue() - first);
    return now < 0 ? nullptr
                   : ConstantAsMetadata::get(ConstantInt::get(old->getType(), now + first));
}

// Each entry is the index of the callee, those of its arguments or -1, and a flag.
MDNode *renumberedCallbacks(const MDNode &callbacks, const IrSignature &signature) {
    LLVMContext &context = callbacks.getContext();
    Metadata *unknown =
        ConstantAsMetadata::get(ConstantInt::getSigned(Type::getInt64Ty(context), -1));
    SmallVector<Metadata *> kept;
    for (const MDOperand &entry : callbacks.operands()) {
        const auto *callback = dyn_cast_or_null<MDNode>(entry.get());
        if (!callback || callback->getNumOperands() < 2 ||
            !renumbered(callback->getOperand(0), signature))
            continue;
        SmallVector<Metadata *> items(callback->op_begin(), callback->op_end());
        for (Metadata *&index : MutableArrayRef<Metadata *>(items).drop_back()) {
            index = renumbered(index, signature);
            index = index ? index : unknown;
        }
        kept.push_back(MDNode::get(context, items));
    }
    return kept.empty() ? nullptr : MDNode::get(context, kept);
}

// OpenCL's !kernel_arg_* have an item for each parameter. A new one gets zero or "".
MDNode *reordered(const MDNode &list, const IrSignature &signature) {
    ConstantInt *number = list.getNumOperands() ? integerIn(list.getOperand(0)) : nullptr;
    Metadata *blank = MDString::get(list.getContext(), "");
    if (number)
        blank = ConstantAsMetadata::get(Constant::getNullValue(number->getType()));
    SmallVector<Metadata *> items;
    for (int source : sourcesOf(signature))
        items.push_back(0U + source < list.getNumOperands() ? list.getOperand(source).get()
                                                            : blank);
    return MDNode::get(list.getContext(), items);
}

// The value of a key of !nvvm.annotations, as it is now; null if it was about a dropped parameter.
Metadata *renumberedAnnotation(StringRef key, Metadata *value, const IrSignature &signature) {
    if (key == "rdoimage" || key == "wroimage" || key == "rdwrimage" || key == "sampler")
        return renumbered(value, signature);
    if (const auto *list = dyn_cast_or_null<MDNode>(value); list && key == "grid_constant") {
        SmallVector<Metadata *> kept;
        for (const MDOperand &index : list->operands())
            if (Metadata *now = renumbered(index, signature, 1))
                kept.push_back(now);
        return MDNode::get(list->getContext(), kept);
    }
    ConstantInt *packed = key == "align" ? integerIn(value) : nullptr;
    if (!packed)
        return value;
    uint64_t place = packed->getLimitedValue() >> 16; // 0 is the result
    uint64_t now = place ? newIndex(signature, place - 1) + 1 : 0;
    if (place ? !now : !signature.keeps_result)
        return nullptr;
    return ConstantAsMetadata::get(
        ConstantInt::get(packed->getType(), now << 16 | (packed->getLimitedValue() & 0xffff)));
}

void renumberAnnotations(Function &function, const IrSignature &signature) {
    NamedMDNode *entries = function.getParent()->getNamedMetadata("nvvm.annotations");
    for (unsigned i = 0; entries && i < entries->getNumOperands(); i++) {
        MDNode *entry = entries->getOperand(i);
        if (entry->getNumOperands() % 2 == 0 ||
            mdconst::dyn_extract_or_null<Function>(entry->getOperand(0)) != &function)
            continue;
        SmallVector<Metadata *> items{entry->getOperand(0).get()};
        for (unsigned j = 1; j < entry->getNumOperands(); j += 2) {
            auto *key = dyn_cast_or_null<MDString>(entry->getOperand(j).get());
            if (Metadata *value = renumberedAnnotation(key ? key->getString() : "",
                                                       entry->getOperand(j + 1), signature))
                items.append({entry->getOperand(j).get(), value});
        }
        entries->setOperand(i, MDNode::get(function.getContext(), items));
    }
}

void carryAttachments(Function &old, Function &made, const IrSignature &signature) {
    SmallVector<StringRef> names;
    old.getContext().getMDKindNames(names);
    SmallVector<std::pair<unsigned, MDNode *>> attachments;
    old.getAllMetadata(attachments);
    for (auto [kind, node] : attachments) {
        if (kind == LLVMContext::MD_callback)
            node = renumberedCallbacks(*node, signature);
        else if (names[kind].take_front(11) == "kernel_arg_" &&
                 !onlyAppends(signature, old.arg_size()))
            node = reordered(*node, signature);
        else if (kind == LLVMContext::MD_type || names[kind] == "kcfi_type" ||
                 names[kind] == "func_sanitize") // which identify the old type
            node = nullptr;
        if (node)
            made.addMetadata(kind, *node);
    }
    old.clearMetadata();
}

// The subprogram still describes the source. As LLVM's own passes do, this tells a debugger not to
// call the function by that description.
void markNotCallable(DISubprogram *subprogram) {
    enum { TypeOperand = 4 };
    DISubroutineType *type = subprogram ? subprogram->getType() : nullptr;
    if (type && subprogram->isDistinct())
        subprogram->replaceOperandWith(
            TypeOperand, DISubroutineType::get(type->getContext(), type->getFlags(),
                                               dwarf::DW_CC_nocall, type->getTypeArray()));
}

// The function

void makeInternal(Function &function) {
    function.setVisibility(GlobalValue::DefaultVisibility);
    function.setDLLStorageClass(GlobalValue::DefaultStorageClass);
    function.setLinkage(GlobalValue::InternalLinkage);
}

void takeSymbol(Function &old, Function &made, const IrSignature &signature) {
    made.takeName(&old);
    old.setName(made.getName() + ".thunk");
    made.setComdat(old.getComdat());
    old.setComdat(nullptr);
    carryAttachments(old, made, signature);
    if (!old.isUsedByMetadata())
        return;
    Type *type = old.getType();
    old.mutateType(made.getType()); // LLVM wants them alike, and typed pointers are not
    ValueAsMetadata::handleRAUW(&old, &made);
    old.mutateType(type);
    renumberAnnotations(made, signature);
}

// Nothing may call an entry point, so its thunk stays one, and the body gets a plain convention.
CallingConv::ID callableConvention(CallingConv::ID convention) {
    if (convention == CallingConv::SPIR_KERNEL)
        return CallingConv::SPIR_FUNC;
#if LLVM_VERSION_MAJOR >= 21
    bool isEntry = !isCallableCC(convention);
#else
    bool isEntry = convention == CallingConv::AMDGPU_KERNEL;
#endif
    return isEntry || convention == CallingConv::PTX_Kernel || convention == CallingConv::X86_INTR
               ? static_cast<CallingConv::ID>(CallingConv::C)
               : convention;
}

void standBehindThunk(Function &old, Function &made) {
    made.setName(old.getName() + ".body");
    makeInternal(made);
    made.setCallingConv(callableConvention(old.getCallingConv()));
    made.setPrefixData(nullptr);
    made.setPrologueData(nullptr);
    made.setSubprogram(old.getSubprogram());
    made.setMetadata(LLVMContext::MD_prof, old.getMetadata(LLVMContext::MD_prof));
    old.setSubprogram(nullptr);
}

bool mayPointIntoFrame(const Value *value) {
    const auto *parameter = dyn_cast<Argument>(value);
    return parameter ? parameter->hasByValAttr() : isa<Instruction>(value);
}
} // namespace

IrValue ir_function_with_signature(IrValue function, const IrSignature *signature,
                                   bool takes_symbol) {
    auto *old = as<Function>(function);
    auto *made = Function::Create(typeOf(*signature), old->getLinkage(), old->getAddressSpace(), "",
                                  old->getParent());
    auto &functions = old->getParent()->getFunctionList();
    functions.splice(old->getIterator(), functions, made->getIterator());
    made->copyAttributesFrom(old);
    made->setAttributes(carriedAttributes(old->getContext(), old->getAttributes(), *signature,
                                          old->arg_size(), old->arg_size()));
    if (old->isDeclaration())
        weakenForUnknownBody(made, old->getFunctionType(), *signature);
    old->setPersonalityFn(nullptr);
    if (takes_symbol)
        takeSymbol(*old, *made, *signature);
    else
        standBehindThunk(*old, *made);
    markNotCallable(made->getSubprogram());
    return handle(made);
}

void ir_move_blocks(IrValue from, IrValue to) {
    auto *source = as<Function>(from), *target = as<Function>(to);
    SmallVector<BlockAddress *> addresses;
    for (User *user : source->users()) // newer LLVMs ask the block for its function
        if (auto *address = dyn_cast<BlockAddress>(user))
            addresses.push_back(address);
#if LLVM_VERSION_MAJOR >= 16
    target->splice(target->end(), source);
#else
    target->getBasicBlockList().splice(target->end(), source->getBasicBlockList());
#endif
    for (BlockAddress *address : addresses) {
        address->replaceAllUsesWith(BlockAddress::get(target, address->getBasicBlock()));
        address->destroyConstant();
    }
}

IrValue ir_call_with_signature(IrValue call, IrValue function, const IrSignature *signature,
                               size_t old_count, const IrValue *arguments) {
    auto *old = as<CallBase>(call);
    auto *callee = as<Function>(function);
    SmallVector<Value *> passed;
    bool passesMore = false, mayPassFrame = false;
    AttributeList attributes = carriedAttributes(old->getContext(), old->getAttributes(),
                                                 *signature, old_count, old->arg_size());
    for (int source : sourcesOf(*signature)) {
        passed.push_back(unwrap(arguments[passed.size()]));
        passesMore |= source < 0 && !passed.back()->getType()->isIntOrIntVectorTy();
        mayPassFrame |= source < 0 && mayPointIntoFrame(passed.back());
    }
    passed.append(old->arg_begin() + old_count, old->arg_end());
    SmallVector<OperandBundleDef, 1> bundles;
    old->getOperandBundlesAsDefs(bundles);
    CallBase *made;
    if (auto *invoke = dyn_cast<InvokeInst>(old)) {
        made = InvokeInst::Create(callee, invoke->getNormalDest(), invoke->getUnwindDest(), passed,
                                  bundles);
    } else {
        CallInst::TailCallKind kind = cast<CallInst>(old)->getTailCallKind();
        made = CallInst::Create(callee, passed, bundles);
        if (kind != CallInst::TCK_Tail || !mayPassFrame)
            cast<CallInst>(made)->setTailCallKind(kind);
    }
    made->setCallingConv(callee->getCallingConv());
    made->setAttributes(attributes);
    if (callee->isDeclaration())
        weakenForUnknownBody(made, old->getFunctionType(), *signature);
    for (unsigned i = 0; i < callee->arg_size(); i++) // such as byval, which names a pointee
        if (int source = signature->sources[i];
            source >= 0 && old->getArgOperand(source)->getType() != passed[i]->getType())
            setAttributesAt(made, AttributeList::FirstArgIndex + i,
                            callee->getAttributes().getParamAttrs(i));
    made->copyMetadata(*old);
    if (passesMore)
        made->setAAMetadata(AAMDNodes());
    if (signature->keeps_result && isa<FPMathOperator>(old))
        made->copyFastMathFlags(old);
    if (!signature->keeps_result)
        for (unsigned kind : {LLVMContext::MD_range, LLVMContext::MD_fpmath,
                              LLVMContext::MD_noundef, LLVMContext::MD_nonnull})
            made->setMetadata(kind, nullptr);
    return handle(made);
}

IrValue ir_make_thunk(IrValue function) {
    auto *thunk = as<Function>(function);
    LLVMContext &context = thunk->getContext();
    auto *entry = BasicBlock::Create(context, "", thunk);
    SmallVector<Value *> arguments(make_pointer_range(thunk->args()));
    CallInst *call = CallInst::Create(thunk, arguments, "", entry);
    call->setCallingConv(thunk->getCallingConv());
    call->setAttributes(thunk->getAttributes().removeFnAttributes(context));
    if (thunk->hasFnAttribute(Attribute::StrictFP))
        call->addFnAttr(Attribute::StrictFP);
    ReturnInst::Create(context, call->getType()->isVoidTy() ? nullptr : call, entry);
    return handle(call); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the block owns it
}

void ir_make_internal(IrValue function) {
    makeInternal(*as<Function>(function));
}

IrValue ir_add_placeholder(IrType type, IrPoint point) {
    auto *placeholder = new FreezeInst(PoisonValue::get(unwrap(type)));
    auto *block = as<BasicBlock>(point.block);
    auto at = point.before ? as<Instruction>(point.before)->getIterator() : block->end();
    while (at != block->begin() && ir_is_debug_marker(handle(&*std::prev(at))))
        --at;
#if LLVM_VERSION_MAJOR >= 18
    at.setHeadBit(true);
#endif
#if LLVM_VERSION_MAJOR >= 16
    placeholder->insertInto(block, at);
#else
    block->getInstList().insert(at, placeholder);
#endif
    return handle(placeholder);
}

bool ir_points_into_frame(IrValue value) {
    const Value *object = getUnderlyingObject(unwrap(value));
    return isa<AllocaInst, Argument>(object) && mayPointIntoFrame(object);
}

bool ir_is_interposable(IrValue global) {
    return GlobalValue::isInterposableLinkage(as<GlobalValue>(global)->getLinkage());
}

bool ir_is_block_address(IrValue value) {
    return isa<BlockAddress>(unwrap(value));
}

bool ir_is_unsplit_coroutine(IrValue function) {
    return as<Function>(function)->isPresplitCoroutine();
}
