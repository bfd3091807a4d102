// scripts/setup.sh on a pretended machine, where the user is root, every library is missing and apt installs nothing.
#include "support/shell.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define SETUP "PATH=\"$PWD/bin:$PATH\" sh '" SCRIPTS "/setup.sh' build"

/// It fails with the text of the file `complaint`, as often for each command as the file `failures` says.
static const char APT_GET[] = "echo \"$1\" >>calls\n"
                              "[ \"$(grep -c \"$1\" calls)\" -gt \"$(cat failures)\" ] && exit 0\n"
                              "cat complaint >&2\n"
                              "exit 100";

static const char LOCKED[] = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (apt-get)\n";

static void pretend(const char *program, const char *body)
{
    char path[64];
    char script[256];
    snprintf(path, sizeof path, "bin/%s", program);
    snprintf(script, sizeof script, "#!/bin/sh\n%s\n", body);
    save_bytes(path, script, strlen(script));
    run("chmod +x bin/*", 0, NULL);
}

static void let_apt_fail(const char *times, const char *complaint)
{
    save_bytes("calls", "", 0);
    save_bytes("failures", times, strlen(times));
    save_bytes("complaint", complaint, strlen(complaint));
}

static void assert_calls(const char *expected)
{
    run("xargs <calls", 0, NULL);
    assert_string_equal(printed, expected);
}

static void it_waits_while_another_program_holds_a_lock(void **state)
{
    (void)state;
    let_apt_fail("2", LOCKED);
    run(SETUP, 0, "Waiting");
    assert_calls("update update update install install install\n");
}

static void it_gives_up_in_the_end_and_names_the_holder(void **state)
{
    (void)state;
    let_apt_fail("1000", LOCKED);
    run(SETUP, 1, "held by process 7");
    assert_contains(complaints, "Waiting");
}

static void another_failure_is_shown_and_not_tried_again(void **state)
{
    (void)state;
    let_apt_fail("1", "E: Unable to locate package lv2-dev\n");
    run(SETUP, 1, "Unable to locate package");
    assert_calls("update install\n");
}

static void on_a_mac_it_names_homebrews_packages(void **state)
{
    (void)state;
    let_apt_fail("0", "");
    pretend("uname", "echo Darwin");
    run(SETUP "; status=$?; rm bin/uname; exit $status", 1, "brew install json-c speexdsp libzip libmd libsndfile\n");
    assert_calls("\n");
}

int main(void)
{
    enter_empty_folder("setup");
    run("mkdir bin", 0, NULL);
    pretend("apt-get", APT_GET);
    pretend("id", "echo 0");
    pretend("pkg-config", "exit 1");
    pretend("sleep", "");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_waits_while_another_program_holds_a_lock),
        cmocka_unit_test(it_gives_up_in_the_end_and_names_the_holder),
        cmocka_unit_test(another_failure_is_shown_and_not_tried_again),
        cmocka_unit_test(on_a_mac_it_names_homebrews_packages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
