// What `tonewright live` does before it reaches a server, and where there is no JACK at all.
#include "support/audio_files.h"
#include "support/shell.h"

#include <string.h>

static void the_command_does_not_link_jack(void **state)
{
    (void)state;
    run("objdump -p \"$COMMAND_FOLDER/tonewright\" | grep NEEDED", 0, NULL);
    assert_contains(printed, "libsndfile");
    assert_null(strstr(printed, "libjack"));
}

static void it_says_what_to_install(void **state)
{
    (void)state;
    // The loader stops at this empty file, and so never finds the real library.
    run("mkdir lib && touch lib/libjack.so.0", 0, NULL);
#ifdef BUILT_WITH_JACK
    run("LD_LIBRARY_PATH=lib tonewright live amp.nam", 1, "cannot load JACK's library");
#else
    run("tonewright live amp.nam", 1, "this build cannot play live");
#endif
    run("LD_LIBRARY_PATH=lib tonewright verify amp.nam", 0, NULL);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    run("tonewright live", 2, "it takes MODEL...");
    run("tonewright live amp.nam --midi-channel 17", 2, "from 1 to 16");
    run("tonewright live amp.nam --name ''", 2, "--name cannot be empty");
    run("tonewright live amp.nam --ir-gain 3", 2, "need --ir");
    run("mkdir empty && tonewright live empty", 1, "there is no .nam or .namb file");
    run("tonewright live amp.nam --ir lost.wav", 1, "lost.wav: cannot open");
}

int main(void)
{
    // Should a check ever let the command through, it finds no server.
    setenv("JACK_DEFAULT_SERVER", "tw-test-none", 1);
    setenv("PIPEWIRE_REMOTE", "tw-test-none", 1);
    enter_empty_folder("live_without_jack");
    save_quoted("amp.nam", ECHO);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_does_not_link_jack),
        cmocka_unit_test(it_says_what_to_install),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
