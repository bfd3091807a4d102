// What the CLAP has and the VST3 lacks.
#include "hosts/clap_host.h"
#include "hosts/session.h"
#include "plugin/clap/plugin.h"

static take played;
static take expected;

static void play_with(host *self, take *wet, const clap_event_header_t *event)
{
    host_process_events(self, (float *[]){dry.samples[0]}, (float *[]){wet->samples[0]}, FRAMES, &event, 1);
}

static void a_controller_moves_its_parameter_at_its_frame_and_is_not_recorded(void **state)
{
    (void)state;
    save_quoted("pedalboard.rig", "{'tonewright_rig':1,'files':{'model':'built-in'},'midi':{'20':'treble'}}");
    host *self = start_host(1, 1, "pedalboard.rig");
    const clap_plugin_note_ports_t *ports = self->plugin->get_extension(self->plugin, CLAP_EXT_NOTE_PORTS);
    clap_note_port_info_t port;
    assert_true(ports->get(self->plugin, 0, true, &port) && port.supported_dialects == CLAP_NOTE_DIALECT_MIDI);

    const clap_event_midi_t event = {
        {sizeof event, 777, CLAP_CORE_EVENT_SPACE_ID, CLAP_EVENT_MIDI, 0}, 0, {0xB3, 20, 127}};
    play_with(self, &played, &event.header);
    assert_near(host_get(self, TW_PARAMETER_TREBLE), 10, 0);
    assert_true(self->unrecorded == 1 && self->heard.edited == TW_PARAMETER_TREBLE && self->heard.value == 10);
    host_free(self);

    self = start_host(1, 1, "pedalboard.rig");
    play(self, &expected, FRAMES, &(change){777, TW_PARAMETER_TREBLE, 10}, 1);
    assert_same_sound(&played, &expected, 1);
    assert_int_equal(self->unrecorded, 0);
    host_free(self);
}

static void a_learned_controller_is_saved(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    player_learn(host_player(self), TW_PARAMETER_BASS);
    const clap_event_midi_t event = {{sizeof event, 0, CLAP_CORE_EVENT_SPACE_ID, CLAP_EVENT_MIDI, 0}, 0, {0xB0, 21, 0}};
    play_with(self, &played, &event.header);
    play_until_notice(self, &self->heard.dirty, "the learned controller");
    stream saved = saved_state(self);
    host_free(self);

    self = start_host(1, 1, NULL);
    assert_true(host_load(self, &saved));
    play_with(self, &played, &event.header);
    assert_near(host_get(self, TW_PARAMETER_BASS), 0, 0);
    host_free(self);
    free(saved.bytes);
}

static void gestures_stay_whole_when_the_hosts_queue_is_full(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    self->takes_one_event = true;
    instance_of(self->plugin)->edited = parameter_bit(TW_PARAMETER_BASS) | parameter_bit(TW_PARAMETER_TREBLE);
    for (size_t flushes = 0; flushes < 10; flushes++) {
        host_process(self, NULL, NULL, 0, NULL, 0);
    }
    assert_true(self->heard.begun == 2 && self->heard.edits == 2 && self->heard.strays == 0 && self->heard.ended == 2);
    host_free(self);
}

static void events_of_other_spaces_are_ignored(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    const clap_event_param_value_t event = {.header = {sizeof event, 0, 77, CLAP_EVENT_PARAM_VALUE, 0},
                                            .param_id = TW_PARAMETER_BASS};
    play_with(self, &played, &event.header);
    assert_near(host_get(self, TW_PARAMETER_BASS), 5, 0);
    host_free(self);
}

static void a_reset_forgets_what_was_played(void **state)
{
    (void)state;
    host *self = start_host(1, 1, "full.rig");
    play(self, &expected, 256, NULL, 0);
    self->plugin->reset(self->plugin);
    play(self, &played, 256, NULL, 0);
    assert_same_sound(&played, &expected, 1);
    host_free(self);
}

static void the_host_hears_when_the_tail_changes(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    play(self, &played, 256, NULL, 0);
    assert_int_equal(self->tail_changes, 0);
    assert_true(load_file(self, "full.rig"));
    play_until_notice(self, &self->tail_changes, "a change of tail");
    host_free(self);
}

int main(void)
{
    prepare_session("clap");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_controller_moves_its_parameter_at_its_frame_and_is_not_recorded),
        cmocka_unit_test(a_learned_controller_is_saved),
        cmocka_unit_test(gestures_stay_whole_when_the_hosts_queue_is_full),
        cmocka_unit_test(events_of_other_spaces_are_ignored),
        cmocka_unit_test(a_reset_forgets_what_was_played),
        cmocka_unit_test(the_host_hears_when_the_tail_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
