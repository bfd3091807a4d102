// The commands that play (demo, render and bench), and what all commands share.
#include "support/audio_files.h"
#include "support/namb_writer.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("playing");
    save_quoted("echo.nam", ECHO);
    write_noise("in.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 48000, 1);
    return 0;
}

static void every_command_has_help_with_an_example(void **state)
{
    (void)state;
    static const char *const names[] = {"demo", "render", "convert", "info", "verify",
                                        "diff", "export", "voice",   "bench"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char part[64];
        snprintf(part, sizeof part, "tonewright %s --help", names[i]);
        run(part, 0, NULL);
        snprintf(part, sizeof part, ":\n  tonewright %s ", names[i]);
        assert_contains(printed, part);
        run("tonewright --help", 0, NULL);
        assert_contains(printed, part + 1);
    }
    run("tonewright --version", 0, NULL);
    assert_contains(printed, tw_version());
}

static void bad_usage_exits_with_2(void **state)
{
    (void)state;
    run("tonewright", 2, "Usage");
    run("tonewright play", 2, "no command \"play\"");
    run("tonewright render echo.nam in.wav", 2, "MODEL IN OUT");
    run("tonewright render echo.nam in.wav out.wav --loud", 2, "--loud is unknown");
    run("tonewright render echo.nam in.wav out.wav --quality", 2, "needs a value");
    run("tonewright render echo.nam in.wav out.wav --quality 0,5", 2, "from 0 to 1");
    run("tonewright render echo.nam in.wav out.wav --quality nan", 2, "from 0 to 1");
    run("tonewright render echo.nam in.wav out.wav --block 0", 2, "whole number");
    run("tonewright render echo.nam in.wav out.wav --jobs -1", 2, "whole number");
    run("tonewright render echo.nam in.wav out.wav --kernels gpu", 2, "portable");
    run("tonewright render echo.nam in.wav out.mp3", 2, "should end in .wav");
    run("tonewright bench", 2, "MODEL...");
    run("tonewright demo a.wav --save-dry a.wav", 2, "name of its own");
}

static void render_keeps_rate_length_and_channels(void **state)
{
    (void)state;
    run("tonewright render echo.nam in.wav out.wav", 0, NULL);
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("tonewright render --block 7 --jobs 2 --kernels portable echo.nam in.wav again.wav && cmp out.wav again.wav", 0,
        NULL);

    write_noise("st\xC3\xA9r\xC3\xA9o, take 1.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 48000, 2);
    run("tonewright render echo.nam *.flac out.wav", 0, NULL);
    assert_filtered("st\xC3\xA9r\xC3\xA9o, take 1.flac", "out.wav", SF_FORMAT_WAV, 0.5F, 0.25F);

    write_audio("empty.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, NULL, 0);
    run("tonewright render echo.nam empty.wav out.wav", 0, "recording is empty");
    assert_filtered("empty.wav", "out.wav", SF_FORMAT_WAV, 0, 0);
}

static void render_works_in_a_pipeline(void **state)
{
    (void)state;
    run("cat in.wav | tonewright render echo.nam - - | cat >out.au", 0, NULL);
    assert_filtered("in.wav", "out.au", SF_FORMAT_AU, 0.5F, 0.25F);
    run("cat out.au | tonewright render echo.nam - out.wav", 0, NULL);
    assert_filtered("out.au", "out.wav", SF_FORMAT_WAVEX, 0.5F, 0.25F);
}

static void quality_picks_a_submodel(void **state)
{
    (void)state;
    save_quoted("sizes.nam",
                "{'version':'0.7.0','architecture':'SlimmableContainer','weights':[],'config':{'submodels':"
                "[{'max_value':0.5,'model':" GAIN("2") "},{'max_value':1,'model':" GAIN("3") "}]}}");
    run("tonewright render sizes.nam in.wav out.wav", 0, NULL);
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 3, 0);
    run("tonewright render sizes.nam in.wav out.wav --quality 0.49", 0, NULL);
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 2, 0);
}

