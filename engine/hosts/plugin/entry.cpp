// Puts each stage's rules into the pipelines of opt, clang and lld.
//
// Before LLVM 20 an extension point is not told what its pipeline is for, but the order in which a
// pipeline asks for them shows it:
//
//   a compile          start, simplification, last; and last again for a fat LTO object
//   a thin LTO link    simplification, last; or none at -O0
//   a full LTO link    its own, from LLVM 15
#include "hosts/plugin/pass.hpp"
#include "llrw/llrw.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

namespace {

const char *const pass_names[STAGE_COUNT] = {"llrw-start", "llrw", "llrw-lto"};

bool has_rules(Stage stage) {
    return setting_is_given(rules_of(stage));
}

// What is known of one PassBuilder's pipelines. Its callbacks and passes share it.
struct Pipeline {
    enum Position { Outside, CompileStarted, InCompile, InThinLink };

    const PassBuilder *builder;
    Position position = Outside;
    bool has_compile = false, has_link = false;
    bool start_failed = false; // so the module was emptied, and the end rules would only add noise
};

// clang gives this flag to every module that it compiles with -flto.
bool is_compiled_for_lto(const Module &module) {
    return module.getModuleFlag("EnableSplitLTOUnit");
}

bool is_compiled_for_thin_lto(const Module &module) {
    return is_compiled_for_lto(module) && !module.getModuleFlag("ThinLTO"); // which is 0 for full
}

// A thin link ends as a compile does, and may be given the same LLRW_RULES. So that they do not run
// twice, the compile notes them in the module, with its file's name, since importing a function
// from another module brings that module's notes along.
const char notes_name[] = "llrw.ran";

MDNode *note_of_end_rules(const Module &module) {
    LLVMContext &context = module.getContext();
    SmallVector<Metadata *> parts{MDString::get(context, module.getSourceFileName())};
    char **rules = setting_items(SETTING_END_RULES);
    for (char **name = rules; *name; name++)
        parts.push_back(MDString::get(context, *name));
    free(rules);
    return MDNode::get(context, parts);
}

bool end_rules_ran(const Module &module) {
    const NamedMDNode *notes = module.getNamedMetadata(notes_name);
    return notes && is_contained(notes->operands(), note_of_end_rules(module));
}

struct RewritePass : PassInfoMixin<RewritePass> {
    std::shared_ptr<Pipeline> pipeline;
    Stage stage;
    std::string parameters; // empty to read the settings
    Pipeline::Position position;

    RewritePass(const std::shared_ptr<Pipeline> &pipeline, Stage stage, StringRef parameters = "")
        : pipeline(pipeline), stage(stage), parameters(parameters), position(pipeline->position) {
    }
    static StringRef name() {
        return "llrw";
    }
    static bool isRequired() {
        return true;
    }

    void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) const {
        out << pass_names[stage] << (parameters.empty() ? "" : "<" + parameters + ">");
    }

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const {
        bool ends_compile = stage == STAGE_END && position == Pipeline::InCompile;
        bool ends_thin_link = stage == STAGE_END && position == Pipeline::InThinLink;
        if ((ends_compile && pipeline->start_failed) || (ends_thin_link && end_rules_ran(module)))
            return PreservedAnalyses::all();
        Outcome outcome = run_rules(module, stage, parameters);
        if (stage == STAGE_START)
            pipeline->start_failed = outcome == Outcome::Failed;
        if (ends_compile && is_compiled_for_thin_lto(module))
            module.getOrInsertNamedMetadata(notes_name)->addOperand(note_of_end_rules(module));
        return outcome == Outcome::Unchanged ? PreservedAnalyses::all() : PreservedAnalyses::none();
    }
};

void register_names(PassBuilder &builder, const std::shared_ptr<Pipeline> &pipeline) {
    builder.registerPipelineParsingCallback(
        [=](StringRef name, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
            const auto *known = find(pass_names, name);
            if (known != std::end(pass_names))
                passes.addPass(RewritePass(pipeline, static_cast<Stage>(known - pass_names)));
            else if (name.consume_front("llrw<") && name.consume_back(">"))
                passes.addPass(RewritePass(pipeline, STAGE_END, name));
            else
                return false;
            pipeline->has_link |= name == pass_names[STAGE_LTO];
            return true;
        });
}

