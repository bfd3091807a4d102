#include "web/module/host.h"

#include "base/sniff.h"

#include <math.h>
#include <stdlib.h>

static void report(const char *list, const tw_error *error)
{
    host_record(list);
    host_number("status", error->status);
    host_number("code", error->code);
    host_number("offset", error->offset < 0 ? (double)NAN : (double)error->offset);
    host_text("path", error->path);
    host_text("message", error->message);
}

void host_warn(void *unused, const tw_error *warning)
{
    (void)unused;
    report("warnings", warning);
}

tw_status host_result(tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        report("errors", error);
    }
    return status;
}

/// There is no environment, and the C library's own getenv() would end the program on finding that out.
char *getenv(const char *name) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    (void)name;
    return NULL;
}

/// Room for an argument, or NULL.
EXPORT(void *, allocate, size_t size)
{
    return malloc(size > 0 ? size : 1);
}

EXPORT(void, release, void *memory)
{
    free(memory);
}

EXPORT(bool, is_audio, const uint8_t *bytes, size_t size)
{
    return tw_sniff((tw_bytes){bytes, size}) == TW_FILE_AUDIO;
}
