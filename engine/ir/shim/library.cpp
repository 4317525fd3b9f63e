// LLVM's linker works out which of a library's struct types are the module's. It does not move the
// code too, since it would replace the module's declarations, which a host or a script may hold.
// Definitions are cloned into them instead.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/IRMover.h"
#include "llvm/Transforms/Utils/Cloning.h"
#if LLVM_VERSION_MAJOR < 16
#include "llvm/ADT/Triple.h"
#else
#include "llvm/TargetParser/Triple.h"
#endif

#include <map>

struct IrLibrary {
    std::unique_ptr<Module> source;
    Module &module;
    std::vector<std::string> caveats;
    // The copies of compile units and of their variables, which later definitions share.
    std::map<const Metadata *, TrackingMDRef> debugInfo;
};

namespace {
void useDebugFormatOf([[maybe_unused]] Module &module, [[maybe_unused]] const Module &model) {
#if LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 20
    module.setIsNewDbgInfoFormat(model.IsNewDbgInfoFormat);
#endif
}

std::vector<std::string> findCaveats(const Module &source, const Module &module) {
    std::vector<std::string> caveats;
    Triple theirs(source.getTargetTriple()), ours(module.getTargetTriple());
    if (!theirs.str().empty() && !ours.str().empty() &&
        (theirs.getArch() != ours.getArch() || theirs.getOS() != ours.getOS() ||
         theirs.getEnvironment() != ours.getEnvironment()))
        caveats.push_back("it is for " + theirs.str() + ", and the module for " + ours.str());
    if (!source.getDataLayoutStr().empty() && !module.getDataLayoutStr().empty() &&
        source.getDataLayout() != module.getDataLayout())
        caveats.push_back("its data layout is \"" + source.getDataLayoutStr() +
                          "\", and the module's \"" + module.getDataLayoutStr() + "\"");
    SmallVector<Module::ModuleFlagEntry> flags;
    source.getModuleFlagsMetadata(flags);
    for (const Module::ModuleFlagEntry &flag : flags) {
        const Metadata *own = module.getModuleFlag(flag.Key->getString());
        if (flag.Behavior == Module::Error && own && own != flag.Val)
            caveats.push_back("its flag \"" + flag.Key->getString().str() +
                              "\" differs from the module's");
    }
    for (const char *name : {"llvm.global_ctors", "llvm.global_dtors"}) {
        const GlobalVariable *list = source.getNamedGlobal(name);
        if (list && list->hasInitializer() && list->getInitializer()->getNumOperands())
            caveats.push_back(std::string("its @") + name + " is not linked, and so will not run");
    }
    if (!source.getModuleInlineAsm().empty())
        caveats.emplace_back("its module-level assembly is not linked");
    return caveats;
}

void addThunkFor(GlobalAlias &alias, Function &callee) {
    Function *thunk = Function::Create(callee.getFunctionType(), alias.getLinkage(),
                                       callee.getAddressSpace(), "", alias.getParent());
    thunk->takeName(&alias);
    thunk->setCallingConv(callee.getCallingConv());
    thunk->setAttributes(callee.getAttributes());
    for (Attribute::AttrKind kind :
         {Attribute::NoInline, Attribute::OptimizeNone, Attribute::Naked})
        thunk->removeFnAttr(kind);
    IRBuilder<> builder(BasicBlock::Create(alias.getContext(), "", thunk));
    SmallVector<Value *> arguments;
    for (Argument &parameter : thunk->args())
        arguments.push_back(&parameter);
    CallInst *call = builder.CreateCall(&callee, arguments);
    call->setCallingConv(callee.getCallingConv());
    call->setAttributes(callee.getAttributes().removeFnAttributes(alias.getContext()));
    if (callee.isVarArg()) { // nothing else passes the rest on
        thunk->addFnAttr("thunk");
        call->setTailCallKind(CallInst::TCK_MustTail);
    }
    call->getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(call);
}

// A declaration cannot be made into an alias, so that of a function is offered as one that calls
// it.
void resolveAliases(Module &source) {
    for (GlobalAlias &alias : source.aliases())
        alias.replaceAllUsesWith(alias.getAliasee());
    for (GlobalAlias &alias : make_early_inc_range(source.aliases())) {
        if (auto *function = dyn_cast<Function>(alias.getAliasee()->stripPointerCasts()))
            addThunkFor(alias, *function);
        alias.eraseFromParent();
    }
}

// Links all of `source` into a module that has nothing but the types of `module`.
Error adoptTypes(std::unique_ptr<Module> &source, const Module &module) {
    if (source->getIdentifiedStructTypes().empty())
        return Error::success();
    auto staged = std::make_unique<Module>(source->getModuleIdentifier(), module.getContext());
    useDebugFormatOf(*staged, *source);
    SmallVector<GlobalVariable *> holders;
    for (StructType *type : module.getIdentifiedStructTypes())
        holders.push_back(
            new GlobalVariable(*staged, type, false, GlobalValue::ExternalLinkage, nullptr));
    SmallVector<GlobalValue *> definitions;
    for (GlobalValue &global : source->global_values())
        if (!global.isDeclaration())
            definitions.push_back(&global);
    Error error = IRMover(*staged).move(
        std::move(source), definitions, [](GlobalValue &, const IRMover::ValueAdder &) {}, false);
    for (GlobalVariable *holder : holders)
        holder->eraseFromParent();
    source = std::move(staged);
    return error;
}

bool typesFit(Type *a, Type *b) {
    return a == b || ir_types_differ_in_pointee(wrap(a), wrap(b));
}

bool signaturesFit(const FunctionType *a, const FunctionType *b) {
    return a->isVarArg() == b->isVarArg() &&
           std::equal(a->subtype_begin(), a->subtype_end(), b->subtype_begin(), b->subtype_end(),
                      typesFit);
}

// Only metadata can name a global that was not linked.
struct Unlinked final : ValueMaterializer {
    Value *materialize(Value *value) override {
        return isa<GlobalValue>(value) ? Constant::getNullValue(value->getType()) : nullptr;
    }
};

// With typed pointers the two may differ in their pointees, which takes casts.
void copyBody(Function &target, const Function &source, ValueToValueMapTy &values) {
    SmallVector<Instruction *> casts;
    for (Argument &parameter : target.args()) {
        const Argument *original = source.getArg(parameter.getArgNo());
        parameter.setName(original->getName());
        values[original] = &parameter;
        if (parameter.getType() != original->getType())
            values[original] = casts.emplace_back(new BitCastInst(&parameter, original->getType()));
    }
    Unlinked unlinked;
    SmallVector<ReturnInst *> returns;
    CloneFunctionInto(&target, &source, values, CloneFunctionChangeType::DifferentModule, returns,
                      "", nullptr, nullptr, &unlinked);
    target.setAttributes(source.getAttributes());
    if (source.hasPrefixData())
        target.setPrefixData(MapValue(source.getPrefixData(), values));
    if (source.hasPrologueData())
        target.setPrologueData(MapValue(source.getPrologueData(), values));
    IRBuilder<> builder(&target.front(), target.front().begin());
    for (Instruction *cast : casts)
        builder.Insert(cast);
    for (ReturnInst *exit : returns) {
        builder.SetInsertPoint(exit);
        if (exit->getReturnValue())
            exit->setOperand(0, builder.CreateBitCast(exit->getOperand(0), target.getReturnType()));
    }
}

void copyInitializer(GlobalVariable &target, const GlobalVariable &source,
                     ValueToValueMapTy &values) {
    target.copyAttributesFrom(&source);
    target.setConstant(source.isConstant());
    target.setInitializer(MapValue(source.getInitializer(), values));
    Unlinked unlinked;
    SmallVector<std::pair<unsigned, MDNode *>> attachments;
    source.getAllMetadata(attachments);
    for (auto [kind, node] : attachments)
        target.addMetadata(kind, *MapMetadata(node, values, RF_None, nullptr, &unlinked));
}

// Several objects may each get a copy, and must still link. They share what they can write to.
void setLinkage(GlobalObject &target, const GlobalObject &source, bool asWritten) {
    const auto *variable = dyn_cast<GlobalVariable>(&source);
    target.setLinkage(asWritten || !source.hasExternalLinkage() ? source.getLinkage()
                      : variable && !variable->isConstant()     ? GlobalValue::LinkOnceODRLinkage
                                                                : GlobalValue::InternalLinkage);
    if (target.hasLocalLinkage())
        target.setDLLStorageClass(GlobalValue::DefaultStorageClass);
    else if (!asWritten) // the module may be for a shared library, though the source was not
        target.setDSOLocal(target.isImplicitDSOLocal());
    // A comdat that lacks some members must not win over a whole one. Only COFF needs any.
    Module &module = *target.getParent();
    if ((target.hasLinkOnceLinkage() || target.hasWeakLinkage()) &&
        Triple(module.getTargetTriple()).isOSBinFormatCOFF())
        target.setComdat(module.getOrInsertComdat(target.getName()));
}

void keepDebugInfo(IrLibrary &library, const ValueToValueMapTy &values) {
    auto keep = [&](const MDNode *node) {
        auto copy = values.getMappedMD(node);
        if (copy)
            library.debugInfo[node].reset(*copy);
        return copy ? cast<MDNode>(*copy) : nullptr;
    };
    NamedMDNode *units = library.module.getOrInsertNamedMetadata("llvm.dbg.cu");
    for (const DICompileUnit *unit : library.source->debug_compile_units())
        for (const DIGlobalVariableExpression *variable : unit->getGlobalVariables())
            keep(variable);
    if (const NamedMDNode *originals = library.source->getNamedMetadata("llvm.dbg.cu"))
        for (const MDNode *unit : originals->operands())
            if (MDNode *copy = keep(unit); copy && !is_contained(units->operands(), copy))
                units->addOperand(copy);
    if (!units->getNumOperands()) // cloning makes the list in any case
        units->eraseFromParent();
}
} // namespace

