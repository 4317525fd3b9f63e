// Works out what edited instructions may do, and takes back the attributes that deny it: from
// their function, its calls, and its callers in turn. Code that was not edited is trusted, so a
// promise goes only for what is new.
#include "ir/shim/effects.hpp"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <map>

using namespace effect;

namespace {
// The first bounds a cycle of GEPs in unreachable code, and the second our stack.
constexpr unsigned longestPointerChain = 1000, deepestCallChain = 64;

// What a function, or a part of it, may do.
struct Conduct {
    Effects effects = 0;
    SmallVector<Effects, 4> parameters;

    Effects on(unsigned index) const {
        return index < parameters.size() ? parameters[index] : 0;
    }
    void add(unsigned index, Effects more) {
        if (more && index >= parameters.size())
            parameters.resize(index + 1);
        if (more)
            parameters[index] |= more;
    }
    bool absorb(const Conduct &other) { // whether that added anything
        bool grows = other.effects & ~effects;
        effects |= other.effects;
        for (unsigned i = 0; i < other.parameters.size(); i++) {
            grows |= (other.parameters[i] & ~on(i)) != 0;
            add(i, other.parameters[i]);
        }
        return grows;
    }
};

bool isPointer(const Value *value) {
    return value->getType()->isPtrOrPtrVectorTy();
}

// `how` is as for a parameter. `escapes` adds what others may do with a captured pointer.
void usePointer(Conduct &conduct, const Value *pointer, Effects how, Effects escapes = 0) {
    if (!isPointer(pointer) || !how)
        return;
    SmallVector<const Value *, 2> objects;
    getUnderlyingObjects(pointer, objects, nullptr, longestPointerChain);
    Effects access = how & OnArgument;
    for (const Value *object : objects) {
        const auto *variable = dyn_cast<GlobalVariable>(object);
        if (const auto *parameter = dyn_cast<Argument>(object)) {
            conduct.effects |= access;
            conduct.add(parameter->getArgNo(), how | escapes);
        } else if (!isa<AllocaInst>(object) &&
                   !(variable && variable->isConstant() && access == ReadsArgument)) {
            conduct.effects |= access * ReadsOther | (isIdentifiedObject(object) ? 0 : access);
        }
    }
}

void letEscape(Conduct &conduct, const Value *pointer) {
    usePointer(conduct, pointer, Captures, OnArgument | Frees);
}

void addAccess(Conduct &conduct, const Instruction &access) {
    bool isLoad = isa<LoadInst>(access), isStore = isa<StoreInst>(access);
    Effects how = isLoad ? ReadsArgument : isStore ? WritesArgument : OnArgument;
    if (ir_ordering(handle(&access)) > IR_UNORDERED || access.isVolatile())
        how = OnArgument;
    if (ir_ordering(handle(&access)) > IR_MONOTONIC || access.isVolatile())
        conduct.effects |= Synchronizes;
    if (access.isVolatile()) {
        conduct.effects |= ReadsHidden | WritesHidden | (isLoad ? 0U : Effects{Diverges});
        how |= Captures;
    }
    for (const Use &operand : access.operands())
        if (operand.getOperandNo() == (isStore ? 1U : 0U))
            usePointer(conduct, operand, how);
        else
            letEscape(conduct, operand);
}

void addReturn(Conduct &conduct, const ReturnInst &exit) {
    conduct.effects |= Returns;
    const Value *result = exit.getReturnValue();
    if (!result)
        return;
    usePointer(conduct, result, Captures);
    for (const Argument &parameter : exit.getFunction()->args())
        if (result->stripPointerCasts() != &parameter)
            conduct.add(parameter.getArgNo(), IsNotReturned);
}

Conduct promisedBy(AttributeList list, unsigned parameters) {
    Conduct conduct{effectsAllowedBy(list.getFnAttrs()), {}};
    for (unsigned i = 0; i < parameters; i++)
        conduct.add(i, parameterEffectsAllowedBy(list.getParamAttrs(i)));
    return conduct;
}

void weaken(Value *holder, const Conduct &conduct, unsigned parameters) {
    LLVMContext &context = holder->getContext();
    AttributeList list = attributesOf(holder);
    if (list.isEmpty())
        return;
    setAttributesAt(holder, AttributeList::FunctionIndex,
                    allowing(context, list.getFnAttrs(), conduct.effects));
    for (unsigned i = 0; i < parameters && i < conduct.parameters.size(); i++)
        if (list.hasParamAttrs(i))
            setAttributesAt(holder, AttributeList::FirstArgIndex + i,
                            parameterAllowing(context, list.getParamAttrs(i), conduct.on(i)));
}

// LLVM infers these for a local function from the calls that it has.
void checkArguments(const CallBase &call, Function &callee) {
    for (unsigned i = 0; i < callee.arg_size() && i < call.arg_size(); i++) {
        const Value *argument = call.getArgOperand(i);
        if (isa<ConstantPointerNull>(argument))
            callee.removeParamAttr(i, Attribute::NonNull);
#if LLVM_VERSION_MAJOR >= 19
        Attribute range = callee.getParamAttribute(i, Attribute::Range);
        if (range.isValid() && argument->getType() == callee.getArg(i)->getType() &&
            !range.getRange().contains(computeConstantRange(argument, false)))
            callee.removeParamAttr(i, Attribute::Range);
#endif
    }
}

bool isWhole(const Function &function) {
    return all_of(function, [](const BasicBlock &block) { return block.getTerminator(); });
}

class Keeper {
public:
    Keeper(ArrayRef<IrVouch> vouches, const IrNeeds *needs) : needs(needs) {
        for (const IrVouch &vouch : vouches)
            vouched[unwrap(vouch.holder)] |= ~effectsAllowedBy(toAttributeSet(vouch.set));
    }

