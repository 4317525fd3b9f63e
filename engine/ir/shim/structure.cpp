// Making, placing and removing instructions, blocks and globals.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Intrinsics.h"

namespace {
ArrayRef<Value *> values(IrValue *items, size_t count) {
    return {reinterpret_cast<Value **>(items), count};
}

SmallVector<unsigned> memberIndices(const IrBlueprint &b, size_t first) {
    SmallVector<unsigned> indices;
    for (size_t i = first; i < b.count; i++)
        indices.push_back(as<Constant>(b.operands[i])->getUniqueInteger().getZExtValue());
    return indices;
}

Instruction *createMemory(const IrBlueprint &b, Module &module) {
    const DataLayout &layout = module.getDataLayout();
    ArrayRef<Value *> v = values(b.operands, b.count);
    Type *type = unwrap(b.type);
    auto ordering = static_cast<AtomicOrdering>(b.ordering);
    SyncScope::ID scope =
        module.getContext().getOrInsertSyncScopeID(b.sync_scope ? b.sync_scope : "");
    auto aligned = [&](Align otherwise) { return b.alignment ? Align(b.alignment) : otherwise; };
    // An atomic access is aligned to its size.
    auto natural = [&](Type *moved) {
        return aligned(b.ordering
                           ? Align(PowerOf2Ceil(layout.getTypeStoreSize(moved).getKnownMinValue()))
                           : layout.getABITypeAlign(moved));
    };
    switch (b.opcode) {
    case IR_ALLOCA:
        return new AllocaInst(type,
                              b.address_space < 0 ? layout.getAllocaAddrSpace() : b.address_space,
                              v.empty() ? nullptr : v[0], aligned(layout.getPrefTypeAlign(type)));
    case IR_LOAD: return new LoadInst(type, v[0], "", false, natural(type), ordering, scope);
    case IR_STORE:
        return new StoreInst(v[0], v[1], false, natural(v[0]->getType()), ordering, scope);
    case IR_ATOMICRMW:
        return new AtomicRMWInst(static_cast<AtomicRMWInst::BinOp>(b.qualifier), v[0], v[1],
                                 natural(v[1]->getType()), ordering, scope);
    case IR_CMPXCHG:
        return new AtomicCmpXchgInst(v[0], v[1], v[2], natural(v[1]->getType()), ordering,
                                     static_cast<AtomicOrdering>(b.failure_ordering), scope);
    default: return new FenceInst(module.getContext(), ordering, scope);
    }
}

CallBase *createCall(const IrBlueprint &b, ArrayRef<OperandBundleDef> bundles = {}) {
    auto *type = cast<FunctionType>(unwrap(b.type));
    if (b.opcode == IR_CALL)
        return CallInst::Create(type, unwrap(b.callee), values(b.operands, b.count), bundles);
    return InvokeInst::Create(type, unwrap(b.callee), as<BasicBlock>(b.normal),
                              as<BasicBlock>(b.unwind), values(b.operands, b.count), bundles);
}

// Instructions whose operands are added one by one.
Instruction *createList(const IrBlueprint &b) {
    ArrayRef<Value *> v = values(b.operands, b.count);
    auto block = [&](size_t i) { return cast<BasicBlock>(v[i]); };
    if (b.opcode == IR_PHI) {
        auto *phi = PHINode::Create(unwrap(b.type), b.count / 2);
        for (size_t i = 0; i < b.count; i += 2)
            phi->addIncoming(v[i], block(i + 1));
        return phi;
    }
    if (b.opcode == IR_SWITCH) {
        auto *choice = SwitchInst::Create(v[0], block(1), b.count / 2);
        for (size_t i = 2; i < b.count; i += 2)
            choice->addCase(cast<ConstantInt>(v[i]), block(i + 1));
        return choice;
    }
    if (b.opcode == IR_INDIRECTBR) {
        auto *jump = IndirectBrInst::Create(v[0], b.count);
        for (size_t i = 1; i < b.count; i++)
            jump->addDestination(block(i));
        return jump;
    }
    auto *pad = LandingPadInst::Create(unwrap(b.type), b.count);
    for (Value *clause : v)
        pad->addClause(cast<Constant>(clause));
    return pad;
}

Instruction *create(const IrBlueprint &b, Module &module) {
    ArrayRef<Value *> v = values(b.operands, b.count);
    unsigned opcode = llvmOpcodes[b.opcode];
    if (ir_opcode_is_binary(b.opcode))
        return BinaryOperator::Create(static_cast<Instruction::BinaryOps>(opcode), v[0], v[1]);
    if (ir_opcode_shape(b.opcode) == IR_SHAPE_CAST)
        return CastInst::Create(static_cast<Instruction::CastOps>(opcode), v[0], unwrap(b.type));
    switch (b.opcode) {
    case IR_ICMP:
    case IR_FCMP:
        return CmpInst::Create(static_cast<Instruction::OtherOps>(opcode),
                               static_cast<CmpInst::Predicate>(b.qualifier), v[0], v[1]);
    case IR_FNEG: return UnaryOperator::CreateFNeg(v[0]);
    case IR_FREEZE: return new FreezeInst(v[0]);
    case IR_SELECT: return SelectInst::Create(v[0], v[1], v[2]);
    case IR_INVOKE: return createCall(b);
    case IR_GEP: return GetElementPtrInst::Create(unwrap(b.type), v[0], v.drop_front());
    case IR_EXTRACTELEMENT: return ExtractElementInst::Create(v[0], v[1]);
    case IR_INSERTELEMENT: return InsertElementInst::Create(v[0], v[1], v[2]);
    case IR_SHUFFLEVECTOR: return new ShuffleVectorInst(v[0], v[1], v[2]);
    case IR_EXTRACTVALUE: return ExtractValueInst::Create(v[0], memberIndices(b, 1));
    case IR_INSERTVALUE: return InsertValueInst::Create(v[0], v[1], memberIndices(b, 2));
    case IR_VA_ARG: return new VAArgInst(v[0], unwrap(b.type));
    case IR_RET: return ReturnInst::Create(module.getContext(), v.empty() ? nullptr : v[0]);
    case IR_BR:
        return v.size() == 1
                   ? BranchInst::Create(cast<BasicBlock>(v[0]))
                   : BranchInst::Create(cast<BasicBlock>(v[1]), cast<BasicBlock>(v[2]), v[0]);
    case IR_RESUME: return ResumeInst::Create(v[0]);
    case IR_UNREACHABLE: return new UnreachableInst(module.getContext());
    case IR_PHI:
    case IR_SWITCH:
    case IR_INDIRECTBR:
    case IR_LANDINGPAD: return createList(b);
    default: return createMemory(b, module);
    }
}
} // namespace

