// Writing while the disk fills, the pipe closes or a signal comes; links as outputs; and the progress bar.
#include "support/audio_files.h"
#include "support/child.h"
#include "support/shell.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define FLOAT_WAV (SF_FORMAT_WAV | SF_FORMAT_FLOAT)
#define TEMPORARIES "find . -name '.tonewright*'"

/// Every way to write one file, but those of `demo`, which is slow to run to its end.
static const char *const WRITERS[][2] = {
    {"render amp.nam di.wav", "out.wav"},
    {"render amp.nam di.wav", "out.flac"},
    {"render amp.nam none.wav", "out.wav"},
    {"render amp.nam none.wav", "out.flac"},
    {"convert amp.nam --format namb", "out.namb"},
    {"export amp.nam", "out"},
    {"export bank.nofs", "out"},
    {"report amp.nam -o", "out.html"},
    {"voice export bank.nofs -o", "out.json"},
    {"voice blend bank.nofs bank.nofs -o", "out.nofs"},
};

static child running;

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("faults");
    save_quoted("amp.nam", ECHO);
    write_noise("di.wav", FLOAT_WAV, 48000, 1);
    write_audio("none.wav", FLOAT_WAV, 48000, 1, NULL, 0);
    save_bank("bank.nofs", default_bank_recipe());
    return 0;
}

/// No file may grow past `room` bytes, so the command's messages go to a pipe.
static void assert_runs_out_of_room(const char *line, off_t room)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)room, before.rlim_max}), 0);
    child_start(&running, line, false);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    if (child_finish(&running, 0) != 1 || strstr(running.said, "cannot write") == NULL) {
        fail_msg("with room for %ld bytes, %s said: %s", (long)room, line, running.said);
    }
}

static void a_disk_that_fills_at_the_first_or_last_byte_harms_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        char line[256];
        snprintf(line, sizeof line, "tonewright %s %s", WRITERS[i][0], WRITERS[i][1]);
        run(line, 0, "");
        struct stat whole;
        assert_int_equal(stat(WRITERS[i][1], &whole), 0);
        save_bytes(WRITERS[i][1], "earlier", 7);
        assert_runs_out_of_room(line, 0);
        assert_runs_out_of_room(line, whole.st_size - 1);
        run("cat out* && rm out* && " TEMPORARIES, 0, NULL);
        assert_string_equal(printed, "earlier");
    }
}

static void the_demo_on_a_full_disk_harms_nothing(void **state)
{
    (void)state;
    run("echo a >out.nam && echo b >out.wav", 0, NULL);
    assert_runs_out_of_room("tonewright demo --save-amp out.nam", 1000);
    assert_runs_out_of_room("tonewright demo --save-dry out.wav", 1000);
    assert_runs_out_of_room("tonewright demo --save-ir out.wav", 1000);
    assert_runs_out_of_room("tonewright demo out.wav", 1000);
    run("test ! -e demo.wav && cat out* && " TEMPORARIES, 0, NULL);
    assert_string_equal(printed, "a\nb\n");
}

static void a_batch_on_a_full_disk_harms_nothing(void **state)
{
    (void)state;
    run("mkdir -p in out/amp && cp amp.nam di.wav in && cp amp.nam in/b.nam && echo a >out/amp.namb && "
        "echo b >out/amp/di.wav",
        0, NULL);
    assert_runs_out_of_room("tonewright render in in out --force", 100);
    assert_contains(running.said, "0 rendered, 0 kept, 2 failed");
    assert_runs_out_of_room("tonewright convert in out --force", 100);
    assert_contains(running.said, "0 converted, 0 kept, 2 failed");
    run("find out -type f -exec cat {} + | sort", 0, NULL);
    assert_string_equal(printed, "a\nb\n");
}

static void a_failed_write_to_standard_output_is_a_failure(void **state)
{
    (void)state;
    static const char *const uses[] = {"--help",
                                       "--version",
                                       "info amp.nam",
                                       "info --json bank.nofs",
                                       "verify amp.nam",
                                       "voice show bank.nofs",
                                       "voice export bank.nofs",
                                       "voice export bank.nofs -o -",
                                       "voice blend bank.nofs bank.nofs -o -",
                                       "render amp.nam di.wav -",
                                       "render amp.nam di.wav out/",
                                       "convert amp.nam - --format nam",
                                       "convert . out",
                                       "export amp.nam -",
                                       "report amp.nam -o -"};
    char line[256];
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        snprintf(line, sizeof line, "tonewright %s >/dev/full", uses[i]);
        run(line, 1, "standard output");
    }
    run("tonewright diff amp.nam amp.nam >/dev/full", 2, "standard output");
    run("tonewright info amp.nam >&-", 1, "standard output");
}

