// A survey's results in order, as a table, JSON or CSV.
#ifndef TW_CLI_SURVEY_LISTING_H
#define TW_CLI_SURVEY_LISTING_H

#include "cli/survey/survey.h"

/// The figures come first, in the order in which they are listed.
typedef enum survey_key {
    KEY_LOUDNESS,
    KEY_DRIVE,
    KEY_BRIGHTNESS,
    KEY_CABINET,
    KEY_CPU_COST,
    KEY_DISTANCE,
    KEY_GROUP,
    KEY_FILE,
    SURVEY_KEYS
} survey_key;

/// As JSON, CSV and --sort name it.
const char *survey_key_name(survey_key key);

/// From low to high, unless `reversed`. Equals keep their order, and what lacks the figure comes last.
void sort_entries(survey_entry *entries, size_t count, survey_key key, bool reversed);

typedef struct listing {
    const survey_entry *entries;
    size_t count;
    bool with_distance, with_group;
} listing;

void print_survey_table(listing rows);
void print_survey_json(listing rows);
void print_survey_csv(listing rows);

#endif
