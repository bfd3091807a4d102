// The window without a display: its layout, its folder lists, its values, and what a person does there.
#include "player/stage.h"
#include "plugin/window/browser.h"
#include "plugin/window/captions.h"
#include "plugin/window/values.h"
#include "support/decimal_comma.h"
#include "support/rng.h"
#include "window/desk.h"

#include <stdio.h>

static player *playing;
static panel *shown;

static int open_panel(void **state)
{
    (void)state;
    playing = start_bare((player_options){.host_works = true});
    shown = panel_create(&(window_options){.player = playing});
    return shown == NULL;
}

static int close_panel(void **state)
{
    (void)state;
    panel_free(shown);
    player_free(playing);
    return 0;
}

/// Checks that each widget is inside the window and each control can be hit. Returns a bit for each parameter there.
static uint64_t check_layout(void)
{
    layout widgets;
    lay_out(shown, &widgets);
    assert_true(widgets.count < MAX_WIDGETS);
    uint64_t parameters = 0;
    for (const widget *each = widgets.widgets; each != widgets.widgets + widgets.count; each++) {
        const box area = each->box;
        assert_true(area.x >= 0 && area.width > 0 && area.x + area.width <= WINDOW_WIDTH);
        assert_true(area.y >= 0 && area.height > 0 && area.y + area.height <= WINDOW_HEIGHT);
        if (each->action != ACTION_NONE) {
            assert_ptr_equal(widget_at(&widgets, (point){area.x + 2, area.y + 2}), each);
        }
        parameters |= parameter_of(each) == PLAYER_NONE ? 0 : (uint64_t)1 << (unsigned)each->index;
    }
    return parameters;
}

static void every_parameter_has_a_control(void **state)
{
    (void)state;
    uint64_t found = check_layout();
    shown->shows_paths = true;
    found |= check_layout();
    shown->shows_b = true;
    found |= check_layout();
    panel_show_page(shown, PAGE_SETTINGS);
    found |= check_layout();
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        if ((found >> i & 1U) == 0) {
            fail_msg("the layout has no control for %s", tw_parameter_at(i)->id);
        }
    }
}

static void every_shown_value_reads_back(void **state)
{
    (void)state;
    use_decimal_comma();
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        for (int step = 0; step <= 200 && parameter->kind == TW_KIND_NUMBER; step++) {
            const double set = value_at_position(parameter, step / 200.0);
            double read_back = (double)NAN;
            assert_true(value_from_text(parameter, text_of_value(parameter, set).text, &read_back));
            assert_near(read_back, set, 1e-9);
            assert_true(set == parameter->plugin_range.maximum ||
                        value_after_scroll(parameter, set, 1, step % 2 == 0) > set);
        }
    }
    assert_string_equal(text_of_value(tw_parameter_find("input_gain"), 3).text, "+3.0 dB");
    assert_string_equal(text_of_value(tw_parameter_find("input_gain"), -0.01).text, "0.0 dB");
    assert_string_equal(text_of_value(tw_parameter_find("high_cut"), 8050).text, "8.05 kHz");
    assert_string_equal(text_of_value(tw_parameter_find("b.pan"), -0.3).text, "L 30");
    setlocale(LC_NUMERIC, "C");
}

static void typed_values_are_numbers_in_range(void **state)
{
    (void)state;
    const tw_parameter *cut = tw_parameter_find("high_cut");
    double value = 0;
    assert_true(value_from_text(cut, " 6,5K ", &value) && value == 6500);
    assert_true(value_from_text(cut, "99999999999", &value) && value == 20000);
    static const char *const refused[] = {"", "-", ".", "nan", "1.2.3", "5 dB", "--5"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(value_from_text(cut, refused[i], &value));
    }
}