IrLibrary *ir_library_new(IrModule source, IrModule module, Text *problem) {
    std::unique_ptr<Module> code(unwrap(source));
    Module &user = *unwrap(module);
    std::vector<std::string> caveats = findCaveats(*code, user);
    if (!ir_module_has_debug_info(module))
        StripDebugInfo(*code);
    useDebugFormatOf(*code, user);
    resolveAliases(*code);
    for (GlobalValue &global : code->global_values())
        if (!global.hasName())
            global.setName("unnamed");
    if (Error error = adoptTypes(code, user)) {
        append(problem, toString(std::move(error)));
        return nullptr;
    }
    return new IrLibrary{std::move(code), user, std::move(caveats), {}};
}

void ir_library_free(IrLibrary *library) {
    delete library;
}

IrModule ir_library_module(const IrLibrary *library) {
    return wrap(library->source.get());
}

void ir_library_caveats(const IrLibrary *library, Arena *arena, Strings *caveats) {
    caveats->count = caveats->capacity = library->caveats.size();
    caveats->items = ARENA_ARRAY(arena, const char *, caveats->count + 1);
    for (size_t i = 0; i < caveats->count; i++)
        caveats->items[i] = copyTo(arena, library->caveats[i]);
}

void ir_globals_used_by(IrValue definition, IrValues *globals) {
    SmallVector<const User *> users{as<User>(definition)}, found;
    if (const auto *function = maybe<Function>(definition))
        for (const Instruction &instruction : instructions(function))
            users.push_back(&instruction);
    SmallPtrSet<const Constant *, 32> seen;
    for (size_t i = 0; i < users.size(); i++)
        for (const Value *operand : users[i]->operands())
            if (const auto *constant = dyn_cast_or_null<Constant>(operand))
                if (!isa<ConstantData>(constant) && seen.insert(constant).second)
                    (isa<GlobalValue>(constant) ? found : users).push_back(constant);
    globals->capacity = globals->count + found.size() + 1;
    globals->items =
        static_cast<IrValue *>(mem_resize(globals->items, globals->capacity * sizeof(IrValue)));
    for (const User *global : found)
        globals->items[globals->count++] = handle(global);
}

