// The player of a CLAP or a VST3: how it starts, and how its state and audio pass to and from the host.
#ifndef TW_PLUGIN_COMMON_HOSTED_PLAYER_H
#define TW_PLUGIN_COMMON_HOSTED_PLAYER_H

#include "player/player.h"

#define MONO_NAME "Tonewright"
#define STEREO_NAME "Tonewright Stereo"
#define MONO_TO_STEREO_NAME "Tonewright Mono to Stereo"
#define PLUGIN_VENDOR "Tonewright"

/// How often a plugin asks the host's timer to call it.
enum { TIMER_MS = 20 };

/// Writes a line to standard error. VST3 has no log, and some problems arise while there is no window to show them.
void log_problem(const char *subject, const char *problem);

/// Every parameter starts at the default of its host_range(). Returns NULL if it fails.
/// [not audio]
player *hosted_player_create(size_t inputs, size_t outputs);

/// As player_set_format(). Beyond the rig's range of rates it plays as if at the nearest, because a host may give up
/// on a plugin that refuses its rate.
/// [not audio, while the audio thread is not using the player]
bool activate_player(player *self, player_format format);

/// Each returns how many bytes it moved, which may be fewer than `size`, or -1 if it fails. Reading gives 0 at the end.
typedef int32_t stream_read_fn(void *stream, void *bytes, int32_t size);
typedef int32_t stream_write_fn(void *stream, const void *bytes, int32_t size);

/// As player_save_state() and player_load_state(). A stream that cannot be read changes nothing.
/// [not audio]
bool save_state_to_stream(player *self, stream_write_fn *write, void *stream);
bool load_state_from_stream(player *self, stream_read_fn *read, void *stream);

/// The channels of a host's input or output. A host may give fewer or more than it agreed to, or NULL for any.
typedef struct host_bus {
    float *const *channels;
    size_t count;
} host_bus;

/// As player_begin_block(). A missing right input copies the left, and spare outputs are cleared, unless they are
/// inputs too. If the buses cannot be played at all, every output is silent and the player gets a block of no frames.
/// [audio thread]
void begin_host_block(player *self, player_format format, host_bus in, host_bus out, size_t frames);

#endif
