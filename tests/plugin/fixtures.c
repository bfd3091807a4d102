#include "plugin/fixtures.h"

#include "support/convert.h"
#include "support/tiny_models.h"

#define LEVELS "'metadata':{'loudness':-11.5,'input_level_dbu':9.5,'output_level_dbu':4.25}"

float dry[FRAMES];

void save_random_model(const char *path, random_kind kind, uint64_t seed)
{
    tw_model *model = random_mono_model(kind, seed);
    json_object *root = as_json(model, NULL);
    json_object_object_add(root, "sample_rate", json_object_new_int(48000));
    assert_int_equal(json_object_to_file(path, root), 0);
    json_object_put(root);
    tw_model_free(model);
}

void prepare_fixtures(const char *test_name)
{
    enter_empty_folder(test_name);
    open_world(BUNDLE);
    rng_fill(&(rng){1}, dry, FRAMES, 0.5);
    for (size_t i = 0; i < FRAMES; i++) {
        dry[i] *= expf(-12.0F * (float)i / FRAMES);
    }
    write_audio("dry.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, dry, FRAMES);
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 44100, 2, dry, 700);
    save_quoted("amp.nam", WAVENET_WITH("'layers':[" ARRAY("") "]}," LEVELS ",'training':{'epochs':1"));
    save_quoted("pedal.nam", LINEAR("'receptive_field':3", "0.75,-0.5,0.125", "," LEVELS));
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, GAIN("0.25")) "," SUBMODEL(1, GAIN("-1.5"))));
}

void choose_all(host *self)
{
    host_set_file(self, URN("model"), "amp.nam");
    host_set_file(self, URN("pedal"), "pedal.nam");
    host_set_file(self, URN("cabinet"), "cab.wav");
}

float *rendered(const char *input, const char *arguments)
{
    char line[512];
    snprintf(line, sizeof line, "tonewright render --plugin-defaults %s %s wet.wav", arguments, input);
    run(line, 0, "");
    SF_INFO format;
    float *samples = read_audio("wet.wav", &format);
    assert_int_equal(format.frames, FRAMES);
    return samples;
}

void assert_sounds_like(host *self, const char *arguments)
{
    float *expected = rendered("dry.wav", arguments);
    float *played = host_play(self, dry, FRAMES, 256);
    assert_true(expected[FRAMES / 10] != 0);
    assert_memory_equal(played, expected, sizeof dry);
    free(expected);
    free(played);
}

void assert_logged(host *self, const char *part)
{
    assert_contains(self->logged, part);
    self->logged[0] = '\0';
}
