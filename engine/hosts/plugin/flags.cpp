// The settings as LLVM options, which a host takes if it loads the plugin before it parses them.
extern "C" {
#include "hosts/plugin/settings.h"
}

#include <llvm/Support/CommandLine.h>

#include <deque>

using namespace llvm;

namespace {

struct Flags {
    std::deque<cl::list<std::string>> lists; // by SettingId

    Flags() {
        for (const SettingInfo &info : setting_table)
            lists.emplace_back(StringRef(info.flag), cl::value_desc(info.operand),
                               cl::desc(info.help ? info.help : ""),
                               info.help ? cl::NotHidden : cl::ReallyHidden);
    }
} flags;

} // namespace

const char *flag_value(SettingId setting, size_t index) {
    const auto &values = flags.lists[setting];
    return index < values.size() ? values[index].c_str() : nullptr;
}