bool overloadTypes(unsigned intrinsic, FunctionType *type, SmallVectorImpl<Type *> &types) {
    SmallVector<Intrinsic::IITDescriptor, 8> table;
    Intrinsic::getIntrinsicInfoTableEntries(intrinsic, table);
    ArrayRef<Intrinsic::IITDescriptor> rest = table;
    return Intrinsic::matchIntrinsicSignature(type, rest, types) ==
               Intrinsic::MatchIntrinsicTypes_Match &&
           !Intrinsic::matchIntrinsicVarArg(type->isVarArg(), rest);
}

IrValue ir_create(const IrBlueprint *blueprint, IrModule module) {
    const IrBlueprint &b = *blueprint;
    IrValue instruction =
        handle(b.opcode == IR_CALL ? CallInst::Create(static_cast<FunctionType *>(unwrap(b.type)),
                                                      unwrap(b.callee), values(b.operands, b.count))
                                   : create(b, *unwrap(module)));
    if (blueprint->flags)
        ir_set_flags(instruction, blueprint->flags);
    return instruction;
}

IrValue ir_recreate_call(IrValue call, IrValue model, IrValue normal, IrValue unwind) {
    auto *old = as<CallBase>(call);
    SmallVector<OperandBundleDef, 1> bundles;
    as<CallBase>(model)->getOperandBundlesAsDefs(bundles);
    SmallVector<Value *> arguments(old->args());
    IrBlueprint blueprint = {};
    blueprint.opcode = unwind ? IR_INVOKE : IR_CALL;
    blueprint.type = wrap(old->getFunctionType());
    blueprint.callee = handle(old->getCalledOperand());
    blueprint.operands = reinterpret_cast<IrValue *>(arguments.data());
    blueprint.count = arguments.size();
    blueprint.normal = normal;
    blueprint.unwind = unwind;
    CallBase *copy = createCall(blueprint, bundles);
    copy->setCallingConv(old->getCallingConv());
    copy->setAttributes(old->getAttributes());
    copy->copyMetadata(*old);
    ir_set_flags(handle(copy), ir_flags(call));
    return handle(copy);
}

