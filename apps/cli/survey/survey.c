#include "cli/survey/survey.h"

#include "cli/batch/batch.h"
#include "cli/batch/clashes.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/model/models.h"
#include "cli/survey/duplicates.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct work {
    survey_options options;
    survey_entry *entries;
} work;

/// A size that cannot be played is passed over, as it has no sound to share with another file.
static void print_other_sizes(const tw_model *model, double measured, survey_entry *entry)
{
    for (tw_size_info size = TW_SIZE_INFO_INIT; size.next_quality <= 1;) {
        const double quality = size.next_quality;
        must_have_had_memory(tw_model_get_size(model, quality, &size, NULL) != TW_ERR_NO_MEMORY);
        if (measured >= quality && measured < size.next_quality) {
            continue;
        }
        sound_print print;
        tw_error error;
        const tw_status status = measure_print(model, quality, &print, &error);
        must_have_had_memory(status != TW_ERR_NO_MEMORY);
        if (status == TW_OK) {
            entry->other_sizes = must_have(realloc(entry->other_sizes, (entry->other_size_count + 1) * sizeof print));
            entry->other_sizes[entry->other_size_count++] = print;
        }
    }
}

static void keep_fault(survey_entry *entry, const tw_error *error)
{
    char text[ERROR_TEXT_SIZE];
    describe_error(error, text);
    entry->fault = must_have(strdup(text));
}

static void measure_entry(void *context, size_t index)
{
    enum { LONGEST_NAME = 1000 };
    const work *all = context;
    survey_entry *entry = &all->entries[index];
    const tw_warnings warnings = {say_warning_of, &entry->path};
    tw_error error;
    tw_model *model = load_model(entry->path, (loading){.error = &error});
    if (model == NULL) {
        keep_fault(entry, &error);
        return;
    }
    if (measure_profile(model, all->options.quality, &warnings, &entry->profile, &error) != TW_OK) {
        say_error(entry->path, "not measured: %s", error.message);
        keep_fault(entry, &error);
    } else if (all->options.finds_duplicates) {
        print_other_sizes(model, all->options.quality, entry);
    }
    const char *name = info_of(model).name;
    entry->name = name != NULL && *name != '\0' ? must_have(strndup(name, LONGEST_NAME)) : NULL;
    tw_model_free(model);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const survey_entry *)a)->path, ((const survey_entry *)b)->path);
}

/// The others keep their order.
static void put_failures_last(survey *done)
{
    for (size_t i = 0; i < done->files.count; i++) {
        const survey_entry entry = done->entries[i];
        if (entry.fault == NULL) {
            done->entries[i] = done->entries[done->measured];
            done->entries[done->measured++] = entry;
        }
    }
    done->failed = done->files.count - done->measured;
    qsort(done->entries + done->measured, done->failed, sizeof *done->entries, by_path);
}

survey run_survey(char *const *paths, size_t count, survey_options options)
{
    survey done = {0};
    const bool listed = list_each_model_once(&done.files, paths, count);
    done.entries = must_have(calloc(done.files.count + 1, sizeof *done.entries));
    for (size_t i = 0; i < done.files.count; i++) {
        done.entries[i].path = done.files.paths[i];
    }
    run_batch(done.files.count, options.threads, measure_entry, &(work){options, done.entries});
    put_failures_last(&done);
    if (options.finds_duplicates) {
        find_duplicates(done.entries, done.measured);
    }
    done.complete = listed && done.failed == 0;
    return done;
}

void survey_free(survey *done)
{
    for (size_t i = 0; i < done->files.count; i++) {
        free(done->entries[i].name);
        free(done->entries[i].fault);
        free(done->entries[i].other_sizes);
    }
    free(done->entries);
    file_list_free(&done->files);
}
