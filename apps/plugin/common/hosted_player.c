#include "plugin/common/hosted_player.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "plugin/common/host_parameters.h"

#include <math.h>
#include <stdio.h>

enum { PIECE_SIZE = 16384, LARGEST_STATE = 1 << 30 };

void log_problem(const char *subject, const char *problem)
{
    char visible[TW_PATH_SIZE];
    make_visible(subject, visible, sizeof visible);
    fprintf(stderr, "Tonewright: %s: %s\n", visible, problem);
}

static void log_report(void *context, const char *subject, const tw_error *report)
{
    (void)context;
    char problem[ERROR_TEXT_SIZE];
    describe_error(report, problem);
    log_problem(subject, problem);
}

player *hosted_player_create(size_t inputs, size_t outputs)
{
    // The host gives its rate only when it activates the plugin.
    player *self = player_create(&(player_options){.format = {48000, inputs, outputs}, .log = log_report});
    for (size_t i = 0; self != NULL && i < host_parameter_count(); i++) {
        set_host_value(self, tw_parameter_at(i), host_range(tw_parameter_at(i)).default_value);
    }
    return self;
}

bool activate_player(player *self, player_format format)
{
    const double rate = format.sample_rate;
    format.sample_rate = fmax(TW_LOWEST_RATE, fmin(rate, TW_HIGHEST_RATE));
    return rate > 0 && player_set_format(self, format);
}

typedef struct destination {
    stream_write_fn *write;
    void *stream;
} destination;

static bool write_all(void *context, const void *bytes, size_t size)
{
    const destination *to = context;
    for (size_t done = 0; done < size;) {
        const int32_t written =
            to->write(to->stream, (const char *)bytes + done, (int32_t)tw_min(size - done, INT32_MAX));
        if (written <= 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool save_state_to_stream(player *self, stream_write_fn *write, void *stream)
{
    return player_save_state(self, write_all, &(destination){write, stream});
}

static bool read_all(stream_read_fn *read, void *stream, tw_buffer *state)
{
    while (!state->failed) {
        uint8_t piece[PIECE_SIZE];
        const int32_t size = read(stream, piece, PIECE_SIZE);
        if (size <= 0 || size > PIECE_SIZE || state->size + (size_t)size > LARGEST_STATE) {
            return size == 0;
        }
        tw_buffer_bytes(state, piece, (size_t)size);
    }
    return false;
}

bool load_state_from_stream(player *self, stream_read_fn *read, void *stream)
{
    tw_buffer state = {0};
    const bool loaded =
        read_all(read, stream, &state) && state.size > 0 && player_load_state(self, state.data, state.size);
    tw_buffer_free(&state);
    return loaded;
}

static float *channel_of(host_bus bus, size_t index)
{
    return bus.channels != NULL && index < bus.count ? bus.channels[index] : NULL;
}

void begin_host_block(player *self, player_format format, host_bus in, host_bus out, size_t frames)
{
    const float *left = channel_of(in, 0);
    const float *right = channel_of(in, 1) != NULL ? channel_of(in, 1) : left;
    const bool playable = left != NULL && channel_of(out, 0) != NULL && channel_of(out, format.outputs - 1) != NULL;
    for (size_t i = playable ? format.outputs : 0; i < out.count; i++) {
        float *spare = channel_of(out, i);
        if (spare != NULL && !(playable && (spare == left || spare == right))) {
            memset(spare, 0, frames * sizeof *spare);
        }
    }
    player_begin_block(self, (const float *[]){left, right}, out.channels, playable ? frames : 0);
}
