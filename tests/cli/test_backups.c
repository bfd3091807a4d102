// A mistyped command destroys nothing: what an output would replace is kept, unless Tonewright can make it again.
#include "support/audio_files.h"
#include "support/shell.h"
#include "support/tiny_models.h"

#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("backups");
    save_quoted("amp.nam", ECHO);
    save_quoted("other.nam", GAIN("0.5"));
    write_noise("di.wav", FLOAT_WAV, 48000, 1);
    save_bank("bank.nofs", default_bank_recipe());
    return 0;
}

static void assert_backups_are(const char *names)
{
    run("find . -name '*~*' -o -name '.tonewright*' | LC_ALL=C sort", 0, NULL);
    assert_string_equal(printed, names);
}

static void a_pattern_that_matches_two_files_loses_neither(void **state)
{
    (void)state;
    write_noise("2.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100, 2);
    run("mkdir takes && cp di.wav takes/1.wav && cp 2.wav takes && tonewright render amp.nam takes/*.wav", 0,
        "takes/2.wav: warning: the file that was there is kept as takes/2.wav~ ");
    assert_filtered("di.wav", "takes/2.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("mkdir m && cp amp.nam other.nam m && tonewright convert m/*.nam", 0, "kept as m/other.nam~ ");
    run("cmp 2.wav takes/2.wav~ && cmp other.nam m/other.nam~ && tonewright diff amp.nam m/other.nam", 0, NULL);
}

static void swapped_recordings_are_rendered_and_the_take_is_kept(void **state)
{
    (void)state;
    run("cp di.wav take.wav && tonewright render amp.nam take.wav wet.wav && tonewright render amp.nam wet.wav "
        "take.wav",
        0, "kept as take.wav~ ");
    assert_filtered("wet.wav", "take.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("cmp di.wav take.wav~", 0, NULL);
}

static void every_command_keeps_a_strangers_file_but_not_its_own(void **state)
{
    (void)state;
    static const char *const writers[][2] = {
        {"render amp.nam di.wav", "out.wav"},
        {"render amp.nam di.wav", "out.flac"},
        {"convert amp.nam", "out.namb"},
        {"export amp.nam", "out"},
        {"export bank.nofs", "out"},
        {"report amp.nam -o", "out.html"},
        {"voice export bank.nofs -o", "out.json"},
        {"voice blend bank.nofs bank.nofs -o", "out"},
        {"demo", "out.wav"},
        {"demo --save-amp", "out.nam"},
        {"demo --save-dry", "out.wav"},
        {"demo --save-ir", "out.wav"},
    };
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        setenv("WRITE", writers[i][0], 1);
        setenv("OUT", writers[i][1], 1);
        run("echo mine >$OUT && tonewright $WRITE $OUT", 0, "is kept as out");
        run("cp $OUT new && grep -qx mine $OUT~ && rm $OUT~ && tonewright $WRITE $OUT", 0, "");
        run(": >$OUT && tonewright $WRITE $OUT && cmp new $OUT", 0, "");
        run("echo mine >$OUT && tonewright $WRITE $OUT --force && cmp new $OUT && rm $OUT", 0, "");
        assert_backups_are("");
    }
}

static void earlier_work_needs_no_backup_though_it_differs(void **state)
{
    (void)state;
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, FILTER("")) "," SUBMODEL(1, WAVENET(""))));
    run("for amp in amp.nam other.nam; do tonewright render $amp di.wav a.wav && tonewright render $amp di.wav a.flac "
        "&& tonewright report $amp -o a.html || exit; done",
        0, "");
    run("tonewright convert amp.nam a.namb --format namb-v1 && tonewright convert amp.nam a.namb --set name=A && "
        "tonewright convert sizes.nam b.nam && tonewright convert sizes.nam b.nam --quality 0 && "
        "tonewright convert sizes.nam b.nam --quality 0 --set name=B",
        0, NULL);
    assert_backups_are("");
}

static void other_audio_with_a_renders_tag_is_kept(void **state)
{
    (void)state;
    run("tonewright render amp.nam di.wav wet.flac", 0, "");
    SNDFILE *render = sf_open("wet.flac", SFM_READ, &(SF_INFO){0});
    static const char *const names[] = {"edit.flac", "edit.wav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        SF_INFO format = {
            .samplerate = 48000, .channels = 1, .format = i == 0 ? SF_FORMAT_FLAC | SF_FORMAT_PCM_24 : FLOAT_WAV};
        SNDFILE *edit = sf_open(names[i], SFM_WRITE, &format);
        assert_int_equal(sf_set_string(edit, SF_STR_SOFTWARE, sf_get_string(render, SF_STR_SOFTWARE)), 0);
        sf_write_float(edit, (const float[]){0.5F}, 1);
        sf_close(edit);
    }
    sf_close(render);
    run("for out in wet.flac edit.flac edit.wav; do tonewright render other.nam di.wav $out; done", 0,
        "kept as edit.flac~ ");
    assert_backups_are("./edit.flac~\n./edit.wav~\n");
}

static void one_changed_weight_makes_another_file(void **state)
{
    (void)state;
    save_quoted("tuned.nam", GAIN("0.51"));
    run("tonewright convert tuned.nam a.namb && tonewright convert other.nam a.namb", 0, "kept as a.namb~ ");
    run("tonewright export tuned.nam a && tonewright export other.nam a", 0, "kept as a~ ");
}

static void no_backup_replaces_anything(void **state)
{
    (void)state;
    run("ln -s nowhere out.wav~2 && for take in 1 2 3; do echo $take >out.wav; tonewright render amp.nam di.wav "
        "out.wav; done; cat out.wav~ out.wav~3 out.wav~4 && test ! -e nowhere",
        0, "kept as out.wav~4 ");
    assert_string_equal(printed, "1\n2\n3\n");
}

static void links_stay_and_the_file_behind_them_is_kept(void **state)
{
    (void)state;
    skip_on_windows("Wine hides links");
    run("mkdir takes && cp di.wav takes/1.wav && ln takes/1.wav hard.wav && ln -s takes/1.wav soft.wav && "
        "tonewright render amp.nam di.wav soft.wav",
        0, "soft.wav: warning: the file that was there is kept as takes/1.wav~ ");
    run("test -L soft.wav && test hard.wav -ef takes/1.wav~ && cmp di.wav hard.wav", 0, NULL);
    assert_filtered("di.wav", "takes/1.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
}

static void a_failure_leaves_the_file_where_it_was(void **state)
{
    (void)state;
    write_noise("di.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 48000, 1);
    run("head -c 12000 di.flac >cut.flac && cp di.wav out.wav && tonewright render amp.nam cut.flac out.wav", 1,
        "cut.flac");
    // The name is as long as any may be, so there is no room for the tilde.
    run("name=$(printf %0251d 0).wav && cp di.wav $name && tonewright render amp.nam di.wav $name", 1,
        "cannot keep the file that is there");
    run("cmp di.wav out.wav && cmp di.wav 0*.wav", 0, NULL);
    assert_backups_are("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_pattern_that_matches_two_files_loses_neither, enter_new_folder),
        cmocka_unit_test_setup(swapped_recordings_are_rendered_and_the_take_is_kept, enter_new_folder),
        cmocka_unit_test_setup(every_command_keeps_a_strangers_file_but_not_its_own, enter_new_folder),
        cmocka_unit_test_setup(earlier_work_needs_no_backup_though_it_differs, enter_new_folder),
        cmocka_unit_test_setup(other_audio_with_a_renders_tag_is_kept, enter_new_folder),
        cmocka_unit_test_setup(one_changed_weight_makes_another_file, enter_new_folder),
        cmocka_unit_test_setup(no_backup_replaces_anything, enter_new_folder),
        cmocka_unit_test_setup(links_stay_and_the_file_behind_them_is_kept, enter_new_folder),
        cmocka_unit_test_setup(a_failure_leaves_the_file_where_it_was, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