static void audio_that_does_not_suit_the_model_is_explained(void **state)
{
    (void)state;
    write_noise("cd.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100, 2);
    save_quoted("stereo.nam", LINEAR("'receptive_field':1,'in_channels':2,'out_channels':2", "2", ""));
    run("tonewright render stereo.nam in.wav out.wav", 0, NULL);
    save_quoted("three.nam", LINEAR("'receptive_field':1,'in_channels':3,'out_channels':3", "2", ""));
    run("tonewright render three.nam in.wav out.wav", 1, "takes 3 channels, but the audio has 1");
    run("tonewright render stereo.nam cd.wav out.wav", 0, "warning: the model states no rate");
    write_noise("pair.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 48000, 2);
    run("tonewright render stereo.nam pair.wav out.wav", 0, NULL);
    assert_filtered("pair.wav", "out.wav", SF_FORMAT_WAV, 2, 0);
    write_noise("slow.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 4000, 1);
    run("tonewright render echo.nam slow.wav out.wav", 1, "slow.wav: the audio is at 4000 Hz, but only 8000 to 384000");
    write_audio("nan.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, (const float[]){NAN}, 1);
    run("tonewright render echo.nam nan.wav out.wav", 0, "played as silence");
}

static void damaged_recordings_are_not_passed_off_as_whole(void **state)
{
    (void)state;
    run("head -c 15000 in.wav >cut.wav && tonewright render echo.nam cut.wav out.wav", 0, "may be cut off");
    run("head -c 44 in.wav >cut.wav && tonewright render echo.nam cut.wav out.wav", 1, "no audio can be found");
    run("(head -c 40 in.wav; printf '\\0\\0\\0\\0'; tail -c +45 in.wav) >cut.wav && tonewright render echo.nam cut.wav "
        "out.wav",
        0, "never finished");
    run(": >cut.wav && tonewright render echo.nam cut.wav out.wav", 1, "the file is empty");
    run("tonewright render echo.nam . out.wav", 2, "must be a folder");
    write_noise("large.wav", SF_FORMAT_RF64 | SF_FORMAT_PCM_24, 48000, 1);
    run("cat large.wav | tonewright render echo.nam - out.wav", 1, "only WAV and AU");
    run("echo earlier >out.wav && tonewright render echo.nam in.wav - >>out.wav", 1, "appended");
}

static void errors_name_the_file_the_cause_and_the_code(void **state)
{
    (void)state;
    run("tonewright render none.nam in.wav out.wav", 1, "tonewright: none.nam: cannot open the file: No such file");
    run("tonewright render echo.nam none.wav out.wav", 1, "tonewright: none.wav: cannot open the file: No such file");
    run("tonewright render echo.nam in.wav none/out.wav", 1, "tonewright: none/out.wav: cannot write the file");
    run("tonewright render in.wav echo.nam out.wav", 1, "the model comes first");
    run("cp in.wav odd.NAMB && tonewright render odd.NAMB in.wav out.wav", 1, "[E1202]\n");
    save_quoted("escape.nam", "{'version':'0.7.0','architecture':'\\u001b[2J'}");
    run("tonewright render escape.nam in.wav out.wav", 1, "architecture: unknown architecture \"\\x1B[2J\"");

    char *json = unquote(ECHO);
    namb_file old = namb_from_parts(1, 0, json, 0, (const float[]){0.5F, 0.25F}, 2);
    namb_put_u32(&old, 24, 0);
    save_bytes("old.nam", old.bytes, old.size); // The content decides, not the extension.
    free(old.bytes);
    free(json);
    run("tonewright render old.nam in.wav out.wav --strict", 1, "[E1205]\n");
    run("test ! -e out.wav && tonewright render old.nam in.wav out.wav", 0,
        "old.nam: warning: NAMB v1 without a checksum");
    assert_filtered("in.wav", "out.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void a_failure_leaves_earlier_files_as_they_were(void **state)
{
    (void)state;
    skip_on_windows("it has no SIGTERM, nor a limit on the size of files");
    run("ln -s in.wav link.wav && tonewright render echo.nam in.wav link.wav", 1, "the same file as");
    run("tonewright render echo.nam in.wav ./echo.nam", 1, "the same file as");
    run("echo earlier >out.wav && ulimit -f 8 && tonewright render echo.nam in.wav out.wav", 1,
        "cannot write audio: File too large\n");
    save_quoted("wild.nam", LINEAR("'receptive_field':2", "3e38,3e38", ""));
    run("tonewright render wild.nam in.wav out.wav", 1, "overflows");
    // The command waits for the rest of its input, with its output half written, when it is told to stop.
    run("mkfifo slow; tonewright render echo.nam slow out.wav & exec 3>slow; head -c 20000 in.wav >&3; "
        "for i in $(seq 200); do ls -A | grep -q tonewright && break; sleep 0.05; done; "
        "ls -A | grep -q tonewright && kill $! && wait $!",
        128 + 15, "");
    run("cat out.wav && LC_ALL=C ls -A", 0, NULL);
    assert_string_equal(printed, "earlier\necho.nam\nin.wav\nlink.wav\nout.wav\nslow\nwild.nam\n");
}

static void replacing_a_file_keeps_its_links_and_permissions(void **state)
{
    (void)state;
    skip_on_windows("Wine hides links");
    run("touch real.wav && chmod 640 real.wav && ln -s real.wav link.wav && tonewright render echo.nam in.wav link.wav "
        "&& "
        "test -L link.wav && ls -l real.wav",
        0, NULL);
    assert_contains(printed, "-rw-r-----");
    assert_filtered("in.wav", "real.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void the_demo_is_its_saved_riff_through_its_saved_gear(void **state)
{
    (void)state;
    run("tonewright demo --save-amp amp.nam --save-dry dry.wav --save-ir ir.wav", 0, NULL);
    assert_contains(printed, "times real time");
    run("tonewright render amp.nam dry.wav out.wav --ir ir.wav && cmp demo.wav out.wav && ! cmp -s demo.wav dry.wav", 0,
        NULL);
}

static void bench_reports_each_model_that_loads(void **state)
{
    (void)state;
    run("tonewright bench none.nam echo.nam --kernels portable", 1, "none.nam");
    assert_contains(printed, "ns per sample");
    assert_contains(printed, "portable  echo.nam\n");

    run("tonewright bench --json --block 100 echo.nam", 0, NULL);
    json_object *rows = json_tokener_parse(printed);
    assert_int_equal(json_object_array_length(rows), 1);
    json_object *row = json_object_array_get_idx(rows, 0);
    assert_string_equal(json_object_get_string(json_object_object_get(row, "file")), "echo.nam");
    assert_string_equal(json_object_get_string(json_object_object_get(row, "kernels")), runnable_kernels()[0]);
    assert_int_equal(json_object_get_int(json_object_object_get(row, "block")), 100);
    assert_true(json_object_is_type(json_object_object_get(row, "load_ms"), json_type_double));
    const double product = json_object_get_double(json_object_object_get(row, "ns_per_sample")) *
                           json_object_get_double(json_object_object_get(row, "times_real_time"));
    assert_true(fabs(product * 48000 / 1e9 - 1) < 0.01);
    json_object_put(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_command_has_help_with_an_example, enter_new_folder),
        cmocka_unit_test_setup(bad_usage_exits_with_2, enter_new_folder),
        cmocka_unit_test_setup(render_keeps_rate_length_and_channels, enter_new_folder),
        cmocka_unit_test_setup(render_works_in_a_pipeline, enter_new_folder),
        cmocka_unit_test_setup(quality_picks_a_submodel, enter_new_folder),
        cmocka_unit_test_setup(audio_that_does_not_suit_the_model_is_explained, enter_new_folder),
        cmocka_unit_test_setup(damaged_recordings_are_not_passed_off_as_whole, enter_new_folder),
        cmocka_unit_test_setup(errors_name_the_file_the_cause_and_the_code, enter_new_folder),
        cmocka_unit_test_setup(a_failure_leaves_earlier_files_as_they_were, enter_new_folder),
        cmocka_unit_test_setup(replacing_a_file_keeps_its_links_and_permissions, enter_new_folder),
        cmocka_unit_test_setup(the_demo_is_its_saved_riff_through_its_saved_gear, enter_new_folder),
        cmocka_unit_test_setup(bench_reports_each_model_that_loads, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
