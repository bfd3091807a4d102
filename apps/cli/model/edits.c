#include "cli/model/edits.h"

#include "cli/console/fatal.h"
#include "cli/measure/trainer_loudness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tonewright/info.h>

static const char MEASURED[] = "loudness=measured";

/// Returns the edits that the library makes, in a list that the caller frees. Of two loudnesses the last counts.
static const char **without_measuring(const char *const *edits, bool *measures)
{
    size_t count = 0;
    for (; edits != NULL && edits[count] != NULL; count++) {
        if (strncmp(edits[count], "loudness=", strlen("loudness=")) == 0) {
            *measures = strcmp(edits[count], MEASURED) == 0;
        }
    }
    const char **plain = must_have(calloc(count + 1, sizeof *plain));
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (strcmp(edits[i], MEASURED) != 0 && !(*measures && strncmp(edits[i], MEASURED, strlen("loudness=")) == 0)) {
            plain[kept++] = edits[i];
        }
    }
    return plain;
}

/// The caller frees `*loudnesses`, even after a failure.
static tw_status measure_sizes(const tw_model *model, double **loudnesses, size_t *count, tw_error *error)
{
    for (tw_size_info size = TW_SIZE_INFO_INIT; size.next_quality <= 1;) {
        const double quality = size.next_quality;
        double loudness = 0;
        TW_TRY(tw_model_get_size(model, quality, &size, error));
        TW_TRY(measure_trainer_loudness(model, quality, &loudness, error));
        *loudnesses = must_have(realloc(*loudnesses, (*count + 1) * sizeof **loudnesses));
        // Processors round differently, and a second run should find nothing to change.
        (*loudnesses)[(*count)++] = round(100 * loudness) / 100;
    }
    return TW_OK;
}

tw_status write_edited_model(const tw_model *model, const tw_write_options *options, tw_write_fn write,
                             void *destination, tw_error *error)
{
    bool measures = false;
    const char **edits = without_measuring(options->set, &measures);
    double *loudnesses = NULL;
    tw_write_options resolved = *options;
    tw_status status = measures ? measure_sizes(model, &loudnesses, &resolved.loudness_count, error) : TW_OK;
    if (status == TW_OK) {
        resolved.set = edits;
        resolved.loudnesses = loudnesses;
        status = tw_model_write(model, &resolved, write, destination, error);
    }
    free(loudnesses);
    free(edits);
    return status;
}