bool shim_has_opcode(IrOpcode opcode) {
    return llvmOpcodes[opcode] < Instruction::OtherOpsEnd;
}

bool ir_cast_is_valid(IrOpcode opcode, IrType from, IrType to) {
    return Instruction::isCast(llvmOpcodes[opcode]) && ir_type_is_data(from) &&
           ir_type_is_data(to) &&
           CastInst::castIsValid(static_cast<Instruction::CastOps>(llvmOpcodes[opcode]),
                                 unwrap(from), unwrap(to));
}

bool shim_shuffle_is_valid(IrValue *operands) {
    return ShuffleVectorInst::isValidOperands(unwrap(operands[0]), unwrap(operands[1]),
                                              unwrap(operands[2]));
}

IrType shim_indexed_type(IrType type, IrValue *indices, size_t count) {
    return wrap(GetElementPtrInst::getIndexedType(unwrap(type), values(indices, count)));
}

unsigned shim_intrinsic_id(const char *name) {
    return LLVMLookupIntrinsicID(name, strlen(name));
}

Slice shim_intrinsic_base_name(unsigned id) {
    return toSlice(Intrinsic::getBaseName(id));
}

const char *ir_intrinsic_name(unsigned index) {
    return index + 1 < Intrinsic::num_intrinsics ? Intrinsic::getBaseName(index + 1).data()
                                                 : nullptr;
}

bool shim_intrinsic_accepts(unsigned id, IrType function_type) {
    SmallVector<Type *, 4> types;
    return overloadTypes(id, cast<FunctionType>(unwrap(function_type)), types);
}

const char *ir_intrinsic_full_name(IrModule module, const char *name, IrType type, Arena *arena) {
    unsigned id = shim_intrinsic_id(name);
    SmallVector<Type *, 4> types;
    if (!overloadTypes(id, cast<FunctionType>(unwrap(type)), types))
        return nullptr;
    return copyTo(arena,
                  Intrinsic::getName(id, types, unwrap(module), cast<FunctionType>(unwrap(type))));
}

// LLVM's table decides, since a declaration that a script renamed or edited may lack `immarg`.
static bool needsLiteral(unsigned intrinsic, FunctionType *type, size_t index) {
#if LLVM_VERSION_MAJOR >= 21
    AttributeList list = Intrinsic::getAttributes(type->getContext(), intrinsic, type);
#else
    AttributeList list = Intrinsic::getAttributes(type->getContext(), intrinsic);
#endif
    return list.hasParamAttr(index, Attribute::ImmArg);
}

bool ir_intrinsic_needs_literal(const char *name, IrType type, size_t index) {
    return needsLiteral(shim_intrinsic_id(name), cast<FunctionType>(unwrap(type)), index);
}

bool ir_is_immediate_parameter(IrValue callee, size_t index) {
    const auto *function = maybe<Function>(callee);
    return function &&
           (function->hasParamAttribute(index, Attribute::ImmArg) ||
            (function->getIntrinsicID() &&
             needsLiteral(function->getIntrinsicID(), function->getFunctionType(), index)));
}

void ir_insert(IrValue instruction, IrPoint point) {
    auto *placed = as<Instruction>(instruction);
    auto *block = as<BasicBlock>(point.block);
    if (placed->getParent())
        placed->removeFromParent();
    auto at = point.before ? as<Instruction>(point.before)->getIterator() : block->end();
    // A phi must stay clear of the debug values that follow the phis.
    bool isPhi = isa<PHINode>(placed);
    if (isPhi && (at == block->end() || !isa<PHINode>(*at)))
        for (at = block->begin(); at != block->end() && isa<PHINode>(*at);)
            ++at;
#if LLVM_VERSION_MAJOR >= 18
    at.setHeadBit(isPhi);
#endif
#if LLVM_VERSION_MAJOR >= 16
    placed->insertInto(block, at);
#else
    block->getInstList().insert(at, placed);
#endif
}

