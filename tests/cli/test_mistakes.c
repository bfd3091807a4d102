// Files as people really name them, files in the wrong place, bad downloads, and headers that claim too much.
#include "support/audio_files.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>

#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define LIST_FILES "find . -type f -exec cksum {} + | sort"

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("mistakes");
    save_quoted("amp.nam", ECHO);
    write_noise("di.wav", FLOAT_WAV, 48000, 1);
    save_bank("bank.nofs", default_bank_recipe());
    return 0;
}

static void remember_files(void)
{
    run(LIST_FILES " >../before", 0, NULL);
}

static void assert_files_unchanged(void)
{
    run(LIST_FILES " | diff ../before - >&2", 0, NULL);
}

static void extensions_may_be_in_capitals(void **state)
{
    (void)state;
    run("mkdir A T && cp amp.nam A/ONE.NAM && cp di.wav T/DI.WAV && cp bank.nofs A/BANK.NOFS && "
        "tonewright convert A/ONE.NAM A/TWO.NAMB && tonewright render A/ONE.NAM A/TWO.NAMB T OUT && "
        "tonewright convert A NEW && tonewright verify A && tonewright demo D.FLAC --save-amp D.NAMB >/dev/null 2>&1 "
        "&& "
        "head -qc4 D.FLAC D.NAMB NEW/ONE.namb",
        0, NULL);
    assert_string_equal(printed, "2 rendered, 0 kept, 0 failed\n2 converted, 0 kept, 0 failed\nA/BANK.NOFS: OK\n"
                                 "A/ONE.NAM: OK\nA/TWO.NAMB: OK\n3 OK, 0 FAILED\nfLaCBMANBMAN");
    assert_filtered("di.wav", "OUT/TWO/DI.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("tonewright render amp.nam di.wav OUT.MP3", 2, "should end in .wav");
}

static void paths_may_be_long_and_in_any_script(void **state)
{
    (void)state;
    skip_on_windows("no name there ends in a space");
    // Ten folders of 210 bytes each.
    run("part=$(printf '\xC3\xA9t\xC3\xA9, \xE6\xAD\x8C %%s %.0s' $(seq 15)); d=.; for i in $(seq 10); do d=$d/$part; "
        "done; "
        "mkdir -p \"$d\" && cp amp.nam di.wav bank.nofs \"$d\" && tonewright convert \"$d/amp.nam\" \"$d/$part.namb\" "
        "&& "
        "tonewright render \"$d/$part.namb\" \"$d/di.wav\" \"$d/$part.wav\" --ir \"$d/di.wav\" && "
        "tonewright render amp.nam di.wav out.wav --ir di.wav && cmp out.wav \"$d/$part.wav\" && "
        "tonewright report \"$d/amp.nam\" -o \"$d/a.html\" && tonewright export \"$d/bank.nofs\" \"$d/a\" && "
        "tonewright info \"$d\" | grep -cF \"$d/\" && tonewright info --json \"$d\" | grep -cF \"$d/\" && "
        "tonewright render amp.nam \"$d/lost.wav\" x.wav 2>&1 | grep -cF \"$d/lost.wav: cannot open\"",
        0, NULL);
    assert_string_equal(printed, "3\n3\n1\n");
}

static void swapped_files_are_named_and_none_is_harmed(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        int status;
        const char *complaint;
    } cases[] = {
        {"render di.wav amp.nam out.wav", 1, "the model comes first"},
        {"render di.wav amp.json out.wav", 1, "the model comes first"},
        {"render di.wav amp.nam out/", 2, "the model comes first"},
        {"render di.wav wet.wav amp.nam", 2, "named like an amp model"},
        {"render takes amps out", 1, "the models come first"},
        {"render amp.nam new.wav di.wav", 1, "the output comes last"},
        {"render amp.nam di.wav amps/amp.nam", 2, "named like an amp model"},
        {"render amp.nam di.wav amp.json", 2, "is an amp model"},
        {"render amp.nam di.wav bank.nofs", 2, "named like a voicebank"},
        {"render amp.nam takes new.nam", 2, "OUT must be a folder"},
        {"render amp.nam amp.namb out.wav", 1, "this is an amp model, not a recording"},
        {"render amp.nam bank.nofs out.wav", 1, "this is a voicebank, not a recording"},
        {"render amp.nam di.wav out.wav --ir amp.nam", 1, "such as an amp model, and not a recording"},
        {"render amp.nam di.wav out.wav --pedal wet.wav", 1, "this is audio"},
        {"live amp.nam --ir amp.namb", 1, "this is an amp model, not a recording"},
        {"convert new.namb amp.nam", 1, "new.namb: cannot open"},
        {"convert amp.nam di.wav", 2, "named like a recording"},
        {"convert amp.nam di.wav --format nam", 2, "named like a recording"},
        {"convert amp.nam bank.nofs --format nam", 2, "named like a voicebank"},
        {"export amp.nam di.wav", 2, "named like a recording"},
        {"report amp.nam -o di.wav", 2, "named like a recording"},
        {"report di.wav -o a.html", 1, "this is audio"},
        {"demo amp.nam", 2, "named like an amp model"},
        {"demo --save-amp di.wav", 2, "named like a recording"},
        {"demo --save-dry amp.nam", 2, "named like an amp model"},
        {"demo --save-ir amp.json", 2, "is an amp model"},
        {"voice export bank.nofs -o amp.nam", 2, "named like an amp model"},
        {"voice blend bank.nofs bank.nofs -o di.wav", 2, "named like a recording"},
        {"bench di.wav", 1, "this is audio"},
        {"info di.wav", 1, "this is audio"},
        {"verify di.wav", 1, "this is audio"},
        {"diff amp.nam di.wav", 2, "this is audio"},
    };
    run("mkdir amps takes && cp amp.nam amps && cp di.wav takes && cp amp.nam amp.json && "
        "tonewright convert amp.nam amp.namb && tonewright render amp.nam di.wav wet.wav",
        0, NULL);
    remember_files();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[256];
        snprintf(line, sizeof line, "tonewright %s", cases[i].arguments);
        run(line, cases[i].status, cases[i].complaint);
    }
    assert_files_unchanged();
}

