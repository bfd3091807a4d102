// Each allocation fails in turn, while a rig file is loaded, copied and written.
#include "failing/failing.h"
#include "rig_file/version_1.h"
#include "support/convert.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static bool discard(void *context, const void *data, size_t size)
{
    (void)context;
    return data != NULL && size > 0;
}

static tw_status load_copy_and_write(void *text, tw_error *error)
{
    tw_rig_file *file = NULL;
    tw_rig_file *copy = NULL;
    tw_status status = tw_rig_file_load_memory(text, strlen(text), NULL, &file, error);
    status = status == TW_OK ? tw_rig_file_copy(file, &copy, error) : status;
    status = status == TW_OK ? tw_rig_file_write(copy, NULL, discard, NULL, error) : status;
    tw_rig_file_free(file);
    tw_rig_file_free(copy);
    return status;
}

static void both_kinds_of_rig(void **state)
{
    (void)state;
    static const char *const rigs[] = {RIG_BY_PATH, RIG_EMBEDDED};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        char *text = unquote(rigs[i]);
        assert_true(fail_each_allocation(load_copy_and_write, text) > 20);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_kinds_of_rig)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