static void messages_never_go_into_an_output(void **state)
{
    (void)state;
    // With two streams closed, the input and the output would take their numbers.
    run("tonewright render amp.nam none.wav a.wav 2>/dev/null; tonewright render amp.nam none.wav b.wav >&- 2>&-; "
        "cmp a.wav b.wav",
        0, NULL);
}

/// Four takes come through pipes that stay open, so each of four threads waits with its output half written.
static void start_stalled_batch(void)
{
    run("rm -f ?.wav; mkdir -p out/amp && echo earlier >out/amp/1.wav && mkfifo 1.wav 2.wav 3.wav 4.wav", 0, NULL);
    child_start(
        &running,
        "sh -c 'exec 3<>1.wav 4<>2.wav 5<>3.wav 6<>4.wav; for take in ?.wav; do head -c 2000 di.wav >$take; done; "
        "exec tonewright render amp.nam ?.wav out --force --jobs 4'",
        false);
    for (unsigned waits = 0; run(TEMPORARIES " | wc -l", 0, NULL), strcmp(printed, "4\n") != 0;) {
        keep_waiting(&waits, "four outputs");
    }
}

static void a_signal_removes_every_unfinished_output(void **state)
{
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signal(signals[i], SIG_DFL); // One that is ignored here would be ignored there.
        start_stalled_batch();
        kill(running.pid, signals[i]); // An impatient user sends two.
        assert_int_equal(child_finish(&running, signals[i]), -1);
        run("find out -type f -exec cat {} +", 0, NULL);
        assert_string_equal(printed, "earlier\n");
    }
}

static void a_closed_pipe_ends_the_command(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_DFL);
    write_noise("wide.wav", FLOAT_WAV, 48000, 32); // More than a pipe holds.
    run("{ tonewright render amp.nam wide.wav -; echo $? >&2; } | true", 0, "141\n");
    run("trap '' PIPE; { tonewright render amp.nam wide.wav -; echo $? >&2; } | true", 0, "Broken pipe");
    assert_contains(complaints, "\n1\n");
}

static void a_link_to_a_file_that_is_not_there_yet_stays(void **state)
{
    (void)state;
    run("mkdir a b && ln -s ../b/next.wav a/link.wav && ln -s \"$PWD/real.wav\" b/next.wav && "
        "tonewright render amp.nam di.wav a/link.wav && test -L a/link.wav && test -L b/next.wav",
        0, NULL);
    assert_filtered("di.wav", "real.wav", SF_FORMAT_WAV, 0.5F, 0.25F);
    run("ln -s ring.nam ring.nam && tonewright convert amp.nam ring.nam", 1, "symbolic links");
    run("ln -s lost/a.nam far.nam && tonewright convert amp.nam far.nam", 1, "No such file");
    run("test -L ring.nam && test -L far.nam", 0, NULL);
}

static void a_terminal_gets_a_progress_bar_that_makes_way(void **state)
{
    (void)state;
    run("mkdir in && cp amp.nam in/1.nam && touch in/2.nam && cp amp.nam in/3.nam", 0, NULL);
    child_start(&running, "tonewright convert in out --jobs 1", true);
    assert_int_equal(child_finish(&running, 0), 1);
    assert_contains(running.said, "\r[##########                    ] 1/3\r\033[Ktonewright: in/2.nam: ");
    assert_contains(running.said, "\r[##############################] 3/3\r\033[K2 converted");

    enum { SECONDS = 10, RATE = 8000 };
    float *silence = zeroed_samples((size_t)SECONDS * RATE);
    write_audio("long.wav", FLOAT_WAV, RATE, 1, silence, (size_t)SECONDS * RATE);
    free(silence);
    child_start(&running, "tonewright render amp.nam long.wav out.wav --jobs 1", true);
    assert_int_equal(child_finish(&running, 0), 0);
    assert_contains(running.said, "/10\r\033[K");
    run("tonewright render amp.nam long.wav out.wav", 0, NULL);
}

static int stop_child(void **state)
{
    (void)state;
    child_dispose(&running);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_disk_that_fills_at_the_first_or_last_byte_harms_nothing, enter_new_folder),
        cmocka_unit_test_setup(the_demo_on_a_full_disk_harms_nothing, enter_new_folder),
        cmocka_unit_test_setup(a_batch_on_a_full_disk_harms_nothing, enter_new_folder),
        cmocka_unit_test_setup(a_failed_write_to_standard_output_is_a_failure, enter_new_folder),
        cmocka_unit_test_setup(messages_never_go_into_an_output, enter_new_folder),
        cmocka_unit_test_setup(a_signal_removes_every_unfinished_output, enter_new_folder),
        cmocka_unit_test_setup(a_closed_pipe_ends_the_command, enter_new_folder),
        cmocka_unit_test_setup(a_link_to_a_file_that_is_not_there_yet_stays, enter_new_folder),
        cmocka_unit_test_setup(a_terminal_gets_a_progress_bar_that_makes_way, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, stop_child);
}
