// What is special about the command on Windows.
#include "os/windows/command_line.h"
#include "os/windows/system.h"
#include "support/audio_files.h"
#include "support/shell.h"

#include <stdio.h>

#define TEMPORARIES "find . -name '.tonewright*'"
#define FOLDER "Bj\xC3\xB6rn \xE3\x82\xA2\xE3\x83\xB3\xE3\x83\x97 \xF0\x9F\x8E\xB8" // No one code page has all of it.

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("windows");
    save_quoted("amp.nam", ECHO);
    write_noise("di.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1);
    save_bank("bank.nofs", default_bank_recipe());
    return 0;
}

/// Each way that the command reads or writes, in the folder $D.
static void use_folder(const char *folder)
{
    setenv("D", folder, 1);
    run("mkdir -p \"$D\" && cp amp.nam di.wav bank.nofs \"$D\"", 0, NULL);
    run("tonewright convert \"$D\" \"$D/new/\" && tonewright verify \"$D\"/new/'*.namb' \"$D/bank.nofs\"", 0, NULL);
    assert_contains(printed, folder);
    run("tonewright render \"$D/new/amp.namb\" \"$D/di.wav\" \"$D/out.flac\" --save-rig \"$D/my.rig\" && "
        "tonewright render \"$D/my.rig\" \"$D/out.flac\" again.wav && tonewright report \"$D/amp.nam\" -o "
        "\"$D/a.html\" && "
        "tonewright voice export \"$D/bank.nofs\" -o \"$D/voice.json\" && tonewright info \"$D/bank.nofs\" bank.nofs",
        0, "");
    run("cat \"$D/my.rig\" && test -s \"$D/a.html\" && test -s \"$D/voice.json\" && test -s again.wav", 0, NULL);
    assert_contains(printed, "\"new/amp.namb\"");
    run("tonewright info \"$D/lost.nam\"", 1, folder);
}

static void any_name_is_understood(void **state)
{
    (void)state;
    use_folder(FOLDER);
    run("cd \"$D\" && tonewright convert amp.nam - --format nam --set \"name=$D\\\\*\"", 0, NULL);
    assert_contains(printed, "\"name\":\"" FOLDER "\\\\*\"");
    run("tonewright convert amp.nam 'a|b.nam'", 1, "which Windows does not allow");
}

static void assert_opened_as(const char *path, const wchar_t *expected)
{
    wchar_t wide[TW_PATH_SIZE];
    assert_true(tw_wide_path(path, wide));
    assert_int_equal(wcscmp(wide, expected), 0);
}

static void a_path_may_be_longer_than_260_characters(void **state)
{
    (void)state;
    char folder[512];
    snprintf(folder, sizeof folder, "%0120d/%0120d/%0120d", 1, 2, 3);
    use_folder(folder);
    // Wine opens long paths in any form, so the form that Windows needs is checked by itself.
    assert_opened_as("C:/amps/old/../a.nam", L"\\\\?\\C:\\amps\\a.nam");
    assert_opened_as("\\\\server\\share/a.nam", L"\\\\?\\UNC\\server\\share\\a.nam");
    assert_opened_as("\\\\?\\C:\\a.nam", L"\\\\?\\C:\\a.nam");
    assert_opened_as("nul", L"\\\\.\\nul");
}

static void backslashes_separate_folders(void **state)
{
    (void)state;
    run("mkdir -p in/deep && cp amp.nam in/deep && tonewright convert 'in\\' 'out\\new\\' && "
        "tonewright render 'in\\deep\\amp.nam' '.\\di.wav' 'takes\\' && find out takes -type f | sort",
        0, NULL);
    assert_contains(printed, "out/new/deep/amp.namb\ntakes/amp/di.wav\n");
    run("tonewright render '.\\in\\deep\\amp.nam' --save-rig 'out\\my.rig' && cat out/my.rig", 0, NULL);
    assert_contains(printed, "\"../in/deep/amp.nam\"");
}

/// Shows each argument in brackets.
static void assert_split(const char *line, const char *expected)
{
    char argument[128];
    char shown[256] = "";
    while (tw_next_argument(&line, argument)) {
        snprintf(shown + strlen(shown), sizeof shown - strlen(shown), "[%s]", argument);
    }
    assert_string_equal(shown, expected);
}

