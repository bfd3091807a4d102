// Fails each of the plugin's requests for memory in turn. The plugin is linked in, so that they can be reached.
#include "failing/failing.h"
#include "plugin/fixtures.h"

#include <string.h>

enum { PLAYED = 300 };

/// The host keeps its own instance of the bundle, and drives the linked plugin through it.
static host *self;
static LilvInstance linked;
static LilvState *saved;

static LV2_Handle instantiate(void)
{
    const LV2_Feature offered[] = {
        {LV2_URID__map, &urid_map}, {LV2_LOG__log, &self->log}, {LV2_WORKER__schedule, &self->schedule}};
    const LV2_Feature *const features[] = {&offered[0], &offered[1], &offered[2], NULL};
    return linked.lv2_descriptor->instantiate(linked.lv2_descriptor, 48000, BUNDLE, features);
}

static void starting_fails_with_a_reason(void **state)
{
    (void)state;
    size_t number = 0;
    for (bool failed = true; failed;) {
        fail_allocation(++number);
        LV2_Handle handle = instantiate();
        failed = stop_failing();
        assert_int_equal(handle == NULL, failed);
        if (failed) {
            assert_logged(self, "out of memory");
        } else {
            linked.lv2_descriptor->cleanup(handle);
        }
    }
    assert_true(number > 1);
}

static void listen(float heard[PLAYED])
{
    host_settle(self);
    host_run(self, (float *[]){dry}, (float *[]){heard}, PLAYED);
}

/// Repeats `change` until it gets through. Until then each failure is logged, and the sound stays. So does
/// the state, unless it is one that is refused, and so kept.
static void assert_all_or_nothing(void (*change)(const char *key, const char *name), const char *key, const char *name)
{
    float before[PLAYED];
    float after[PLAYED];
    listen(before);
    LilvState *state_before = host_snapshot(self);
    size_t number = 0;
    for (bool failed = true; failed;) {
        fail_allocation(++number);
        change(key, name);
        failed = stop_failing();
        listen(after);
        LilvState *state_after = host_snapshot(self);
        assert_int_equal(lilv_state_equals(state_before, state_after), failed && key != NULL);
        assert_true(key != NULL || lilv_state_equals(saved, state_after));
        lilv_state_free(state_after);
        if (failed) {
            assert_logged(self, "out of memory");
            assert_memory_equal(before, after, sizeof before);
        }
    }
    assert_true(number > 1);
    assert_string_equal(self->logged, "");
    assert_memory_not_equal(before, after, sizeof before);
    lilv_state_free(state_before);
}

static void choose(const char *key, const char *name)
{
    host_set_file(self, key, name);
    host_settle(self);
}

static void restore(const char *key, const char *name)
{
    (void)key, (void)name;
    lilv_state_restore(saved, self->instance, NULL, NULL, 0, NULL);
}

static void loading_and_restoring_change_all_or_nothing(void **state)
{
    (void)state;
    assert_all_or_nothing(choose, URN("model"), "amp.nam");
    assert_all_or_nothing(choose, URN("pedal"), "pedal.nam");
    assert_all_or_nothing(choose, URN("cabinet"), "cab.wav");

    saved = host_snapshot(self);
    choose(URN("model"), "sizes.nam");
    choose(URN("cabinet"), "");
    assert_all_or_nothing(restore, NULL, NULL);
    host_settle(self);
    assert_sounds_like(self, ALL_FILES);
    lilv_state_free(saved);
}

int main(void)
{
    prepare_fixtures("plugin_no_memory");
    self = host_create(URN("mono"), 48000, WORKER_QUEUED);
    LilvInstance *bundled = self->instance;
    linked.lv2_descriptor = lv2_descriptor(0);
    linked.lv2_handle = instantiate();
    self->instance = &linked;
    host_connect(self);
    lilv_instance_activate(&linked);
    const struct CMUnitTest tests[] = {cmocka_unit_test(starting_fails_with_a_reason),
                                       cmocka_unit_test(loading_and_restoring_change_all_or_nothing)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    linked.lv2_descriptor->cleanup(linked.lv2_handle);
    self->instance = bundled;
    host_free(self);
    close_world(NULL);
    return failures;
}
