// How many multiply-adds one core can do at most.
#ifndef BENCH_CEILING_H
#define BENCH_CEILING_H

/// Does nothing but multiply-adds, for a fraction of a millisecond, in the widest vectors that the kernels have for
/// this processor. Returns how many.
double run_at_ceiling(void);

#endif
