// What a person does in the window, checked against the player's own state.
#include "player/stage.h"
#include "plugin/window/browser.h"
#include "plugin/window/captions.h"
#include "support/child.h"
#include "window/desk.h"

#include <stdio.h>

static player *playing;
static const panel *shown;
static char here[TW_PATH_SIZE];
static char gestures[4096]; ///< What the host heard: [ and ] with the parameter's id, and = for each value.
static double last_edit;

static void note(char mark, const char *id)
{
    const size_t length = strlen(gestures);
    snprintf(gestures + length, sizeof gestures - length, "%c%s", mark, id);
}

static void begin_edit(void *context, size_t parameter)
{
    (void)context;
    note('[', tw_parameter_at(parameter)->id);
}

static void edit(void *context, size_t parameter, double value)
{
    (void)context, (void)parameter;
    note('=', "");
    last_edit = value;
}

static void end_edit(void *context, size_t parameter)
{
    (void)context;
    note(']', tw_parameter_at(parameter)->id);
}

static void assert_host_heard(const char *expected)
{
    assert_string_equal(gestures, expected);
    gestures[0] = '\0';
}

static int open_window(void **state)
{
    (void)state;
    run("rm -rf ./*.rig amps && mkdir amps && cp half.nam 'amps/amp 2.nam' && cp double.nam 'amps/amp 10.nam' && "
        "echo '<html>' >'amps/amp 3.nam'",
        0, NULL);
    gestures[0] = '\0';
    playing = start_bare((player_options){.host_works = true});
    shown =
        desk_open(&(window_options){.player = playing, .host = {begin_edit, edit, end_edit, NULL}, .has_midi = true});
    return 0;
}

static int close_window(void **state)
{
    (void)state;
    desk_close();
    player_free(playing);
    return 0;
}

/// The frontmost widget that does this, or NULL.
static const widget *look_for(widget_action action, int index)
{
    static layout widgets;
    lay_out(shown, &widgets);
    for (size_t i = widgets.count; i-- > 0;) {
        if (widgets.widgets[i].action == action && widgets.widgets[i].index == index) {
            return &widgets.widgets[i];
        }
    }
    return NULL;
}

/// Where to click it.
static point find(widget_action action, int index)
{
    const widget *found = look_for(action, index);
    if (found == NULL) {
        fail_msg("nothing has action %d and index %d", action, index);
        return (point){0};
    }
    return action == ACTION_TURN ? left_of(found->box, 20) : centre_of(found->box);
}

static void click_on(widget_action action, int index)
{
    desk_mouse(CLICK, find(action, index), false);
}

static void enter(const char *text)
{
    desk_type(text);
    desk_key(KEY_ENTER);
}

static void choose(int slot, const char *typed)
{
    click_on(ACTION_CHOOSE, slot);
    enter(typed);
}

static void assert_file(int slot, const char *name)
{
    static player_snapshot snapshot;
    char path[TW_PATH_SIZE] = "";
    player_get_snapshot(playing, &snapshot);
    assert_true(*name == '\0' || join_path(here, name, path));
    assert_string_equal(slot == SLOT_RIG ? snapshot.rig_path : snapshot.files[slot].path, path);
}

static double value_of(size_t parameter)
{
    return player_parameter(playing, parameter);
}

/// With no loudness correction in the way.
static double gain(void)
{
    player_set_parameter(playing, TW_PARAMETER_OUTPUT_MODE, TW_OUTPUT_RAW, PLAYER_FROM_HOST);
    return gain_of(playing);
}

static void a_model_is_chosen_from_the_list(void **state)
{
    (void)state;
    assert_string_equal(captions_of_gear(shown, PLAYER_MODEL).gear.text, "Built in");
    click_on(ACTION_CHOOSE, PLAYER_MODEL);
    desk_mouse(DOUBLE_CLICK, find(ACTION_ROW, 0), false); // Into amps/, without taking the file that appears there.
    assert_file(PLAYER_MODEL, "");
    click_on(ACTION_ROW, 2);
    assert_file(PLAYER_MODEL, "amps/amp 10.nam");
    assert_near(gain(), 2, 1e-4);
    assert_int_equal(shown->page, PAGE_CHOOSE);

    click_on(ACTION_UP, 0);
    desk_type("ALFx");
    assert_int_equal(shown->browser.list.match_count, 0);
    desk_key(KEY_ENTER);
    desk_key(KEY_BACKSPACE);
    desk_key(KEY_ENTER);
    assert_file(PLAYER_MODEL, "half.nam");
    assert_near(gain(), 0.5, 1e-4);
    const gear_captions captions = captions_of_gear(shown, PLAYER_MODEL);
    assert_string_equal(captions.name.text, "Half");
    assert_string_equal(captions.gear.text, "Acme 50");
    assert_contains(captions.details.text, " 48 kHz");

    click_on(ACTION_REMOVE, PLAYER_MODEL);
    assert_file(PLAYER_MODEL, "");
}

