// Attributes. LLVM's own parser reads them, so old spellings are upgraded as they are in IR.
#include "ir/shim/effects.hpp"

#include "llvm/AsmParser/Parser.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/SourceMgr.h"
#if LLVM_VERSION_MAJOR >= 16
#include "llvm/Support/ModRef.h"
#endif

namespace {
unsigned indexOf(int place) {
    static_assert(static_cast<unsigned>(IR_ON_FUNCTION + 1) == AttributeList::FunctionIndex);
    return place + 1;
}

AttributeSet setAt(IrValue holder, int place) {
    return attributesOf(unwrap(holder)).getAttributes(indexOf(place));
}

void addSet(IrValue holder, int place, AttributeSet set) {
    LLVMContext &context = unwrap(holder)->getContext();
    setAttributesOf(unwrap(holder),
                    attributesOf(unwrap(holder))
                        .addAttributesAtIndex(context, indexOf(place), AttrBuilder(context, set)));
}

// Finds an attribute by its name, or by the name that it had in LLVM 14.
Attribute findNamed(AttributeSet set, int place, StringRef name) {
    Attribute::AttrKind kind = Attribute::getAttrKindFromName(name);
    Attribute found = kind == Attribute::None ? set.getAttribute(name) : set.getAttribute(kind);
#if LLVM_VERSION_MAJOR >= 16
    if (place == IR_ON_FUNCTION && set.hasAttribute(Attribute::Memory)) {
        MemoryEffects effects = set.getMemoryEffects();
        bool none = effects.doesNotAccessMemory();
        if (name == "readnone"
                ? none
                : !none &&
                      ((name == "readonly" && effects.onlyReadsMemory()) ||
                       (name == "writeonly" && effects.onlyWritesMemory()) ||
                       (name == "argmemonly" && effects.onlyAccessesArgPointees()) ||
                       (name == "inaccessiblememonly" && effects.onlyAccessesInaccessibleMem())))
            return set.getAttribute(Attribute::Memory);
    }
#endif
#if LLVM_VERSION_MAJOR >= 21
    if (name == "nocapture" && capturesNothing(set.getCaptureInfo()))
        return set.getAttribute(Attribute::Captures);
#endif
    (void)place;
    return found;
}

// LLVM 14 and 15 spell the common memory(...) attributes differently.
std::string inThisVersion(std::string text) {
    static const char *const spellings[][2] = {
        {"memory(none)", "readnone"},
        {"memory(read)", "readonly"},
        {"memory(write)", "writeonly"},
        {"memory(argmem: read)", "argmemonly readonly"},
        {"memory(argmem: write)", "argmemonly writeonly"},
        {"memory(argmem: readwrite)", "argmemonly"},
        {"memory(inaccessiblemem: readwrite)", "inaccessiblememonly"},
        {"captures(none)", "nocapture"},
    };
    for (const auto &[modern, old] : spellings) {
        size_t at = text.find(modern);
        if (at != std::string::npos && LLVM_VERSION_MAJOR < (modern[0] == 'm' ? 16 : 21))
            text.replace(at, strlen(modern), old);
    }
    return text;
}

// Only the module's own parser knew its named structs, so they are looked up for it here.
Type *parseTypeIn(LLVMContext &context, StringRef text, unsigned &length) {
    SlotMapping slots;
    for (StringRef rest = text; !(rest = rest.substr(rest.find('%')).substr(1)).empty();) {
        StringRef name = rest.front() == '"' ? rest.substr(1).split('"').first
                                             : rest.substr(0, rest.find_first_of(" ,)*]>}"));
        if (StructType *named = StructType::getTypeByName(context, name))
            slots.NamedTypes[name] = named;
        else
            return nullptr;
    }
    SMDiagnostic error;
    return parseTypeAtBeginning(text, length, error, Module("", context), &slots);
}

// Moves attributes such as byval(%struct.T) from `text` into `taken`.
bool takeTypeAttributes(LLVMContext &context, std::string &text, AttrBuilder &taken) {
    for (StringRef name : {"byval", "byref", "sret", "inalloca", "preallocated", "elementtype"}) {
        size_t at = text.find(name.str() + "(");
        if (at == std::string::npos || StringRef(text).substr(0, at).count('"') % 2)
            continue;
        size_t type = text.find_first_not_of(' ', at + name.size() + 1);
        unsigned length = 0;
        Type *parsed = parseTypeIn(context, StringRef(text).substr(type), length);
        size_t end = parsed ? text.find_first_not_of(' ', type + length) : std::string::npos;
        if (end == std::string::npos || text[end] != ')')
            return false;
        taken.addTypeAttr(Attribute::getAttrKindFromName(name), parsed);
        text.erase(at, end + 1 - at);
    }
    return true;
}

AttributeSet shared(LLVMContext &context, AttributeSet a, AttributeSet b) {
    AttrBuilder both(context);
    for (Attribute attribute : a)
        if (is_contained(b, attribute))
            both.addAttribute(attribute);
    return AttributeSet::get(context, both);
}

// What is promised of an argument holds for that value, wherever it now stands.
AttributeSet argumentSet(CallBase *call, CallBase *model, unsigned index, bool orCallees) {
    Value *argument = call->getArgOperand(index);
    if (index >= model->arg_size() || model->getArgOperand(index) != argument)
        index = find(model->args(), argument) - model->arg_begin();
    if (index == model->arg_size())
        return {};
    AttributeSet set = model->getAttributes().getParamAttrs(index);
    const Function *callee = orCallees ? model->getCalledFunction() : nullptr;
    return callee
               ? set.addAttributes(call->getContext(), callee->getAttributes().getParamAttrs(index))
               : set;
}

// The attributes that `model` gives to a value like the one at `place` in `call`.
AttributeSet matchingSet(CallBase *call, CallBase *model, int place) {
    AttributeList list = model->getAttributes();
    if (place == IR_ON_RESULT)
        return call->getType() == model->getType() ? list.getRetAttrs() : AttributeSet();
    LLVMContext &context = call->getContext();
    if (place == IR_ON_FUNCTION) // allocsize counts arguments, which may have moved
        return call->getFunctionType() == model->getFunctionType()
                   ? list.getFnAttrs()
                   : list.getFnAttrs().removeAttribute(context, Attribute::AllocSize);
    AttributeSet set = argumentSet(call, model, place, false);
    for (auto kind : {Attribute::ImmArg, Attribute::Returned})
        set = set.removeAttribute(context, kind);
    return set;
}
} // namespace

