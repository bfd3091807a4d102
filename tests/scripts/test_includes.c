// scripts/includes.sh on a small tree of empty headers.
#include "support/shell.h"
#include "support/test.h"

#define CHECK "sh '" SCRIPTS "/includes.sh'"

static int make_valid_tree(void **state)
{
    (void)state;
    enter_empty_folder("includes");
    run("mkdir -p include/tonewright src/base src/model src/json src/os/posix apps/cli && "
        "touch include/tonewright/model.h src/base/error.h src/model/limits.h src/json/read.h && "
        "echo '#include \"base/error.h\"' >src/model/model.h && "
        "echo '#include <unistd.h>' >src/os/posix/file.c && "
        "printf '#include \"json/read.h\"\\n#include <stdio.h>\\n#include <tonewright/model.h>\\n' >apps/cli/main.c",
        0, NULL);
    run(CHECK, 0, NULL);
    return 0;
}

static void a_direct_breach_is_caught_however_it_is_spelled(void **state)
{
    (void)state;
    const char *const breach = "apps/cli/info.c -> src/model/model.h: apps/cli/ may not";
    run("echo '#include \"model/model.h\"' >apps/cli/info.c && " CHECK, 1, breach);
    run("echo '#  include <model/model.h>' >apps/cli/info.c && " CHECK, 1, breach);
    run("echo '#include \"../../src/model/model.h\"' >apps/cli/info.c && " CHECK, 1, breach);
}

static void a_breach_through_an_allowed_header_is_caught(void **state)
{
    (void)state;
    run("echo '#include \"model/limits.h\"' >src/json/read.h && " CHECK, 1,
        "apps/cli/main.c -> src/json/read.h -> src/model/limits.h");
}

static void posix_stays_in_the_sources_of_src_os(void **state)
{
    (void)state;
    run("echo '#include <unistd.h>' >apps/cli/info.c && " CHECK, 1, "apps/cli/info.c -> <unistd.h>");
    run("echo '#include <pthread.h>' >src/os/thread.h && echo '#include \"os/thread.h\"' >apps/cli/info.c && " CHECK, 1,
        "apps/cli/info.c -> src/os/thread.h -> <pthread.h>");
}

static void the_core_reaches_no_library(void **state)
{
    (void)state;
    run("echo '#include <json.h>' >src/base/error.h && " CHECK, 1, "src/model/model.h -> src/base/error.h -> <json.h>");
}

static void a_new_folder_needs_a_row(void **state)
{
    (void)state;
    run("mkdir src/new && touch src/new/a.c && " CHECK, 1, "src/new/a.c: its folder has no row");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_direct_breach_is_caught_however_it_is_spelled, make_valid_tree),
        cmocka_unit_test_setup(a_breach_through_an_allowed_header_is_caught, make_valid_tree),
        cmocka_unit_test_setup(posix_stays_in_the_sources_of_src_os, make_valid_tree),
        cmocka_unit_test_setup(the_core_reaches_no_library, make_valid_tree),
        cmocka_unit_test_setup(a_new_folder_needs_a_row, make_valid_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
