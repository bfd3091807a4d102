// What the tests do with a host of either format, and the files that they play.
#ifndef TESTS_HOSTS_SESSION_H
#define TESTS_HOSTS_SESSION_H

#include "hosts/host.h"
#include "support/audio_files.h"
#include "support/shell.h"

#include <pthread.h>

/// What `render` takes for the sound that a plugin starts with, but for its model.
#define DEFAULTS "--plugin-defaults --output-mode matched "

/// The sound of full.rig, which fills both paths.
#define FULL_SOUND                                                                                                  \
    DEFAULTS "amp.nam --pedal pedal.nam --ir cab.wav --set b.cabinet=room.wav --set b.invert=1 --set b.delay=1.25 " \
             "--set bass=7.3 --set input_gain=24 --set low_cut=80"

/// One channel after the other.
typedef struct take {
    float samples[2][FRAMES];
} take;

/// Bursts of noise that die away, which differ between the channels.
extern take dry;

/// Enters an empty folder with amp.nam, pedal.nam, cab.wav, room.wav, and full.rig, which holds them all.
void prepare_session(const char *test_name);

/// Gives what `render` makes of `dry`. For one input to give two outputs, the sound must have a pan.
void render(take *wet, size_t inputs, size_t outputs, int rate, const char *arguments);

/// The caller frees the bytes of both.
stream read_file(const char *path);
stream saved_state(host *self);

bool load_file(host *self, const char *path);

/// An active plugin at 48 kHz, with the state in `path` unless that is NULL.
host *start_host(size_t inputs, size_t outputs, const char *path);

void set_value(host *self, uint32_t id, double value);

/// Plays `dry` in blocks. The frames of `changes` count from the start of it.
void play(host *self, take *wet, size_t block, const change *changes, size_t count);

void assert_same_sound(const take *played, const take *expected, size_t outputs);

/// Restarts a mono plugin at 48 kHz, and requires the very samples that `render` gives.
void assert_sounds_like(host *self, const char *arguments);

/// Plays, and runs the main thread's loop, until the plugin has given this notice.
void play_until_notice(host *self, const atomic_uint *notice, const char *what);

/// A thread that plays until it is stopped.
typedef struct audio_thread {
    host *host;
    bool automates;                        ///< It changes every parameter at random.
    size_t (*count_forbidden_calls)(void); ///< Of the calling thread. May be NULL.
    atomic_size_t blocks;
    size_t forbidden_calls, bad_samples;
    atomic_bool stopping;
    pthread_t thread;
} audio_thread;

void start_audio(audio_thread *audio);

/// Runs the main thread's loop until that many more blocks have played.
void await_blocks(audio_thread *audio, size_t count);
void stop_audio(audio_thread *audio);

#endif
