// Memory that really runs out, inside json-c, where tests/failing cannot reach.
#include "support/convert.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { WEIGHTS = 1 << 18, STEP = 1 << 18 };

static bool count_bytes(void *total, const void *data, size_t size)
{
    (void)data;
    *(size_t *)total += size;
    return true;
}

static tw_status convert_within(rlim_t cap, const char *text, size_t *size)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_AS, &before), 0);
    const tw_write_options options = options_for(TW_FORMAT_NAM, NULL);
    tw_model *model = NULL;
    *size = 0;
    setrlimit(RLIMIT_AS, &(struct rlimit){cap, before.rlim_max});
    tw_status status = tw_model_load_memory(text, strlen(text), NULL, &model, NULL);
    if (status == TW_OK) {
        status = tw_model_write(model, &options, count_bytes, size, NULL);
    }
    setrlimit(RLIMIT_AS, &before);
    tw_model_free(model);
    return status;
}

static void all_weights_are_kept_or_the_call_fails(void **state)
{
    (void)state;
#if defined(TW_SANITIZED)
    skip(); // A sanitizer needs all the address space.
#endif
    static char text[4 * WEIGHTS + 256];
    char *end =
        text +
        snprintf(
            text, sizeof text,
            "{\"version\":\"0.5.4\",\"architecture\":\"Linear\",\"config\":{\"receptive_field\":%d,\"bias\":false},"
            "\"weights\":[",
            WEIGHTS);
    for (int i = 1; i <= WEIGHTS; i++) {
        end = stpcpy(end, i < WEIGHTS ? "0.1," : "0.1]}");
    }
    size_t size = 0;
    tw_status status = TW_ERR_NO_MEMORY;
    for (rlim_t cap = STEP; status == TW_ERR_NO_MEMORY; cap += STEP) {
        status = convert_within(cap, text, &size);
    }
    assert_int_equal(status, TW_OK);
    assert_int_equal(size, strlen(text) + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_weights_are_kept_or_the_call_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
