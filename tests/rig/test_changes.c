// Changing gear and controls while a rig plays.
#include "support/allocations.h"
#include "support/play.h"
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

/// A scene is played in three acts of this many frames. Each is longer than any crossfade.
enum { RATE = 48000, ACT = 4800, SCENE = 3 * ACT, LAST_ACT = 2 * ACT, BLOCK = 48, ECHO = 1500 };

static const double HERTZ = 92.5; // An act ends at the sine's peak, where a cut would be worst.

typedef struct scene {
    tw_rig *rig;
    tw_controls controls;
    float *in, *out;
    size_t played;
} scene;

/// The cabinet's late echo would repeat any click at its input after the crossfade.
static scene open_scene(void)
{
    scene opened = {make_rig(RATE, 1, false), TW_CONTROLS_INIT, make_sine(HERTZ, RATE, SCENE, 0.5),
                    zeroed_samples(SCENE), 0};
    float taps[ECHO + 1] = {[0] = 8, [ECHO] = 4};
    give_quoted_amp(opened.rig, AMPLIFIER(0.5, ",'metadata':{'loudness':-24,'input_level_dbu':6}"));
    give_cabinet(opened.rig, taps, ECHO + 1, RATE);
    return opened;
}

/// Like a plugin, it sets the controls before every block. None of that may allocate.
static void play_for(scene *own, size_t frames)
{
    const size_t calls_before = allocator_calls;
    for (const size_t end = own->played + frames; own->played < end; own->played += BLOCK) {
        tw_rig_set_controls(own->rig, &own->controls);
        assert_true(play_rig_into(own->rig, own->in + own->played, own->out + own->played, BLOCK));
    }
    assert_int_equal(allocator_calls, calls_before);
}

/// The sine's second difference is 1.5e-4 of its level, and a step in it would be all of that level.
static void close_smooth_scene(scene *own)
{
    play_for(own, SCENE - own->played);
    double peak = 0;
    double sharpest = 0;
    for (size_t t = ACT - 100; t < SCENE; t++) {
        peak = fmax(peak, fabs((double)own->out[t]));
        sharpest = fmax(sharpest, fabs((double)own->out[t] - 2 * (double)own->out[t - 1] + (double)own->out[t - 2]));
    }
    assert_near(sharpest / peak, 0, 2e-3);
    tw_rig_free(own->rig);
    free(own->in);
    free(own->out);
}

enum { CHANGES = 18 };

static void change(tw_controls *controls, size_t which)
{
    double *const numbers[] = {&controls->input_db, &controls->output_db, &controls->cabinet_db, &controls->bass,
                               &controls->middle,   &controls->treble,    &controls->a_level_db, &controls->a_delay_ms};
    bool *const switches[] = {&controls->calibrate_input, &controls->gate,   &controls->cabinet,
                              &controls->dc_blocker,      &controls->bypass, &controls->a_invert};
    if (which < COUNT_OF(numbers)) {
        *numbers[which] += 5;
    } else if (which - COUNT_OF(numbers) < COUNT_OF(switches)) {
        *switches[which - COUNT_OF(numbers)] ^= true;
        controls->gate_threshold_db = -4;
    } else if (which == CHANGES - 4) {
        controls->low_cut_hz = 150;
        controls->high_cut_hz = 1000;
    } else if (which == CHANGES - 3) {
        controls->output_mode = TW_OUTPUT_NORMALIZED;
    } else {
        controls->bass = controls->middle = controls->treble = which == CHANGES - 2 ? 0 : 10;
    }
}

static void every_control_moves_without_a_click(void **state)
{
    (void)state;
    for (size_t which = 0; which < (size_t)2 * CHANGES; which++) {
        scene own = open_scene();
        play_for(&own, ACT);
        change(&own.controls, which / 2);
        play_for(&own, which % 2 == 0 ? ACT : 15 * BLOCK); // Then back again: once it has arrived, or on its way.
        own.controls = (tw_controls)TW_CONTROLS_INIT;
        own.controls.gate_threshold_db = -4;
        close_smooth_scene(&own);
    }
}

static void a_control_arrives_where_it_would_have_started(void **state)
{
    (void)state;
    for (size_t which = 0; which < CHANGES; which++) {
        scene moved = open_scene();
        scene still = open_scene();
        change(&still.controls, which);
        play_for(&still, SCENE);
        play_for(&moved, BLOCK);
        change(&moved.controls, which);
        play_for(&moved, SCENE - BLOCK);
        assert_near((double)moved.out[SCENE - 1], (double)still.out[SCENE - 1], 1e-4);
        close_smooth_scene(&moved);
        close_smooth_scene(&still);
    }
}

static void a_knob_that_is_turned_makes_no_zipper(void **state)
{
    (void)state;
    scene own = open_scene();
    play_for(&own, ACT);
    for (size_t step = 0; step < 10; step++) {
        own.controls.output_db -= 2;
        own.controls.bass += 0.5;
        play_for(&own, (size_t)10 * BLOCK);
    }
    close_smooth_scene(&own);
}

