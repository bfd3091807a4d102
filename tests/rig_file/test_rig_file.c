// Rig files in the library: reading, writing, and playing them.
#include "rig_file/version_1.h"
#include "support/convert.h"
#include "support/rigs.h"
#include "support/shell.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RIG(more) "{'tonewright_rig':1," more "}"

static tw_status load_quoted_rig(const char *quoted, tw_rig_file **file, tw_error *error)
{
    char *text = unquote(quoted);
    const tw_status status = tw_rig_file_load_memory(text, strlen(text), NULL, file, error);
    free(text);
    return status;
}

static tw_rig_file *rig_from(const char *quoted)
{
    tw_rig_file *file = NULL;
    tw_error error;
    if (load_quoted_rig(quoted, &file, &error) != TW_OK) {
        fail_msg("%s: %s", error.path, error.message);
    }
    return file;
}

static written write_rig(const tw_rig_file *file, const char *folder, bool embed)
{
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.folder = folder;
    options.embed = embed;
    written text = {0};
    assert_int_equal(tw_rig_file_write(file, &options, collect_bytes, &text, NULL), TW_OK);
    json_object_put(parse_standard_json(text.data, text.size));
    return text;
}

static tw_rig_file *written_and_read(const tw_rig_file *file, bool embed)
{
    const written text = write_rig(file, NULL, embed);
    tw_rig_file *back = NULL;
    assert_int_equal(tw_rig_file_load_memory(text.data, text.size, NULL, &back, NULL), TW_OK);
    free(text.data);
    return back;
}

static double value_of(const tw_rig_file *file, const char *id)
{
    return tw_rig_file_get(file, tw_parameter_find(id));
}

static void version_1_opens_with_paths(void **state)
{
    (void)state;
    tw_rig_file *file = rig_from(RIG_BY_PATH);
    assert_true(value_of(file, "output_gain") == -6.5 && value_of(file, "gate_on") == 1 && value_of(file, "bass") == 5);
    assert_true(value_of(file, "oversampling") == 2 && value_of(file, "output_mode") == TW_OUTPUT_CALIBRATED);
    assert_string_equal(tw_rig_file_slot(file, TW_SLOT_MODEL)->path, "amps/amp.nam");
    assert_string_equal(tw_rig_file_slot(file, TW_SLOT_PEDAL)->path, TW_BUILT_IN_AMP);
    assert_int_equal(tw_rig_file_slot(file, TW_SLOT_CABINET)->channel, 2);
    assert_int_equal(tw_rig_file_slot(file, TW_SLOT_B_CABINET)->channel, TW_BOTH_CHANNELS);
    assert_null(tw_rig_file_slot(file, TW_SLOT_B_MODEL));
    const tw_midi_mapping volume = tw_rig_file_get_midi(file, 7);
    assert_true(volume.parameter == tw_parameter_find("output_gain") && volume.from == -40 && volume.to == 40);
    const tw_midi_mapping blend = tw_rig_file_get_midi(file, 11);
    assert_true(blend.parameter == tw_parameter_find("b.level") && blend.from == 0 && blend.to == -40);
    assert_null(tw_rig_file_get_midi(file, 127).parameter);
    tw_rig_file_free(file);
}

static void assert_plays_version_1(tw_rig *rig)
{
    float *out = play_rig(rig, (const float[]){1, 0, 0, 0}, 4);
    const double expected[] = {0.5, 0, -0.125, 0};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_near((double)out[i], expected[i], 1e-6);
    }
    free(out);
}

static void version_1_plays_what_it_embeds_and_a_failure_leaves_the_sound(void **state)
{
    (void)state;
    tw_rig_file *file = rig_from(RIG_EMBEDDED);
    tw_rig_file *copy = NULL;
    assert_int_equal(tw_rig_file_copy(file, &copy, NULL), TW_OK);
    assert_ptr_equal(tw_rig_file_slot(copy, TW_SLOT_MODEL), tw_rig_file_slot(file, TW_SLOT_MODEL));
    tw_rig_file_free(file);
    tw_rig *rig = make_rig(48000, 1, false);
    assert_int_equal(tw_rig_file_apply(copy, rig, NULL), TW_OK);

    tw_error error;
    tw_rig_file_set(copy, tw_parameter_find("output_gain"), 20);
    assert_int_equal(tw_rig_file_set_path(copy, TW_SLOT_B_MODEL, "unread.nam", 1, NULL), TW_OK);
    assert_int_equal(tw_rig_file_apply(copy, rig, &error), TW_ERR_ARGUMENT);
    assert_string_equal(error.path, "files.b.model");
    tw_model *three_inputs = model_from("{'version':'0.7.0','architecture':'Linear','weights':[1,1,1],'config':"
                                        "{'receptive_field':1,'bias':false,'in_channels':3,'out_channels':1}}");
    assert_int_equal(tw_rig_file_set_model(copy, TW_SLOT_B_MODEL, NULL, three_inputs, NULL), TW_OK);
    assert_int_equal(tw_rig_file_apply(copy, rig, &error), TW_ERR_UNSUPPORTED);
    assert_string_equal(error.path, "files.b.model");
    tw_rig_file_free(copy);
    assert_plays_version_1(rig);
    tw_rig_free(rig);
}

