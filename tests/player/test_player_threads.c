// Two players in one process, each with its worker, an audio thread, a window and a host, all at once.
#include "os/clock.h"
#include "os/thread.h"
#include "player/stage.h"

#include <stdatomic.h>

enum { PLAYERS = 2, ROUNDS = 30 };

typedef struct performance {
    player *self;
    atomic_bool over;
    atomic_uint blocks, faults;
    player_snapshot shown;
    tw_thread audio, window;
} performance;

static void *keep_playing(void *context)
{
    performance *show = context;
    rng random = {1};
    while (!show->over) {
        float samples[512];
        rng_fill(&random, samples, COUNT_OF(samples), 0.1);
        player_begin_block(show->self, (const float *[]){samples}, (float *[]){samples}, COUNT_OF(samples));
        player_play_until(show->self, 100);
        player_set_parameter(show->self, TW_PARAMETER_BASS, show->blocks % 10, PLAYER_FROM_HOST);
        player_midi(show->self, (const uint8_t[]){CONTROL_CHANGE, show->blocks % 2 == 0 ? 11 : 7, 127}, 3);
        if (show->blocks % 8 == 0) {
            player_request_file(show->self, PLAYER_PEDAL, "sizes.nam");
        }
        player_end_block(show->self);
        player_take_changes(show->self);
        show->faults += !isfinite(samples[0]);
        show->blocks++;
        tw_sleep(1);
    }
    return NULL;
}

static void *keep_clicking(void *context)
{
    static const char *const files[] = {"both.rig", "half.nam", "lost.rig", "quiet.rig", "sizes.nam"};
    performance *show = context;
    for (unsigned click = 0; !show->over; click++) {
        player_request_file(show->self, PLAYER_MODEL, files[click % COUNT_OF(files)]);
        player_set_parameter(show->self, TW_PARAMETER_QUALITY, click % 2, PLAYER_FROM_USER);
        player_set_tuner(show->self, click % 8 != 0);
        player_learn(show->self, click % 3 == 0 ? TW_PARAMETER_TREBLE : PLAYER_NONE);
        player_get_snapshot(show->self, &show->shown);
        player_take_meters(show->self);
        player_get_tuning(show->self);
        tw_sleep(3);
    }
    return NULL;
}

static void save_and_restore(performance *show)
{
    for (const unsigned before = show->blocks; show->blocks < before + 3;) {
        tw_sleep(1);
    }
    tw_buffer bytes = {0};
    show->faults += !player_save_state(show->self, append_to_buffer, &bytes);
    show->faults += player_load_state(show->self, "damaged", strlen("damaged"));
    show->faults += !player_load_state(show->self, bytes.data, bytes.size);
    player_forget_controller(show->self, TW_PARAMETER_TREBLE);
    tw_buffer_free(&bytes);
}

static void every_thread_may_act_at_once(void **state)
{
    (void)state;
    static performance shows[PLAYERS];
    for (performance *show = shows; show < shows + PLAYERS; show++) {
        show->self = start_bare((player_options){0});
        load(show->self, PLAYER_MODEL, "half.nam");
        assert_true(tw_thread_start(&show->audio, keep_playing, show));
        assert_true(tw_thread_start(&show->window, keep_clicking, show));
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        save_and_restore(&shows[round % PLAYERS]);
    }
    for (performance *show = shows; show < shows + PLAYERS; show++) {
        show->over = true;
        tw_thread_join(&show->audio);
        tw_thread_join(&show->window);
        assert_int_equal(show->faults, 0);
        player_set_tuner(show->self, false);
        player_request_file(show->self, PLAYER_MODEL, "quiet.rig");
        do { // Only the player's own thread is left to load it.
            tw_sleep(1);
            player_get_snapshot(show->self, &show->shown);
        } while (show->shown.loading);
        assert_near(gain_of(show->self), 0.2, 1e-6);
        player_free(show->self);
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    prepare_stage(strstr(argv[0], "tsan") != NULL ? "player_threads_tsan" : "player_threads");
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_thread_may_act_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
