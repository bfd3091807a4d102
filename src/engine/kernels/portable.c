#include "engine/kernels/vector_portable.h"

#include "engine/kernels/dense.h"
#include "engine/kernels/lstm.h"
#include "engine/kernels/pointwise.h"

const tw_kernels tw_kernels_portable = {"portable", LANES, dense, pointwise, lstm, multiply_spectra};