bool ir_is_weak(IrValue global) {
    return as<GlobalValue>(global)->isWeakForLinker() ||
           as<GlobalValue>(global)->hasAvailableExternallyLinkage();
}

const char *ir_link_clash(IrValue global, IrValue model, bool is_to_be_defined, Arena *arena) {
    const auto *ours = as<GlobalValue>(global), *theirs = as<GlobalValue>(model);
    Type *type = ours->getValueType(), *wanted = theirs->getValueType();
    if (type->isFunctionTy() && wanted->isFunctionTy()
            ? !signaturesFit(cast<FunctionType>(type), cast<FunctionType>(wanted))
            : type != wanted &&
                  (is_to_be_defined || type->isFunctionTy() || wanted->isFunctionTy()))
        return arena_printf(arena, "has the type %s, not %s", ir_type_text(wrap(type), arena),
                            ir_type_text(wrap(wanted), arena));
    if (ours->getAddressSpace() != theirs->getAddressSpace())
        return arena_printf(arena, "is in addrspace(%u), not addrspace(%u)",
                            ours->getAddressSpace(), theirs->getAddressSpace());
    if (ours->isThreadLocal() != theirs->isThreadLocal())
        return ours->isThreadLocal() ? "is thread_local" : "is not thread_local";
    const auto *function = dyn_cast<Function>(ours), *other = dyn_cast<Function>(theirs);
    if (!function || !other)
        return nullptr;
    if (function->getCallingConv() != other->getCallingConv())
        return "has another calling convention";
    for (unsigned i = 0; i < function->arg_size(); i++)
        for (Attribute::AttrKind kind : {Attribute::ByVal, Attribute::StructRet, Attribute::InReg})
            if (function->hasParamAttribute(i, kind) != other->hasParamAttribute(i, kind))
                return arena_printf(arena, "differs in '%s' on parameter %u",
                                    copyTo(arena, Attribute::getNameFromAttrKind(kind)), i + 1);
    return nullptr;
}