static void a_quoted_folder_may_end_in_a_backslash(void **state)
{
    (void)state;
    assert_split("\"My amps\\\" \"new takes\\\" --bass 3 \"last\\\"", "[My amps\\][new takes\\][--bass][3][last\\]");
    assert_split("--set \"name=12\\\" speaker\" \"a \\\"b\\\" c\"", "[--set][name=12\" speaker][a \"b\" c]");
    assert_split(" a\\\\b\t\"c d\\\\\" \"\" e\\\\\\\"f \"g\"\"h\" i\"j k\"l ",
                 "[a\\\\b][c d\\][][e\\\"f][g\"h][ij kl]");
    run("mkdir 'my amps' && cp amp.nam 'my amps' && printf '%s\\r\\n' \"Z:$(command -v tonewright | tr / "
        "'\\\\').exe\"' convert "
        "\"my amps\\\" \"new amps\\\"' >convert.bat && wine cmd /c convert.bat && test -s 'new amps/amp.namb'",
        0, NULL);
}

static void names_that_mean_something_else_to_windows_are_avoided(void **state)
{
    (void)state;
    run("tonewright render amp.nam di.wav 'take 12:30.wav'", 1, "which Windows does not allow");
    run("tonewright render amp.nam di.wav aux.wav", 1, "for a device");
    run("cp amp.nam 'Wait... .nam' && tonewright render 'Wait... .nam' di.wav out/ && test -s out/Wait/di.wav", 0,
        NULL);
}

static void a_rig_names_another_drive_in_full(void **state)
{
    (void)state;
    run("cp amp.nam \"$WINEPREFIX/drive_c/far.nam\" && tonewright render 'C:\\far.nam' --save-rig my.rig && "
        "tonewright render my.rig di.wav out.wav && cat my.rig",
        0, NULL);
    assert_contains(printed, "\"C:/far.nam\"");
    run("sed s,C:/far,/home/me/amp, my.rig >linux.rig && tonewright render linux.rig di.wav too.wav && cmp out.wav "
        "too.wav",
        0, "/home/me/amp.nam is on Linux or macOS, so amp.nam is looked for beside the rig");
}

static void wildcards_are_expanded(void **state)
{
    (void)state;
    run("mkdir a b && for name in a/2.NAM a/1.nam a/.hidden.nam a/3.namb b/"
        "\xC3\x89"
        ".nam ./-x.nam; do cp amp.nam $name; done",
        0, NULL);
    run("tonewright verify 'a\\*.nam' '?/\xC3\xA9*' '*x.na?'", 0, NULL);
    assert_string_equal(printed, "a\\1.nam: OK\na\\2.NAM: OK\nb/\xC3\x89.nam: OK\n./-x.nam: OK\n4 OK, 0 FAILED\n");
    run("tonewright verify '*.none'", 1, "*.none: cannot open the file: No such file");
}

static void names_that_differ_only_in_case_are_one_output(void **state)
{
    (void)state;
    run("mkdir a b && cp di.wav a/Take.wav && cp di.wav b/take.wav && tonewright render amp.nam a/Take.wav b/take.wav "
        "out/",
        1, "ake.wav");
    run("tonewright convert amp.nam AMP.NAM", 1, "the same file as");
}

