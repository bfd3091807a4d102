#include "engine/kernels/registry.h"

#include "engine/kernels/vector_scalar.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_scalar = KERNEL_TABLE("scalar", NULL);
