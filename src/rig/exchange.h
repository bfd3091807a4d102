// Passing gear between the workers and the audio thread, which never waits for them.
//
// A parcel of gear has one owner at a time. It goes from a worker to `offered`, to the audio thread, to `retired`, and
// back to a worker, and each of those steps is one atomic operation.
#ifndef TW_RIG_EXCHANGE_H
#define TW_RIG_EXCHANGE_H

#include "rig/gear.h"

#include <stdatomic.h>

/// Zero is an empty one.
typedef struct tw_exchange {
    _Atomic(struct tw_parcel *) offered;
    _Atomic(struct tw_parcel *) retired; ///< A list.
    atomic_size_t controls_version;      ///< That of the newest gear, whether or not it has been taken.
    atomic_bool wants_matching;          ///< The newest controls have the matched mode.
} tw_exchange;

// For a worker.

/// Offers a copy of `gear`, in place of any that has not been taken. Returns false if memory ran out.
bool tw_exchange_offer(tw_exchange *exchange, const tw_gear *gear);

/// Frees what has been retired.
void tw_exchange_collect(tw_exchange *exchange);

// For the audio thread.

/// Returns NULL if nothing is offered.
tw_gear *tw_exchange_take(tw_exchange *exchange);

/// Gives back what tw_exchange_take() returned. NULL is allowed.
void tw_exchange_retire(tw_exchange *exchange, tw_gear *gear);

#endif
