// How many multiply-adds one core can do at most.
#ifndef BENCH_CEILING_H
#define BENCH_CEILING_H

#include <stddef.h>

/// Does nothing but multiply-adds, for a fraction of a millisecond, in vectors of 4, 8 or 16 lanes. Returns how many.
double run_at_ceiling(size_t lanes);

#endif
