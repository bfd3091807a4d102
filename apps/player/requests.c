#include "player/requests.h"

#include "base/numbers.h"

#include <limits.h>
#include <string.h>

static const unsigned FREE = 0;
static const unsigned BUSY = UINT_MAX;

/// Marks the cell with the lowest ticket from `least` up as busy, and returns it, or NULL if there is none.
static request_cell *claim_lowest(request_cell *cells, size_t count, unsigned least)
{
    for (;;) {
        request_cell *found = NULL;
        unsigned lowest = BUSY;
        for (size_t i = 0; i < count; i++) {
            const unsigned ticket = cells[i].ticket;
            if (ticket >= least && ticket < lowest) {
                found = &cells[i];
                lowest = ticket;
            }
        }
        if (found == NULL || atomic_compare_exchange_strong(&found->ticket, &lowest, BUSY)) {
            return found;
        }
    }
}

void requests_add(requests *self, player_slot slot, const char *path)
{
    request_cell *cell = claim_lowest(&self->cells[(size_t)slot * REQUESTS_PER_SLOT], REQUESTS_PER_SLOT, FREE);
    if (cell != NULL) { // Otherwise other threads are asking for this slot at this very moment, and one of them wins.
        const size_t length = strnlen(path, TW_PATH_SIZE);
        memcpy(cell->held.path, path, length);
        cell->held.path[length] = '\0';
        cell->held.slot = slot;
        cell->ticket = ++self->issued;
    }
}

bool requests_are_waiting(const requests *self)
{
    bool waiting = false;
    for (size_t i = 0; i < TW_COUNT_OF(self->cells) && !waiting; i++) {
        waiting = self->cells[i].ticket != FREE;
    }
    return waiting;
}

bool requests_take(requests *self, request *taken)
{
    request_cell *cell = claim_lowest(self->cells, TW_COUNT_OF(self->cells), FREE + 1);
    if (cell != NULL) {
        *taken = cell->held;
        cell->ticket = FREE;
    }
    return cell != NULL;
}
