#include "rig/delay.h"

#include "base/numbers.h"

#include <math.h>

/// A length between two frames is read by Lagrange interpolation of the frames around it. A very short one has too few
/// newer frames for the most taps, and waiting for more would add latency.
enum { FEWEST_TAPS = 4, MOST_TAPS = 8 };

double tw_delay_frames(double milliseconds, size_t rate)
{
    const double steps = 4096; // Rounding keeps a whole number of frames whole, and so exact.
    return round(milliseconds * (double)rate / 1000 * steps) / steps;
}

static size_t count_taps(double length)
{
    return length == floor(length) ? 1 : tw_max(FEWEST_TAPS, tw_min(2 * ((size_t)length + 1), MOST_TAPS));
}

static size_t newest_tap(double length)
{
    return (size_t)length - tw_min((size_t)length, (count_taps(length) - 1) / 2);
}

size_t tw_delay_reach(double length)
{
    return newest_tap(length) + count_taps(length) - 1;
}

bool tw_delay_init(tw_delay *delay, tw_arena *arena, const tw_rig_format *format, size_t channels, double longest_ms)
{
    *delay = (tw_delay){.fade = tw_crossfade_at_rate(format->rate)};
    const size_t longest = (size_t)tw_delay_frames(longest_ms, format->rate) + MOST_TAPS;
    return tw_audio_create(&delay->ring, arena, channels, longest + TW_CHUNK) &&
           tw_audio_create(&delay->old_output, arena, format->outputs, TW_CHUNK);
}

void tw_delay_reset(tw_delay *delay)
{
    tw_audio_clear(delay->ring, delay->ring.capacity);
}

void tw_delay_settle(tw_delay *delay, tw_audio level)
{
    tw_audio_fill(delay->ring, level, delay->ring.capacity);
}

void tw_delay_jump(tw_delay *delay, double length)
{
    delay->length = length;
    tw_crossfade_finish(&delay->fade);
}

static float weight_of(size_t age, double length)
{
    double weight = 1;
    for (size_t other = newest_tap(length); other <= tw_delay_reach(length); other++) {
        weight *= other == age ? 1 : (length - (double)other) / ((double)age - (double)other);
    }
    return (float)weight;
}

void tw_delay_read(const tw_delay *delay, double length, tw_audio out, size_t frames)
{
    const tw_audio ring = delay->ring;
    const size_t taps = count_taps(length);
    if (taps > 1) {
        tw_audio_clear(out, frames);
    }
    for (size_t tap = 0; tap < taps; tap++) {
        const size_t age = newest_tap(length) + tap;
        const size_t start = (delay->position + ring.capacity - frames - age) % ring.capacity;
        const size_t before_end = tw_min(frames, ring.capacity - start);
        if (taps == 1) {
            tw_audio_copy(tw_audio_from(ring, start), out, before_end);
            tw_audio_copy(ring, tw_audio_from(out, before_end), frames - before_end);
        } else {
            const float weight = weight_of(age, length);
            tw_audio_add(tw_audio_from(ring, start), weight, out, before_end);
            tw_audio_add(ring, weight, tw_audio_from(out, before_end), frames - before_end);
        }
    }
}

void tw_delay_process(tw_delay *delay, double length, tw_audio in, tw_audio out, size_t frames)
{
    const size_t before_end = tw_min(frames, delay->ring.capacity - delay->position);
    tw_audio_copy(in, tw_audio_from(delay->ring, delay->position), before_end);
    tw_audio_copy(tw_audio_from(in, before_end), delay->ring, frames - before_end);
    delay->position = (delay->position + frames) % delay->ring.capacity;

    if (length != delay->length && tw_crossfade_is_in(&delay->fade)) {
        delay->old_length = delay->length;
        delay->length = length;
        tw_crossfade_restart(&delay->fade);
    }
    if (delay->length > 0 || in.samples != out.samples) {
        tw_delay_read(delay, delay->length, out, frames);
    }
    if (!tw_crossfade_is_in(&delay->fade)) {
        tw_delay_read(delay, delay->old_length, delay->old_output, frames);
        tw_crossfade_mix(&delay->fade, delay->old_output, out, frames);
    }
}