static void pipes_pass_every_byte(void **state)
{
    (void)state;
    // Noise has all the bytes that text mode would change or stop at.
    run("tonewright render amp.nam di.wav direct.wav && tonewright render amp.nam direct.wav twice.wav && "
        "cat di.wav | tonewright render amp.nam - - | tonewright render amp.nam - piped.wav && "
        "tail -c 40000 twice.wav >samples && tail -c 40000 piped.wav | cmp - samples",
        0, "");
    run("tonewright convert amp.nam a.namb && tonewright convert amp.nam - --format namb | cmp - a.namb", 0, NULL);
    run("tonewright render amp.nam di.wav NUL && tonewright convert amp.nam nul --format nam && " TEMPORARIES, 0, NULL);
    assert_string_equal(printed, "");
    write_noise("wide.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 32); // More than a pipe holds.
    run("tonewright render amp.nam wide.wav - | head -c 100 >/dev/null", 0, "Broken pipe");
}

static void ctrl_c_leaves_nothing_unfinished(void **state)
{
    (void)state;
    // The take comes through a pipe that stays open, so the output waits half written. Wine makes SIGINT a Ctrl-C.
    run("echo earlier >out.wav && mkfifo take && exec 3<>take && head -c 2000 di.wav >take; "
        "tonewright render amp.nam - out.wav --force <take 3>&- & "
        "while kill -0 $! && [ -z \"$(" TEMPORARIES ")\" ]; do sleep 0.05; done; kill -INT $! && ! wait $! && "
        "cat out.wav && " TEMPORARIES,
        0, "");
    assert_string_equal(printed, "earlier\n");
}

static void run_while_open(const char *name, DWORD sharing, const char *line)
{
    HANDLE held = CreateFileA(name, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(held != INVALID_HANDLE_VALUE);
    run(line, 1, "Another program has it open");
    assert_contains(complaints, name);
    CloseHandle(held);
}

static void a_file_that_is_open_elsewhere_is_named_and_kept(void **state)
{
    (void)state;
    run_while_open("amp.nam", 0, "tonewright info amp.nam");
    run_while_open("bank.nofs", 0, "tonewright info bank.nofs");
    run_while_open("di.wav", 0, "tonewright render amp.nam di.wav out.wav");
    run("echo earlier >out.wav", 0, NULL);
    run_while_open("out.wav", FILE_SHARE_READ, "tonewright render amp.nam di.wav out.wav");
    run_while_open("out.wav", TW_SHARE_ALL, "tonewright render amp.nam di.wav out.wav --force");
    run("cat out* && " TEMPORARIES, 0, NULL);
    assert_string_equal(printed, "earlier\n");
}

static void a_console_shows_any_name(void **state)
{
    (void)state;
    // Wine draws its console on a terminal, which script(1) supplies. It moves the cursor in place of some spaces.
    run("cp amp.nam '\xC3\xB6\xE3\x82\xA2.nam' && script -qec \"stty cols 200; tonewright info --json "
        "*\xE3\x82\xA2.nam "
        "'\xCE\xA9\xD0\x96.nam'\" /dev/null </dev/null | sed 's/\033[[][0-9;?]*[a-zA-Z]//g'",
        0, NULL);
    assert_contains(printed, "\"\xC3\xB6\xE3\x82\xA2.nam\"");
    assert_contains(printed, "\xCE\xA9\xD0\x96.nam:");
    run("script -qec 'stty cols 200; tonewright convert amp.nam - --format namb' /dev/null </dev/null", 1, NULL);
    assert_contains(printed, "terminal");
}

static void live_points_to_the_plugin(void **state)
{
    (void)state;
    run("tonewright live amp.nam", 1, "Tonewright's plugin can");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(any_name_is_understood, enter_new_folder),
        cmocka_unit_test_setup(a_path_may_be_longer_than_260_characters, enter_new_folder),
        cmocka_unit_test_setup(backslashes_separate_folders, enter_new_folder),
        cmocka_unit_test_setup(a_quoted_folder_may_end_in_a_backslash, enter_new_folder),
        cmocka_unit_test_setup(names_that_mean_something_else_to_windows_are_avoided, enter_new_folder),
        cmocka_unit_test_setup(a_rig_names_another_drive_in_full, enter_new_folder),
        cmocka_unit_test_setup(wildcards_are_expanded, enter_new_folder),
        cmocka_unit_test_setup(names_that_differ_only_in_case_are_one_output, enter_new_folder),
        cmocka_unit_test_setup(pipes_pass_every_byte, enter_new_folder),
        cmocka_unit_test_setup(ctrl_c_leaves_nothing_unfinished, enter_new_folder),
        cmocka_unit_test_setup(a_file_that_is_open_elsewhere_is_named_and_kept, enter_new_folder),
        cmocka_unit_test_setup(a_console_shows_any_name, enter_new_folder),
        cmocka_unit_test_setup(live_points_to_the_plugin, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
