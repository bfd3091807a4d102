#include "rig/slot.h"

_Static_assert(ATOMIC_POINTER_LOCK_FREE == 2, "the audio thread must not lock");

bool tw_slot_init(tw_slot *slot, tw_arena *arena, const tw_rig_format *format, const tw_controls *controls)
{
    slot->fade = tw_crossfade_at_rate(format->rate);
    slot->controls = controls;
    return tw_audio_create(&slot->leaving_output, arena, format->outputs, TW_CHUNK);
}

static void destroy(tw_gear *gear)
{
    if (gear != NULL) {
        gear->destroy(gear);
    }
}

void tw_slot_offer(tw_slot *slot, tw_gear *gear)
{
    destroy(atomic_exchange(&slot->offered, gear));
}

void tw_slot_collect(tw_slot *slot)
{
    for (tw_gear *gear = atomic_exchange(&slot->retired, NULL); gear != NULL;) {
        tw_gear *next = gear->next_retired;
        destroy(gear);
        gear = next;
    }
}

void tw_slot_destroy(tw_slot *slot)
{
    tw_slot_offer(slot, NULL);
    tw_slot_collect(slot);
    destroy(slot->leaving);
    destroy(slot->playing);
}

static void retire_leaving(tw_slot *slot)
{
    tw_gear *gear = slot->leaving;
    if (gear != NULL) {
        // A worker can only empty the list, so this goes round twice at most.
        gear->next_retired = atomic_load(&slot->retired);
        while (!atomic_compare_exchange_strong(&slot->retired, &gear->next_retired, gear)) {
        }
        slot->leaving = NULL;
    }
}

static void take_up_offer(tw_slot *slot)
{
    tw_gear *gear = atomic_load(&slot->offered) != NULL ? atomic_exchange(&slot->offered, NULL) : NULL;
    if (gear != NULL) {
        gear->set_controls(gear, slot->controls, 0);
        slot->leaving = slot->playing;
        slot->playing = gear;
        tw_crossfade_restart(&slot->fade);
    }
}

void tw_slot_settle(tw_slot *slot)
{
    retire_leaving(slot);
    take_up_offer(slot);
    retire_leaving(slot);
}

void tw_slot_reset(tw_slot *slot)
{
    tw_slot_settle(slot);
    slot->playing->reset(slot->playing);
    tw_slot_apply_controls(slot, 0);
}

void tw_slot_apply_controls(tw_slot *slot, size_t glide)
{
    slot->playing->set_controls(slot->playing, slot->controls, glide);
    if (slot->leaving != NULL) {
        slot->leaving->set_controls(slot->leaving, slot->controls, glide);
    }
}

bool tw_slot_process(tw_slot *slot, tw_audio in, tw_audio out, size_t frames)
{
    if (slot->leaving == NULL) {
        take_up_offer(slot);
    }
    if (slot->leaving == NULL) {
        return slot->playing->process(slot->playing, in, out, frames);
    }
    const bool old_is_finite = slot->leaving->process(slot->leaving, in, slot->leaving_output, frames);
    tw_crossfade_feed(&slot->fade, in, frames);
    const bool new_is_finite = slot->playing->process(slot->playing, in, out, frames);
    tw_crossfade_mix(&slot->fade, slot->leaving_output, out, frames);
    if (tw_crossfade_is_in(&slot->fade)) {
        retire_leaving(slot);
    }
    return old_is_finite && new_is_finite;
}
