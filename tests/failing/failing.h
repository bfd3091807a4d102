// Failing allocations on demand. A program that links `test_failing` has every request for memory in its own objects
// and static libraries sent here: calls of the allocator, and of the constructors of the libraries that we use.
// Leaks are found by the sanitised build.
#ifndef TESTS_FAILING_FAILING_H
#define TESTS_FAILING_FAILING_H

#include <stdbool.h>
#include <stddef.h>
#include <tonewright/common.h>

/// Makes the `number`th request from now fail, counting from 1 and on any thread. 0 fails none.
void fail_allocation(size_t number);

/// Fails no more, and returns whether the chosen request was reached.
bool stop_failing(void);

/// Does some work, frees all that it made, and returns the first failure.
typedef tw_status attempt_fn(void *context, tw_error *error);

/// Runs `attempt` once for each of its requests, failing that one. Each run must give TW_ERR_NO_MEMORY, and the run in
/// which none fails must succeed. Returns the number of requests.
size_t fail_each_allocation(attempt_fn *attempt, void *context);

#endif
