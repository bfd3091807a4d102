// Keeps a plugin's state as Carla does, which is not as lilv does:
//  - a retrieved value lasts only until the next is retrieved;
//  - the size of a path leaves out its NUL;
//  - an empty value is refused;
//  - saving replaces the keys that are stored again, and keeps all others.
#ifndef TESTS_PLUGIN_CARLA_H
#define TESTS_PLUGIN_CARLA_H

#include "plugin/host.h"

enum { MOST_KEYS = 32 };

typedef struct carla_value {
    LV2_URID key, type;
    uint8_t *bytes;
    size_t size;
} carla_value;

/// Zero is empty.
typedef struct carla_project {
    carla_value values[MOST_KEYS];
    size_t count;
    carla_value retrieved;
} carla_project;

void carla_save(carla_project *project, host *self);
void carla_restore(carla_project *project, host *self);
void carla_free(carla_project *project);

/// The one parameter that Carla has a file chooser for: the writable one whose URI sorts first. The caller frees it.
char *carla_chooser(const LilvPlugin *plugin);

#endif
