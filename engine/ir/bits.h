// Integers of any width, with LLVM's APInt doing the arithmetic.
#ifndef LLRW_IR_BITS_H
#define LLRW_IR_BITS_H

#include "ir/opcode.h"

// Immutable. The words of a wide one live in an arena.
typedef struct Bits {
    uint32_t width;
    union {
        uint64_t word;         // up to 64 bits, zero-extended
        const uint64_t *words; // more, least significant first
    };
} Bits;

Bits bits_from_int(Arena *arena, unsigned width, int64_t value); // sign-extended or truncated
// Reads unsigned digits into the narrowest width that holds them as a signed number.
Bits bits_parse(Arena *arena, Slice digits, unsigned radix);
Bits bits_resize(Arena *arena, Bits bits, unsigned width, bool is_signed);

// Operands have the same width. False where the instruction gives poison or is undefined, by
// the `flags` too.
bool bits_binary(Arena *arena, IrOpcode opcode, IrFlags flags, Bits a, Bits b, Bits *result);
bool bits_compare(IrQualifier predicate, Bits a, Bits b);

unsigned bits_leading_zeros(Bits bits);
unsigned bits_trailing_zeros(Bits bits);
unsigned bits_population(Bits bits);
unsigned bits_signed_width(Bits bits); // the fewest bits that hold it as a signed number
const char *bits_text(Arena *arena, Bits bits, bool is_signed);

static inline uint64_t bits_low_word(Bits bits) {
    return bits.width <= 64 ? bits.word : bits.words[0];
}

static inline bool bits_is_negative(Bits bits) {
    unsigned top = bits.width - 1;
    return ((bits.width <= 64 ? bits.word : bits.words[top / 64]) >> (top % 64)) & 1;
}

// Its low 64 bits, sign-extended.
static inline int64_t bits_low_signed(Bits bits) {
    unsigned spare = bits.width < 64 ? 64 - bits.width : 0;
    return (int64_t)(bits_low_word(bits) << spare) >> spare;
}

// Whether the signed number `exact` can be written in `width` bits, as signed or as unsigned.
static inline bool bits_fit(Bits exact, unsigned width) {
    return bits_signed_width(exact) <= width + !bits_is_negative(exact);
}

#endif
