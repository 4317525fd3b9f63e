#include "ir/module.h"

#include "ir/constant.h"
#include "ir/mutate.h"

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

int ir_llvm_major(void) {
    return LLVM_VERSION_MAJOR;
}

const char *ir_llvm_version(void) {
    return LLVM_VERSION_STRING;
}

IrModule ir_module_new(const char *name) {
    return LLVMModuleCreateWithNameInContext(name, LLVMContextCreate());
}

void ir_module_free(IrModule module) {
    if (module)
        LLVMContextDispose(LLVMGetModuleContext(module)); // it owns the module
}

IrContext ir_module_context(IrModule module) {
    return LLVMGetModuleContext(module);
}

Slice ir_module_name(IrModule module) {
    Slice name;
    name.bytes = LLVMGetModuleIdentifier(module, &name.length);
    return name;
}

const char *ir_module_triple(IrModule module) {
    return LLVMGetTarget(module);
}

const char *ir_module_data_layout(IrModule module) {
    return LLVMGetDataLayoutStr(module);
}

size_t ir_module_instruction_count(IrModule module) {
    size_t count = 0;
    IR_EACH_FUNCTION (function, module)
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (instruction, block)
                count++;
    return count;
}

bool ir_module_has_aliases(IrModule module) {
    return LLVMGetFirstGlobalAlias(module) || LLVMGetFirstGlobalIFunc(module);
}

bool ir_module_has_debug_info(IrModule module) {
    return LLVMGetNamedMetadataNumOperands(module, "llvm.dbg.cu") != 0;
}

IrValue ir_first_function(IrModule module) {
    return LLVMGetFirstFunction(module);
}

IrValue ir_next_function(IrValue function) {
    return LLVMGetNextFunction(function);
}

IrValue ir_first_variable(IrModule module) {
    return LLVMGetFirstGlobal(module);
}

IrValue ir_next_variable(IrValue variable) {
    return LLVMGetNextGlobal(variable);
}

IrValue ir_add_function(IrModule module, const char *name, IrType type) {
    return LLVMAddFunction(module, name, type);
}

IrValue ir_add_variable(IrModule module, const char *name, IrType type, unsigned address_space) {
    return LLVMAddGlobalInAddressSpace(module, type, name, address_space);
}

IrValue ir_add_string(IrModule module, Slice bytes, unsigned address_space, IrValue *variable) {
    IrContext context = ir_module_context(module);
    IrValue contents = ir_string_constant(context, bytes, true);
    *variable = ir_add_variable(module, ".str", ir_type_of(contents), address_space);
    LLVMSetInitializer(*variable, contents);
    LLVMSetGlobalConstant(*variable, true);
    LLVMSetLinkage(*variable, LLVMPrivateLinkage);
    LLVMSetUnnamedAddress(*variable, LLVMGlobalUnnamedAddr);
    LLVMSetAlignment(*variable, 1);
    return LLVMConstBitCast(*variable, ir_pointer_type(context, NULL, address_space));
}

IrModule ir_global_module(IrValue global) {
    return LLVMGetGlobalParent(global);
}

IrType ir_global_value_type(IrValue global) {
    return LLVMGlobalGetValueType(global);
}

bool ir_is_declaration(IrValue global) {
    return LLVMIsDeclaration(global);
}

static const struct {
    const char *name;
    LLVMLinkage linkage;
} linkages[] = {
    {"external", LLVMExternalLinkage},    {"available_externally", LLVMAvailableExternallyLinkage},
    {"linkonce", LLVMLinkOnceAnyLinkage}, {"linkonce_odr", LLVMLinkOnceODRLinkage},
    {"weak", LLVMWeakAnyLinkage},         {"weak_odr", LLVMWeakODRLinkage},
    {"appending", LLVMAppendingLinkage},  {"internal", LLVMInternalLinkage},
    {"private", LLVMPrivateLinkage},      {"extern_weak", LLVMExternalWeakLinkage},
    {"common", LLVMCommonLinkage},
};

const char *ir_linkage(IrValue global) {
    for (size_t i = 0; i < COUNT_OF(linkages); i++)
        if (linkages[i].linkage == LLVMGetLinkage(global))
            return linkages[i].name;
    return linkages[0].name;
}

bool ir_set_linkage(IrValue global, const char *linkage) {
    for (size_t i = 0; i < COUNT_OF(linkages); i++) {
        if (string_is(linkages[i].name, linkage)) {
            LLVMSetLinkage(global, linkages[i].linkage);
            return true;
        }
    }
    return false;
}

const char *ir_section(IrValue global) {
    const char *section = LLVMGetSection(global);
    return section && section[0] ? section : NULL;
}

void ir_set_section(IrValue global, const char *section) {
    LLVMSetSection(global, section);
}

IrValue ir_initializer(IrValue variable) {
    return LLVMGetInitializer(variable);
}

void ir_set_initializer(IrValue variable, IrValue constant) {
    LLVMSetInitializer(variable, constant);
}

bool ir_is_read_only(IrValue variable) {
    return LLVMIsGlobalConstant(variable);
}

void ir_set_read_only(IrValue variable, bool read_only) {
    LLVMSetGlobalConstant(variable, read_only);
}

IrValue ir_called_function(IrValue instruction) {
    enum { LONGEST_CHAIN = 1000 }; // halfway through an edit, aliases may form a cycle
    IrValue callee = ir_callee(instruction);
    for (int i = 0; LLVMIsAGlobalAlias(callee) && i < LONGEST_CHAIN; i++)
        callee = ir_strip_pointer_casts(LLVMAliasGetAliasee(callee));
    return LLVMIsAFunction(callee);
}

size_t ir_parameter_count(IrValue function) {
    return LLVMCountParams(function);
}

IrValue ir_parameter(IrValue function, size_t index) {
    return LLVMGetParam(function, (unsigned)index);
}

IrValue ir_add_block(IrValue function, const char *name, IrValue after) {
    LLVMBasicBlockRef block =
        LLVMAppendBasicBlockInContext(ir_context_of(function), function, name);
    if (after)
        LLVMMoveBasicBlockAfter(block, LLVMValueAsBasicBlock(after));
    return LLVMBasicBlockAsValue(block);
}

IrValue ir_terminator(IrValue block) {
    IrValue last = ir_last_instruction(block);
    return last && ir_is_terminator(last) ? last : NULL;
}

bool ir_first_insertion_point(IrValue block, IrPoint *point) {
    IrValue first = ir_first_instruction(block);
    while (first &&
           (ir_opcode(first) == IR_PHI || ir_opcode_shape(ir_opcode(first)) == IR_SHAPE_PAD))
        first = ir_next_instruction(first);
    *point = (IrPoint){block, first};
    return !first || ir_opcode(first) != IR_CATCHSWITCH;
}

IrValue ir_single_predecessor(IrValue block) {
    IrValue found = NULL;
    IR_EACH_USE (use, block) {
        IrValue user = ir_user(use);
        if (!ir_is_terminator(user) || !ir_block_of(user))
            continue;
        if (found)
            return NULL;
        found = ir_block_of(user);
    }
    return found;
}

size_t ir_edge_count(IrValue from, IrValue to) {
    IrValue terminator = ir_terminator(from);
    size_t count = 0;
    for (size_t i = ir_successor_count(terminator); i-- > 0;)
        count += ir_successor(terminator, i) == to;
    return count;
}