    void note(Conduct &conduct, const IrEdit &edit) {
        auto *instruction = as<Instruction>(edit.instruction);
        auto *call = dyn_cast<CallBase>(instruction);
        bool hasNewEdges = edit.novelty == IR_REWIRED ||
                           (edit.novelty == IR_NEW && !call && instruction->isTerminator() &&
                            instruction->getNumSuccessors());
        if (hasNewEdges && isOnCycle(*instruction->getParent()))
            conduct.effects |= Loops | Diverges;
        if (edit.novelty == IR_REWIRED)
            return;
        Function *callee = call ? functionCalledBy(*call) : nullptr;
        if (callee && callee->hasLocalLinkage()) {
            checkArguments(*call, *callee);
            ir_need(needs, IR_NEEDS_CALLERS, handle(callee));
        }
        if (call && edit.novelty == IR_RETARGETED)
            weaken(call, honouringVouches(call, calleeConduct(*call)), call->arg_size());
        Effects before = conduct.effects;
        addInstruction(conduct, *instruction);
        if (edit.novelty == IR_REPOINTED)
            conduct.effects = before | (conduct.effects & OnMemory);
        if (edit.model) // then the function had this convergence before
            conduct.effects &= before | ~Converges;
    }

    void gain(Function *function, const Conduct &conduct) {
        if (gained[function].absorb(honouringVouches(function, conduct)))
            pending.insert(function);
    }

    void settle() {
        while (!pending.empty()) {
            Function *function = pending.pop_back_val();
            Conduct conduct = gained[function];
            weaken(function, conduct, function->arg_size());
            if (conduct.effects & Converges)
                function->setConvergent();
            for (CallBase *call : callsOf(*function)) {
                Conduct own = honouringVouches(call, conduct), passed;
                weaken(call, own, call->arg_size());
                addCall(passed, *call, own);
                gain(call->getFunction(), passed);
            }
        }
    }

private:
    const IrNeeds *needs;
    DenseMap<const Value *, Effects> vouched; // what the author has ruled out
    DenseMap<Function *, Conduct> gained;
    SetVector<Function *> pending;
    std::map<const Function *, Conduct> summaries; // references into it must last
    unsigned depth = 0;
    DenseMap<const Function *, bool> resumes;
    SmallPtrSet<const Function *, 4> searchedForCycles;
    SmallPtrSet<const BasicBlock *, 8> onCycle;
    std::map<FunctionType *, SmallVector<CallBase *, 0>> promisingIndirectCalls;
    DenseMap<FunctionType *, Conduct> gainedByType;
    bool knowsIndirectCalls = false;

    Conduct honouringVouches(const Value *holder, Conduct conduct) {
        if (Effects ruledOut = vouched.lookup(holder)) // unless the author has taken it back
            conduct.effects &=
                ~ruledOut | Converges | effectsAllowedBy(attributesOf(holder).getFnAttrs());
        return conduct;
    }

    bool isOnCycle(const BasicBlock &block) {
        const Function *function = block.getParent();
        if (searchedForCycles.insert(function).second && isWhole(*function))
            for (auto blocks = scc_begin(function); !blocks.isAtEnd(); ++blocks)
                if (blocks.hasCycle())
                    onCycle.insert(blocks->begin(), blocks->end());
        return onCycle.contains(&block);
    }

    // Whether an exception that an invoke receives can leave the function.
    bool passesExceptionsOn(const Function &function) {
        auto [entry, isNew] = resumes.try_emplace(&function);
        if (isNew)
            entry->second = any_of(function, [](const BasicBlock &block) {
                return block.getTerminator() && mayThrow(*block.getTerminator());
            });
        return entry->second;
    }