static void every_parameter_and_mapping_comes_back_exactly(void **state)
{
    (void)state;
    tw_rig_file *file = rig_from(RIG("'files':null"));
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        const tw_range range = parameter->range;
        const double third = range.minimum + (range.maximum - range.minimum) / 3;
        tw_rig_file_set(file, parameter, parameter->kind == TW_KIND_SWITCH ? 1 - range.default_value : third);
        assert_true(tw_rig_file_get(file, parameter) != range.default_value);
        const tw_midi_mapping mapping = {parameter, tw_rig_file_get(file, parameter), range.default_value};
        assert_int_equal(tw_rig_file_set_midi(file, 40 + i, mapping, NULL), TW_OK);
    }
    tw_rig_file *back = written_and_read(file, false);
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        assert_true(tw_rig_file_get(back, parameter) == tw_rig_file_get(file, parameter));
        const tw_midi_mapping mapping = tw_rig_file_get_midi(back, 40 + i);
        assert_true(mapping.parameter == parameter && mapping.from == tw_rig_file_get(file, parameter) &&
                    mapping.to == parameter->range.default_value);
    }
    tw_rig_file_free(back);
    tw_rig_file_free(file);
}

static void embedding_loses_nothing(void **state)
{
    (void)state;
    float *noise = make_noise(1, 200, 1);
    for (int kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        tw_rig_file *file = rig_from(RIG("'files':{}"));
        const tw_impulse_response stereo = {noise, noise + 100, 90 + (size_t)kind, 44100};
        assert_int_equal(tw_rig_file_set_model(file, TW_SLOT_B_PEDAL, "a.nam", load_random((random_kind)kind, 1), NULL),
                         TW_OK);
        assert_int_equal(tw_rig_file_set_cabinet(file, TW_SLOT_CABINET, "c.wav", TW_BOTH_CHANNELS, &stereo, NULL),
                         TW_OK);
        tw_rig_file *embedded = written_and_read(file, true);
        tw_rig_file *back = written_and_read(embedded, false); // What was embedded stays so.
        assert_same_model(tw_rig_file_slot(file, TW_SLOT_B_PEDAL)->model,
                          tw_rig_file_slot(back, TW_SLOT_B_PEDAL)->model, true);
        const tw_impulse_response cabinet = tw_rig_file_slot(back, TW_SLOT_CABINET)->cabinet;
        assert_true(cabinet.frames == stereo.frames && cabinet.sample_rate == 44100);
        assert_memory_equal(cabinet.left, stereo.left, stereo.frames * sizeof(float));
        assert_memory_equal(cabinet.right, stereo.right, stereo.frames * sizeof(float));
        tw_rig_file_free(back);
        tw_rig_file_free(embedded);
        tw_rig_file_free(file);
    }
    free(noise);
}