IrValue ir_declare_like(IrModule module, IrValue model) {
    const auto *source = as<GlobalValue>(model);
    auto linkage = source->isDeclaration() ? source->getLinkage() : GlobalValue::ExternalLinkage;
    GlobalObject *declared;
    if (const auto *function = dyn_cast<Function>(source)) {
        Function *copy = Function::Create(function->getFunctionType(), linkage,
                                          source->getAddressSpace(), "", unwrap(module));
        copy->setCallingConv(function->getCallingConv());
        copy->setAttributes(function->getAttributes());
        declared = copy;
    } else {
        const auto *variable = cast<GlobalVariable>(source);
        auto *copy = new GlobalVariable(*unwrap(module), source->getValueType(),
                                        variable->isConstant(), linkage, nullptr, "", nullptr,
                                        source->getThreadLocalMode(), source->getAddressSpace());
        copy->setAlignment(variable->getAlign());
        declared = copy;
    }
    declared->setName(source->getName());
    if (source->isDeclaration()) {
        declared->setVisibility(source->getVisibility());
        declared->setDLLStorageClass(source->getDLLStorageClass());
    }
    return handle(declared);
}

void ir_copy_definitions(IrLibrary *library, const IrLink *links, size_t count, bool as_written) {
    ArrayRef<IrLink> all(links, count);
    ValueToValueMapTy values;
    for (auto &[original, copy] : library->debugInfo)
        values.MD()[original].reset(copy);
    for (const IrLink &link : all)
        values[unwrap(link.source)] =
            ConstantExpr::getBitCast(as<Constant>(link.target), unwrap(link.source)->getType());
    // Functions come first, since an initializer may hold the address of a block.
    for (bool functions : {true, false}) {
        for (const IrLink &link : all) {
            auto &target = *as<GlobalObject>(link.target);
            if (!link.defines || isa<Function>(target) != functions)
                continue;
            const auto &source = *as<GlobalObject>(link.source);
            SmallVector<std::pair<unsigned, MDNode *>> attachments;
            source.getAllMetadata(attachments);
            for (auto &attachment : attachments)
                target.eraseMetadata(attachment.first);
            target.eraseMetadata(LLVMContext::MD_dbg);
            if (functions)
                copyBody(cast<Function>(target), cast<Function>(source), values);
            else
                copyInitializer(cast<GlobalVariable>(target), cast<GlobalVariable>(source), values);
            setLinkage(target, source, as_written);
        }
    }
    keepDebugInfo(*library, values);
}
