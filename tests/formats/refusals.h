// Tables of texts for load_quoted(), each with the error that it must give.
#ifndef TESTS_FORMATS_REFUSALS_H
#define TESTS_FORMATS_REFUSALS_H

#include "support/play.h"
#include "support/test.h"

#include <string.h>

typedef struct refusal {
    const char *text;
    tw_status status;
    const char *path, *cause;
} refusal;

static inline void assert_refused(const refusal *cases, size_t count)
{
    for (const refusal *bad = cases; bad < cases + count; bad++) {
        tw_model *model = NULL;
        tw_error error;
        const tw_status status = load_quoted(bad->text, NULL, &model, &error);
        if (status != bad->status || error.status != status || strcmp(error.path, bad->path) != 0 ||
            strstr(error.message, bad->cause) == NULL) {
            fail_msg("%.400s gave status %d, \"%s\": \"%s\"", bad->text, status, error.path, error.message);
        }
        assert_null(model);
    }
}

#endif
