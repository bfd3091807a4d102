// What the plugin promises to a host: its messages, its use of the worker, and a run that never allocates or locks.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl*): for RTLD_NEXT.
#include "plugin/fixtures.h"
#include "support/allocations.h"

#include <dlfcn.h>
#include <pthread.h>

static atomic_size_t lock_calls;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    lock_calls++;
    int (*real_lock)(pthread_mutex_t *) = NULL;
    void *address = dlsym(RTLD_NEXT, "pthread_mutex_lock");
    memcpy(&real_lock, &address, sizeof address);
    return real_lock(mutex);
}

typedef struct tally {
    size_t allocations, locks;
} tally;

/// Changes the files and every control while it plays, and counts what happens inside run().
static tally play_a_busy_session(worker_mode mode)
{
    host *self = host_create(URN("stereo"), 44100, mode);
    lilv_instance_activate(self->instance);
    host_save(self, "empty");
    const uint32_t first_control = (uint32_t)(host_port(self, "input_gain") - self->values);
    float least[MOST_PORTS];
    float most[MOST_PORTS];
    lilv_plugin_get_port_ranges_float(self->plugin, least, most, NULL);
    rng random = {7};
    tally counted = {0};
    for (size_t block = 0; block < 100; block++) {
        if (block % 30 == 2) {
            choose_all(self);
            host_get(self, NULL);
        } else if (block % 30 == 20) {
            host_set_file(self, URN("model"), "lost.nam");
        } else if (block == 55) {
            host_restore(self, "empty");
        }
        const size_t port = first_control + block % (self->inputs[0] - first_control);
        self->values[port] = (float)rng_uniform(&random, (double)least[port], (double)most[port]);
        *host_port(self, "enabled") = block / 10 == 7 ? 0 : 1;
        host_move_controller(self, block, block % 2 == 0 ? 7 : 81, (uint8_t)block);
        float out[2][1024];
        const size_t frames = block % 9 == 0 ? 0 : rng_between(&random, 1, COUNT_OF(out[0]));
        const tally before = {allocator_calls, lock_calls};
        host_run(self, (float *[]){dry, dry + 1}, (float *[]){out[0], out[1]}, frames);
        counted.allocations += allocator_calls - before.allocations;
        counted.locks += lock_calls - before.locks;
        host_work(self);
    }
    host_free(self);
    return counted;
}

static void run_never_allocates_or_locks(void **state)
{
    (void)state;
    if (!start_counting()) {
        skip();
    }
    for (worker_mode mode = WORKER_QUEUED; mode <= WORKER_ABSENT; mode++) {
        const tally counted = play_a_busy_session(mode);
        // A host that works inside run() shows that both counters see into the plugin.
        assert_int_equal(counted.allocations > 0, mode == WORKER_IMMEDIATE);
        assert_int_equal(counted.locks > 0, mode == WORKER_IMMEDIATE);
    }
}

static void files_may_have_long_names_in_any_script(void **state)
{
    (void)state;
    char folder[1500] = "";
    for (size_t i = 1; i <= 100; i++) {
        snprintf(folder + strlen(folder), sizeof folder - strlen(folder), "\xC3\xA9t\xC3\xA9, \xE6\xAD\x8C%s",
                 i % 10 == 0 ? "/" : " ");
    }
    setenv("FOLDER", folder, 1);
    run("mkdir -p \"$FOLDER\" && cp amp.nam \"$FOLDER/A.NAM\" && cp cab.wav \"$FOLDER/C.WAV\"", 0, NULL);
    static const char *const files[][2] = {{URN("model"), "A.NAM"}, {URN("cabinet"), "C.WAV"}, {URN("pedal"), "lost"}};
    host *self = host_start();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char path[sizeof folder + 8];
        snprintf(path, sizeof path, "%s%s", folder, files[i][1]);
        host_set_file(self, files[i][0], path);
    }
    host_settle(self);
    assert_logged(self, "\xE6\xAD\x8C/lost: cannot open");
    assert_sounds_like(self, "amp.nam --ir cab.wav");
    host_free(self);
}

