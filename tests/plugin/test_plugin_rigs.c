// Rig files, the second path, MIDI, and the ports that came after the first release.
#include "plugin/fixtures.h"
#include "plugin/lv2/ui.h"

#define WHOLE_SOUND \
    ALL_FILES       \
    " --bass 8 --input-gain 30 --set b.model=sizes.nam --set b.cabinet=cab.wav --set b.invert=1 --set low_cut=90"

static host *reopen(host *self, const char *folder)
{
    host_save(self, folder);
    host_free(self);
    self = host_start();
    host_settle(self);
    host_restore(self, folder);
    host_settle(self);
    return self;
}

static void a_rig_holds_until_a_port_moves_and_is_saved_whole(void **state)
{
    (void)state;
    run("mkdir gone && cp *.nam cab.wav gone && cd gone && "
        "tonewright render --plugin-defaults " WHOLE_SOUND " ../dry.wav wet.wav --save-rig my.rig",
        0, "");
    host *self = host_start();
    *host_port(self, "bass") = 1;
    *host_port(self, "gate_on") = 0;
    host_set_file(self, URN("model"), "gone/my.rig");
    host_settle(self);
    assert_sounds_like(self, "gone/my.rig");
    host_get(self, NULL);
    host_poll(self);
    assert_contains(host_notified_path(self, URN("modelB")), "/sizes.nam");

    run("rm -r gone", 0, NULL);
    self = reopen(reopen(self, "first"), "second");
    assert_sounds_like(self, WHOLE_SOUND);
    run("grep 'stateVersion.*\"2\"' second/state.ttl", 0, NULL);

    // Once it has moved, a port rules even where it stood before.
    *host_port(self, "bass") = 2;
    host_settle(self);
    *host_port(self, "bass") = 1;
    host_settle(self);
    assert_sounds_like(self, WHOLE_SOUND " --bass 1");
    host_free(self);
}

static void a_preset_may_name_a_rig(void **state)
{
    (void)state;
    run("tonewright render --plugin-defaults " WHOLE_SOUND " dry.wav wet.wav --save-rig my.rig", 0, "");
    save_quoted("state.ttl", "<> a <http://lv2plug.in/ns/ext/presets#Preset> ; <" LV2_CORE__appliesTo
                             "> <" URN("mono") "> ;"
                                               "<" LV2_STATE__state "> [ <" URN("model") "> <my.rig> ] .");
    host *self = host_start();
    host_restore(self, ".");
    assert_sounds_like(self, "my.rig");
    self = reopen(self, "preset");
    assert_sounds_like(self, "my.rig");
    host_free(self);
}

static void ports_and_files_reach_the_second_path_and_matched_loudness(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    host_save(self, "plain");
    run("grep 'stateVersion.*\"1\"' plain/state.ttl", 0, NULL); // The first release can still open it.

    host_set_file(self, URN("modelB"), "sizes.nam");
    host_set_file(self, URN("pedalB"), "pedal.nam");
    host_set_file(self, URN("speakerB"), "cab.wav");
    *host_port(self, "matched") = 1;
    *host_port(self, "high_cut") = 4000;
    *host_port(self, "b_cabinet_gain") = -12;
    host_settle(self);
    for (int round = 0; round < 2; round++) {
        assert_sounds_like(self, ALL_FILES " --set b.model=sizes.nam --set b.pedal=pedal.nam --set b.cabinet=cab.wav "
                                           "--output-mode matched --set high_cut=4000 --set b.cabinet_gain=-12");
        self = reopen(self, "two");
    }
    host_free(self);
}

/// As the window reaches it.
static player *player_of(host *self)
{
    const player_access *access = lilv_instance_get_extension_data(self->instance, PLAYER_ACCESS_URI);
    return access->player_of(lilv_instance_get_handle(self->instance));
}

static void a_learned_controller_acts_at_its_frame_and_holds_until_the_port_moves(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    player_learn(player_of(self), TW_PARAMETER_OUTPUT_GAIN);
    host_move_controller(self, 0, 20, 64);
    host_settle(self);
    self = reopen(self, "learned");

    host_move_controller(self, 777, 20, 0);
    float *played = host_play(self, dry, FRAMES, FRAMES);
    float *untouched = rendered("dry.wav", ALL_FILES);
    assert_memory_equal(played, untouched, 777 * sizeof(float));
    assert_memory_not_equal(played, untouched, 780 * sizeof(float));
    free(played);
    free(untouched);

    self = reopen(self, "moved");
    assert_sounds_like(self, ALL_FILES " --set output_gain=-40");
    *host_port(self, "output_gain") = 3;
    host_settle(self);
    assert_sounds_like(self, ALL_FILES " --set output_gain=3");
    host_free(self);
}

static void a_knob_in_the_window_lets_go_of_a_refused_state(void **state)
{
    (void)state;
    save_quoted("state.ttl", "<> a <http://lv2plug.in/ns/ext/presets#Preset> ; <" LV2_CORE__appliesTo
                             "> <" URN("mono") "> ;"
                                               "<" LV2_STATE__state "> [ <" URN("stateVersion") "> 99 ] .");
    host *self = host_start();
    host_restore(self, ".");
    host_save(self, "kept");
    player_set_parameter(player_of(self), TW_PARAMETER_BASS, 2, PLAYER_FROM_USER);
    host_save(self, "changed");
    run("grep -q 'stateVersion.*99' kept/state.ttl && ! grep -q 'stateVersion.*99' changed/state.ttl", 0, NULL);
    host_free(self);
}

static void a_model_with_unequal_channels_is_mixed_to_fit(void **state)
{
    (void)state;
    save_quoted("split.nam", LINEAR("'receptive_field':1,'out_channels':2", "0.75,0.25", ""));
    save_quoted("merge.nam", LINEAR("'receptive_field':1,'in_channels':2", "0.25,0.25", ""));
    save_quoted("half.nam", LINEAR("'receptive_field':1", "0.5", ""));
    float *expected = rendered("dry.wav", "half.nam");
    static const char *const models[] = {"split.nam", "merge.nam"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        host *self = host_start();
        host_set_file(self, URN("model"), models[i]);
        host_settle(self);
        float *played = host_play(self, dry, FRAMES, 256);
        for (size_t k = 0; k < FRAMES; k++) {
            assert_near((double)played[k], (double)expected[k], 1e-6);
        }
        free(played);
        host_free(self);
    }
    free(expected);
}

int main(void)
{
    prepare_fixtures("plugin_rigs");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_holds_until_a_port_moves_and_is_saved_whole),
        cmocka_unit_test(a_preset_may_name_a_rig),
        cmocka_unit_test(ports_and_files_reach_the_second_path_and_matched_loudness),
        cmocka_unit_test(a_learned_controller_acts_at_its_frame_and_holds_until_the_port_moves),
        cmocka_unit_test(a_knob_in_the_window_lets_go_of_a_refused_state),
        cmocka_unit_test(a_model_with_unequal_channels_is_mixed_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
