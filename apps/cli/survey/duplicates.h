// Finding the files that hold one capture, in whatever sizes, formats and levels, by their sound alone.
#ifndef TW_CLI_SURVEY_DUPLICATES_H
#define TW_CLI_SURVEY_DUPLICATES_H

#include "cli/survey/survey.h"

/// Sets the `group` of each entry.
void find_duplicates(survey_entry *entries, size_t count);

/// Numbers the groups from 1, in the order in which they first appear. Returns how many there are.
size_t number_groups(survey_entry *entries, size_t count);

#endif
