// The commands that work on files: convert, info, verify, diff and export.
#include "support/namb_writer.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdlib.h>

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("toolkit");
    save_quoted("amp.nam",
                WAVENET_WITH("'layers':[" ARRAY("") "]},'metadata':{'name':'Big \\u001b[1m','loudness':-20"));
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, FILTER("")) "," SUBMODEL(1, WAVENET(""))));
    return 0;
}

static void convert_goes_by_the_extension_unless_told(void **state)
{
    (void)state;
    run("tonewright convert amp.nam a.NAMB --layout auto && tonewright convert a.NAMB b.namb --format namb-v1 && "
        "tonewright convert b.namb c.nam && tonewright diff amp.nam c.nam",
        0, NULL);
    run("tonewright convert amp.nam d.namb --format tone3000", 0, "amp.nam: warning: TONE3000's format has no place");
    run("tonewright info a.NAMB b.namb c.nam d.namb | cut -c1-8", 0, NULL);
    assert_string_equal(printed, "Format  \nnamb    \nnamb-v1 \nnam     \ntone3000\n");
    run("tonewright info a.NAMB", 0, NULL);
    assert_contains(printed, "NAMB v2 (NeuralAmpModeler-rs dialect), interleaved4 layout");
    run("tonewright convert amp.nam - --format nam --set name=New --set gain=0.5", 0, NULL);
    assert_contains(printed, "\"metadata\":{\"name\":\"New\",\"loudness\":-20,\"gain\":0.5}");
}

static void convert_refuses_without_touching_anything(void **state)
{
    (void)state;
    run("tonewright convert amp.nam amp.bin", 2, "needs --format");
    run("tonewright convert amp.nam a.namb --format zip", 2, "namb, namb-v1, tone3000, nam");
    run("tonewright convert amp.nam a.namb --set loudness=loud", 2, "loudness takes a number");
    run("tonewright convert amp.nam ./amp.nam", 1, "the same file as");
    run("tonewright convert amp.nam a.namb --layout gate-major", 1, "only for a mono LSTM");
    run("tonewright convert amp.nam /dev/full --format nam", 1, "No space left");
    run("tonewright convert . a.namb", 2, "OUT must be one too");
    run("tonewright export amp.nam a.namb", 2, "should end in .safetensors");
    run("LC_ALL=C ls -A", 0, NULL);
    assert_string_equal(printed, "amp.nam\nsizes.nam\n");
}

static void a_container_is_told_its_ways_out(void **state)
{
    (void)state;
    run("tonewright convert sizes.nam a.namb", 0, "--quality 1 (one size only), or --packed");
    run("tonewright convert sizes.nam a.namb --format tone3000", 1, "--quality 1 writes");
    run("tonewright convert sizes.nam a.namb --format tone3000 --quality 0 && tonewright info a.namb", 0, NULL);
    assert_contains(printed, "Linear 2 taps");
    run("tonewright convert sizes.nam b.namb --packed && tonewright diff sizes.nam b.namb && tonewright info b.namb", 0,
        NULL);
    assert_contains(printed, "packed");
    assert_contains(printed, "WaveNet 1, from --quality 0.5\n");
}

static void a_folder_converts_past_a_bad_file_and_keeps_what_exists(void **state)
{
    (void)state;
    run(ON_WINDOWS ? "true" : "mkdir -p in/deep && ln -s .. in/deep/loop", 0, NULL); // Wine hides links.
    run("mkdir -p in/deep/er && cp amp.nam in/a.nam && cp amp.nam 'in/deep/er/b c.NAM' && echo x >in/bad.nam && "
        "echo x >in/._a.nam && echo x >in/notes.txt && tonewright convert in/ in/out --jobs 3",
        1, "in/bad.nam: this is not an amp model");
    assert_string_equal(printed, "2 converted, 0 kept, 1 failed\n");
    run("rm in/bad.nam && echo mine >in/out/a.namb && tonewright convert in in/out && cat in/out/a.namb", 0, NULL);
    assert_contains(printed, "0 converted, 2 kept, 0 failed (--force replaces outputs that exist)\nmine\n");
    run("tonewright convert in in/out --force && tonewright verify in/out", 0, NULL);
    assert_string_equal(printed, "2 converted, 0 kept, 0 failed\nin/out/a.namb: OK\nin/out/deep/er/b c.namb: OK\n"
                                 "2 OK, 0 FAILED\n");
}

static void a_folder_is_listed_as_people_count(void **state)
{
    (void)state;
    run("mkdir in && for name in 10 b 2x 02 a10 a9; do cp amp.nam in/$name.nam; done && tonewright verify in", 0, NULL);
    assert_string_equal(printed, "in/02.nam: OK\nin/2x.nam: OK\nin/10.nam: OK\nin/a9.nam: OK\nin/a10.nam: OK\n"
                                 "in/b.nam: OK\n6 OK, 0 FAILED\n");
}