static void new_gear_fades_in_and_the_old_waits_to_be_freed(void **state)
{
    (void)state;
    scene own = open_scene();
    play_for(&own, ACT);
    tw_rig_collect(own.rig);
    tw_model *inverter = model_from(AMPLIFIER(-1, ""));
    give_quoted_amp(own.rig, AMPLIFIER(100, "")); // It is overtaken before it plays.
    give_amp(own.rig, inverter, NULL, 2);
    tw_model_free(inverter);
    float taps[ECHO + 1] = {[ECHO] = 1};
    give_cabinet(own.rig, taps, ECHO + 1, RATE);
    assert_int_equal(tw_rig_latency(own.rig), 0);
    play_for(&own, BLOCK);
    assert_false(tw_rig_needs_collecting(own.rig));
    play_for(&own, SCENE - own.played);
    assert_true(tw_rig_needs_collecting(own.rig));
    const size_t calls_before = allocator_calls;
    tw_rig_collect(own.rig);
    assert_false(tw_rig_needs_collecting(own.rig));
    assert_true(allocator_calls > calls_before);
    for (size_t t = LAST_ACT; t < SCENE; t++) {
        assert_near((double)own.out[t], -pow(10, -18.0 / 20) * (double)own.in[t - ECHO - tw_rig_latency(own.rig)],
                    1e-5);
    }
    close_smooth_scene(&own);
}

static void gear_that_comes_during_a_crossfade_waits_its_turn(void **state)
{
    (void)state;
    scene own = open_scene();
    play_for(&own, ACT);
    give_quoted_amp(own.rig, AMPLIFIER(-1, ""));
    play_for(&own, (size_t)25 * BLOCK);
    assert_int_equal(tw_rig_set_amp(own.rig, NULL, NULL), TW_OK);
    assert_int_equal(tw_rig_set_cabinet(own.rig, NULL, NULL), TW_OK);
    play_for(&own, SCENE - own.played);
    assert_memory_equal(own.out + LAST_ACT, own.in + LAST_ACT, ACT * sizeof(float));
    close_smooth_scene(&own);
}

static void assert_refused(tw_rig *rig, const char *quoted, size_t oversampling, double quality, const char *message)
{
    tw_model *model = model_from(quoted);
    const tw_amp_options options = {sizeof options, model, NULL, quality, oversampling, false};
    tw_error error;
    assert_int_not_equal(tw_rig_set_amp(rig, &options, &error), TW_OK);
    assert_contains(error.message, message);
    tw_model_free(model);
}

static void a_failed_load_leaves_the_sound_playing(void **state)
{
    (void)state;
    scene left_alone = open_scene();
    scene own = open_scene();
    play_for(&left_alone, SCENE);
    play_for(&own, ACT);
    assert_refused(own.rig, AMPLIFIER(1, ""), 3, 1, "1, 2 or 4");
    assert_refused(own.rig, AMPLIFIER(1, ""), 2, 7, "from 0 to 1");
    assert_refused(own.rig, AMPLIFIER(1, ",'sample_rate':500000"), 1, 1, "the model is at 500000 Hz");
    assert_refused(own.rig,
                   AMPLIFIER(1, ",'weights':[1,1,1],'config':{'receptive_field':1,'bias':false,'in_channels':3}"), 1, 1,
                   "takes 3 channels");
    assert_refused(own.rig,
                   AMPLIFIER(1, ",'weights':[1,1,1],'config':{'receptive_field':1,'bias':false,'out_channels':3}"), 1,
                   1, "gives 3 channels");
    const tw_cabinet_options silent = {sizeof silent, (const float[]){0}, 1, RATE, NULL};
    assert_int_equal(tw_rig_set_cabinet(own.rig, &silent, NULL), TW_ERR_INVALID);
    play_for(&own, SCENE - ACT);
    assert_memory_equal(own.out, left_alone.out, SCENE * sizeof(float));
    close_smooth_scene(&own);
    close_smooth_scene(&left_alone);
}

static void the_bypass_is_the_input_at_the_reported_latency(void **state)
{
    (void)state;
    scene own = open_scene();
    own.controls.bypass = true;
    own.controls.output_db = 6;
    play_for(&own, ACT);
    assert_memory_equal(own.out, own.in, ACT * sizeof(float));
    tw_model *model = model_from(AMPLIFIER(2, ""));
    give_amp(own.rig, model, NULL, 4);
    tw_model_free(model);
    play_for(&own, ACT);
    const size_t latency = tw_rig_latency(own.rig);
    assert_true(latency > 0 && tw_rig_needs_collecting(own.rig));
    assert_memory_equal(own.out + LAST_ACT - 100, own.in + LAST_ACT - 100 - latency, 100 * sizeof(float));
    own.controls.bypass = false;
    play_for(&own, ACT);
    assert_int_equal(tw_rig_latency(own.rig), latency);
    close_smooth_scene(&own);
}

/// What was ringing when a stage went to sleep must not come back when it wakes.
static void a_stage_wakes_with_no_memory(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        scene own = open_scene();
        float *reverb = make_noise(1, RATE, 0.1);
        give_cabinet(own.rig, reverb, RATE, RATE);
        memset(own.in + ACT, 0, LAST_ACT * sizeof(float));
        play_for(&own, ACT);
        own.controls.bypass = i == 0;
        own.controls.cabinet = i == 0;
        play_for(&own, ACT);
        own.controls = (tw_controls)TW_CONTROLS_INIT;
        play_for(&own, ACT);
        for (size_t t = LAST_ACT; t < SCENE; t++) {
            assert_true(own.out[t] == 0);
        }
        tw_rig_free(own.rig);
        free(own.in);
        free(own.out);
        free(reverb);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_control_moves_without_a_click),
        cmocka_unit_test(a_control_arrives_where_it_would_have_started),
        cmocka_unit_test(a_knob_that_is_turned_makes_no_zipper),
        cmocka_unit_test(new_gear_fades_in_and_the_old_waits_to_be_freed),
        cmocka_unit_test(gear_that_comes_during_a_crossfade_waits_its_turn),
        cmocka_unit_test(a_failed_load_leaves_the_sound_playing),
        cmocka_unit_test(the_bypass_is_the_input_at_the_reported_latency),
        cmocka_unit_test(a_stage_wakes_with_no_memory),
    };
    return start_counting() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
