// Running one job for each of many files, on several threads, with a progress bar on a terminal.
#ifndef TW_CLI_BATCH_BATCH_H
#define TW_CLI_BATCH_BATCH_H

#include <stddef.h>

enum { MOST_JOBS = 1024 };

/// Calls `job` once for each index below `count`, from any of at most `threads` threads, or one for each core if that
/// is 0. Returns when all are done.
void run_batch(size_t count, size_t threads, void (*job)(void *context, size_t index), void *context);

#endif