bool ir_has_attributes(IrValue value) {
    return isa<Function, CallBase>(unwrap(value));
}

bool ir_is_attribute_name(const char *name) {
    // A rule file may be written for an older or a newer LLVM than this one.
    return Attribute::getAttrKindFromName(name) != Attribute::None ||
           word_in(name, "argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly nocapture "
                         "memory captures range nofpclass initializes writable dead_on_unwind "
                         "dead_on_return allockind allocptr allocalign");
}

bool ir_parse_attributes(IrContext context, const char *text, int place, IrAttributeSet *set) {
    std::string attributes = inThisVersion(text);
    AttrBuilder typed(*unwrap(context));
    if (place >= 0 && !takeTypeAttributes(*unwrap(context), attributes, typed))
        return false;
    std::string source = place == IR_ON_FUNCTION ? "declare void @f() " + attributes
                         : place == IR_ON_RESULT ? "declare " + attributes + " i8 @f()"
                                                 : "declare void @f(i8 " + attributes + ")";
    SMDiagnostic error;
    // The parser refuses a context that discards names, as clang's does.
    bool discardsNames = unwrap(context)->shouldDiscardValueNames();
    unwrap(context)->setDiscardValueNames(false);
    std::unique_ptr<Module> module = parseAssemblyString(source, error, *unwrap(context));
    unwrap(context)->setDiscardValueNames(discardsNames);
    if (!module || module->size() != 1)
        return false;
    AttributeSet parsed =
        setAt(handle(&*module->begin()), std::min(place, 0))
            .addAttributes(*unwrap(context), AttributeSet::get(*unwrap(context), typed));
    *set = static_cast<IrAttributeSet>(
        parsed.hasAttributes()
            ? AttributeList::get(*unwrap(context), parsed, {}, {}).getRawPointer()
            : nullptr);
    return true;
}

AttributeSet toAttributeSet(IrAttributeSet set) {
    static_assert(sizeof(AttributeList) == sizeof set); // a list is one uniqued pointer
    AttributeList list;
    memcpy(static_cast<void *>(&list), &set, sizeof list);
    return list.getFnAttrs();
}

void ir_add_attributes(IrValue holder, int place, IrAttributeSet set) {
    addSet(holder, place, toAttributeSet(set));
}

void ir_add_type_attribute(IrValue holder, int place, const char *name, IrType type) {
    LLVMContext &context = unwrap(holder)->getContext();
    AttrBuilder typed(context);
    typed.addTypeAttr(Attribute::getAttrKindFromName(name), unwrap(type));
    addSet(holder, place, AttributeSet::get(context, typed));
}

static Attribute findOwnOrCallees(IrValue holder, int place, StringRef name) {
    Attribute found = findNamed(setAt(holder, place), place, name);
    IrValue callee = ir_callee(holder);
    if (!found.isValid() && callee && isa<Function>(unwrap(callee)))
        found = findNamed(setAt(callee, place), place, name);
    return found;
}

bool ir_has_all_attributes(IrValue holder, int place, IrAttributeSet set) {
    return all_of(toAttributeSet(set), [&](Attribute wanted) {
        return wanted ==
               findOwnOrCallees(holder, place,
                                wanted.isStringAttribute()
                                    ? wanted.getKindAsString()
                                    : Attribute::getNameFromAttrKind(wanted.getKindAsEnum()));
    });
}