static void a_large_folder_is_sorted_filtered_and_scrolled(void **state)
{
    (void)state;
    run("mkdir -p many/zebra && cd many && mkfifo pipe.nam && touch ._Amp.nam notes.txt && "
        "seq -f 'Amp %g.NAM' 2000 | tr '\\n' '\\0' | xargs -0 touch",
        0, NULL);
    char path[TW_PATH_SIZE];
    assert_true(tw_real_path("many", path));
    const browser *files = &shown->browser;
    browser_open(shown, PAGE_CHOOSE, PLAYER_PEDAL);
    browser_enter_folder(shown, path);
    assert_int_equal(files->list.count, 2001);
    assert_string_equal(browser_entry(files, 0)->name, "zebra");
    assert_string_equal(browser_entry(files, 10)->name, "Amp 10.NAM");

    input_press(shown, (point){958, 300}, 0); // The scrollbar.
    input_move(shown, (point){958, 2000}, false);
    input_release(shown);
    assert_int_equal(files->first_row, 2001 - LIST_ROWS);
    input_scroll(shown, (point){500, 300}, 1, false);
    assert_int_equal(files->first_row, 2001 - LIST_ROWS - 3);
    check_layout();

    input_type(shown, "999 aMP");
    assert_int_equal(files->list.match_count, 2);
    assert_int_equal(files->first_row, 0);
    input_press_key(shown, KEY_PAGE_DOWN);
    assert_string_equal(browser_entry(files, files->current)->name, "Amp 1999.NAM");

    browser_enter_folder(shown, "/no/such/folder");
    assert_contains(panel_error(shown), "/no/such/folder: No such");
    assert_string_equal(files->list.path, path);
    browser_go_up(shown);
    assert_string_equal(browser_entry(files, files->current)->name, "many");
}

static void typing_keeps_to_whole_characters(void **state)
{
    (void)state;
    browser_open(shown, PAGE_SAVE, SLOT_RIG);
    check_layout();
    static const char *const keys[] = {"\xC3\xA9", "\xFF", "\t", "\xE7\x9C\x9F"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        input_type(shown, keys[i]);
    }
    input_press_key(shown, KEY_BACKSPACE);
    assert_string_equal(shown->browser.field.text, "\xC3\xA9");
    for (size_t i = 0; i < TW_PATH_SIZE; i++) {
        input_type(shown, "x");
    }
    input_press_key(shown, KEY_ENTER);
    assert_contains(panel_error(shown), "...: File name too long");
}

/// The part of the window, from 0 to 1, that must be painted again by then.
static float change_by(double now)
{
    static layout before;
    static layout after;
    box areas[MAX_CHANGES];
    lay_out(shown, &before);
    shown->needs_drawing = false;
    panel_refresh(shown, now);
    lay_out(shown, &after);
    float size = 0;
    for (size_t i = changed_areas(&before, &after, areas); i-- > 0;) {
        size += areas[i].width * areas[i].height;
    }
    return shown->needs_drawing ? 1 : size / (WINDOW_WIDTH * WINDOW_HEIGHT);
}

static void only_a_change_is_drawn(void **state)
{
    (void)state;
    assert_true(change_by(1) == 0);
    player_set_parameter(playing, TW_PARAMETER_BASS, 1, PLAYER_FROM_HOST);
    const float knob = change_by(2);
    assert_true(knob > 0 && knob < 0.05F);
    assert_true(change_by(3) == 0);
    player_set_parameter(playing, TW_PARAMETER_A_PAN, 1, PLAYER_FROM_HOST); // It unfolds the paths' strip.
    assert_true(change_by(4) == 1);
}

static void a_clip_light_stays_on_for_a_while(void **state)
{
    (void)state;
    float samples[BLOCK] = {1.5F, 1.5F, 1.5F, 1.5F};
    player_process(playing, (const float *[]){samples}, (float *[]){samples}, BLOCK);
    assert_true(change_by(1) > 0);
    assert_int_equal(meter_segments(&shown->input), METER_SEGMENTS);
    assert_true(change_by(2) > 0 && shown->input.clipped);
    assert_true(change_by(5) > 0 && !shown->input.clipped);
    assert_int_equal(meter_segments(&shown->input), 0);
}

static void a_lowered_volume_pedal_is_named(void **state)
{
    (void)state;
    move_controller(playing, PLAYER_VOLUME_CONTROLLER, 64);
    gain_of(playing);
    panel_refresh(shown, 1);
    assert_string_equal(message_caption(shown, NULL).text, "The MIDI volume pedal turns the output down by 12 dB");
}

