// Sequential models, pedals' files and impulse responses, through the commands.
#include "support/audio_files.h"
#include "support/shell.h"
#include "support/stock_models.h"
#include "support/tiny_models.h"

#include <string.h>

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("model_kinds");
    write_noise("di.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1);
    return 0;
}

static void a_sequential_works_in_every_command(void **state)
{
    (void)state;
    save_quoted("chain.nam", SEQUENTIAL(GAIN("0.5") "," ECHO));
    run("tonewright convert chain.nam plain.namb", 0, "NeuralAmpModeler-rs");
    run("tonewright convert plain.namb packed.namb --packed && tonewright diff chain.nam packed.namb", 0, NULL);
    run("tonewright render packed.namb di.wav out.wav", 0, NULL);
    assert_filtered("di.wav", "out.wav", SF_FORMAT_WAV, 0.25F, 0.125F);
    run("tonewright info packed.namb", 0, NULL);
    assert_contains(printed, "Sequential Linear 1 taps + Linear 2 taps");
    run("tonewright info chain.nam packed.namb | awk '{ print index($0, NR == 1 ? \"File\" : $NF) }' | uniq | wc -l", 0,
        NULL);
    assert_string_equal(printed, "1\n");
    run("tonewright verify chain.nam plain.namb packed.namb && tonewright report packed.namb -o page.html", 0, NULL);
    run("tonewright export chain.nam chain.safetensors && grep -c models.1.taps.weight chain.safetensors", 0, NULL);
}

static void an_impulse_response_converts_to_a_linear_model(void **state)
{
    (void)state;
    write_audio("mono.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 48000, 1, (const float[]){0.5F, -0.25F}, 2);
    run("tonewright convert mono.wav models/ && tonewright render models/mono.namb di.wav out.wav", 0, NULL);
    assert_filtered("di.wav", "out.wav", SF_FORMAT_WAV, 0.5F, -0.25F);

    write_audio("stereo.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 44100, 2, (const float[]){1, -1, 0.5F, 0.25F}, 2);
    run("tonewright convert stereo.wav - --format nam", 0, NULL);
    assert_contains(printed, "\"out_channels\":2},\"sample_rate\":44100");
    assert_contains(printed, "\"weights\":[1,0.5,-1,0.25]");

    run("cp stereo.wav cab.ir && tonewright convert cab.ir - --format nam", 0, NULL);
    assert_contains(printed, "\"weights\":[1,0.5,-1,0.25]");

    write_audio("silent.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){0, 0}, 2);
    run("tonewright convert silent.wav silent.nam", 0, "silent.wav: warning: the impulse response is silent");
    write_audio("loud.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 2, (const float[]){0, 1e4F}, 1);
    run("tonewright convert loud.wav loud.nam", 0, "loud.wav: warning: the impulse response peaks at +80 dBFS");

    write_noise("four.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 4);
    run("tonewright convert four.wav four.nam", 1, "four.wav: the impulse response has 4 channels");
    run("tonewright render mono.wav di.wav out.wav", 1, "mono.wav: this is");
}

static void a2_lite_goes_to_a_pedal_and_back(void **state)
{
    (void)state;
    const stock_shape *shape = stock_shapes;
    while (strcmp(shape->name, "A2 lite") != 0) {
        shape++;
    }
    json_object *json = stock_model(shape, 1);
    assert_int_equal(json_object_to_file("lite.nam", json), 0);
    json_object_put(json);
    run("tonewright convert lite.nam pedal.namb --format pedal-a2 && tonewright info --json pedal.namb", 0, "");
    assert_contains(printed, "\"pedal-a2\"");
    run("tonewright verify pedal.namb && tonewright report pedal.namb -o page.html", 0, NULL);
    run("tonewright render lite.nam di.wav a.wav && tonewright render pedal.namb di.wav b.wav && cmp a.wav b.wav", 0,
        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_sequential_works_in_every_command, enter_new_folder),
        cmocka_unit_test_setup(an_impulse_response_converts_to_a_linear_model, enter_new_folder),
        cmocka_unit_test_setup(a2_lite_goes_to_a_pedal_and_back, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