static void a_bad_file_is_logged_with_its_cause_and_the_sound_goes_on(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {URN("model"), "lost.nam", "lost.nam: cannot open the file: No such file"},
        {URN("model"), "cab.wav", "cab.wav: this is audio, not an amp model"},
        {URN("model"), "cut.namb", "[E1"},
        {URN("model"), "three-in.nam", "three-in.nam: the model takes 3 channels"},
        {URN("model"), "\033[2J\xC2\x9B%s.nam", "/\\x1B[2J\\xC2\\x9B%s.nam: cannot open"},
        {URN("pedal"), "three-in.nam", "three-in.nam: the pedal takes 3 channels"},
        {URN("pedal"), ".", "this is a folder"},
        {URN("cabinet"), "pipe", "pipe: this is a pipe or a device"},
        {URN("cabinet"), "amp.nam", "amp.nam: cannot read it as audio"},
        {URN("cabinet"), "page.wav", "page.wav: cannot read it as audio: this is a web page"},
        {URN("cabinet"), "pointer.wav", "this is a Git LFS pointer"},
        {URN("cabinet"), "archive.wav", "this is a ZIP archive"},
        {URN("cabinet"), "empty.wav", "the file is empty"},
        {URN("cabinet"), "cut.wav", "the recording was cut off"},
        {URN("model"), "page.wav", "this is a web page"},
        {URN("model"), "pointer.wav", "this is a Git LFS pointer"},
        {URN("model"), "archive.wav", "this is a ZIP archive"},
        {URN("model"), "empty.wav", "the file is empty"},
        {URN("cabinet"), "silent.wav", "silent.wav: the impulse response is empty or silent"},
        {URN("cabinet"), "long.wav", "long.wav: the impulse response is longer than the limit of 20 seconds"},
    };
    save_quoted("three-in.nam", THREE_INPUTS);
    run("mkfifo pipe && tonewright convert amp.nam whole.namb && head -c 200 whole.namb >cut.namb", 0, "");
    run("echo '<html>' >page.wav && echo version https://git-lfs >pointer.wav && printf 'PK\\3\\4' >archive.wav && "
        ": >empty.wav && head -c 44 cab.wav >cut.wav",
        0, NULL);
    enum { TOO_LONG = 20 * 8000 + 1 };
    float *silence = zeroed_samples(TOO_LONG);
    write_audio("silent.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1, silence, 10);
    write_audio("long.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 1, silence, TOO_LONG);
    free(silence);
    float *expected = rendered("dry.wav", ALL_FILES);

    host *self = host_start();
    choose_all(self);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host_settle(self);
        host_set_file(self, cases[i][0], cases[i][1]);
        float *played = host_play(self, dry, FRAMES, 100);
        assert_logged(self, cases[i][2]);
        assert_memory_equal(played, expected, sizeof dry);
        free(played);
    }
    free(expected);
    host_free(self);
}

static void of_files_asked_for_together_the_last_good_one_plays(void **state)
{
    (void)state;
    host *self = host_start();
    for (int i = 0; i < 10; i++) {
        host_set_file(self, URN("model"), "sizes.nam");
    }
    choose_all(self);
    host_set_file(self, URN("model"), "lost.nam");
    host_set_file(self, URN("model"), "cab.wav");
    host_set_file(self, URN("cabinet"), "amp.nam");
    host_settle(self);
    assert_logged(self, "lost.nam: cannot open the file");
    assert_sounds_like(self, ALL_FILES);
    host_free(self);
}

static void odd_messages_do_no_harm(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    host_set_value(self, URN("model"), LV2_ATOM__Int, &(int32_t){0}, sizeof(int32_t));
    host_set_value(self, NULL, LV2_ATOM__Path, "", 1);
    host_set_file(self, URN("other"), "");
    static char endless[5000];
    host_set_value(self, URN("pedal"), LV2_ATOM__Path, memset(endless, 'x', sizeof endless), sizeof endless);
    assert_sounds_like(self, ALL_FILES);
    assert_logged(self, "the path is longer than the limit");
    host_free(self);
}

static void the_host_is_told_which_file_plays(void **state)
{
    (void)state;
    host *self = host_start();
    host_get(self, NULL);
    host_poll(self);
    assert_string_equal(host_notified_path(self, URN("model")), "");
    assert_string_equal(host_notified_path(self, URN("cabinet")), "");

    host_set_file(self, URN("model"), "amp.nam");
    host_poll(self);
    assert_null(host_notified_path(self, URN("model")));
    host_work(self);
    host_poll(self);
    assert_contains(host_notified_path(self, URN("model")), "/amp.nam");
    assert_null(host_notified_path(self, URN("pedal")));
    assert_non_null(host_notification(self, LV2_STATE__StateChanged, NULL));
    host_settle(self);
    assert_null(host_notification(self, LV2_PATCH__Set, NULL));

    host_set_file(self, URN("model"), "lost.nam");
    host_poll(self);
    host_work(self);
    host_poll(self);
    assert_contains(host_notified_path(self, URN("model")), "/amp.nam");
    assert_null(host_notification(self, LV2_STATE__StateChanged, NULL));

    // An answer that does not fit comes whole, in a later run.
    host_get(self, URN("model"));
    for (self->notify_capacity = 16; self->notify_capacity < ATOM_CAPACITY; self->notify_capacity++) {
        host_poll(self);
        if (host_notified_path(self, URN("model")) != NULL) {
            break;
        }
    }
    assert_contains(host_notified_path(self, URN("model")), "/amp.nam");
    assert_null(host_notified_path(self, URN("cabinet")));
    host_free(self);
}

