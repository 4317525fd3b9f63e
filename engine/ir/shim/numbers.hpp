#ifndef LLRW_IR_SHIM_NUMBERS_HPP
#define LLRW_IR_SHIM_NUMBERS_HPP

#include "ir/shim/bridge.hpp"

#include "llvm/AsmParser/SlotMapping.h"

struct IrNumbersState {
    SlotMapping slots;
    std::map<unsigned, AttributeSet> groups;
};

#endif
