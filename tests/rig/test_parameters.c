// The table of parameters, and reading and writing values through it.
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>

static void indexes_and_ids_never_change(void **state)
{
    (void)state;
    static const char *const ids[] = {"bypass",        "input_gain",     "calibrate_input", "interface_level",
                                      "gate_on",       "gate_threshold", "pedal_on",        "pedal_gain",
                                      "bass",          "middle",         "treble",          "quality",
                                      "oversampling",  "cabinet_on",     "cabinet_gain",    "output_mode",
                                      "output_gain",   "dc_blocker",     "low_cut",         "high_cut",
                                      "gate_hold",     "gate_release",   "a.level",         "a.pan",
                                      "a.invert",      "a.delay",        "b.level",         "b.pan",
                                      "b.invert",      "b.delay",        "b.pedal_gain",    "b.cabinet_on",
                                      "b.cabinet_gain"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_non_null(tw_parameter_at(i));
        assert_ptr_equal(tw_parameter_find(ids[i]), tw_parameter_at(i));
        assert_int_equal(tw_parameter_at(i)->index, i);
    }
    assert_null(tw_parameter_at(COUNT_OF(ids)));
    assert_null(tw_parameter_find("Bass"));
    assert_ptr_equal(tw_parameter_find("a.cabinet_gain"), tw_parameter_at(TW_PARAMETER_CABINET_GAIN));
    assert_null(tw_parameter_find("a.bass"));
    assert_null(tw_parameter_find(NULL));
}

static void the_init_macros_hold_the_defaults_of_the_table(void **state)
{
    (void)state;
    const tw_controls controls = TW_CONTROLS_INIT;
    const tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    const tw_parameter *each = NULL;
    for (size_t i = 0; (each = tw_parameter_at(i)) != NULL; i++) {
        assert_true(tw_parameter_get(each, &controls, &amp) == each->range.default_value);
        assert_true(each->plugin_range.minimum >= each->range.minimum);
        assert_true(each->plugin_range.maximum <= each->range.maximum);
    }
}

static double after_setting(const tw_parameter *parameter, double value)
{
    tw_controls controls = TW_CONTROLS_INIT;
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    assert_true(tw_parameter_set(parameter, &controls, &amp, value));
    const tw_parameter *other = NULL;
    for (size_t i = 0; (other = tw_parameter_at(i)) != NULL; i++) {
        assert_true(other == parameter || tw_parameter_get(other, &controls, &amp) == other->range.default_value);
    }
    return tw_parameter_get(parameter, &controls, &amp);
}

static void each_takes_the_nearest_value_and_changes_no_other(void **state)
{
    (void)state;
    const tw_parameter *each = NULL;
    for (size_t i = 0; (each = tw_parameter_at(i)) != NULL; i++) {
        assert_true(after_setting(each, -HUGE_VAL) == each->range.minimum);
        assert_true(after_setting(each, HUGE_VAL) == each->range.maximum);
        assert_true(after_setting(each, (double)NAN) == each->range.default_value);
        assert_int_equal(each->choices[0].id != NULL, each->kind == TW_KIND_CHOICE);
        for (const tw_choice *choice = each->choices; choice->id != NULL; choice++) {
            assert_true(after_setting(each, choice->value) == choice->value);
        }
    }
    assert_true(after_setting(tw_parameter_find("bass"), 6.25) == 6.25);
    assert_true(after_setting(tw_parameter_find("gate_on"), 0.1) == 1);
    assert_true(after_setting(tw_parameter_find("oversampling"), 2.9) == 2);
    assert_true(after_setting(tw_parameter_find("oversampling"), 3) == 4);
}

static void a_struct_that_lacks_the_member_is_left_alone(void **state)
{
    (void)state;
    const tw_parameter *pedal_on = tw_parameter_at(TW_PARAMETER_PEDAL_ON);
    tw_amp_options old = TW_AMP_OPTIONS_INIT;
    old.size = offsetof(tw_amp_options, pedal_off);
    old.pedal_off = true;
    assert_false(tw_parameter_set(pedal_on, NULL, &old, 1));
    assert_true(old.pedal_off);
    assert_true(tw_parameter_get(pedal_on, NULL, &old) == 1);
    assert_false(tw_parameter_set(pedal_on, NULL, NULL, 1));
    assert_true(tw_parameter_get(pedal_on, NULL, NULL) == 1);
}

static void a_pedal_that_is_off_does_not_play(void **state)
{
    (void)state;
    tw_model *pedal = NULL;
    assert_int_equal(load_quoted(AMPLIFIER(2, ""), NULL, &pedal, NULL), TW_OK);
    for (int on = 0; on <= 1; on++) {
        tw_rig *rig = make_rig(48000, 1, false);
        tw_amp_options amp = TW_AMP_OPTIONS_INIT;
        amp.pedal = pedal;
        assert_true(tw_parameter_set(tw_parameter_find("pedal_on"), NULL, &amp, on));
        assert_int_equal(tw_rig_set_amp(rig, &amp, NULL), TW_OK);
        float sample = 0.25F;
        assert_true(play_rig_into(rig, &sample, &sample, 1));
        assert_true(sample == (on == 1 ? 0.5F : 0.25F));
        tw_rig_free(rig);
    }
    tw_model_free(pedal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indexes_and_ids_never_change),
        cmocka_unit_test(the_init_macros_hold_the_defaults_of_the_table),
        cmocka_unit_test(each_takes_the_nearest_value_and_changes_no_other),
        cmocka_unit_test(a_struct_that_lacks_the_member_is_left_alone),
        cmocka_unit_test(a_pedal_that_is_off_does_not_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
