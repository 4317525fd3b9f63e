// The intrinsics that the prover knows. It has its own list, so that a proof does not depend on
// which of them this LLVM has.
#ifndef LLRW_PROVE_INTRINSICS_H
#define LLRW_PROVE_INTRINSICS_H

#include "ir/type.h"

typedef enum Theory { OF_INTEGERS, OF_FLOATS, OF_VECTORS, OF_MEMORY } Theory;

// A signature has a letter for the result, and one for each argument. T is the overloaded type,
// whose lanes are of one of `kinds`. B is i1 in its shape, W any integer of two bits or more in its
// shape, P is { T, B }, and V a vector of T. p is a pointer; b and i are a constant i1 and i32.
typedef struct Intrinsic {
    const char *name; // without "llvm."
    const char *signature;
    unsigned kinds;
    Theory theory;
} Intrinsic;

// `callee` may end in the suffixes of an overload. NULL unless it takes `count` arguments.
const Intrinsic *intrinsic_named(const char *callee, size_t count);
// Whether a function type is an overload of it.
bool intrinsic_has_type(const Intrinsic *intrinsic, IrType function);

#endif
