// A player for a test, and the files that it plays. Each function fails the test if it cannot.
#ifndef TESTS_PLAYER_STAGE_H
#define TESTS_PLAYER_STAGE_H

#include "player/sound.h"
#include "support/audio_files.h"
#include "support/shell.h"
#include "support/tiny_models.h"

#include <string.h>

enum { RATE = 48000, BLOCK = 128, CONTROL_CHANGE = 0xB0, PROGRAM_CHANGE = 0xC0 };

/// In a rig file, these lead up to the members.
#define RIG(members) "{'tonewright_rig':1," members "}"

/// Enters an empty folder. Each model only multiplies: sizes.nam by 0.25 or, at full size, by 1.
static inline void prepare_stage(const char *test_name)
{
    enter_empty_folder(test_name);
    save_quoted("half.nam",
                LINEAR("'receptive_field':1", "0.5",
                       ",'sample_rate':48000,'metadata':{'name':'Half','gear_make':'Acme','gear_model':'50'}"));
    save_quoted("double.nam", GAIN("2"));
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, GAIN("0.25")) "," SUBMODEL(1, GAIN("1"))));
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, RATE, 1, (const float[]){1, -0.5F}, 2);
    save_quoted("quiet.rig", RIG("'files':{'model':'double.nam'},'parameters':{'output_gain':-20},"
                                 "'midi':{'11':{'parameter':'output_gain','from':-40,'to':0}}"));
    save_quoted("both.rig", RIG("'files':{'model':'half.nam','b.model':'double.nam','b.cabinet':'cab.wav'},"
                                "'parameters':{'a.pan':-1,'b.pan':0.5,'bass':7}"));
    save_quoted("lost.rig", RIG("'files':{'model':'half.nam','cabinet':'lost.wav'},'parameters':{'bass':1}"));
}

/// It has no gate and no DC blocker, so that a steady input shows its gain.
static inline player *start_bare(player_options options)
{
    options.format = (player_format){RATE, 1, 1};
    player *self = player_create(&options);
    assert_non_null(self);
    player_set_parameter(self, TW_PARAMETER_GATE_ON, 0, PLAYER_FROM_HOST);
    player_set_parameter(self, TW_PARAMETER_DC_BLOCKER, 0, PLAYER_FROM_HOST);
    return self;
}

static inline void load(player *self, player_slot slot, const char *path)
{
    player_request_file(self, slot, path);
    player_work(self);
}

/// What a steady input of 1 gave.
typedef struct heard {
    double last, largest_step;
} heard;

/// Plays on from `before`, and works between blocks.
static inline heard play_steady(player *self, double seconds, heard before)
{
    for (size_t block = 0; block < (size_t)(seconds * RATE / BLOCK); block++) {
        float samples[BLOCK];
        for (size_t i = 0; i < BLOCK; i++) {
            samples[i] = 1;
        }
        player_process(self, (const float *[]){samples}, (float *[]){samples}, BLOCK);
        for (size_t i = 0; i < BLOCK; i++) {
            before.largest_step = fmax(before.largest_step, fabs((double)samples[i] - before.last));
            before.last = (double)samples[i];
        }
        if (player_needs_work(self)) {
            player_work(self);
        }
    }
    return before;
}

static inline double gain_of(player *self)
{
    return play_steady(self, 0.3, (heard){0}).last;
}

static inline void move_controller(player *self, uint8_t controller, uint8_t position)
{
    assert_int_equal(player_midi(self, (const uint8_t[]){CONTROL_CHANGE, controller, position}, 3), PLAYER_NONE);
}

#endif
