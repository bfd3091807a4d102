// A rig file's slots: filling them, sharing them, and reading their files.
#include "base/options.h"
#include "os/file.h"
#include "rig_file/built_in_amp.h"
#include "rig_file/rig_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const SLOT_IDS[TW_FILE_SLOTS] = {"model", "pedal", "cabinet", "b.model", "b.pedal", "b.cabinet"};

const char *tw_file_slot_id(size_t slot)
{
    return slot < TW_FILE_SLOTS ? SLOT_IDS[slot] : NULL;
}

bool tw_file_slot_find(const char *id, tw_file_slot *slot)
{
    for (tw_file_slot each = 0; id != NULL && each <= TW_SLOT_B_CABINET; each++) {
        const bool has_prefix = each < TW_SLOT_B_MODEL && strncmp(id, "a.", 2) == 0;
        if (strcmp(has_prefix ? id + 2 : id, SLOT_IDS[each]) == 0) {
            *slot = each;
            return true;
        }
    }
    return false;
}

const tw_slot_contents *tw_rig_file_slot(const tw_rig_file *file, tw_file_slot slot)
{
    return (size_t)slot < TW_FILE_SLOTS && file->slots[slot] != NULL ? &file->slots[slot]->contents : NULL;
}

void tw_rig_file_empty_slot(tw_rig_file *file, tw_file_slot slot)
{
    tw_shared_slot *old = file->slots[slot];
    file->slots[slot] = NULL;
    if (old != NULL && atomic_fetch_sub(&old->users, 1) == 1) {
        tw_model_free(old->model);
        free(old->samples);
        free(old);
    }
}

void tw_rig_file_copy_slot(tw_rig_file *file, tw_file_slot slot, const tw_rig_file *from)
{
    if ((size_t)slot >= TW_FILE_SLOTS) {
        return;
    }
    tw_shared_slot *shared = from->slots[slot];
    if (shared != NULL) {
        atomic_fetch_add(&shared->users, 1);
    }
    tw_rig_file_empty_slot(file, slot);
    file->slots[slot] = shared;
}

/// Whatever passes can be written and read back.
static tw_status check_cabinet(const tw_impulse_response *cabinet, tw_error *error)
{
    const double rate = cabinet->sample_rate;
    if (!(rate >= TW_LOWEST_RATE && rate <= TW_HIGHEST_RATE)) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the impulse response is at %g Hz, but only %d to %d Hz can be played",
                       rate, TW_LOWEST_RATE, TW_HIGHEST_RATE);
    }
    if ((double)cabinet->frames > TW_LONGEST_CABINET_SECONDS * rate) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the impulse response is longer than the limit of %d seconds",
                       TW_LONGEST_CABINET_SECONDS);
    }
    const float *right = cabinet->right != NULL ? cabinet->right : cabinet->left;
    bool silent = true;
    for (size_t i = 0; i < cabinet->frames; i++) {
        if (!isfinite(cabinet->left[i]) || !isfinite(right[i])) {
            return TW_FAIL(error, TW_ERR_INVALID, "sample %zu of the impulse response is NaN or infinite", i);
        }
        silent = silent && cabinet->left[i] == 0 && right[i] == 0;
    }
    return silent ? TW_FAIL(error, TW_ERR_INVALID, "the impulse response is empty or silent") : TW_OK;
}

/// Makes `cabinet` point into the copy, which the caller frees.
static tw_status copy_samples(tw_impulse_response *cabinet, float **samples, tw_error *error)
{
    TW_TRY(check_cabinet(cabinet, error));
    const size_t bytes = cabinet->frames * sizeof(float);
    *samples = malloc(cabinet->right != NULL ? 2 * bytes : bytes);
    if (*samples == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    cabinet->left = memcpy(*samples, cabinet->left, bytes);
    if (cabinet->right != NULL) {
        cabinet->right = memcpy(*samples + cabinet->frames, cabinet->right, bytes);
    }
    return TW_OK;
}

static tw_status fill(tw_rig_file *file, tw_file_slot slot, tw_slot_contents contents, tw_model *model, tw_error *error)
{
    if (file == NULL || (size_t)slot >= TW_FILE_SLOTS) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "there is no such rig file or slot");
    }
    const bool is_cabinet = tw_slot_is_cabinet(slot);
    if (is_cabinet ? model != NULL : contents.cabinet.left != NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the slot %s cannot hold that", SLOT_IDS[slot]);
    }
    contents.channel = is_cabinet ? contents.channel : 1;
    if (contents.channel > TW_MAX_CABINET_CHANNEL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the channel must be at most %d", TW_MAX_CABINET_CHANNEL);
    }
    const size_t path_size = strlen(contents.path) + 1;
    if (path_size > TW_PATH_SIZE) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the path is longer than the limit of %d bytes", TW_PATH_SIZE - 1);
    }
    float *samples = NULL;
    if (contents.cabinet.left != NULL) {
        TW_TRY(copy_samples(&contents.cabinet, &samples, error));
    }
    tw_shared_slot *shared = malloc(sizeof *shared + path_size);
    if (shared == NULL) {
        free(samples);
        return TW_FAIL_MEMORY(error);
    }
    contents.path = memcpy(shared->path, contents.path, path_size);
    contents.model = model;
    shared->contents = contents;
    shared->model = model;
    shared->samples = samples;
    atomic_init(&shared->users, 1);
    tw_rig_file_empty_slot(file, slot);
    file->slots[slot] = shared;
    return TW_OK;
}

tw_status tw_rig_file_fill_slot(tw_rig_file *file, tw_file_slot slot, tw_slot_contents contents, tw_model *model,
                                tw_error *error)
{
    const tw_status status = fill(file, slot, contents, model, error);
    if (status != TW_OK) {
        tw_model_free(model);
    }
    return status;
}

