// The audio thread, the worker and the main thread all use the LV2 at once. This is built again under ThreadSanitizer.
#include "plugin/fixtures.h"
#include "support/child.h"

#include <pthread.h>
#include <time.h>

typedef struct performance {
    host *self;
    float *pedal_switch; ///< If it is not NULL, this port and a MIDI controller move in every block.
    atomic_bool over;
    atomic_size_t blocks;
    pthread_t audio, worker;
} performance;

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
}

static void *keep_playing(void *context)
{
    performance *show = context;
    for (; !show->over; pause_briefly()) {
        if (show->pedal_switch != NULL) {
            *show->pedal_switch = 1 - *show->pedal_switch;
            host_move_controller(show->self, 9, 80, (uint8_t)(show->blocks % 128));
        }
        float out[64];
        host_run(show->self, (float *[]){dry}, (float *[]){out}, COUNT_OF(out));
        show->blocks++;
    }
    return NULL;
}

static void *keep_working(void *context)
{
    performance *show = context;
    for (; !show->over; pause_briefly()) {
        host_work(show->self);
    }
    return NULL;
}

/// Restores no files and all files in turn. Returns how often a save gave another state than was just restored.
static size_t restore_and_save_during(performance *show)
{
    host *self = show->self;
    LilvState *states[2] = {host_snapshot(self)};
    choose_all(self);
    host_settle(self);
    states[1] = host_snapshot(self);
    assert_false(lilv_state_equals(states[0], states[1]));

    assert_int_equal(pthread_create(&show->audio, NULL, keep_playing, show), 0);
    assert_int_equal(pthread_create(&show->worker, NULL, keep_working, show), 0);
    size_t mismatches = 0;
    for (size_t round = 0; round < 10; round++) {
        const size_t target = show->blocks + 2;
        for (unsigned waits = 0; show->blocks < target;) {
            keep_waiting(&waits, "the audio thread");
        }
        lilv_state_restore(states[round % 2], self->instance, NULL, NULL, 0, NULL);
        LilvState *saved = host_snapshot(self);
        mismatches += !lilv_state_equals(saved, states[round % 2]);
        lilv_state_free(saved);
    }
    show->over = true;
    pthread_join(show->audio, NULL);
    pthread_join(show->worker, NULL);
    lilv_state_free(states[0]);
    lilv_state_free(states[1]);
    return mismatches;
}

static void saving_and_restoring_are_safe_while_it_plays_and_works(void **state)
{
    (void)state;
    host *self = host_start();
    assert_int_equal(restore_and_save_during(&(performance){.self = self}), 0);
    host_settle(self);
    assert_sounds_like(self, ALL_FILES);
    host_free(self);
}

static void ports_and_controllers_may_move_meanwhile(void **state)
{
    (void)state;
    host *self = host_start();
    float *pedal_switch = host_port(self, "pedal_on");
    restore_and_save_during(&(performance){.self = self, .pedal_switch = pedal_switch});
    *pedal_switch = 0;
    host_move_controller(self, 0, 80, 0);
    host_settle(self);
    assert_sounds_like(self, "amp.nam --ir cab.wav");
    host_free(self);
}

int main(void)
{
    prepare_fixtures(TEST_NAME);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_and_restoring_are_safe_while_it_plays_and_works),
        cmocka_unit_test(ports_and_controllers_may_move_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
