// Reading option structs from programs that were compiled against another version of the headers.
#ifndef TW_BASE_OPTIONS_H
#define TW_BASE_OPTIONS_H

#include "base/error.h"

#include <string.h>

/// Overwrites the `size` bytes of `defaults` with as many members as the caller's struct has. `given` may be NULL.
static inline tw_status tw_options_merge(void *defaults, size_t size, const void *given, tw_error *error)
{
    if (given == NULL) {
        return TW_OK;
    }
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the options have no size; start them from their _INIT macro");
    }
    memcpy(defaults, given, given_size < size ? given_size : size);
    return TW_OK;
}

/// Fills as many members of the caller's struct as it has from the `size` bytes of `result`, and keeps its size.
static inline tw_status tw_result_deliver(const void *result, size_t size, void *callers, tw_error *error)
{
    size_t given_size = 0;
    if (callers != NULL) {
        memcpy(&given_size, callers, sizeof given_size);
    }
    if (given_size < sizeof given_size) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the struct to fill has no size; start it from its _INIT macro");
    }
    memcpy(callers, result, given_size < size ? given_size : size);
    memcpy(callers, &given_size, sizeof given_size);
    return TW_OK;
}

#endif
