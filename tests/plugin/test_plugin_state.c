// Saving and restoring.
#include "plugin/fixtures.h"

static void a_project_sounds_the_same_after_it_moves_and_its_files_are_deleted(void **state)
{
    (void)state;
    run("mkdir gone && cp amp.nam pedal.nam cab.wav gone", 0, NULL);
    host *self = host_start();
    host_set_file(self, URN("model"), "gone/amp.nam");
    host_set_file(self, URN("pedal"), "gone/pedal.nam");
    host_set_file(self, URN("cabinet"), "gone/cab.wav");
    *host_port(self, "treble") = 7;
    host_settle(self);
    assert_sounds_like(self, ALL_FILES " --treble 7");
    host_save(self, "project");
    host_free(self);

    // The second round restores what was saved when the files were already missing.
    for (int round = 0; round < 2; round++) {
        run("rm -rf gone moved && mkdir moved && mv project/state.ttl moved && rm -r project", 0, NULL);
        self = host_create(URN("mono"), 48000, WORKER_QUEUED);
        host_restore(self, "moved");
        lilv_instance_activate(self->instance);
        host_poll(self);
        assert_contains(host_notified_path(self, URN("model")), "/amp.nam");
        assert_contains(host_notified_path(self, URN("pedal")), "/pedal.nam");
        assert_contains(host_notified_path(self, URN("cabinet")), "/cab.wav");
        assert_null(host_notification(self, LV2_STATE__StateChanged, NULL));
        assert_sounds_like(self, ALL_FILES " --treble 7");
        assert_string_equal(self->logged, "");
        host_save(self, "project");
        host_free(self);
    }
}

static void every_architecture_comes_back_to_the_bit_though_its_file_has_changed(void **state)
{
    (void)state;
    host *saver = host_start();
    host *restorer = host_start();
    for (int kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        save_random_model("random.nam", (random_kind)kind, 1);
        host_set_file(saver, URN("model"), "random.nam");
        host_settle(saver);
        host_save(saver, "random");
        run("mv random.nam before.nam && cp amp.nam random.nam", 0, NULL);
        host_restore(restorer, "random");
        host_settle(restorer);
        assert_sounds_like(restorer, "before.nam");
    }
    host_free(saver);
    host_free(restorer);
}

static void a_restore_needs_no_worker_and_is_right_from_the_first_frame(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    host_set_file(self, URN("model"), "sizes.nam");
    *host_port(self, "quality") = 0;
    *host_port(self, "pedal_on") = 0;
    host_settle(self);
    host_save(self, "settings");
    host_free(self);

    self = host_create(URN("mono"), 48000, WORKER_ABSENT);
    assert_logged(self, "the host has no worker");
    lilv_instance_activate(self->instance);
    host_restore(self, "settings");
    host_set_file(self, URN("model"), "amp.nam");
    assert_sounds_like(self, "sizes.nam --quality 0 --ir cab.wav");
    host_free(self);

    self = host_start();
    host_restore(self, "settings");
    *host_port(self, "quality") = 1;
    *host_port(self, "pedal_on") = 1;
    host_settle(self);
    assert_sounds_like(self, "sizes.nam --pedal pedal.nam --ir cab.wav");
    host_free(self);
}

static void a_restore_removes_other_files_and_overrules_earlier_requests(void **state)
{
    (void)state;
    host *self = host_start();
    host_set_file(self, URN("model"), "sizes.nam");
    host_settle(self);
    host_save(self, "plain");
    choose_all(self);
    host_settle(self);

    host_set_file(self, URN("model"), "pedal.nam");
    host_poll(self);
    host_set_file(self, URN("cabinet"), "cab.wav");
    host_poll(self);
    host_restore(self, "plain");
    host_settle(self);
    assert_sounds_like(self, "sizes.nam");
    host_free(self);
}

/// Writes a state by hand. In `properties`, `tw:` stands for the plugin's prefix.
static void restore_written(host *self, const char *properties)
{
    char text[2048];
    snprintf(text, sizeof text,
             "@prefix tw: <urn:tonewright:> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
             "<> a <http://lv2plug.in/ns/ext/presets#Preset> ; <" LV2_CORE__appliesTo "> tw:mono ;\n"
             "<" LV2_STATE__state "> [ %s ] .\n",
             properties);
    save_quoted("state.ttl", text);
    host_restore(self, ".");
    host_settle(self);
}

static void a_preset_with_only_paths_loads_its_files(void **state)
{
    (void)state;
    host *self = host_start();
    restore_written(self, "tw:model <amp.nam> ; tw:pedal <pedal.nam> ; tw:cabinet <cab.wav>");
    assert_sounds_like(self, ALL_FILES);
    // As when a path is added to a state that was saved without that file.
    restore_written(self, "tw:model <amp.nam> ; tw:hasCabinet false ; tw:speaker <cab.wav>");
    assert_sounds_like(self, "amp.nam --ir cab.wav");
    host_free(self);
}