static tw_status set_path(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel, tw_error *error)
{
    if (path == NULL && file != NULL && (size_t)slot < TW_FILE_SLOTS) {
        tw_rig_file_empty_slot(file, slot);
        return TW_OK;
    }
    if (path != NULL && *path == '\0') {
        return TW_FAIL(error, TW_ERR_INVALID, "the path is empty");
    }
    return fill(file, slot, (tw_slot_contents){.path = path, .channel = channel}, NULL, error);
}

tw_status tw_rig_file_set_path(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(set_path(file, slot, path, channel, &found), &found, error);
}

static tw_slot_contents contents_from(const char *path, size_t channel)
{
    return (tw_slot_contents){.path = path != NULL ? path : "", .channel = channel, .embedded = !path || !*path};
}

tw_status tw_rig_file_set_model(tw_rig_file *file, tw_file_slot slot, const char *path, tw_model *model,
                                tw_error *error)
{
    tw_error found;
    const tw_status status = model != NULL ? tw_rig_file_fill_slot(file, slot, contents_from(path, 1), model, &found)
                                           : TW_FAIL(&found, TW_ERR_ARGUMENT, "the model must not be NULL");
    return tw_error_deliver(status, &found, error);
}

tw_status tw_rig_file_set_cabinet(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                                  const tw_impulse_response *cabinet, tw_error *error)
{
    tw_error found;
    if (cabinet == NULL || cabinet->left == NULL) {
        return tw_error_deliver(TW_FAIL(&found, TW_ERR_ARGUMENT, "the samples must not be NULL"), &found, error);
    }
    tw_slot_contents contents = contents_from(path, channel);
    contents.cabinet = *cabinet;
    return tw_error_deliver(fill(file, slot, contents, NULL, &found), &found, error);
}

tw_status tw_rig_file_check_read(const tw_rig_file *file, tw_file_slot slot, tw_error *error)
{
    const tw_slot_contents *contents = tw_rig_file_slot(file, slot);
    if (contents == NULL || tw_slot_is_read(contents)) {
        return TW_OK;
    }
    tw_error_set(error, TW_ERR_ARGUMENT, TW_NO_CODE, TW_NO_OFFSET, "%s has not been read yet", contents->path);
    tw_error_prefix_path(error, "files.%s", SLOT_IDS[slot]);
    return TW_ERR_ARGUMENT;
}

typedef struct slot_reader {
    tw_rig_read_options options;
    tw_file_slot slot;
    char path[TW_PATH_SIZE]; ///< A copy, because filling the slot frees its own.
} slot_reader;

/// The path and the offset of a report are about the slot's file, so they go into the message, after its name.
static tw_error name_file_in(const slot_reader *reader, const tw_error *report)
{
    enum { LONGEST_NAME = 120 };
    const char *name = reader->path;
    while (strlen(name) > LONGEST_NAME && strchr(name + 1, '/') != NULL) {
        name = strchr(name + 1, '/');
    }
    tw_error named;
    tw_error_set(&named, report->status, report->code, TW_NO_OFFSET, "%s%s: %s%s%s", name != reader->path ? "..." : "",
                 name, report->path, report->path[0] != '\0' ? ": " : "", report->message);
    tw_error_prefix_path(&named, "files.%s", SLOT_IDS[reader->slot]);
    return named;
}

static void pass_warning(void *context, const tw_error *warning)
{
    const slot_reader *reader = context;
    const tw_error named = name_file_in(reader, warning);
    reader->options.on_warning(reader->options.context, &named);
}

static tw_status read_slot(slot_reader *reader, tw_rig_file *file, size_t channel, tw_error *error)
{
    const tw_rig_read_options *options = &reader->options;
    if (tw_slot_is_cabinet(reader->slot)) {
        return options->read_cabinet != NULL
                   ? options->read_cabinet(options->context, file, reader->slot, reader->path, channel, error)
                   : TW_FAIL(error, TW_ERR_UNSUPPORTED,
                             "this program reads no audio files; embed the cabinet in the rig");
    }
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    loading.strict = options->strict;
    loading.on_warning = options->on_warning != NULL ? pass_warning : NULL;
    loading.context = reader;
    tw_model *model = NULL;
    TW_TRY(strcmp(reader->path, TW_BUILT_IN_AMP) == 0 ? tw_built_in_amp_create(&model, error)
                                                      : tw_model_load_file(reader->path, &loading, &model, error));
    return tw_rig_file_fill_slot(file, reader->slot, contents_from(reader->path, 1), model, error);
}

static tw_status read_slots(tw_rig_file *file, const tw_rig_read_options *options, tw_error *error)
{
    if (file == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the rig file must not be NULL");
    }
    slot_reader reader = {.options = TW_RIG_READ_OPTIONS_INIT};
    TW_TRY(tw_options_merge(&reader.options, sizeof reader.options, options, error));
    for (; reader.slot <= TW_SLOT_B_CABINET; reader.slot++) {
        const tw_slot_contents *named = tw_rig_file_slot(file, reader.slot);
        if (named == NULL || tw_slot_is_read(named)) {
            continue;
        }
        snprintf(reader.path, sizeof reader.path, "%s", named->path);
        tw_error found = {0};
        found.status = read_slot(&reader, file, named->channel, &found);
        if (found.status != TW_OK) {
            *error = name_file_in(&reader, &found);
            return found.status;
        }
    }
    return TW_OK;
}

tw_status tw_rig_file_read_slots(tw_rig_file *file, const tw_rig_read_options *options, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(read_slots(file, options, &found), &found, error);
}
