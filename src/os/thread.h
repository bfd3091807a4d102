// Doing work on several threads.
#ifndef TW_CLI_THREADS_H
#define TW_CLI_THREADS_H

#include <stddef.h>

enum { MOST_THREADS = 64 };

/// How many threads `--jobs` asks for: `jobs`, or one for each core if that is 0, but no more than MOST_THREADS.
size_t threads_for(size_t jobs);

/// Calls `work` on this thread, and at the same time on as many of `threads` - 1 others as the system will start.
/// Returns when all are done.
void run_on_threads(size_t threads, void *(*work)(void *context), void *context);

#endif
