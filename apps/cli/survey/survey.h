// Measuring every model under some folders, on all cores. Only a few hundred bytes are kept of each.
#ifndef TW_CLI_SURVEY_SURVEY_H
#define TW_CLI_SURVEY_SURVEY_H

#include "cli/files/folders.h"
#include "cli/measure/profile.h"

typedef struct survey_entry {
    const char *path;
    char *name;  ///< From its metadata, or NULL.
    char *fault; ///< Why it was not measured, or NULL.
    model_profile profile;
    sound_print *other_sizes; ///< Those that `profile` is not of. They are only measured to find duplicates.
    size_t other_size_count;
    size_t group;    ///< Duplicates share a number, from 1. The rest have 0.
    double distance; ///< From the model of --like.
} survey_entry;

typedef struct survey_options {
    double quality;
    size_t threads; ///< 0 is one for each core.
    bool finds_duplicates;
} survey_options;

typedef struct survey {
    file_list files;
    survey_entry *entries; ///< Those that were measured, in the order of the files, and then those that were not.
    size_t measured, failed;
    bool complete; ///< Every folder was read, and every file measured.
} survey;

/// Prints each fault, and goes on past it. Free the result with survey_free().
survey run_survey(char *const *paths, size_t count, survey_options options);
void survey_free(survey *done);

#endif