static void each_mistake_is_named_with_its_place(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        tw_status status;
        const char *path, *message;
    } cases[] = {
        {"{'tonewright_rig':2,'new':1}", TW_ERR_UNSUPPORTED, "tonewright_rig", "needs a newer Tonewright"},
        {AMPLIFIER(1, ""), TW_ERR_UNKNOWN_FORMAT, "", "this is an amp model, not a rig"},
        {"", TW_ERR_UNKNOWN_FORMAT, "", "empty"},
        {RIG("\n\n'files' {}"), TW_ERR_DAMAGED, "", "line 3: the JSON is malformed"},
        {RIG("'files':{}},'parameters':{'bass':1}"), TW_ERR_DAMAGED, "", "a } too many"},
        {RIG("'paramters':{}"), TW_ERR_INVALID, "paramters", "no such key"},
        {RIG("'parameters':{'base':1}"), TW_ERR_INVALID, "parameters.base", "no parameter \"base\""},
        {RIG("'parameters':{'bass':11}"), TW_ERR_INVALID, "parameters.bass", "is 11, but must be from 0 to 10"},
        {RIG("'parameters':{'bass':NaN}"), TW_ERR_INVALID, "parameters.bass", "must be from 0 to 10"},
        {RIG("'parameters':{'bass':'7'}"), TW_ERR_INVALID, "parameters.bass", "must be a number"},
        {RIG("'parameters':{'gate_on':2}"), TW_ERR_INVALID, "parameters.gate_on", "does not take"},
        {RIG("'parameters':{'oversampling':3}"), TW_ERR_INVALID, "parameters.oversampling", "does not take"},
        {RIG("'parameters':{'output_mode':1}"), TW_ERR_INVALID, "parameters.output_mode", "must be a string"},
        {RIG("'parameters':{'output_mode':'loud'}"), TW_ERR_UNSUPPORTED, "parameters.output_mode", "raw, normalized"},
        {RIG("'midi':{'32':'bass'}"), TW_ERR_INVALID, "midi.32", "selects banks"},
        {RIG("'midi':{'seven':'bass'}"), TW_ERR_INVALID, "midi.seven", "from 1 to 119"},
        {RIG("'midi':{'7':{'parameter':'bass','to':20}}"), TW_ERR_INVALID, "midi.7.to", "from 0 to 10"},
        {RIG("'files':{'amp':'a.nam'}"), TW_ERR_INVALID, "files.amp", "no such slot"},
        {RIG("'files':{'model':''}"), TW_ERR_INVALID, "files.model", "must name a file"},
        {RIG("'files':{'model':{'path':'a','channel':1}}"), TW_ERR_INVALID, "files.model.channel", "no such key"},
        {RIG("'files':{'model':{'data':'Qk1*'}}"), TW_ERR_DAMAGED, "files.model.data", "character 4 is not base64"},
        {RIG("'files':{'cabinet':{'path':'a','channel':0}}"), TW_ERR_INVALID, "files.cabinet.channel", "at least 1"},
        {RIG("'files':{'cabinet':{'sample_rate':48000,'samples':['AACAPw==','AA==']}}"), TW_ERR_DAMAGED,
         "files.cabinet.samples", "the same number"},
        {RIG("'files':{'cabinet':{'sample_rate':48000,'samples':['AADAfw==']}}"), TW_ERR_INVALID,
         "files.cabinet.samples", "NaN"},
        {RIG("'files':{'cabinet':{'sample_rate':1,'samples':['AACAPw==']}}"), TW_ERR_LIMIT, "files.cabinet.samples",
         "at 1 Hz"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_rig_file *file = NULL;
        tw_error error;
        const tw_status status = load_quoted_rig(cases[i].text, &file, &error);
        assert_contains(error.message, cases[i].message);
        assert_string_equal(error.path, cases[i].path);
        assert_int_equal(status, cases[i].status);
        assert_null(file);
    }
}

static void it_forgives_what_editors_and_windows_do(void **state)
{
    (void)state;
    tw_rig_file *file =
        rig_from("\xEF\xBB\xBF{\r\n// mine\r\n'files':{'a.model':'amps\\new\\Plexi.nam',"
                 "'pedal':'a\\\\b\\used\\u00e9.nam','cabinet':'C:\\IRs\\room.wav',},\r\n"
                 "'parameters':{'oversampling':4,'a.invert':1,'gate_on':'on'},'tonewright_rig':1.0}\r\n// end");
    assert_string_equal(tw_rig_file_slot(file, TW_SLOT_MODEL)->path, "amps/new/Plexi.nam");
    assert_string_equal(tw_rig_file_slot(file, TW_SLOT_PEDAL)->path, "a/b/used\xC3\xA9.nam");
    assert_string_equal(tw_rig_file_slot(file, TW_SLOT_CABINET)->path, ON_WINDOWS ? "C:/IRs/room.wav" : "room.wav");
    assert_true(value_of(file, "oversampling") == 4 && value_of(file, "a.invert") == 1 &&
                value_of(file, "gate_on") == 1);
    tw_rig_file_free(file);
}

static void assert_named_as(const char *path, const char *folder, const char *expected)
{
    tw_rig_file *file = rig_from(RIG("'files':{}"));
    assert_int_equal(tw_rig_file_set_path(file, TW_SLOT_MODEL, path, 1, NULL), TW_OK);
    const written text = write_rig(file, folder, false);
    json_object *root = parse_standard_json(text.data, text.size);
    assert_string_equal(json_object_get_string(json_object_object_get(json_object_object_get(root, "files"), "model")),
                        expected);
    json_object_put(root);
    free(text.data);
    tw_rig_file_free(file);
}