static void two_sources_never_share_an_output(void **state)
{
    (void)state;
    run("mkdir in && cp amp.nam in && tonewright convert in in && tonewright convert in in", 0, NULL);
    assert_contains(printed, "1 converted, 0 kept, 0 failed\n0 converted, 1 kept, 0 failed");
    run("tonewright convert in in --format nam --force", 1, "in/amp.nam is one of the inputs");
    run("cmp amp.nam in/amp.nam && tonewright convert in out", 0,
        "passed over, because out/amp.namb is written from in/amp.nam");
    run("tonewright convert amp.nam out", 1, "--force replaces it");
    run("mkdir empty && tonewright convert empty out", 1, "no .nam or .namb");
}

static void info_describes_a_model_as_text_and_as_json(void **state)
{
    (void)state;
    run("tonewright info amp.nam", 0, NULL);
    assert_contains(printed, "Name               Big \\x1B[1m\n");
    assert_contains(printed, "Sample rate        unknown\nLoudness           -20 dB\n");
    run("tonewright info --json . none.nam", 1, "none.nam");
    json_object *rows = json_tokener_parse(printed);
    static const char *const expected[][2] = {
        {"/0/file", "./amp.nam"},
        {"/0/metadata/name", "Big \x1B[1m"},
        {"/0/loudness", "-20"},
        {"/0/sizes/0/multiply_adds", "5"},
        {"/1/weights", "10"},
        {"/1/sizes/1/quality", "0.5"},
        {"/1/sizes/0/receptive_field", "2"},
    };
    assert_json_has(rows, expected, COUNT_OF(expected));
    json_object_put(rows);
}

static void verify_is_strict_and_gives_the_code_and_the_values(void **state)
{
    (void)state;
    char *json = unquote(FILTER(""));
    namb_file old = namb_from_parts(1, 0, json, 0, (const float[]){0.5F, -2}, 2);
    namb_put_u32(&old, 24, 0xABCD);
    save_bytes("damaged.namb", old.bytes, old.size);
    namb_put_u32(&old, 24, 0);
    save_bytes("old.namb", old.bytes, old.size);
    free(old.bytes);
    free(json);
    run("tonewright verify old.namb amp.nam damaged.namb", 1, "[E1205]\n");
    assert_contains(complaints, "the header expects 0x0000ABCD");
    assert_contains(complaints, "[E1201]\n");
    assert_string_equal(printed, "old.namb: FAILED\namp.nam: OK\ndamaged.namb: FAILED\n1 OK, 2 FAILED\n");
}

static void diff_has_the_statuses_of_diff(void **state)
{
    (void)state;
    save_quoted("a.nam", FILTER(""));
    save_quoted("b.nam", FILTER(",'weights':[0.6,-2.4],'metadata':{'name':'B'}"));
    run("tonewright diff a.nam a.nam", 0, NULL);
    run("tonewright diff a.nam none.nam", 2, "none.nam");
    run("tonewright diff a.nam b.nam", 1, NULL);
    assert_string_equal(printed, "The models differ, but sound alike except in level.\n"
                                 "Sound: ESR 0.04 (-14.0 dB), or 0 allowing for B's gain of +1.6 dB\n"
                                 "Metadata:\n  metadata.name: (none) -> \"B\"\n"
                                 "Tensors:\n  taps.weight [1,1,2]: 2 of 2 values differ, by at most 0.4\n");
}

static void export_writes_named_tensors(void **state)
{
    (void)state;
    run("tonewright export amp.nam amp.safetensors && grep -ac arrays.0.layers.0.conv.weight amp.safetensors", 0, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(convert_goes_by_the_extension_unless_told, enter_new_folder),
        cmocka_unit_test_setup(convert_refuses_without_touching_anything, enter_new_folder),
        cmocka_unit_test_setup(a_container_is_told_its_ways_out, enter_new_folder),
        cmocka_unit_test_setup(a_folder_converts_past_a_bad_file_and_keeps_what_exists, enter_new_folder),
        cmocka_unit_test_setup(a_folder_is_listed_as_people_count, enter_new_folder),
        cmocka_unit_test_setup(two_sources_never_share_an_output, enter_new_folder),
        cmocka_unit_test_setup(info_describes_a_model_as_text_and_as_json, enter_new_folder),
        cmocka_unit_test_setup(verify_is_strict_and_gives_the_code_and_the_values, enter_new_folder),
        cmocka_unit_test_setup(diff_has_the_statuses_of_diff, enter_new_folder),
        cmocka_unit_test_setup(export_writes_named_tensors, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
