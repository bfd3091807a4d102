#include "rig/gear.h"

#include "base/numbers.h"
#include "rig/delay.h"

void tw_gear_hold(const tw_gear *gear)
{
    for (size_t i = 0; i < TW_PATHS; i++) {
        tw_amp_hold(gear->paths[i].amp);
        tw_cabinet_hold(gear->paths[i].cabinet);
    }
}

void tw_gear_release(const tw_gear *gear)
{
    for (size_t i = 0; i < TW_PATHS; i++) {
        tw_amp_release(gear->paths[i].amp);
        tw_cabinet_release(gear->paths[i].cabinet);
    }
}

size_t tw_gear_latency(const tw_gear *gear)
{
    return tw_max(tw_amp_latency(gear->paths[TW_PATH_A].amp), tw_amp_latency(tw_gear_source(gear, TW_PATH_B)->amp));
}

tw_rig_extent tw_gear_extent(const tw_gear *gear, const tw_controls *controls, size_t rate)
{
    const double delays_ms[TW_PATHS] = {controls->a_delay_ms, controls->b_delay_ms};
    tw_rig_extent whole = {.amp_period = 1};
    for (size_t i = 0; i < TW_PATHS && tw_gear_has_path(gear, i); i++) {
        const tw_rig_extent amp = tw_amp_extent(tw_gear_source(gear, i)->amp);
        const size_t delay = tw_delay_reach(tw_delay_frames(delays_ms[i], rate));
        whole.tail = tw_max(whole.tail, amp.tail + tw_cabinet_tail(gear->paths[i].cabinet) + delay);
        if (whole.amp_period > 0) {
            // The least common multiple, or 0 if this amp has no period.
            whole.amp_period *= amp.amp_period / tw_greatest_common_divisor(whole.amp_period, amp.amp_period);
        }
        whole.amp_memory = whole.amp_period > 0 ? tw_max(whole.amp_memory, amp.amp_memory) : 0;
    }
    return whole;
}