static void paths_are_written_from_the_rigs_folder(void **state)
{
    (void)state;
    enter_empty_folder("rig_file");
    run("mkdir -p set/deep settle store && ln -s ../store set/linked && ln -s set/deep short", 0, NULL);
    assert_named_as("./a.nam", ".", "a.nam");
    assert_named_as("settle/a.nam", "set", "../settle/a.nam");
    assert_named_as("set/../set/deep/a.nam", "set/", "deep/a.nam");
    assert_named_as("set/linked/a.nam", "set", "linked/a.nam");
    assert_named_as("a.nam", "short", "../../a.nam");
    assert_named_as("gone/a.nam", "set", "../gone/a.nam");
    assert_named_as("set/built-in", "set", "./built-in");
    assert_named_as(TW_BUILT_IN_AMP, "set", TW_BUILT_IN_AMP);

    tw_rig_file *file = rig_from(RIG("'files':{}"));
    assert_int_equal(tw_rig_file_set_path(file, TW_SLOT_PEDAL, "two\nlines.nam", 1, NULL), TW_OK);
    tw_error error;
    assert_int_equal(tw_rig_file_write(file, NULL, refuse_bytes, NULL, &error), TW_ERR_UNSUPPORTED);
    assert_string_equal(error.path, "files.pedal");
    tw_rig_file_free(file);
}

static void slots_are_read_from_beside_the_rig(void **state)
{
    (void)state;
    enter_empty_folder("rig_file");
    run("mkdir -p set/amps && ln -s set/my.rig link.rig", 0, NULL);
    save_quoted("set/my.rig", RIG_BY_PATH);
    tw_rig_file *file = NULL;
    tw_error error;
    assert_int_equal(tw_rig_file_load_file("link.rig", NULL, &file, NULL), TW_OK);
    assert_int_equal(tw_rig_file_read_slots(file, NULL, &error), TW_ERR_IO);
    assert_string_equal(error.path, "files.model");
    assert_contains(error.message, "/set/amps/amp.nam: cannot open the file");
    save_quoted("set/amps/amp.nam", AMPLIFIER(2, ""));
    assert_int_equal(tw_rig_file_read_slots(file, NULL, &error), TW_ERR_UNSUPPORTED);
    assert_string_equal(error.path, "files.cabinet");
    assert_non_null(tw_rig_file_slot(file, TW_SLOT_MODEL)->model);
    assert_non_null(tw_rig_file_slot(file, TW_SLOT_PEDAL)->model);
    tw_rig_file_free(file);
}

static void an_update_keeps_shared_gear_ringing(void **state)
{
    (void)state;
    tw_rig_file *file = rig_from(RIG_EMBEDDED);
    enum { ECHO_AT = 9000 }; // Well after a crossfade has ended.
    float *samples = zeroed_samples(ECHO_AT + 1);
    samples[ECHO_AT] = 1;
    const tw_impulse_response echo = {samples, NULL, ECHO_AT + 1, 48000};
    assert_int_equal(tw_rig_file_set_cabinet(file, TW_SLOT_CABINET, NULL, 1, &echo, NULL), TW_OK);
    samples[ECHO_AT] = 0;
    for (int shared = 0; shared < 2; shared++) {
        tw_rig *rig = make_rig(48000, 1, false);
        assert_int_equal(tw_rig_file_apply(file, rig, NULL), TW_OK);
        free(play_rig(rig, (const float[]){1}, 1));
        assert_int_equal(tw_rig_file_update(file, shared ? file : NULL, rig, NULL), TW_OK);
        float *out = play_rig(rig, samples, ECHO_AT);
        assert_near((double)out[ECHO_AT - 1], shared ? 0.5 : 0, 1e-4);
        free(out);
        tw_rig_free(rig);
    }
    free(samples);
    tw_rig_file_free(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens_with_paths),
        cmocka_unit_test(version_1_plays_what_it_embeds_and_a_failure_leaves_the_sound),
        cmocka_unit_test(every_parameter_and_mapping_comes_back_exactly),
        cmocka_unit_test(embedding_loses_nothing),
        cmocka_unit_test(each_mistake_is_named_with_its_place),
        cmocka_unit_test(it_forgives_what_editors_and_windows_do),
        cmocka_unit_test(paths_are_written_from_the_rigs_folder),
        cmocka_unit_test(slots_are_read_from_beside_the_rig),
        cmocka_unit_test(an_update_keeps_shared_gear_ringing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