    // What its attributes leave open, less what its body shows that it does not do.
    const Conduct &summaryOf(const Function &function) {
        auto [entry, isNew] = summaries.try_emplace(&function);
        Conduct &summary = entry->second;
        if (!isNew)
            return summary;
        summary = promisedBy(function.getAttributes(), function.arg_size());
        if (function.isIntrinsic())
            summary.effects &= ~Recurses;
        if (function.isDeclaration())
            return summary;
        summary.effects |= Recurses; // a new call may have closed a cycle
        if (!function.hasExactDefinition() || depth == deepestCallChain)
            return summary;
        ir_need(needs, IR_NEEDS_BODY, handle(&function));
        Conduct body;
        depth++;
        for (const BasicBlock &block : function) {
            body.effects |= isOnCycle(block) ? Loops | Diverges : 0;
            for (const Instruction &instruction : block)
                addInstruction(body, instruction);
        }
        depth--;
        summary.effects &= body.effects | Converges;
        for (unsigned i = 0; i < summary.parameters.size(); i++)
            summary.parameters[i] &= body.on(i);
        return summary;
    }

    Conduct calleeConduct(const CallBase &call) {
        const Function *callee = functionCalledBy(call);
        Conduct conduct = callee ? summaryOf(*callee) : Conduct{effectsAllowedBy({}), {}};
        for (unsigned i = callee ? callee->arg_size() : 0; i < call.arg_size(); i++)
            conduct.add(i, parameterEffectsAllowedBy({}));
        if (const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
            conduct.effects &= assembly->canThrow() ? ~Recurses : ~(Recurses | Unwinds);
        if (isa<MemIntrinsic>(call) && !call.isVolatile())
            conduct.effects &= ~Synchronizes;
        return conduct;
    }

    // Adds what a callee does, as its caller sees it.
    void addCall(Conduct &conduct, const CallBase &call, const Conduct &callee) {
        Effects passed = callee.effects & ~(OnArgument | Returns | Loops);
        if ((passed & Unwinds) && isa<InvokeInst>(call) && !passesExceptionsOn(*call.getFunction()))
            passed &= ~Unwinds;
        // Other memory may be where a captured argument points, as LLVM's own inference assumes.
        conduct.effects |= passed | (passed / ReadsOther & OnArgument);
        for (unsigned i = 0; i < call.arg_size(); i++) {
            if (!isPointer(call.getArgOperand(i)))
                continue;
            Effects how = callee.on(i) & (Captures | (callee.effects & (OnArgument | Frees)));
            if (call.isByValArgument(i))
                how = ReadsArgument;
            usePointer(conduct, call.getArgOperand(i), how,
                       (how & Captures) && (callee.effects & Writes) ? OnArgument | Frees : 0);
        }
    }

    void addInstruction(Conduct &conduct, const Instruction &instruction) {
        if (const auto *call = dyn_cast<CallBase>(&instruction)) {
            const auto *intrinsic = dyn_cast<IntrinsicInst>(call);
            if (intrinsic && intrinsic->isAssumeLikeIntrinsic())
                return;
            Conduct callee = calleeConduct(*call);
            AttributeList own = call->getAttributes();
            if (!own.isEmpty()) {
                Effects allowed = effectsAllowedBy(own.getFnAttrs());
                callee.effects = (callee.effects & (allowed | Converges)) | (allowed & Converges);
                for (unsigned i = 0; i < callee.parameters.size(); i++)
                    callee.parameters[i] &= parameterEffectsAllowedBy(own.getParamAttrs(i));
            }
            addCall(conduct, *call, callee);
        } else if (const auto *exit = dyn_cast<ReturnInst>(&instruction)) {
            addReturn(conduct, *exit);
        } else if (isa<FenceInst>(instruction)) {
            conduct.effects |= OnMemory | Synchronizes;
        } else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, VAArgInst>(
                       instruction)) {
            conduct.effects |= Traps;
            addAccess(conduct, instruction);
        } else if (instruction.mayThrow()) {
            conduct.effects |= Unwinds;
        } else if (instruction.isIntDivRem() || isa<UnreachableInst>(instruction)) {
            conduct.effects |= isSafeToSpeculativelyExecute(&instruction) ? 0U : Effects{Traps};
        } else if (isa<ICmpInst>(instruction)) {
            for (const Value *operand : instruction.operands())
                usePointer(conduct, operand, Captures);
        } else if (!instruction.getType()->isPointerTy()) { // else it is followed where it is used
            for (const Value *operand : instruction.operands())
                letEscape(conduct, operand);
        }
    }

