// Keeping a function from being inlined.
#ifndef TW_BASE_APART_H
#define TW_BASE_APART_H

/// Given many kernel bodies in one function, a compiler spills in all of them. Elsewhere this keeps large local
/// variables off a microcontroller's small stack until they are needed.
#define TW_APART static __attribute__((noinline))

#endif
