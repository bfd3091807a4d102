// Every kernel body. A set of kernels is one of the vector_*.h headers, then this, then its table.
#ifndef TW_ENGINE_KERNELS_BODIES_H
#define TW_ENGINE_KERNELS_BODIES_H

#include "engine/kernels/dense.h"
#include "engine/kernels/layer.h"
#include "engine/kernels/lstm.h"
#include "engine/kernels/pointwise.h"

#define KERNELS_NAMED(name)                                                              \
    {                                                                                    \
        name, LANES, dense, layer_function, pointwise, copy_back, lstm, multiply_spectra \
    }

#endif