/// Each command gets the file "bad", with the extension that it expects.
static void assert_every_command_says(const char *cause)
{
    static const char *const uses[] = {"render bad.nam di.wav out.wav",
                                       "render amp.nam bad.wav out.wav",
                                       "render amp.nam di.wav out.wav --ir bad.au",
                                       "render amp.nam di.wav out.wav --pedal bad.namb",
                                       "convert bad.nam out.namb",
                                       "info bad.namb",
                                       "verify bad.nam",
                                       "export bad.nam out",
                                       "report bad.nam -o out.html",
                                       "bench bad.nam",
                                       "diff amp.nam bad.nam"};
    run("for ending in nam namb wav au; do cp bad bad.$ending; done", 0, NULL);
    remember_files();
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        char line[256];
        snprintf(line, sizeof line, "tonewright %s", uses[i]);
        run(line, strncmp(uses[i], "diff", 4) == 0 ? 2 : 1, cause);
    }
    assert_files_unchanged();
}

static void a_bad_download_is_named_by_every_command(void **state)
{
    (void)state;
    static const char *const downloads[][2] = {
        {"", "empty"},
        {"\xEF\xBB\xBF\r\n<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "a web page"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1000\n", "Git LFS pointer"},
        {"PK\x03\x04\x14 and the rest of an archive", "ZIP archive"},
    };
    for (size_t i = 0; i < COUNT_OF(downloads); i++) {
        save_bytes("bad", downloads[i][0], strlen(downloads[i][0]));
        assert_every_command_says(downloads[i][1]);
    }
    run("head -c 60 amp.nam >cut.nam && tonewright render cut.nam di.wav out.wav", 1, "cut off");
    run("head -c 30 di.wav >cut.wav && tonewright render amp.nam cut.wav out.wav", 1, "cut off");
    run("tonewright render amp.nam di.wav out.wav --ir cut.wav", 1, "cut off");
    run("head -c 3000 di.wav >cut.wav && tonewright render amp.nam di.wav out.wav --ir cut.wav", 0, "may be cut off");
    write_noise("di.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 48000, 1);
    run("head -c 12000 di.flac >cut.flac && tonewright render amp.nam cut.flac out.wav", 1, "cut off");
}

static void a_zip_of_models_gets_the_blame(void **state)
{
    (void)state;
    static const char no_files[22] = "PK\5\6";
    save_bytes("pack.zip", no_files, sizeof no_files);
    static const char *const lines[] = {"tonewright diff amp.nam pack.zip 2>&1",
                                        "tonewright diff pack.zip amp.nam 2>&1"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        run(lines[i], 2, NULL);
        assert_string_equal(printed, "tonewright: pack.zip: this is a ZIP archive, not an amp model; unpack it and "
                                     "choose one of the files inside\n");
    }
    run("mkdir -p downloads/new empty && cp pack.zip downloads/new/PACK.ZIP && "
        "tonewright render downloads di.wav out/ 2>&1",
        1, NULL);
    assert_string_equal(printed, "tonewright: downloads: there is no .nam or .namb file in this folder; "
                                 "unpack its ZIP archives first\n");
    run("tonewright verify downloads empty", 1,
        "empty: there is no .nam or .namb file, nor a voicebank, in this folder\n");
}

static void a_model_from_before_version_0_5_is_named(void **state)
{
    (void)state;
    static const char *const uses[] = {"info $OLD",
                                       "verify $OLD",
                                       "bench $OLD",
                                       "export $OLD out",
                                       "report $OLD -o out.html",
                                       "convert $OLD out.nam",
                                       "render $OLD di.wav out.wav",
                                       "render $OLD di.wav out/",
                                       "render amp.nam di.wav out.wav --pedal $OLD"};
    static const char *const names[] = {"lib/old", "lib/old/", "lib/old/config.json", "lib/old/weights.npy"};
    run("mkdir -p lib/old && printf '\\223NUMPY' >lib/old/weights.npy", 0, NULL);
    save_quoted("lib/old/config.json", "{'version':'0.4.0','architecture':'LSTM','config':{}}");
    for (size_t i = 0; i < COUNT_OF(uses) * COUNT_OF(names); i++) {
        setenv("OLD", names[i % COUNT_OF(names)], 1);
        char line[256];
        snprintf(line, sizeof line, "tonewright %s", uses[i / COUNT_OF(names)]);
        run(line, 1, "a model from before file version 0.5");
    }
    run("tonewright info lib", 1, "lib/old: warning: passed over a model from before file version 0.5");
    run("cp amp.nam lib && tonewright convert lib out", 0, "export it again with a current trainer");
    run("cp amp.nam lib/old && tonewright verify lib/old && tonewright convert lib/old new", 0, NULL);
}

/// Copies di.`ending` to odd.`ending`, with the bytes that printf makes of `bytes` at `offset`.
static void patch(const char *ending, int offset, const char *bytes)
{
    char line[256];
    snprintf(line, sizeof line, "cp di.%s odd.%s && printf '%s' | dd of=odd.%s bs=1 seek=%d conv=notrunc 2>/dev/null",
             ending, ending, bytes, ending, offset);
    run(line, 0, NULL);
}

static void absurd_headers_are_not_believed(void **state)
{
    (void)state;
    write_noise("di.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 48000, 1);
    patch("wav", 22, "\\377\\177");
    run("tonewright render amp.nam odd.wav out.wav", 1, "channels");
    patch("wav", 24, "\\377\\377\\377\\177");
    run("tonewright render amp.nam odd.wav out.wav", 1, "the audio is at 2147483647 Hz");
    run("tonewright render amp.nam di.wav out.wav --ir odd.wav", 1, "the impulse response is at 2147483647 Hz");
    write_noise("di.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 48000, 1);
    patch("flac", 21, "\\377\\377\\377\\377\\377"); // 16 days.
    run("tonewright render amp.nam di.wav out.wav --ir odd.flac", 1, "longer than the limit of 20 seconds");
    run("tonewright render amp.nam odd.flac out.wav", 0, "ends early, after 10000 frames");
    run("cat di.wav | tonewright render amp.nam - - | cat - /dev/zero 2>/dev/null | "
        "tonewright render amp.nam di.wav out.wav --ir -",
        1, "longer than the limit of 20 seconds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(extensions_may_be_in_capitals, enter_new_folder),
        cmocka_unit_test_setup(paths_may_be_long_and_in_any_script, enter_new_folder),
        cmocka_unit_test_setup(swapped_files_are_named_and_none_is_harmed, enter_new_folder),
        cmocka_unit_test_setup(a_bad_download_is_named_by_every_command, enter_new_folder),
        cmocka_unit_test_setup(a_zip_of_models_gets_the_blame, enter_new_folder),
        cmocka_unit_test_setup(a_model_from_before_version_0_5_is_named, enter_new_folder),
        cmocka_unit_test_setup(absurd_headers_are_not_believed, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
