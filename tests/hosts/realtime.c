// The audio thread never allocates or locks, whatever the main thread does. This is built once for each format, and
// again under ThreadSanitizer.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl*): for RTLD_NEXT.
#include "hosts/session.h"
#include "support/allocations.h"

#include <dlfcn.h>
#include <string.h>

static _Thread_local size_t lock_calls;

// ThreadSanitizer has to see each lock itself.
#ifndef THREAD_SANITIZED
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    lock_calls++;
    int (*real_lock)(pthread_mutex_t *) = NULL;
    void *address = dlsym(RTLD_NEXT, "pthread_mutex_lock");
    memcpy(&real_lock, &address, sizeof address);
    return real_lock(mutex);
}
#endif

static size_t count_forbidden_calls(void)
{
    return allocator_calls_of_thread + lock_calls;
}

static size_t forbidden_calls_in_a_busy_session(bool offline)
{
    audio_thread tracks[] = {{.host = host_create(1, 2)}, {.host = host_create(2, 2)}};
    for (audio_thread *track = tracks; track != tracks + COUNT_OF(tracks); track++) {
        track->automates = true;
        track->count_forbidden_calls = count_forbidden_calls;
        host_set_offline(track->host, offline);
        assert_true(load_file(track->host, "full.rig") && host_activate(track->host, 44100));
        start_audio(track);
    }
    for (size_t round = 0; round < (offline ? 1 : COUNT_OF(tracks)); round++) {
        audio_thread *track = &tracks[round % COUNT_OF(tracks)];
        stream saved = saved_state(track->host);
        assert_true(load_file(track->host, "full.rig"));
        await_blocks(track, 15);
        assert_false(load_file(track->host, "cab.wav"));
        assert_true(host_load(track->host, &saved));
        host_get(track->host, TW_PARAMETER_BASS);
        host_latency(track->host);
        host_tail(track->host);
        await_blocks(track, 15);
        free(saved.bytes);
    }
    for (audio_thread *track = tracks; track != tracks + COUNT_OF(tracks); track++) {
        stop_audio(track);
        host_free(track->host);
    }
    return tracks[0].forbidden_calls + tracks[1].forbidden_calls;
}

static void playing_never_allocates_or_locks(void **state)
{
    (void)state;
    if (!start_counting()) {
        skip();
    }
    assert_int_equal(forbidden_calls_in_a_busy_session(false), 0);
    // A bounce builds amps on the audio thread, which shows that the counters see into the plugin.
    assert_true(forbidden_calls_in_a_busy_session(true) > 0);
}

static void a_sound_that_is_saved_while_it_plays_matches_render(void **state)
{
    (void)state;
    audio_thread track = {.host = start_host(1, 1, NULL)};
    start_audio(&track);
    assert_true(load_file(track.host, "full.rig"));
    await_blocks(&track, 20);
    free(saved_state(track.host).bytes);
    stop_audio(&track);
    assert_sounds_like(track.host, FULL_SOUND);
    host_free(track.host);
}

int main(void)
{
    prepare_session(TEST_NAME);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playing_never_allocates_or_locks),
        cmocka_unit_test(a_sound_that_is_saved_while_it_plays_matches_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
