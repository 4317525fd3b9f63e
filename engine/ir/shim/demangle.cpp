// LLVM's demanglers, for Itanium, Microsoft and both of Rust's schemes.
#include "llvm/Demangle/Demangle.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

#include <algorithm>

extern "C" {
#include "ir/demangle.h"
}

using namespace llvm;

namespace {
constexpr size_t rustHashLength = sizeof "h0123456789abcdef" - 1;

std::string adopt(char *text) {
    std::string copy = text ? text : "";
    free(text);
    return copy;
}

// Rust's older scheme is an Itanium name whose last part is a hash. Where that ends; or 0.
size_t endOfRustName(StringRef symbol) {
    size_t hash = symbol.rfind("17h"), end = hash + 2 + rustHashLength;
    return hash != StringRef::npos &&
                   symbol.find_first_not_of("0123456789abcdef", hash + 3) == end &&
                   symbol[end] == 'E'
               ? end + 1
               : 0;
}

std::string unescapeRust(StringRef text) {
    constexpr std::pair<StringLiteral, StringLiteral> escapes[] = {
        {"_$LT$", "<"}, {"$LT$", "<"}, {"$GT$", ">"}, {"$LP$", "("}, {"$RP$", ")"},
        {"$RF$", "&"},  {"$BP$", "*"}, {"$C$", ","},  {"$SP$", "@"}, {"..", "::"}};
    std::string out;
    while (!text.empty()) {
        size_t left = text.size();
        for (const auto &[escape, meaning] : escapes)
            if (text.size() == left && text.consume_front(escape))
                out += meaning.data();
        unsigned code = 0;
        if (text.size() < left)
            continue;
        bool isCode = text.take_front(2) == "$u" && text.substr(4, 1) == "$" &&
                      !text.substr(2, 2).getAsInteger(16, code);
        out += isCode ? static_cast<char>(code) : text[0];
        text = text.drop_front(isCode ? 5 : 1);
    }
    return out;
}

std::string microsoftName(const std::string &symbol) {
    auto flags = MSDemangleFlags(MSDF_NoAccessSpecifier | MSDF_NoCallingConvention |
                                 MSDF_NoReturnType | MSDF_NoMemberType | MSDF_NoVariableType);
#if LLVM_VERSION_MAJOR >= 17
    std::string text = adopt(microsoftDemangle(symbol, nullptr, nullptr, flags));
#else
    std::string text =
        adopt(microsoftDemangle(symbol.c_str(), nullptr, nullptr, nullptr, nullptr, flags));
#endif
    // The parameters are in the last parentheses.
    StringRef name = text;
    size_t at = name.rfind(')');
    for (int depth = 0; at != StringRef::npos && (depth += (name[at] == ')') - (name[at] == '('));)
        at--;
    return name.take_front(at).str();
}

std::string itaniumName(const std::string &symbol) {
    ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(symbol.c_str()))
        return "";
    return adopt(demangler.isFunction() ? demangler.getFunctionName(nullptr, nullptr)
                                        : demangler.finishDemangle(nullptr, nullptr));
}

// Leaves out template arguments and ABI tags, but not `operator<` or Rust's `<T as Trait>`.
std::string withoutArguments(StringRef name) {
    std::string out;
    int depth = 0;
    for (size_t i = 0; i < name.size(); i++) {
        if (!depth && StringRef(out).take_back(strlen("operator")) == "operator") {
            StringRef symbol = name.substr(i, name.find_first_not_of("<>=-", i) - i);
            bool hasArguments = symbol.size() > 1 && symbol.back() == '<' && name.back() == '>';
            symbol = symbol.drop_back(hasArguments);
            out += symbol.str();
            if ((i += symbol.size()) == name.size())
                break;
        }
        bool opens = (name[i] == '<' && i) || name.substr(i, strlen("[abi:")) == "[abi:" ||
                     (depth && name[i] == '[');
        if (opens && !depth && StringRef(out).take_back(2) == "::") // copy::<i32>
            out.resize(out.size() - 2);
        if (opens || depth)
            depth += opens - (name[i] == '>' || name[i] == ']');
        else
            out += name[i];
    }
    return StringRef(out).rtrim().str();
}
} // namespace

bool ir_source_spellings(Slice symbol, bool is_absolute, Arena *arena,
                         const char *spellings[IR_SPELLINGS]) {
    StringRef text(symbol.bytes, symbol.length);
    text.consume_front("\1"); // which asks for no prefix of the target's
    size_t rustEnd = endOfRustName(text);
    std::string mangled = text.take_front(rustEnd ? rustEnd : text.find('.')).str();
    std::string whole = demangle(mangled), qualified;
    if (whole == mangled)
        return false;
    if (rustEnd)
        qualified = whole = unescapeRust(StringRef(whole).rsplit("::").first);
    else
        qualified = mangled[0] == '?' ? microsoftName(mangled) : itaniumName(mangled);
    if (qualified.empty())
        qualified = whole;
    const std::string names[IR_SPELLINGS] = {withoutArguments(qualified), qualified, whole};
    for (size_t i = 0; i < IR_SPELLINGS; i++)
        spellings[i] = arena_printf(arena, "%s%s", is_absolute ? "::" : "", names[i].c_str());
    return true;
}

const char *ir_demangled(Slice symbol, Arena *arena) {
    const char *spellings[IR_SPELLINGS];
    return ir_source_spellings(symbol, false, arena, spellings) ? spellings[IR_SPELLINGS - 1]
                                                                : nullptr;
}

bool ir_source_name_fits(Slice symbol, Slice glob) {
    size_t colons = StringRef(glob.bytes, glob.length).find("::");
    if (colons == StringRef::npos)
        return false;
    Arena arena = {};
    const char *spellings[IR_SPELLINGS];
    bool fits = ir_source_spellings(symbol, colons == 0, &arena, spellings) &&
                std::any_of(spellings, spellings + IR_SPELLINGS,
                            [&](const char *name) { return glob_matches(glob, slice_of(name)); });
    arena_free(&arena);
    return fits;
}
