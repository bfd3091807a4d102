#include "rig/exchange.h"

_Static_assert(ATOMIC_POINTER_LOCK_FREE == 2, "the audio thread must not lock");

typedef struct tw_parcel {
    tw_gear gear;   ///< First, so that a pointer to it is one to the parcel.
    tw_arena arena; ///< Holds only the parcel.
    struct tw_parcel *next_retired;
} tw_parcel;

static void destroy_list(tw_parcel *parcel)
{
    while (parcel != NULL) {
        tw_parcel *next = parcel->next_retired;
        tw_gear_release(&parcel->gear);
        tw_arena_free(parcel->arena);
        parcel = next;
    }
}

bool tw_exchange_offer(tw_exchange *exchange, const tw_gear *gear)
{
    tw_arena arena = {0};
    tw_parcel *parcel = tw_arena_take(&arena, 1, sizeof *parcel);
    if (parcel == NULL) {
        return false;
    }
    *parcel = (tw_parcel){*gear, arena, NULL};
    tw_gear_hold(gear);
    if (atomic_exchange(&exchange->controls_version, gear->controls_version) != gear->controls_version) {
        exchange->wants_matching = gear->controls.output_mode == TW_OUTPUT_MATCHED;
    }
    destroy_list(atomic_exchange(&exchange->offered, parcel));
    return true;
}

void tw_exchange_collect(tw_exchange *exchange)
{
    destroy_list(atomic_exchange(&exchange->retired, NULL));
}

tw_gear *tw_exchange_take(tw_exchange *exchange)
{
    return atomic_load(&exchange->offered) != NULL ? (tw_gear *)atomic_exchange(&exchange->offered, NULL) : NULL;
}

void tw_exchange_retire(tw_exchange *exchange, tw_gear *gear)
{
    tw_parcel *parcel = (tw_parcel *)gear;
    if (parcel != NULL) {
        // A worker can only empty the list, so this goes round twice at most.
        parcel->next_retired = atomic_load(&exchange->retired);
        while (!atomic_compare_exchange_strong(&exchange->retired, &parcel->next_retired, parcel)) {
        }
    }
}