static void the_cabinet_answers_to_both_its_uris(void **state)
{
    (void)state;
    static const char *const uris[] = {URN("speaker"), URN("cabinet")};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        host *self = host_create(URN("mono"), 48000, WORKER_IMMEDIATE);
        lilv_instance_activate(self->instance);
        host_set_file(self, URN("model"), "amp.nam");
        host_set_file(self, uris[i], "cab.wav");
        host_poll(self);
        assert_contains(host_notified_path(self, uris[0]), "/cab.wav");
        assert_contains(host_notified_path(self, uris[1]), "/cab.wav");
        host_get(self, uris[i]);
        host_poll(self);
        assert_contains(host_notified_path(self, uris[i]), "/cab.wav");
        assert_null(host_notified_path(self, uris[1 - i]));
        assert_sounds_like(self, "amp.nam --ir cab.wav");
        host_free(self);
    }
}

static void a_full_or_emptied_queue_loses_nothing(void **state)
{
    (void)state;
    host *self = host_start();
    self->mode = WORKER_FULL;
    host_set_file(self, URN("model"), "sizes.nam");
    host_poll(self);
    choose_all(self);
    host_poll(self);
    self->mode = WORKER_QUEUED;
    host_settle(self);
    assert_sounds_like(self, ALL_FILES);

    host_set_file(self, URN("pedal"), "");
    host_poll(self);
    lilv_instance_deactivate(self->instance);
    self->queued = 0;
    lilv_instance_activate(self->instance);
    host_settle(self);
    assert_sounds_like(self, "amp.nam --ir cab.wav");
    host_free(self);
}

static void a_swept_knob_does_not_flood_a_slow_worker(void **state)
{
    (void)state;
    host *self = host_start();
    host_set_file(self, URN("model"), "sizes.nam");
    for (int step = 100; step >= 0; step--) {
        *host_port(self, "quality") = (float)step / 100;
        host_poll(self);
    }
    assert_int_equal(self->queued, 1);
    host_settle(self);
    assert_sounds_like(self, "sizes.nam --quality 0");
    host_free(self);
}

static void a_worker_that_runs_at_once_takes_effect_at_once(void **state)
{
    (void)state;
    host *self = host_create(URN("mono"), 48000, WORKER_IMMEDIATE);
    lilv_instance_activate(self->instance);
    choose_all(self);
    assert_sounds_like(self, ALL_FILES);
    host_free(self);
}

static void replaced_gear_goes_to_the_worker_to_be_freed(void **state)
{
    (void)state;
    host *self = host_start();
    free(host_play(self, dry, 64, 64));
    host_set_file(self, URN("model"), "amp.nam");
    free(host_play(self, dry, FRAMES, 64));
    assert_int_equal(self->requests, 2);
    host_free(self);
}

static void a_rate_that_it_cannot_play_is_refused(void **state)
{
    (void)state;
    host *self = host_create(URN("mono"), 1000, WORKER_QUEUED);
    assert_null(self->instance);
    assert_logged(self, "cannot start: ");
    host_free(self);
}

/// This is all that lv2apply offers.
static void a_host_with_no_features_and_no_messages_gets_the_built_in_amp(void **state)
{
    (void)state;
    host *self = host_start();
    float *expected = host_play(self, dry, FRAMES, 64);
    lilv_instance_free(self->instance);
    self->instance = lilv_plugin_instantiate(self->plugin, 48000, NULL);
    assert_non_null(self->instance);
    for (uint32_t i = (uint32_t)(host_port(self, "enabled") - self->values); i < self->inputs[0]; i++) {
        lilv_instance_connect_port(self->instance, i, &self->values[i]);
    }
    lilv_instance_activate(self->instance);
    float *played = host_play(self, dry, FRAMES, 1);
    assert_memory_equal(played, expected, sizeof dry);
    free(played);
    free(expected);
    host_free(self);
}

int main(void)
{
    prepare_fixtures("plugin_hosts");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_never_allocates_or_locks),
        cmocka_unit_test(files_may_have_long_names_in_any_script),
        cmocka_unit_test(a_bad_file_is_logged_with_its_cause_and_the_sound_goes_on),
        cmocka_unit_test(of_files_asked_for_together_the_last_good_one_plays),
        cmocka_unit_test(odd_messages_do_no_harm),
        cmocka_unit_test(the_host_is_told_which_file_plays),
        cmocka_unit_test(the_cabinet_answers_to_both_its_uris),
        cmocka_unit_test(a_full_or_emptied_queue_loses_nothing),
        cmocka_unit_test(a_swept_knob_does_not_flood_a_slow_worker),
        cmocka_unit_test(a_worker_that_runs_at_once_takes_effect_at_once),
        cmocka_unit_test(replaced_gear_goes_to_the_worker_to_be_freed),
        cmocka_unit_test(a_rate_that_it_cannot_play_is_refused),
        cmocka_unit_test(a_host_with_no_features_and_no_messages_gets_the_built_in_amp),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
