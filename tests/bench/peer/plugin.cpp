// The benchmark's peer: passes for opt that do in C++ what some rule sets do.
// Each prints "NAME SECONDS" on standard error.
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/Format.h>
#include <llvm/Transforms/Utils/Local.h>

#include <chrono>

#define DEBUG_TYPE "peer"
#include <llvm/Transforms/Utils/InstructionWorklist.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr StringLiteral GenISA = "llvm.genx.GenISA.";

// The intrinsic's name without its prefix; empty for any other function.
StringRef intrinsicName(const Function *F) {
    StringRef Name = F ? F->getName() : "";
    return Name.consume_front(GenISA) ? Name : "";
}

MDNode *nodeOf(Constant *C) {
    return MDNode::get(C->getContext(), ConstantAsMetadata::get(C));
}

void lowerProceed(Module &M) {
    Function *Whole = M.getFunction("llvm.genx.GenISA.TraceRaySyncProceedHL");
    if (!Whole || Whole->use_empty())
        return;
    IRBuilder<> B(M.getContext());
    Type *I32 = B.getInt32Ty();
    auto Start = M.getOrInsertFunction("llvm.genx.GenISA.TraceRaySyncProceed", I32, I32);
    auto Collect =
        M.getOrInsertFunction("llvm.genx.GenISA.SyncStackToShadowMemory", B.getInt1Ty(), I32, I32);
    for (FunctionCallee Half : {Start, Collect})
        cast<Function>(Half.getCallee())->setDoesNotThrow();
    for (User *U : make_early_inc_range(Whole->users())) {
        auto *Call = cast<CallInst>(U);
        B.SetInsertPoint(Call);
        Value *Query = Call->getArgOperand(0);
        Value *More = B.CreateCall(Collect, {Query, B.CreateCall(Start, Query)});
        More->takeName(Call);
        Call->replaceAllUsesWith(More);
        Call->eraseFromParent();
    }
}

void assumeUniform(Module &M) {
    unsigned Kind = M.getMDKindID("UseAssumeUniform");
    MDNode *True = nodeOf(ConstantInt::getTrue(M.getContext()));
    for (Function &F : M) {
        if (!intrinsicName(&F).startswith("assume.uniform."))
            continue;
        for (User *U : make_early_inc_range(F.users())) {
            auto *Call = cast<CallInst>(U);
            Value *Hinted = Call->getArgOperand(0), *Base = Hinted;
            while (auto *Cast = dyn_cast<CastInst>(Base))
                Base = Cast->getOperand(0);
            if (auto *Slot = dyn_cast<AllocaInst>(Base))
                Slot->setMetadata(Kind, True);
            Call->eraseFromParent();
            RecursivelyDeleteTriviallyDeadInstructions(Hinted);
        }
    }
}

template <typename Node> const MDNode *child(const Node *Parent, StringRef Key) {
    if (!Parent)
        return nullptr;
    for (const Metadata *Item : Parent->operands())
        if (const auto *N = dyn_cast_or_null<MDNode>(Item); N && N->getNumOperands() > 1)
            if (const auto *Name = dyn_cast<MDString>(N->getOperand(0));
                Name && Name->getString() == Key)
                return N;
    return nullptr;
}

int64_t field(const MDNode *Parent, StringRef Key, int64_t Default) {
    const MDNode *N = child(Parent, Key);
    return N ? mdconst::extract<ConstantInt>(N->getOperand(1))->getSExtValue() : Default;
}

enum class Region { None, AsyncStack, HotZone, SWStack, SyncStack };
using AddressSpaces = ArrayRef<std::pair<int64_t, Region>>;

Region regionOf(Value *Pointer, AddressSpaces Spaces) {
    for (auto [Space, Found] : Spaces)
        if (Space == Pointer->getType()->getPointerAddressSpace())
            return Found;
    for (;;) {
        switch (Operator::getOpcode(Pointer)) {
        case Instruction::GetElementPtr:
        case Instruction::BitCast:
        case Instruction::IntToPtr:
        case Instruction::PtrToInt:
        case Instruction::Add:
        case Instruction::Or: Pointer = cast<User>(Pointer)->getOperand(0); break;
        case Instruction::Call:
            return StringSwitch<Region>(
                       intrinsicName(cast<CallInst>(Pointer)->getCalledFunction()).split('.').first)
                .Case("AsyncStackPtr", Region::AsyncStack)
                .Case("SyncStackPtr", Region::SyncStack)
                .Cases("SWStackPtr", "ContinuationSignpost", Region::SWStack)
                .Case("SWHotZonePtr", Region::HotZone)
                .Default(Region::None);
        default: return Region::None;
        }
    }
}