void ir_unlink(IrValue value) {
    if (unwrap(value)->isUsedByMetadata())
        ValueAsMetadata::handleDeletion(unwrap(value));
    if (auto *instruction = maybe<Instruction>(value)) {
#if LLVM_VERSION_MAJOR >= 16
        // The context lists who has each ID, and expects to find them in a function.
        if (instruction->hasMetadataOtherThanDebugLoc())
            instruction->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
#endif
        instruction->dropAllReferences();
        if (instruction->getParent())
            instruction->removeFromParent();
    } else if (auto *block = maybe<BasicBlock>(value)) {
#if LLVM_VERSION_MAJOR >= 19
        // The debug records of its erased instructions have gathered at its end.
        if (DbgMarker *records = block->getTrailingDbgRecords()) {
            records->eraseFromParent();
            block->deleteTrailingDbgRecords();
        }
#endif
        block->dropAllReferences();
        block->removeFromParent();
    } else if (auto *function = maybe<Function>(value)) {
        function->dropAllReferences();
        function->removeFromParent();
    } else if (auto *variable = maybe<GlobalVariable>(value)) {
        variable->dropAllReferences();
        variable->removeFromParent();
    }
}

void ir_delete(IrValue value) {
    if (auto *function = maybe<Function>(value))
        delete function;
    else if (auto *variable = maybe<GlobalVariable>(value))
        delete variable;
    else
        unwrap(value)->deleteValue();
}

bool ir_location(IrValue instruction_or_function, IrLocation *location) {
    if (auto *function = maybe<Function>(instruction_or_function)) {
        auto *scope = dyn_cast_or_null<DISubprogram>(function->getMetadata(LLVMContext::MD_dbg));
        if (scope)
            *location = {toSlice(scope->getFilename()), toSlice(scope->getDirectory()),
                         scope->getLine(), 0};
        return scope != nullptr;
    }
    auto *instruction = maybe<Instruction>(instruction_or_function);
    const DILocation *at = instruction ? instruction->getDebugLoc().get() : nullptr;
    if (!at || !at->getLine())
        return false;
    *location = {toSlice(at->getFilename()), toSlice(at->getDirectory()), at->getLine(),
                 at->getColumn()};
    return true;
}

void ir_inherit_location(IrValue instruction, IrValue from) {
    auto *placed = as<Instruction>(instruction);
    if (from && as<Instruction>(from)->getDebugLoc())
        placed->setDebugLoc(as<Instruction>(from)->getDebugLoc());
    else if (isa<CallBase>(placed) && !placed->getDebugLoc() &&
             placed->getParent()->getParent()->hasMetadata())
        if (DISubprogram *scope = placed->getFunction()->getSubprogram())
            placed->setDebugLoc(DILocation::get(placed->getContext(), 0, 0, scope));
}

IrValue ir_global_named(IrModule module, Slice name) {
    return handle(unwrap(module)->getNamedValue(toRef(name)));
}

void ir_move_function_to_end(IrValue function) {
    auto &functions = as<Function>(function)->getParent()->getFunctionList();
    functions.splice(functions.end(), functions, as<Function>(function)->getIterator());
}

void ir_remove_dead_constant_users(IrValue global) {
    as<Constant>(global)->removeDeadConstantUsers();
}

size_t ir_parameter_index(IrValue parameter) {
    return as<Argument>(parameter)->getArgNo();
}

IrValue ir_first_block(IrValue function) {
    return as<Function>(function)->empty() ? nullptr : handle(&as<Function>(function)->front());
}

IrValue ir_next_block(IrValue block) {
    return handle(as<BasicBlock>(block)->getNextNode());
}

IrValue ir_split_off_head(IrValue instruction, const char *name) {
    auto *at = as<Instruction>(instruction);
    BasicBlock *rest = at->getParent();
    auto *head = BasicBlock::Create(at->getContext(), "", rest->getParent(), rest);
    head->takeName(rest);
    rest->setName(name);
    SmallVector<Use *> edges(make_pointer_range(rest->uses()));
    for (Use *edge : reverse(edges)) // which keeps their order
        edge->set(head);
#if LLVM_VERSION_MAJOR >= 16
    head->splice(head->end(), rest, rest->begin(), at->getIterator());
#else
    head->getInstList().splice(head->end(), rest->getInstList(), rest->begin(), at->getIterator());
#endif
    BranchInst::Create(rest, head)->setDebugLoc(at->getDebugLoc());
    return handle(head); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the block owns it
}

IrValue ir_split_block(IrValue instruction, const char *name) {
    auto *at = as<Instruction>(instruction);
    return handle(at->getParent()->splitBasicBlock(at->getIterator(), name));
}