bool ir_attribute_arguments(IrValue holder, int place, const char *name, Arena *arena,
                            IrAttributeArguments *arguments) {
    Attribute found = findOwnOrCallees(holder, place, name);
    *arguments = {""};
    if (!found.isValid())
        return false;
    if (found.isStringAttribute()) {
        arguments->text = copyTo(arena, found.getValueAsString());
    } else if (found.isTypeAttribute()) {
        arguments->type = wrap(found.getValueAsType());
    } else {
        std::string text = found.getAsString();
        StringRef inside = StringRef(text).substr(strlen(name) + 1);
        inside.consume_back(")");
        arguments->text = copyTo(arena, inside);
    }
#if LLVM_VERSION_MAJOR >= 19
    if (found.isConstantRangeAttribute()) {
        LLVMContext &context = unwrap(holder)->getContext();
        arguments->low = handle(ConstantInt::get(context, found.getRange().getLower()));
        arguments->high = handle(ConstantInt::get(context, found.getRange().getUpper()));
    }
#endif
    return true;
}

bool ir_find_attribute(IrValue holder, int place, const char *name, Text *value) {
    Attribute found = findOwnOrCallees(holder, place, name);
    if (value && found.isValid() && found.isStringAttribute())
        append(value, found.getValueAsString());
    else if (value && found.isValid() && found.isIntAttribute() && place != IR_ON_FUNCTION &&
             StringRef(name) != "nocapture")
        append(value, std::to_string(found.getValueAsInt()));
    return found.isValid();
}

bool ir_remove_attribute(IrValue holder, int place, const char *name) {
    Attribute found = findNamed(setAt(holder, place), place, name);
    if (!found.isValid())
        return false;
    LLVMContext &context = unwrap(holder)->getContext();
    AttributeList list = attributesOf(unwrap(holder));
    setAttributesOf(unwrap(holder), found.isStringAttribute()
                                        ? list.removeAttributeAtIndex(context, indexOf(place), name)
                                        : list.removeAttributeAtIndex(context, indexOf(place),
                                                                      found.getKindAsEnum()));
    return true;
}

const char **ir_attribute_texts(IrValue holder, int place, Arena *arena, size_t *count) {
    AttributeSet set = setAt(holder, place);
    auto *texts = ARENA_ARRAY(arena, const char *, set.getNumAttributes());
    *count = 0;
    for (Attribute attribute : set)
        texts[(*count)++] = copyTo(arena, attribute.getAsString());
    return texts;
}

void ir_copy_shared_attributes(IrValue call, const IrValue *models, size_t count) {
    auto *target = as<CallBase>(call);
    if (!all_of(ArrayRef<IrValue>(models, count), maybe<CallBase>))
        return;
    for (int place = IR_ON_FUNCTION; place < static_cast<int>(target->arg_size()); place++) {
        AttributeSet set = matchingSet(target, as<CallBase>(models[0]), place);
        for (size_t i = 1; i < count; i++)
            set = shared(target->getContext(), set,
                         matchingSet(target, as<CallBase>(models[i]), place));
        addSet(call, place, set);
    }
}

void ir_inherit_restraints(IrValue call, IrValue model) {
    auto *made = as<CallBase>(call), *old = maybe<CallBase>(model);
    if (!old || made->getIntrinsicID()) // LLVM gives its intrinsics the attributes they need
        return;
    for (auto kind : {Attribute::Convergent, Attribute::NoDuplicate, Attribute::ReturnsTwice})
        if (old->hasFnAttr(kind) && !made->hasFnAttr(kind))
            made->addFnAttr(kind);
}

static bool canTakeStructRet(const CallBase *call, int place) {
    return place < std::min<int>(2, call->getFunctionType()->getNumParams()) &&
           call->getType()->isVoidTy() &&
           !call->getAttributes().hasAttrSomewhere(Attribute::StructRet);
}

void ir_copy_abi_attributes(IrValue call, int place, IrValue model) {
    auto *from = as<CallBase>(model);
    AttributeSet own = setAt(call, place);
    AttributeSet set = place == IR_ON_RESULT ? from->getAttributes().getRetAttrs()
                                             : argumentSet(as<CallBase>(call), from, place, true);
    if (!set.hasAttributes() || own.hasAttribute(Attribute::ByRef))
        return;
    AttrBuilder abi(from->getContext());
    for (auto kind :
         {Attribute::ByVal, Attribute::StructRet, Attribute::InReg, Attribute::SExt,
          Attribute::ZExt, Attribute::Nest, Attribute::SwiftSelf, Attribute::SwiftError}) {
        bool isUnique = kind == Attribute::Nest || kind == Attribute::SwiftSelf ||
                        kind == Attribute::SwiftError;
        if (own.hasAttribute(kind))
            return;
        if (set.hasAttribute(kind) &&
            !(isUnique && attributesOf(unwrap(call)).hasAttrSomewhere(kind)) &&
            (kind != Attribute::StructRet || canTakeStructRet(as<CallBase>(call), place)))
            abi.addAttribute(set.getAttribute(kind));
    }
    if (set.hasAttribute(Attribute::ByVal) && !own.getAlignment()) // it is that of the copy
        abi.addAlignmentAttr(set.getAlignment());
    addSet(call, place, AttributeSet::get(from->getContext(), abi));
}