// The policy of dg2-g11, with no regkey set.
void cachePolicy(Module &M) {
    const MDNode *Info = child(child(M.getNamedMetadata("IGCMetadata"), "ModuleMD"), "rtInfo");
    if (field(Info, "RayQueryAllocSizeInBytes", 0) == 0)
        return;
    const std::pair<int64_t, Region> Spaces[] = {
        {field(Info, "RTAsyncStackAddrspace", -1), Region::AsyncStack},
        {field(Info, "SWHotZoneAddrspace", -1), Region::HotZone},
        {field(Info, "SWStackAddrspace", -1), Region::SWStack},
        {field(Info, "RTSyncStackAddrspace", -1), Region::SyncStack},
    };
    auto Number = [&](int N) {
        return nodeOf(ConstantInt::get(Type::getInt32Ty(M.getContext()), N));
    };
    MDNode *Uncached = Number(2), *Cached = Number(4), *Streaming = Number(6),
           *WriteBack = Number(7), *Zero = Number(0);
    unsigned Control = M.getMDKindID("lsc.cache.ctrl"), Mask = M.getMDKindID("enable.vmask");

    for (Function &F : M) {
        for (Instruction &I : instructions(F)) {
            Value *Pointer = getLoadStorePointerOperand(&I);
            bool Stores = isa<StoreInst>(I);
            if (auto *Call = dyn_cast<CallInst>(&I)) {
                StringRef Name = intrinsicName(Call->getCalledFunction());
                Stores = Name.startswith("storeraw.indexed") ||
                         Name.startswith("storerawvector.indexed");
                if (Stores || Name.startswith("ldraw.indexed") ||
                    Name.startswith("ldrawvector.indexed"))
                    Pointer = Call->getArgOperand(0);
            }
            Region Where = Pointer ? regionOf(Pointer, Spaces) : Region::None;
            if (Where == Region::None)
                continue;
            if (Where == Region::SWStack)
                I.setMetadata(Control, Stores ? Streaming : Uncached);
            else
                I.setMetadata(Control, Stores ? WriteBack : Cached);
            if (isa<StoreInst>(I))
                I.setMetadata(Mask, Zero);
        }
    }
}

// The rules of peephole30.llrw. The result is null, an existing value, or an instruction that is
// not yet in a block.
Value *simplify(Instruction &I) {
    Value *X = nullptr, *Y = nullptr;
    const APInt *C = nullptr, *D = nullptr;
    Type *T = I.getType();
    // Unlike m_Zero, this refuses a splat with undefined lanes, as a rule does.
    auto Zero = [] { return m_SpecificInt(0); };
    auto Int = [T](const APInt &N) { return ConstantInt::get(T, N); };

    switch (I.getOpcode()) {
    case Instruction::Add:
        if (match(&I, m_c_Add(m_Value(X), Zero())) ||
            match(&I, m_c_Add(m_Sub(m_Value(X), m_Value(Y)), m_Deferred(Y))))
            return X;
        if (match(&I, m_c_Add(m_Value(X), m_Sub(Zero(), m_Value(Y)))))
            return BinaryOperator::CreateSub(X, Y);
        if (match(&I, m_c_Add(m_c_Add(m_Value(X), m_APInt(C)), m_APInt(D))))
            return BinaryOperator::CreateAdd(X, Int(*C + *D));
        break;
    case Instruction::Sub:
        if (match(&I, m_Sub(m_Value(X), Zero())))
            return X;
        if (I.getOperand(0) == I.getOperand(1))
            return Constant::getNullValue(T);
        if (match(I.getOperand(0), m_c_Add(m_Value(X), m_Specific(I.getOperand(1)))))
            return X;
        if (match(&I, m_Sub(m_Value(X), m_Sub(m_Deferred(X), m_Value(Y)))))
            return Y;
        if (match(&I, m_Sub(m_Value(X), m_Sub(Zero(), m_Value(Y)))))
            return BinaryOperator::CreateAdd(X, Y);
        if (match(&I, m_Sub(m_Value(X), m_APInt(C))))
            return BinaryOperator::CreateAdd(X, Int(-*C));
        break;
    case Instruction::Mul:
        if (!match(&I, m_c_Mul(m_Value(X), m_APInt(C))))
            break;
        if (C->isZero())
            return Constant::getNullValue(T);
        if (C->isOne())
            return X;
        if (C->isPowerOf2())
            return BinaryOperator::CreateShl(X, ConstantInt::get(T, C->logBase2()));
        break;
    case Instruction::And:
        if (match(&I, m_c_And(m_Value(X), m_APInt(C))) && (C->isAllOnes() || C->isZero()))
            return C->isZero() ? Constant::getNullValue(T) : X;
        if (match(&I, m_And(m_Value(X), m_Deferred(X))) ||
            match(&I, m_c_And(m_Value(X), m_c_Or(m_Deferred(X), m_Value()))))
            return X;
        break;
    case Instruction::Or:
        if (match(&I, m_c_Or(m_Value(X), Zero())) || match(&I, m_Or(m_Value(X), m_Deferred(X))) ||
            match(&I, m_c_Or(m_Value(X), m_c_And(m_Deferred(X), m_Value()))))
            return X;
        break;
    case Instruction::Xor:
        if (match(&I, m_c_Xor(m_Value(X), Zero())))
            return X;
        if (I.getOperand(0) == I.getOperand(1))
            return Constant::getNullValue(T);
        if (match(&I, m_c_Xor(m_Value(Y), m_c_Xor(m_Value(X), m_Deferred(Y)))))
            return X;
        break;
    case Instruction::Shl:
        if (match(&I, m_Shl(m_Value(X), Zero())))
            return X;
        if (match(&I, m_Shl(m_LShr(m_Value(X), m_APInt(C)), m_APInt(D))) && *C == *D)
            return BinaryOperator::CreateAnd(X, Int(APInt::getAllOnes(C->getBitWidth()).shl(*C)));
        break;
    case Instruction::LShr:
        if (match(&I, m_LShr(m_Value(X), Zero())))
            return X;
        if (match(&I, m_LShr(m_Shl(m_Value(X), m_APInt(C)), m_APInt(D))) && *C == *D)
            return BinaryOperator::CreateAnd(X, Int(APInt::getAllOnes(C->getBitWidth()).lshr(*C)));
        break;
    case Instruction::Select:
        if (I.getOperand(1) == I.getOperand(2))
            return I.getOperand(1);
        break;
    case Instruction::ZExt:
        if (match(I.getOperand(0), m_ZExt(m_Value(X))))
            return new ZExtInst(X, T);
        break;
    case Instruction::Trunc:
        if (match(I.getOperand(0), m_ZExt(m_Value(X))) && X->getType() == T)
            return X;
        break;
    default: break;
    }
    return nullptr;
}