/// Projects hold states like this one, so it must restore for ever. The model halves, and the cabinet is 1, -0.5.
static void version_one_is_frozen(void **state)
{
    (void)state;
    save_quoted("half.nam", GAIN("0.5"));
    write_audio("short.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){1, -0.5F}, 2);
    host *self = host_start();
    restore_written(self, "tw:stateVersion '1'^^xsd:int ; tw:model <lost.nam> ; tw:cabinet <lost.wav> ;"
                          "tw:quality '1.0'^^xsd:float ; tw:oversampling '1'^^xsd:int ; tw:pedalOn true ;"
                          "tw:cabinetRate '48000'^^xsd:int ; tw:cabinetData 'AACAPwAAAL8='^^xsd:base64Binary ;"
                          "tw:modelData '"
                          "Qk1BTgIAAAEAAAAAwAAAAAAAAAAAAAAAoKuHIgAAAABOQU1CIHYyIChPcmlnaW5hbCkAAAAAAAAAAAAAAAAAAACA"
                          "O0cAAEBBAADAwAAAAAB7InZlcnNpb24iOiIwLjcuMCIsImFyY2hpdGVjdHVyZSI6IkxpbmVhciIsImNvbmZpZyI6"
                          "eyJiaWFzIjpmYWxzZSwicmVjZXB0aXZlX2ZpZWxkIjoxfSwid2VpZ2h0cyI6W119AAAAAAAAAAAAAAAAAAAAPw=="
                          "'^^xsd:base64Binary");
    assert_sounds_like(self, "half.nam --ir short.wav");
    host_free(self);
}

static void a_damaged_name_or_copy_of_a_control_does_not_cost_the_sound(void **state)
{
    (void)state;
    write_audio("short.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){1, -0.5F}, 2);
    host *self = host_start();
    restore_written(self, "tw:model <amp.nam> ; tw:quality '1.0'^^xsd:double ; tw:pedalOn 1 ; tw:cabinet <c:/cab.wav> ;"
                          "tw:cabinetRate '48000'^^xsd:int ; tw:cabinetData 'AACAPwAAAL8='^^xsd:base64Binary");
    host_save(self, "nameless");
    host_free(self);
    self = host_start();
    host_restore(self, "nameless");
    assert_sounds_like(self, "amp.nam --ir short.wav");
    host_free(self);
}

static void a_newer_or_damaged_state_is_refused_whole(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"tw:stateVersion '3'^^xsd:int ; tw:model <sizes.nam>", "a newer Tonewright saved it (state version 3,"},
        {"tw:stateVersion 'one' ; tw:model <sizes.nam>", "a value has the wrong type"},
        {"tw:model 7", "a value has the wrong type"},
        {"tw:modelData 'text'", "a value has the wrong type"},
        {"tw:modelData 'Qk1BTgIA'^^xsd:base64Binary", "the saved model: "},
        {"tw:model <sizes.nam> ; tw:pedal <lost.nam>", "lost.nam: cannot open the file: No such file"},
        {"tw:cabinetData 'AACA'^^xsd:base64Binary", "the saved cabinet: it is damaged"},
        {"tw:model <sizes.nam> ; tw:cabinetData 'AACAPw=='^^xsd:base64Binary", "the saved cabinet: "},
        {"tw:model <three-in.nam>", "the saved sound: files.model: the model takes 3 channels"},
        {"tw:rig 'e30='^^xsd:base64Binary", "the saved rig: "},
    };
    save_quoted("three-in.nam", THREE_INPUTS);
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        restore_written(self, cases[i][0]);
        assert_logged(self, cases[i][1]);
        assert_sounds_like(self, ALL_FILES);
    }
    host_free(self);
}

static void a_refused_state_is_saved_back_until_a_file_is_chosen(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "tw:stateVersion '3'^^xsd:int ; tw:rig 'AAEC'^^xsd:base64Binary ; tw:quality 'best'",
        "tw:modelData 'Qk1BTgIA'^^xsd:base64Binary ; tw:hasModel true ; tw:cabinetRate '48000'^^xsd:int"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host *self = host_start();
        restore_written(self, cases[i]);
        LilvState *given = lilv_state_new_from_file(world, &urid_map, NULL, "state.ttl");
        *host_port(self, "bass") = 2;
        host_set_file(self, URN("model"), "lost.nam");
        host_settle(self);
        LilvState *saved = host_snapshot(self);
        lilv_state_set_label(saved, "A label, which the given state has too");
        lilv_state_set_label(given, lilv_state_get_label(saved));
        assert_true(lilv_state_equals(given, saved));
        lilv_state_free(given);
        lilv_state_free(saved);

        choose_all(self);
        host_settle(self);
        host_save(self, "replaced");
        host_free(self);
        self = host_start();
        host_restore(self, "replaced");
        assert_sounds_like(self, ALL_FILES " --bass 2");
        host_free(self);
    }
}

int main(void)
{
    prepare_fixtures("plugin_state");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_project_sounds_the_same_after_it_moves_and_its_files_are_deleted),
        cmocka_unit_test(every_architecture_comes_back_to_the_bit_though_its_file_has_changed),
        cmocka_unit_test(a_restore_needs_no_worker_and_is_right_from_the_first_frame),
        cmocka_unit_test(a_restore_removes_other_files_and_overrules_earlier_requests),
        cmocka_unit_test(a_preset_with_only_paths_loads_its_files),
        cmocka_unit_test(version_one_is_frozen),
        cmocka_unit_test(a_damaged_name_or_copy_of_a_control_does_not_cost_the_sound),
        cmocka_unit_test(a_newer_or_damaged_state_is_refused_whole),
        cmocka_unit_test(a_refused_state_is_saved_back_until_a_file_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