void register_stages(PassBuilder &builder, const std::shared_ptr<Pipeline> &pipeline) {
    auto add = [=](ModulePassManager &passes, Stage stage) {
        if (has_rules(stage))
            passes.addPass(RewritePass(pipeline, stage));
    };
    builder.registerPipelineStartEPCallback([=](ModulePassManager &passes, auto...) {
        pipeline->position = Pipeline::CompileStarted;
        pipeline->has_compile = true;
        add(passes, STAGE_START);
    });
    builder.registerPipelineEarlySimplificationEPCallback([=](ModulePassManager &, auto...) {
        bool is_compile = pipeline->position == Pipeline::CompileStarted;
        pipeline->position = is_compile ? Pipeline::InCompile : Pipeline::InThinLink;
        pipeline->has_link |= !is_compile;
    });
    builder.registerOptimizerLastEPCallback([=](ModulePassManager &passes, auto...) {
        if (pipeline->position == Pipeline::InThinLink && has_rules(STAGE_LTO))
            add(passes, STAGE_LTO);
        else if (pipeline->position != Pipeline::Outside)
            add(passes, STAGE_END);
        pipeline->position = Pipeline::Outside;
    });
#if LLVM_VERSION_MAJOR >= 15
    builder.registerFullLinkTimeOptimizationLastEPCallback([=](ModulePassManager &passes, auto...) {
        pipeline->has_link = true;
        add(passes, STAGE_LTO);
    });
#endif
}

// Called after each pass if there are link-time rules, for the pipelines that have no extension
// point for them. It says that they cannot run, or runs them itself.
struct LinkWatcher {
    std::shared_ptr<Pipeline> pipeline;
    ModuleAnalysisManager *analyses = nullptr;
    bool has_begun = false;
    size_t passes_matched = 0;

    void begin(Module &module) const {
        if (LLVM_VERSION_MAJOR == 14)
            tell_host(module.getContext(), DS_Error,
                      "llrw: link-time rules need LLVM 15 or later: "
                      "the linkers of LLVM 14 cannot load a pass plugin");
        else if (pipeline->has_compile && !pipeline->has_link && !is_compiled_for_lto(module))
            tell_host(module.getContext(), DS_Warning,
                      "llrw: the link-time rules will not see '" + module.getSourceFileName() +
                          "' unless it is compiled with -flto");
    }

    void after(StringRef pass, Module &module) {
        // A thin link at -O0 runs these, in this order, and ends.
        static const char *const thin_link[] = {
            "LowerTypeTestsPass", "EliminateAvailableExternallyPass", "GlobalDCEPass"};
        if (!std::exchange(has_begun, true))
            begin(module);
        if (pipeline->has_compile || pipeline->has_link || pass != thin_link[passes_matched] ||
            ++passes_matched < std::size(thin_link))
            return;
        passes_matched = 0;
        analyses->invalidate(module, RewritePass(pipeline, STAGE_LTO).run(module, *analyses));
    }
};

void watch_link(PassBuilder &builder, const std::shared_ptr<Pipeline> &pipeline) {
    auto watcher = std::make_shared<LinkWatcher>(LinkWatcher{pipeline});
    builder.registerAnalysisRegistrationCallback(
        [=](ModuleAnalysisManager &analyses) { watcher->analyses = &analyses; });
    builder.getPassInstrumentationCallbacks()->registerAfterPassCallback(
        [=](StringRef pass, Any unit, const PreservedAnalyses &) {
            if (const Module **module = any_cast<const Module *>(&unit);
                module && watcher->analyses)
                watcher->after(pass, *const_cast<Module *>(*module));
        });
}

// The CMake package compiles an empty file to have some stages' rules checked and their files
// listed.
void register_loading(PassBuilder &builder, const std::shared_ptr<Pipeline> &pipeline) {
    builder.registerPipelineStartEPCallback([=](ModulePassManager &passes, auto...) {
        for (Stage stage : {STAGE_START, STAGE_END, STAGE_LTO})
            if (has_rules(stage) && setting_has(SETTING_LOAD_ONLY, pass_names[stage]))
                passes.addPass(RewritePass(pipeline, stage));
    });
}

void register_callbacks(PassBuilder &builder) {
    // A command line that names the plugin twice must not run the rules twice.
    static thread_local std::weak_ptr<Pipeline> latest;
    if (auto known = latest.lock(); known && known->builder == &builder)
        return;
    auto pipeline = std::make_shared<Pipeline>(Pipeline{&builder});
    latest = pipeline;

    if (setting_is_given(SETTING_LOAD_ONLY))
        return register_loading(builder, pipeline);
    register_names(builder, pipeline);
    register_stages(builder, pipeline);
    if (has_rules(STAGE_LTO) && builder.getPassInstrumentationCallbacks())
        watch_link(builder, pipeline);
}

} // namespace

extern "C" LLRW_API PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "llrw", LLRW_VERSION, register_callbacks};
}
