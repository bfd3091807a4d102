#include "engine/kernels/registry.h"

#include "engine/kernels/vector_portable.h"

#include "engine/kernels/bodies.h"

const tw_kernels tw_kernels_portable = KERNEL_TABLE("portable", NULL);