    void findIndirectCalls(Module &module) {
        knowsIndirectCalls = true;
        ir_need(needs, IR_NEEDS_EVERYTHING, nullptr);
        for (Function &function : module)
            for (BasicBlock &block : function)
                for (Instruction &instruction : block)
                    if (auto *call = dyn_cast<CallBase>(&instruction))
                        if (call->isIndirectCall() && !call->getAttributes().isEmpty())
                            promisingIndirectCalls[call->getFunctionType()].push_back(call);
    }

    // With the indirect calls that may reach it and promise something of their own.
    SmallVector<CallBase *> callsOf(Function &function) {
        ir_need(needs, IR_NEEDS_CALLERS, handle(&function));
        SmallVector<CallBase *> calls;
        SmallVector<Value *> names{&function};
        bool isTaken = false;
        while (!names.empty())
            for (Use &use : names.pop_back_val()->uses()) {
                auto *call = dyn_cast<CallBase>(use.getUser());
                if (call && call->isCallee(&use))
                    calls.push_back(call);
                else if (isa<GlobalAlias, BitCastOperator, AddrSpaceCastOperator>(use.getUser()))
                    names.push_back(use.getUser());
                else
                    isTaken = true;
            }
        if (isTaken && !knowsIndirectCalls)
            findIndirectCalls(*function.getParent());
        // What all the functions of a type gain reaches their indirect calls only once.
        if (isTaken && gainedByType[function.getFunctionType()].absorb(gained[&function]))
            append_range(calls, promisingIndirectCalls[function.getFunctionType()]);
        return calls;
    }
};
} // namespace

bool ir_is_inert(IrValue instruction) {
    auto *each = as<Instruction>(instruction);
    if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, PHINode, FreezeInst>(each) ||
        each->isIntDivRem() || !each->getType()->isIntOrIntVectorTy())
        return false;
    return isa<PHINode>(each) || each->getOperand(0)->getType()->isIntOrIntVectorTy();
}

bool ir_is_harmless(IrValue instruction) {
    const auto *call = maybe<CallInst>(instruction);
    if (!call)
        return ir_is_inert(instruction);
    const Function *callee = call->getCalledFunction();
    AttributeSet own = call->getFunction()->getAttributes().getFnAttrs();
    if (!callee || !callee->isDeclaration() || any_of(call->args(), isPointer) ||
        call->isConvergent() || own.hasAttribute(Attribute::StrictFP))
        return false;
    return !(effectsAllowedBy(callee->getAttributes().getFnAttrs()) & ~effectsAllowedBy(own) &
             ~(Returns | Loops));
}

const void *ir_promise_key(IrValue function) {
    static const char withoutAttributes = 0;
    const auto *body = as<Function>(function);
    if (!body->use_empty() || body->hasPersonalityFn())
        return nullptr;
    return body->getAttributes().isEmpty() ? &withoutAttributes
                                           : body->getAttributes().getRawPointer();
}

IrNovelty ir_novelty(IrValue instruction, IrValue model) {
    auto *made = as<Instruction>(instruction), *old = as<Instruction>(model);
    if (!old || old->getOpcode() != made->getOpcode())
        return IR_NEW;
    const auto *call = dyn_cast<CallBase>(made);
    if (call ? call->getCalledOperand() != cast<CallBase>(old)->getCalledOperand()
             : made->isVolatile() != old->isVolatile() ||
                   ir_ordering(instruction) != ir_ordering(model))
        return IR_NEW;
    bool repeats = made->getNumOperands() == old->getNumOperands() &&
                   std::equal(made->op_begin(), made->op_end(), old->op_begin());
    return repeats ? IR_REPEATED : call || made->mayReadOrWriteMemory() ? IR_REPOINTED : IR_NEW;
}

bool ir_may_point_elsewhere(IrValue value, IrValue replacement) {
    if (!isPointer(unwrap(value)))
        return isa<Argument>(unwrap(value)); // which may be `returned`
    const Value *old = getUnderlyingObject(unwrap(value), longestPointerChain),
                *made = getUnderlyingObject(unwrap(replacement), longestPointerChain);
    if (old == made || !isa<Instruction>(old) || old->getValueID() != made->getValueID())
        return old != made;
    return isa<PHINode, SelectInst>(old) &&
           !cast<Instruction>(old)->isIdenticalTo(cast<Instruction>(made));
}

void ir_keep_promises(const IrEdit *edits, size_t count, const IrVouch *vouches, size_t vouch_count,
                      const IrNeeds *needs) {
    Keeper keeper({vouches, vouch_count}, needs);
    for (size_t i = 0; i < count;) {
        Function *function = as<Instruction>(edits[i].instruction)->getFunction();
        Conduct conduct;
        for (; i < count && as<Instruction>(edits[i].instruction)->getFunction() == function; i++)
            if (edits[i].novelty != IR_REPEATED)
                keeper.note(conduct, edits[i]);
        keeper.gain(function, conduct);
    }
    keeper.settle();
}