static void a_bad_file_says_why_and_can_be_stepped_over(void **state)
{
    (void)state;
    choose(PLAYER_MODEL, "~/amps/amp 2.nam");
    click_on(ACTION_NEXT, PLAYER_MODEL);
    assert_contains(panel_error(shown), "amp 3.nam: this is a web page");
    assert_file(PLAYER_MODEL, "amps/amp 2.nam");
    assert_near(gain(), 0.5, 1e-4);

    click_on(ACTION_NEXT, PLAYER_MODEL);
    assert_file(PLAYER_MODEL, "amps/amp 10.nam");
    assert_string_equal(panel_error(shown), "");
    click_on(ACTION_NEXT, PLAYER_MODEL);
    assert_file(PLAYER_MODEL, "amps/amp 2.nam");
    click_on(ACTION_PREVIOUS, PLAYER_MODEL);
    assert_file(PLAYER_MODEL, "amps/amp 10.nam");

    choose(PLAYER_CABINET, "~/gone.wav");
    assert_contains(panel_error(shown), "~/gone.wav: No such file");
    click_on(ACTION_DISMISS, 0);
    assert_string_equal(panel_error(shown), "");
}

static void a_knob_is_dragged_in_one_gesture(void **state)
{
    (void)state;
    const point knob = find(ACTION_TURN, TW_PARAMETER_MIDDLE);
    desk_mouse(PRESS, knob, false);
    desk_mouse(MOVE, (point){knob.x, knob.y - 40}, false);
    assert_near(value_of(TW_PARAMETER_MIDDLE), 7, 0);
    desk_mouse(MOVE, (point){knob.x, knob.y + 60}, true);
    desk_mouse(RELEASE, (point){knob.x, knob.y + 60}, false);
    assert_near(value_of(TW_PARAMETER_MIDDLE), 6.5, 0);
    assert_near(last_edit, 6.5, 0);
    assert_host_heard("[middle==]middle");

    desk_mouse(DOUBLE_CLICK, knob, false);
    assert_near(value_of(TW_PARAMETER_MIDDLE), 5, 0);
    assert_host_heard("[middle]middle[middle=]middle");

    desk_mouse(PRESS, knob, false);
    desk_close();
    assert_host_heard("[middle]middle");
}

static void a_knob_is_scrolled_or_typed(void **state)
{
    (void)state;
    const point knob = find(ACTION_TURN, TW_PARAMETER_OUTPUT_GAIN);
    desk_mouse(WHEEL_UP, knob, false);
    desk_mouse(WHEEL_DOWN, knob, true);
    assert_near(value_of(TW_PARAMETER_OUTPUT_GAIN), 0.4, 0);
    for (unsigned waits = 0; shown->gesture.parameter != PLAYER_NONE; keep_waiting(&waits, "the gesture to end")) {
        desk_settle();
    }
    assert_contains(gestures, "=]output_gain");
    gestures[0] = '\0';

    click_on(ACTION_TYPE, TW_PARAMETER_OUTPUT_GAIN);
    enter("-12,5 dB");
    assert_near(value_of(TW_PARAMETER_OUTPUT_GAIN), -12.5, 0);
    assert_host_heard("[output_gain=]output_gain");

    click_on(ACTION_TYPE, TW_PARAMETER_BASS);
    enter("loud");
    assert_string_equal(panel_error(shown), "loud: Bass takes a number from 0.0 to 10.0");
    click_on(ACTION_TYPE, TW_PARAMETER_TREBLE);
    desk_type("9");
    desk_key(KEY_ESCAPE);
    assert_host_heard("");
}

static void a_rig_is_saved_loaded_and_removed(void **state)
{
    (void)state;
    choose(PLAYER_MODEL, "half");
    click_on(ACTION_OPEN_SAVE, 0);
    enter("My sound");
    assert_file(SLOT_RIG, "My sound.rig");
    run("cp 'My sound.rig' before", 0, NULL);

    choose(PLAYER_MODEL, "double");
    click_on(ACTION_OPEN_SAVE, 0);
    desk_key(KEY_ENTER);
    desk_key(KEY_ENTER);
    click_on(ACTION_KEEP, 0);
    run("cmp 'My sound.rig' before", 0, NULL);
    desk_key(KEY_ESCAPE);

    choose(SLOT_RIG, "my");
    assert_file(PLAYER_MODEL, "half.nam");
    assert_near(gain(), 0.5, 1e-4);

    click_on(ACTION_OPEN_SAVE, 0);
    enter("missing/rig");
    assert_contains(panel_error(shown), "/missing: there is no such folder");
    desk_key(KEY_ESCAPE);

    click_on(ACTION_OPEN_SAVE, 0);
    click_on(ACTION_EMBED, 0);
    click_on(ACTION_SAVE, 0);
    click_on(ACTION_REPLACE, 0);
    run("mv 'My sound.rig' amps/moved.rig && tonewright verify amps/moved.rig", 0, NULL);

    click_on(ACTION_REMOVE, SLOT_RIG);
    assert_file(SLOT_RIG, "");
    assert_file(PLAYER_MODEL, "");

    click_on(ACTION_UNDO, 0); // To the unsaved sound that choosing the rig replaced.
    assert_file(PLAYER_MODEL, "double.nam");
    assert_null(look_for(ACTION_UNDO, 0));
}

