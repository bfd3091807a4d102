// The limit on the memory of one model or cabinet, which grows with the rig's channels.
#ifndef TW_RIG_BUDGET_H
#define TW_RIG_BUDGET_H

#include "base/error.h"
#include "model/limits.h"

/// `what` is about to take `floats` for `channels`.
static inline tw_status tw_budget_check(const char *what, size_t channels, uint64_t floats, tw_error *error)
{
    if (floats > TW_MAX_PLAYING_BYTES / sizeof(float)) {
        return TW_FAIL(error, TW_ERR_LIMIT,
                       "playing %s on %zu channels would take more memory than the limit of %d MiB", what, channels,
                       TW_MAX_PLAYING_BYTES >> 20);
    }
    return TW_OK;
}

#endif
