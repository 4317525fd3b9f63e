// What debug info says of the place of a value, through the calls that were inlined.
#ifndef LLRW_IR_FRAMES_H
#define LLRW_IR_FRAMES_H

#include "ir/instruction.h"

typedef struct IrFrame {
    IrLocation location; // its line is 0 if unknown
    IrLocation unit;     // the file that was compiled
    Slice name;          // of its function or variable; mangled, if debug info has that
    Slice checksum;      // of the location's file; it may be empty
    bool is_vague;       // the code has no line, so this is that of its function
} IrFrame;

typedef struct IrFrames {
    IrFrame *items;
    size_t count, capacity;
} IrFrames;

// For an instruction, its own place and then each call that it was inlined through. A global has
// one frame. Empty without debug info.
IrFrames ir_frames(IrValue instruction_or_global, Arena *arena);

#endif
