#include "failing/failing.h"
#include "support/test.h"

size_t fail_each_allocation(attempt_fn *attempt, void *context)
{
    for (size_t number = 1;; number++) {
        tw_error error = {0};
        fail_allocation(number);
        const tw_status status = attempt(context, &error);
        const bool failed = stop_failing();
        if (status != (failed ? TW_ERR_NO_MEMORY : TW_OK) || error.status != status) {
            fail_msg("request %zu %s, and the status was %d: %s: %s", number, failed ? "failed" : "was not reached",
                     (int)status, error.path, error.message);
        }
        if (!failed) {
            return number - 1;
        }
    }
}
