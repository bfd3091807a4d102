#include "rig/delay.h"

#include "base/numbers.h"

bool tw_delay_init(tw_delay *delay, tw_arena *arena, const tw_rig_format *format, size_t longest)
{
    *delay = (tw_delay){.fade = tw_crossfade_at_rate(format->rate)};
    return tw_audio_create(&delay->ring, arena, format->inputs, longest + TW_CHUNK) &&
           tw_audio_create(&delay->old_output, arena, format->outputs, TW_CHUNK);
}

void tw_delay_reset(tw_delay *delay)
{
    tw_audio_clear(delay->ring, delay->ring.capacity);
}

void tw_delay_jump(tw_delay *delay, size_t length)
{
    delay->length = length;
    tw_crossfade_finish(&delay->fade);
}

static void read_back(const tw_delay *delay, size_t length, tw_audio out, size_t frames)
{
    const size_t start = (delay->position + delay->ring.capacity - length) % delay->ring.capacity;
    const size_t before_end = tw_min(frames, delay->ring.capacity - start);
    tw_audio_copy(tw_audio_from(delay->ring, start), out, before_end);
    tw_audio_copy(delay->ring, tw_audio_from(out, before_end), frames - before_end);
}

void tw_delay_process(tw_delay *delay, size_t length, tw_audio in, tw_audio out, size_t frames)
{
    const size_t before_end = tw_min(frames, delay->ring.capacity - delay->position);
    tw_audio_copy(in, tw_audio_from(delay->ring, delay->position), before_end);
    tw_audio_copy(tw_audio_from(in, before_end), delay->ring, frames - before_end);

    if (length != delay->length && tw_crossfade_is_in(&delay->fade)) {
        delay->old_length = delay->length;
        delay->length = length;
        tw_crossfade_restart(&delay->fade);
    }
    read_back(delay, delay->length, out, frames);
    if (!tw_crossfade_is_in(&delay->fade)) {
        read_back(delay, delay->old_length, delay->old_output, frames);
        tw_crossfade_mix(&delay->fade, delay->old_output, out, frames);
    }
    delay->position = (delay->position + frames) % delay->ring.capacity;
}
