// The window inside a host's own, while the plugin plays. This is built once for each format.
#include "hosts/parent.h"
#include "hosts/session.h"
#include "plugin/window/window.h"
#include "support/child.h"

#include <string.h>

static void await_window(host *self, uintptr_t parent, int scale)
{
    assert_int_equal(host_notices(self)->width, scale * WINDOW_WIDTH);
    assert_int_equal(host_notices(self)->height, scale * WINDOW_HEIGHT);
    for (unsigned waits = 0; width_of_child(parent) != scale * WINDOW_WIDTH; keep_waiting(&waits, "the window")) {
        host_idle(self);
    }
}

static void windows_open_scale_and_close_while_it_plays(void **state)
{
    (void)state;
    audio_thread tracks[] = {{.host = start_host(1, 1, "full.rig")},
                             {.host = start_host(2, 2, NULL), .automates = true}};
    const uintptr_t parents[] = {make_parent(2 * WINDOW_WIDTH, 2 * WINDOW_HEIGHT),
                                 make_parent(2 * WINDOW_WIDTH, 2 * WINDOW_HEIGHT)};
    start_audio(&tracks[0]);
    start_audio(&tracks[1]);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(tracks); i++) {
            const int scale = round == 0 && i == 0 ? 2 : 1; // Drawing at 200% is slow without a graphics card.
            assert_true(host_open_window(tracks[i].host, parents[i], scale));
            await_window(tracks[i].host, parents[i], scale);
        }
        for (size_t i = 0; i < COUNT_OF(tracks); i++) {
            host_scale_window(tracks[i].host, 1);
            await_window(tracks[i].host, parents[i], 1);
            await_blocks(&tracks[i], 2);
            host_close_window(tracks[i].host);
            assert_false(has_child(parents[i]));
        }
    }
    stop_audio(&tracks[0]);
    stop_audio(&tracks[1]);
    assert_sounds_like(tracks[0].host, FULL_SOUND);
    assert_int_equal(host_notices(tracks[1].host)->edits + host_notices(tracks[1].host)->strays, 0);
    host_free(tracks[0].host);
    host_free(tracks[1].host);
}

/// It scrolls along rows until it meets a knob, so that it need not know the layout.
static void turn_a_knob(audio_thread *track, uintptr_t parent)
{
    enum { STEP = 40, COLUMNS = WINDOW_WIDTH / STEP, ROWS = WINDOW_HEIGHT / STEP };
    const notices *heard = host_notices(track->host);
    for (int row = 0; heard->begun == 0; row++) {
        assert_true(row < ROWS);
        for (int column = 0; column < COLUMNS; column++) {
            scroll_in_child(parent, column * STEP, row * STEP);
        }
        host_idle(track->host);
        await_blocks(track, 2);
    }
}

static void a_knob_makes_a_gesture_and_lets_go_of_a_refused_state(void **state)
{
    (void)state;
    audio_thread track = {.host = start_host(1, 1, NULL)};
    assert_false(load_file(track.host, "cab.wav"));
    const uintptr_t parent = make_parent(2 * WINDOW_WIDTH, 2 * WINDOW_HEIGHT);
    start_audio(&track);
    assert_true(host_open_window(track.host, parent, 1));
    await_window(track.host, parent, 1);
    stream kept = saved_state(track.host);
    assert_memory_equal(kept.bytes, "RIFF", 4);

    turn_a_knob(&track, parent);
    host_close_window(track.host);
    await_blocks(&track, 2);
    stop_audio(&track);
    const notices *heard = host_notices(track.host);
    assert_true(heard->edits > 0 && heard->strays == 0 && heard->begun == heard->ended);
    const tw_parameter *turned = tw_parameter_at(heard->edited);
    assert_true(heard->value > turned->plugin_range.default_value);
    assert_near(host_get(track.host, heard->edited), heard->value, 1e-9);
    stream saved = saved_state(track.host);
    assert_contains(saved.bytes, turned->id);
    host_free(track.host);
    free(kept.bytes);
    free(saved.bytes);
}

int main(void)
{
    prepare_session(TEST_NAME);
    open_screen();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_open_scale_and_close_while_it_plays),
        cmocka_unit_test(a_knob_makes_a_gesture_and_lets_go_of_a_refused_state),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    close_screen();
    return failures;
}
