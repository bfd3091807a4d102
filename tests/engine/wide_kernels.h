// The kernel bodies with 16 lanes and 32 registers, in portable C, so that any processor can test those tiles.
#ifndef TESTS_ENGINE_WIDE_KERNELS_H
#define TESTS_ENGINE_WIDE_KERNELS_H

#include "engine/kernels/kernels.h"

extern const tw_kernels wide_kernels;

#endif
