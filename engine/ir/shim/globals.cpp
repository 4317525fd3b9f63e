// What belongs to a global: its comdat, the parts of a definition, and the constants that hold it.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfoMetadata.h"

namespace {
Comdat *comdatOf(IrValue global) {
    auto *object = maybe<GlobalObject>(global);
    return object ? object->getComdat() : nullptr;
}

void moveMembers(Module &module, Comdat *from, Comdat *to) {
    SmallVector<GlobalObject *> members(from->getUsers().begin(), from->getUsers().end());
    for (GlobalObject *member : members)
        member->setComdat(to);
    module.getComdatSymbolTable().erase(from->getName());
}

// A new comdat like `model`, or null if that name has one already.
Comdat *newComdat(Module &module, StringRef name, const Comdat *model) {
    Comdat *comdat = name.empty() ? nullptr : module.getOrInsertComdat(name);
    if (!comdat || !comdat->getUsers().empty())
        return nullptr;
    comdat->setSelectionKind(model->getSelectionKind());
    return comdat;
}

// `no_cfi` or `dso_local_equivalent`, as `model` is, of another pointer. They can only hold a
// function or an alias of one, and mean nothing for anything else.
Constant *markedLike(const Constant *model, Constant *pointer) {
    auto *global = dyn_cast<GlobalValue>(pointer->stripPointerCasts());
    if (!global || !global->getValueType()->isFunctionTy())
        return pointer;
    Constant *marked = isa<NoCFIValue>(model) ? static_cast<Constant *>(NoCFIValue::get(global))
                                              : DSOLocalEquivalent::get(global);
    return ConstantExpr::getPointerBitCastOrAddrSpaceCast(marked, pointer->getType());
}

// `constant`, with `to` wherever it holds `from`.
Constant *substitute(Constant *constant, GlobalValue *from, Constant *to) {
    if (constant == from)
        return to;
    if (isa<NoCFIValue, DSOLocalEquivalent>(constant))
        return constant->getOperand(0) == from ? markedLike(constant, to) : constant;
    if (!isa<ConstantExpr, ConstantAggregate>(constant))
        return constant;
    SmallVector<Constant *> parts;
    for (Value *part : constant->operands())
        parts.push_back(substitute(cast<Constant>(part), from, to));
    if (auto *expression = dyn_cast<ConstantExpr>(constant))
        return expression->getWithOperands(parts);
    if (auto *array = dyn_cast<ArrayType>(constant->getType()))
        return ConstantArray::get(array, parts);
    auto *record = dyn_cast<StructType>(constant->getType());
    return record ? ConstantStruct::get(record, parts) : ConstantVector::get(parts);
}

void moveUses(GlobalValue *global, Constant *replacement) {
    // One use at a time, since remaking a constant may remake or free others that use the global.
    auto isMovable = [](const Use &use) { return !isa<BlockAddress>(use.getUser()); };
    for (Value::use_iterator use;
         (use = find_if(global->uses(), isMovable)) != global->use_end();) {
        auto *constant = dyn_cast<Constant>(use->getUser());
        if (constant && !isa<GlobalValue>(constant))
            constant->handleOperandChange(global, replacement);
        else
            use->set(replacement);
    }
}

// Uses are parked on an alias, of which constant folding assumes nothing.
GlobalValue *standInFor(GlobalValue *global) {
    return GlobalAlias::create(global->getValueType(), global->getAddressSpace(),
                               GlobalValue::PrivateLinkage, "", global->getParent());
}

void replaceMarked(GlobalValue *global, Constant *replacement) {
    SmallVector<Constant *, 2> marked;
    for (User *user : global->users())
        if (isa<NoCFIValue, DSOLocalEquivalent>(user))
            marked.push_back(cast<Constant>(user));
    for (Constant *old : marked) {
        old->replaceAllUsesWith(markedLike(old, replacement));
        old->destroyConstant();
    }
}

void replaceGlobal(GlobalValue *global, Constant *replacement) {
    replaceMarked(global, replacement);
    if (global->isUsedByMetadata())
        ValueAsMetadata::handleRAUW(global, replacement);
    moveUses(global, replacement);
}
} // namespace

void ir_leave_comdat(IrValue global) {
    Comdat *comdat = comdatOf(global);
    if (comdat && comdat->getName() == unwrap(global)->getName())
        moveMembers(*as<GlobalObject>(global)->getParent(), comdat, nullptr);
    else if (comdat)
        as<GlobalObject>(global)->setComdat(nullptr);
}

void ir_rename_global(IrValue global, const char *name) {
    auto *renamed = as<GlobalValue>(global);
    Module &module = *renamed->getParent();
    Comdat *comdat = renamed->getName() == name ? nullptr : comdatOf(global);
    if (comdat && comdat->getName() == renamed->getName())
        moveMembers(module, comdat, newComdat(module, name, comdat));
    else if (comdat && !renamed->hasLocalLinkage() && comdat->getName() != name)
        as<GlobalObject>(global)->setComdat(newComdat(module, name, comdat));
    renamed->setName(name);
}

void ir_fit_to_linkage(IrValue global, bool was_local) {
    auto *value = as<GlobalValue>(global);
    if (value->hasLocalLinkage())
        value->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    Comdat *comdat = comdatOf(global);
    if (!comdat)
        return;
    // The linker may drop the group for another object's, which cannot stand in for a local symbol.
    bool mayBeDropped = comdat->getSelectionKind() != Comdat::NoDeduplicate;
    bool isPrivateKey = value->hasPrivateLinkage() && comdat->getName() == value->getName();
    if ((value->hasLocalLinkage() != was_local && mayBeDropped) || isPrivateKey ||
        value->hasAvailableExternallyLinkage() || value->hasCommonLinkage())
        ir_leave_comdat(global);
}