static void a_refused_state_is_kept_until_a_knob_moves(void **state)
{
    (void)state;
    assert_false(player_load_state(playing, "damaged", 7));
    panel_refresh(shown, 1);
    assert_contains(message_caption(shown, NULL).text, "cannot restore");
    assert_contains(message_caption(shown, NULL).text, "saved state is kept");
    panel_clear_error(shown);
    input_press(shown, (point){644, 166}, 0); // The bass knob.
    panel_refresh(shown, 1);
    assert_contains(message_caption(shown, NULL).text, "saved state is kept");
    input_move(shown, (point){644, 146}, false);
    panel_refresh(shown, 2);
    assert_string_equal(message_caption(shown, NULL).text, "");
}

static int in_gesture = PLAYER_NONE;
static size_t edit_count;

static void begin_edit(void *context, size_t parameter)
{
    (void)context;
    assert_int_equal(in_gesture, PLAYER_NONE);
    in_gesture = (int)parameter;
}

static void edit(void *context, size_t parameter, double value)
{
    (void)context;
    assert_int_equal(in_gesture, parameter);
    assert_near(player_parameter(playing, parameter), value, 1e-5);
    edit_count++;
}

static void end_edit(void *context, size_t parameter)
{
    (void)context;
    assert_int_equal(in_gesture, parameter);
    in_gesture = PLAYER_NONE;
}

/// It may save rigs, so nothing here leads out of the test's folder.
static void act_at_random(rng *random, double now)
{
    static const input_key keys[] = {KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_UP, KEY_DOWN, KEY_PAGE_DOWN, KEY_END};
    static const char *const letters[] = {"a", "m", "7", "-", " ", "\xC3\xA9"};
    static layout widgets;
    lay_out(shown, &widgets);
    const point where = centre_of(widgets.widgets[rng_between(random, 0, widgets.count - 1)].box);
    const widget *under = widget_at(&widgets, where);
    switch (rng_between(random, 0, 8)) {
    case 0:
        input_release(shown);
        break;
    case 1:
        input_right_click(shown, where);
        break;
    case 2:
        input_move(shown, where, rng_chance(random, 0.5));
        break;
    case 3:
        input_scroll(shown, where, rng_uniform(random, -3, 3), rng_chance(random, 0.5));
        break;
    case 4:
        input_press_key(shown, keys[rng_between(random, 0, COUNT_OF(keys) - 1)]);
        break;
    case 5:
        input_type(shown, letters[rng_between(random, 0, COUNT_OF(letters) - 1)]);
        break;
    default:
        if (under == NULL || (under->action != ACTION_UP && under->action != ACTION_PLACE)) {
            input_press(shown, where, now);
        }
    }
}

static void any_input_makes_whole_gestures(void **state)
{
    (void)state;
    shown->host = (window_host){begin_edit, edit, end_edit, NULL};
    shown->has_midi = true;
    rng random = {18};
    for (int step = 0; step < 5000; step++) {
        act_at_random(&random, step * 0.1);
        if (step % 25 == 0) {
            player_work(playing);
        }
        panel_refresh(shown, step * 0.1);
        assert_int_equal(player_get_tuning(playing).on, shown->page == PAGE_TUNER);
    }
    input_release(shown);
    assert_int_equal(in_gesture, PLAYER_NONE);
    assert_true(edit_count > 100);
}

int main(void)
{
    prepare_stage("test_panel");
#define WITH_PANEL(name) cmocka_unit_test_setup_teardown(name, open_panel, close_panel)
    const struct CMUnitTest tests[] = {WITH_PANEL(every_parameter_has_a_control),
                                       cmocka_unit_test(every_shown_value_reads_back),
                                       cmocka_unit_test(typed_values_are_numbers_in_range),
                                       WITH_PANEL(a_large_folder_is_sorted_filtered_and_scrolled),
                                       WITH_PANEL(typing_keeps_to_whole_characters),
                                       WITH_PANEL(only_a_change_is_drawn),
                                       WITH_PANEL(a_clip_light_stays_on_for_a_while),
                                       WITH_PANEL(a_lowered_volume_pedal_is_named),
                                       WITH_PANEL(a_refused_state_is_kept_until_a_knob_moves),
                                       WITH_PANEL(any_input_makes_whole_gestures)};
    const int failed = run_scenarios();
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