void rewrite(Instruction &I, InstructionWorklist &Worklist, SmallVectorImpl<WeakTrackingVH> &Dead) {
    Value *Result = I.use_empty() ? nullptr : simplify(I);
    if (!Result || Result == &I)
        return;
    Worklist.pushUsersToWorkList(I);
    if (auto *New = dyn_cast<Instruction>(Result); New && !New->getParent()) {
        New->insertBefore(&I);
        New->takeName(&I);
        New->setDebugLoc(I.getDebugLoc());
        Worklist.push(New);
    }
    I.replaceAllUsesWith(Result);
    Dead.push_back(&I);
}

// One sweep in program order. Only what a rewrite touches goes on the worklist, and what it leaves
// dead is erased at the end of the function.
void peephole(Module &M) {
    InstructionWorklist Worklist;
    SmallVector<WeakTrackingVH, 16> Dead;
    for (Function &F : M) {
        for (Instruction &I : instructions(F))
            rewrite(I, Worklist, Dead);
        while (!Worklist.isEmpty())
            rewrite(*Worklist.removeOne(), Worklist, Dead);
        RecursivelyDeleteTriviallyDeadInstructions(Dead);
    }
}

struct TimedPass : PassInfoMixin<TimedPass> {
    using Body = void (*)(Module &);
    std::string Name;
    Body Run;

    PreservedAnalyses run(Module &M, ModuleAnalysisManager & /*Analyses*/) const {
        auto Start = std::chrono::steady_clock::now();
        Run(M);
        std::chrono::duration<double> Elapsed = std::chrono::steady_clock::now() - Start;
        errs() << Name << format(" %.9f\n", Elapsed.count());
        return PreservedAnalyses::none();
    }
};

bool addPass(StringRef Name, ModulePassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement> /*Inner*/) {
    auto Run = StringSwitch<TimedPass::Body>(Name)
                   .Case("proceed", lowerProceed)
                   .Case("assume_uniform", assumeUniform)
                   .Case("cache_policy", cachePolicy)
                   .Case("peephole30", peephole)
                   .Default(nullptr);
    if (Run)
        Passes.addPass(TimedPass{{}, Name.str(), Run});
    return Run != nullptr;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "peer", "1",
            [](PassBuilder &Builder) { Builder.registerPipelineParsingCallback(addPass); }};
}
