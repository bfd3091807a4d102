// The files that wait to be loaded. Any thread may add to them without waiting, the audio thread included, and one
// thread at a time takes them. When a slot has too many, its oldest is dropped.
#ifndef TW_PLAYER_REQUESTS_H
#define TW_PLAYER_REQUESTS_H

#include "player/player.h"

#include <stdatomic.h>

enum { REQUESTS_PER_SLOT = 5 };

typedef struct request {
    player_slot slot;
    char path[TW_PATH_SIZE + 1]; ///< One that is too long is cut to a length that is still refused.
} request;

typedef struct request_cell {
    atomic_uint ticket; ///< The request's place in the order, or a mark that the cell is free or is being copied.
    request held;
} request_cell;

/// Zero is empty.
typedef struct requests {
    atomic_uint issued;
    request_cell cells[PLAYER_SLOT_COUNT * REQUESTS_PER_SLOT];
} requests;

void requests_add(requests *self, player_slot slot, const char *path);
bool requests_are_waiting(const requests *self);

/// Takes the oldest, or returns false if there is none.
bool requests_take(requests *self, request *taken);

#endif
