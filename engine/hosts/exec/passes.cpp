// The hook's side that faces LLVM's two pass managers.
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/Signals.h>

#include <deque>
#include <map>
#include <mutex>

extern "C" {
#include "hosts/exec/hook.h"
#include "hosts/exec/pipeline.h"
}

using namespace llvm;

namespace {

// A pipeline that a pass starts is left alone: the manager around it has analyses of the module,
// which it would not know to be stale.
thread_local Pipeline *running;

class Running {
public:
    Running(Module &module, const std::vector<HostPass> &passes, PipelineKind kind) {
        running = pipeline_begin(wrap(&module), passes.data(), passes.size(), kind);
    }
    Running(const Running &) = delete;
    Running &operator=(const Running &) = delete;
    ~Running() {
        pipeline_end(std::exchange(running, nullptr));
    }
};

// The passes that the host has added to a legacy manager. It is a pass too, so as to be freed with
// it.
class Roster : public ImmutablePass {
public:
    std::deque<std::string> names;
    std::vector<HostPass> passes;
    std::vector<std::unique_ptr<Pass>> dropped; // the host may still point to them
    bool isRunning = false;

    explicit Roster(const void *manager) : ImmutablePass(id), manager(manager) {
        // A manager takes an immutable pass only if it is registered.
        static const auto *info = new PassInfo("llrw", "llrw-roster", &id, nullptr, false, false);
        std::lock_guard<std::mutex> guard(lock);
        if (!PassRegistry::getPassRegistry()->getPassInfo(&id))
            PassRegistry::getPassRegistry()->registerPass(*info);
        all()[manager] = this;
    }
    ~Roster() override {
        std::lock_guard<std::mutex> guard(lock);
        all().erase(manager);
    }
    StringRef getPassName() const override {
        return "llrw";
    }
    static Roster *of(const void *manager) {
        std::lock_guard<std::mutex> guard(lock);
        auto found = all().find(manager);
        return found == all().end() ? nullptr : found->second;
    }

private:
    // Never freed, since a static manager of the host's may outlive it.
    static std::map<const void *, Roster *> &all() {
        static auto *rosters = new std::map<const void *, Roster *>;
        return *rosters;
    }

    static inline char id;
    static inline std::mutex lock;
    const void *manager;
};

// Stands before or after a pass, and runs the rules of that place.
class Marker : public ModulePass {
public:
    Marker(Roster &roster, bool (*visit)(Site *))
        : ModulePass(id), roster(roster), index(roster.passes.size()), visit(visit) {
    }
    StringRef getPassName() const override {
        return "llrw";
    }
    bool runOnModule(Module &) override {
        return roster.isRunning && visit(pipeline_pass(running, index));
    }

private:
    static inline char id;
    Roster &roster;
    size_t index;
    bool (*visit)(Site *);
};

void checkRequirements(const Roster &roster, const Pass &user) {
    AnalysisUsage usage;
    user.getAnalysisUsage(usage);
    for (const auto &pass : roster.dropped)
        if (is_contained(usage.getRequiredSet(), pass->getPassID()))
            fail_as_required(pass->getPassName().str().c_str(), user.getPassName().str().c_str());
}

void addPass(void *manager, void *added, AddPass *real) {
    auto *pass = static_cast<Pass *>(added);
    if (running || pass->getAsImmutablePass()) { // such a pass only holds data, and never runs
        real(manager, pass);
        return;
    }
    Roster *roster = Roster::of(manager);
    if (!roster)
        real(manager, static_cast<Pass *>(roster = new Roster(manager)));
    std::string name = pass->getPassName().str();
    Surroundings around = pass_surroundings(name.c_str(), count(roster->names, name));
    if (!roster->dropped.empty() && !around.is_dropped)
        checkRequirements(*roster, *pass);
    if (around.enters)
        real(manager, static_cast<Pass *>(new Marker(*roster, site_enter)));
    if (around.is_dropped)
        roster->dropped.emplace_back(pass);
    else
        real(manager, pass);
    if (around.leaves)
        real(manager, static_cast<Pass *>(new Marker(*roster, site_leave)));
    roster->passes.push_back({roster->names.emplace_back(name).c_str(), around.is_dropped});
}

bool runPipeline(void *manager, void *given, void (*real)(void *), void *call) {
    auto &module = *static_cast<Module *>(given);
    // A manager of function passes may be started ahead of the functions that it is for.
    bool isEarly =
        !real && all_of(module, [](const Function &each) { return each.isDeclaration(); });
    if (running || isEarly) {
        if (real)
            real(call);
        return false;
    }
    Roster *roster = Roster::of(manager);
    Running scope(module, roster ? roster->passes : std::vector<HostPass>(),
                  real ? PIPELINE_FIXED : PIPELINE_UNENDING);
    bool changed = site_enter(pipeline_whole(running));
    if (!real)
        return changed;
    if (roster)
        roster->isRunning = true;
    real(call);
    if (roster)
        roster->isRunning = false;
    return site_leave(pipeline_whole(running)) || changed;
}

// Reaches the list of passes, which is protected.
struct OpenManager : ModulePassManager {
    static auto &passesOf(ModulePassManager &manager) {
        return manager.*(&OpenManager::Passes);
    }
};

using RunManager = PreservedAnalyses(ModulePassManager *, Module &, ModuleAnalysisManager &);

// Where rules go between its passes, those run one at a time, each in a manager of its own.
PreservedAnalyses runNewManager(ModulePassManager *manager, Module &module,
                                ModuleAnalysisManager &analyses, RunManager *real) {
    if (running)
        return real(manager, module, analyses);
    auto &passes = OpenManager::passesOf(*manager);
    std::deque<std::string> names;
    std::vector<HostPass> listed;
    listed.reserve(passes.size());
    for (auto &pass : passes)
        listed.push_back({names.emplace_back(pass->name()).c_str(), false});
    Running scope(module, listed, PIPELINE_OPEN);

    PreservedAnalyses preserved = PreservedAnalyses::all();
    auto afterRules = [&](bool changed) {
        if (changed)
            analyses.invalidate(module, preserved = PreservedAnalyses::none());
    };
    afterRules(site_enter(pipeline_whole(running)));
    bool isSplit = any_of(listed, [](HostPass pass) {
        Surroundings around = pass_surroundings(pass.name, 0);
        return around.enters || around.leaves;
    });
    if (!isSplit)
        preserved.intersect(real(manager, module, analyses));
    for (size_t i = 0; isSplit && i < passes.size(); i++) {
        Site *site = pipeline_pass(running, i);
        afterRules(site_enter(site));
        if (!site_is_replaced(site)) {
            ModulePassManager single;
            OpenManager::passesOf(single).push_back(std::move(passes[i]));
            preserved.intersect(real(&single, module, analyses));
            passes[i] = std::move(OpenManager::passesOf(single).front());
        }
        afterRules(site_leave(site));
    }
    afterRules(site_leave(pipeline_whole(running)));
    return preserved;
}

} // namespace

extern "C" {
void remove_unfinished_outputs(void) {
    sys::RunInterruptHandlers();
}

[[gnu::visibility("default")]] extern const Hook HOOK_SYMBOL = {
    addPass, runPipeline,
    reinterpret_cast<decltype(Hook::run_new_manager)>(reinterpret_cast<void (*)()>(runNewManager))};
}
