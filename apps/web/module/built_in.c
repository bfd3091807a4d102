// The built-in amp, cabinet and riff.
#include "base/error.h"
#include "common/demo/demo.h"
#include "web/module/host.h"

#include <stdlib.h>
#include <string.h>

/// Frees `samples`.
static bool describe_sound(const char *list, float *samples, const size_t *frames)
{
    if (samples == NULL) {
        return false;
    }
    host_record(list);
    host_floats("samples", samples, *frames);
    host_number("sampleRate", DEMO_RATE);
    free(samples);
    return true;
}

/// The amp is the file of the answer.
EXPORT(tw_status, built_in_describe, void)
{
    size_t frames = 0;
    char *amp = demo_amp_create();
    const bool made = amp != NULL && host_write(NULL, amp, strlen(amp)) &&
                      describe_sound("cabinets", demo_cabinet_create(&frames), &frames) &&
                      describe_sound("riffs", demo_riff_create(&frames), &frames);
    free(amp);
    tw_error error;
    return made ? TW_OK : host_result(TW_FAIL_MEMORY(&error), &error);
}