bool ir_has_local_linkage(IrValue global) {
    return as<GlobalValue>(global)->hasLocalLinkage();
}

void ir_fit_to_declaration(IrValue global) {
    auto *object = as<GlobalObject>(global);
    ir_leave_comdat(global);
    if (!object->hasValidDeclarationLinkage())
        object->setLinkage(GlobalValue::ExternalLinkage);
    object->setDSOLocal(object->isImplicitDSOLocal());
    if (object->hasDLLExportStorageClass())
        object->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    if (auto *function = dyn_cast<Function>(object)) {
        function->setPersonalityFn(nullptr);
        function->setPrefixData(nullptr);
        function->setPrologueData(nullptr);
        function->eraseMetadata(LLVMContext::MD_dbg);
        function->eraseMetadata(LLVMContext::MD_prof);
    }
}

void ir_fit_to_definition(IrValue global) {
    auto *object = as<GlobalObject>(global);
    if (object->hasExternalWeakLinkage())
        object->setLinkage(GlobalValue::WeakAnyLinkage);
    if (object->hasDLLImportStorageClass() && !object->hasAvailableExternallyLinkage())
        object->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    auto *function = dyn_cast<Function>(object);
    if (function && function->getSubprogram() && !function->getSubprogram()->isDistinct())
        function->setSubprogram(nullptr);
}

void ir_replace_global(IrValue global, IrValue replacement, const IrValue *except, size_t count) {
    auto *old = as<GlobalValue>(global);
    if (!count)
        return replaceGlobal(old, as<Constant>(replacement));
    // Constants are shared, so the uses that stay are parked on a stand-in meanwhile.
    GlobalValue *standIn = standInFor(old);
    for (size_t i = 0; i < count; i++)
        for (Use &use : as<User>(except[i])->operands())
            if (auto *constant = dyn_cast_or_null<Constant>(use.get()))
                use.set(substitute(constant, old, standIn));
    replaceGlobal(old, as<Constant>(replacement));
    replaceGlobal(standIn, old);
    standIn->eraseFromParent();
}

// It stays the same object, so its place, comdat, debug info and handle need no care.
void ir_set_address_space(IrValue variable, unsigned address_space) {
    auto *moved = as<GlobalVariable>(variable);
    GlobalValue *standIn = standInFor(moved);
    replaceMarked(moved, standIn);
    moveUses(moved, standIn);
    moved->mutateType(unwrap(
        ir_pointer_type(ir_context_of(variable), wrap(moved->getValueType()), address_space)));
    replaceGlobal(standIn, ConstantExpr::getAddrSpaceCast(moved, standIn->getType()));
    standIn->eraseFromParent();
}

IrValue ir_add_list(IrModule module, const char *name, IrValue entries, IrValue old) {
    auto *model = as<GlobalVariable>(old);
    auto *list =
        new GlobalVariable(*unwrap(module), unwrap(entries)->getType(), false,
                           GlobalValue::AppendingLinkage, as<Constant>(entries), name, model);
    if (model) {
        list->copyAttributesFrom(model);
        list->takeName(model);
    }
    return handle(list);
}

void ir_destroy_constant(IrValue constant) {
    as<Constant>(constant)->destroyConstant();
}

bool ir_is_used(IrValue global) {
    return as<Constant>(global)->isConstantUsed();
}

Slice ir_comdat(IrValue global) {
    return toSlice(comdatOf(global) ? comdatOf(global)->getName() : "");
}

void ir_join_comdat(IrValue global, const char *name) {
    Comdat *comdat = as<GlobalObject>(global)->getParent()->getOrInsertComdat(name);
    if (comdat->getUsers().empty())
        comdat->setSelectionKind(Comdat::Any);
    as<GlobalObject>(global)->setComdat(comdat);
}

bool ir_is_dso_local(IrValue global) {
    return as<GlobalValue>(global)->isDSOLocal();
}

bool ir_must_be_dso_local(IrValue global) {
    return as<GlobalValue>(global)->isImplicitDSOLocal();
}

void ir_set_dso_local(IrValue global, bool is_local) {
    as<GlobalValue>(global)->setDSOLocal(is_local);
}

void ir_set_personality(IrValue function, IrValue personality) {
    as<Function>(function)->setPersonalityFn(as<Constant>(personality));
}

const char *ir_set_data_layout(IrModule module, const char *layout, Arena *arena) {
    Expected<DataLayout> parsed = DataLayout::parse(layout);
    if (!parsed)
        return copyTo(arena, toString(parsed.takeError()));
    unwrap(module)->setDataLayout(*parsed);
    return nullptr;
}

void ir_set_location(IrValue instruction, IrLocation location) {
    auto *placed = as<Instruction>(instruction);
    const DILocation *old = placed->getDebugLoc().get();
    placed->setDebugLoc({});
    if (!location.line)
        return ir_inherit_location(instruction, nullptr);
    LLVMContext &context = placed->getContext();
    DILocalScope *scope = old ? old->getScope() : placed->getFunction()->getSubprogram();
    if (location.file.length && toRef(location.file) != scope->getFilename())
        scope = DILexicalBlockFile::get(
            context, scope->getNonLexicalBlockFileScope(),
            DIFile::get(context, toRef(location.file), scope->getDirectory()), 0);
    placed->setDebugLoc(DILocation::get(context, location.line, location.column, scope,
                                        old ? old->getInlinedAt() : nullptr));
}

bool ir_is_personality_of(IrValue global, IrValue function) {
    auto *user = maybe<Function>(function);
    return user && user->hasPersonalityFn() &&
           user->getPersonalityFn()->stripPointerCasts() == unwrap(global);
}
