#include "engine/kernels/vector_avx2.h"

#include "engine/kernels/dense.h"
#include "engine/kernels/lstm.h"
#include "engine/kernels/pointwise.h"

const tw_kernels tw_kernels_avx2 = {"avx2", LANES, dense, pointwise, lstm, multiply_spectra};