static void path_b_takes_its_own_gear(void **state)
{
    (void)state;
    assert_null(look_for(ACTION_TURN, TW_PARAMETER_A_PAN));
    click_on(ACTION_SHOW_B, 1);
    choose(PLAYER_B_CABINET, "cab");
    click_on(ACTION_SET, TW_PARAMETER_B_INVERT);
    assert_file(PLAYER_B_CABINET, "cab.wav");
    assert_file(PLAYER_CABINET, "");
    assert_near(value_of(TW_PARAMETER_B_INVERT), 1, 0);
    assert_host_heard("[b.invert=]b.invert");

    save_quoted("plain.rig", RIG("'files':{'model':'half.nam'}"));
    choose(SLOT_RIG, "plain");
    assert_non_null(look_for(ACTION_CHOOSE, PLAYER_MODEL));
    assert_null(look_for(ACTION_TURN, TW_PARAMETER_A_PAN));
}

static void a_knob_learns_a_controller(void **state)
{
    (void)state;
    desk_mouse(RIGHT_CLICK, find(ACTION_TURN, TW_PARAMETER_OUTPUT_GAIN), false);
    click_on(ACTION_LEARN, TW_PARAMETER_OUTPUT_GAIN);
    move_controller(playing, 20, 0);
    desk_settle();
    assert_int_equal(player_controller_of(playing, TW_PARAMETER_OUTPUT_GAIN), 20);

    desk_mouse(RIGHT_CLICK, find(ACTION_TURN, TW_PARAMETER_OUTPUT_GAIN), false);
    click_on(ACTION_FORGET, TW_PARAMETER_OUTPUT_GAIN);
    assert_int_equal(player_controller_of(playing, TW_PARAMETER_OUTPUT_GAIN), PLAYER_NONE);
}

static void the_tuner_mutes_only_while_it_is_shown(void **state)
{
    (void)state;
    click_on(ACTION_PAGE, PAGE_TUNER);
    assert_true(player_get_tuning(playing).on);
    click_on(ACTION_PAGE, PAGE_SETTINGS);
    assert_false(player_get_tuning(playing).on);
    click_on(ACTION_PAGE, PAGE_TUNER);
    desk_close();
    assert_false(player_get_tuning(playing).on);
}

static void any_name_loads_and_shows_as_text(void **state)
{
    (void)state;
    // Windows has no names with stray bytes or control characters.
    save_quoted("odd.nam", GAIN("3"));
    run(TW_HAS_DRIVES ? "mv odd.nam 'amps/\xD0\xAF %s.nam'" : "mv odd.nam 'amps/\xD0\xAF %s\xFF\n.nam'", 0, NULL);
    choose(PLAYER_MODEL, "amps");
    desk_key(KEY_END);
    desk_key(KEY_ENTER);
    assert_near(gain(), 3, 1e-4);
    assert_string_equal(captions_of_gear(shown, PLAYER_MODEL).name.text,
                        TW_HAS_DRIVES ? "\xD0\xAF %s" : "\xD0\xAF %s\\xFF\\x0A");
}

int run_scenarios(void)
{
    assert_true(tw_real_path(".", here));
    setenv("HOME", here, 1);
#define SCENARIO(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)
    const struct CMUnitTest tests[] = {
        SCENARIO(a_model_is_chosen_from_the_list),   SCENARIO(a_bad_file_says_why_and_can_be_stepped_over),
        SCENARIO(a_knob_is_dragged_in_one_gesture),  SCENARIO(a_knob_is_scrolled_or_typed),
        SCENARIO(a_rig_is_saved_loaded_and_removed), SCENARIO(path_b_takes_its_own_gear),
        SCENARIO(a_knob_learns_a_controller),        SCENARIO(the_tuner_mutes_only_while_it_is_shown),
        SCENARIO(any_name_loads_and_shows_as_text)};
    return cmocka_run_group_tests_name("scenarios", tests, NULL, NULL);
}
