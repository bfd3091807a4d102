// The files that the plugin's tests play, and comparisons with what `render` makes of them.
#ifndef TESTS_PLUGIN_FIXTURES_H
#define TESTS_PLUGIN_FIXTURES_H

#include "plugin/host.h"
#include "support/audio_files.h"
#include "support/random_model.h"
#include "support/rigs.h"
#include "support/shell.h"

#include <lv2/patch/patch.h>

/// What `render` takes for the sound of choose_all().
#define ALL_FILES "amp.nam --pedal pedal.nam --ir cab.wav"

/// A sound model that the mono plugin cannot play.
#define THREE_INPUTS LINEAR("'receptive_field':1,'in_channels':3,'out_channels':3", "1", "")

/// The samples of dry.wav: a burst of noise that dies away to below the gate.
extern float dry[FRAMES];

/// Opens the built bundle, and enters an empty folder with dry.wav, amp.nam, pedal.nam, sizes.nam and cab.wav.
/// The models state their levels, and the cabinet is stereo at 44.1 kHz.
void prepare_fixtures(const char *test_name);

/// Saves the first random model from `seed` on that has one channel, as made for 48 kHz.
void save_random_model(const char *path, random_kind kind, uint64_t seed);

/// Asks for amp.nam, pedal.nam and cab.wav.
void choose_all(host *self);

/// Renders `input` with the plugin's defaults and then `arguments`, which name the model. The caller frees the result.
float *rendered(const char *input, const char *arguments);

/// Plays dry.wav, and requires the very samples that `render` gives.
void assert_sounds_like(host *self, const char *arguments);

/// Requires a line in the log, and empties it.
void assert_logged(host *self, const char *part);

#endif
