#include "cli/model/in_place.h"

#include "base/buffer.h"
#include "cli/batch/batch.h"
#include "cli/batch/clashes.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/model/edits.h"
#include "cli/model/models.h"

#include <stdatomic.h>

typedef enum outcome { EDITED, UNCHANGED, FAILED, OUTCOMES } outcome;

typedef struct bulk_edit {
    const char *const *edits;
    file_list files;
    atomic_size_t counts[OUTCOMES];
    atomic_bool bad_usage; ///< An edit is malformed, so no file can succeed.
} bulk_edit;

static tw_status encode(const tw_model *model, tw_write_options options, tw_buffer *file, tw_error *error)
{
    const tw_model_info info = info_of(model);
    options.format = info.format;
    options.layout = info.layout;
    options.packed = info.packed;
    const tw_status status = write_edited_model(model, &options, tw_buffer_append, file, error);
    must_have_had_memory(!file->failed);
    return status;
}

/// Compares with the model as Tonewright would write it, so that a file is not rewritten for its spelling alone.
static bool changes_nothing(const tw_model *model, const tw_buffer *edited)
{
    tw_buffer plain = {0};
    tw_error error;
    const bool same = encode(model, (tw_write_options)TW_WRITE_OPTIONS_INIT, &plain, &error) == TW_OK &&
                      plain.size == edited->size && memcmp(plain.data, edited->data, plain.size) == 0;
    tw_buffer_free(&plain);
    return same;
}

/// The old file is kept as a backup unless it is found to have the model's weights, as one that was just loaded has.
static bool replace(const char *path, const tw_model *model, const tw_buffer *edited)
{
    output file;
    return output_open(&file, (destination){.name = path, .source = model}) &&
           output_close(&file, output_write(&file, edited->data, edited->size));
}

static outcome edit_model(bulk_edit *all, const char *path, const tw_model *model)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.set = all->edits;
    options.on_warning = say_warning_of;
    options.context = &path;
    tw_buffer edited = {0};
    tw_error error;
    const tw_status encoded = encode(model, options, &edited, &error);
    const int status = exit_status_of(encoded, path, &error);
    if (encoded == TW_ERR_UNSUPPORTED) { // Some files of other encoders can be read, but not safely written again.
        say_error(path, "left as it is; to change its format or layout, convert it to another file");
    }
    outcome result = FAILED;
    if (status == EXIT_BAD_USAGE) {
        all->bad_usage = true;
    } else if (status == EXIT_OK && changes_nothing(model, &edited)) {
        result = UNCHANGED;
    } else if (status == EXIT_OK && replace(path, model, &edited)) {
        result = EDITED;
    }
    tw_buffer_free(&edited);
    return result;
}

static outcome edit_file(bulk_edit *all, const char *path)
{
    const tw_file_info info = tw_path_info(path);
    if (is_standard_stream(path) || (info.exists && !info.is_regular && !info.is_folder)) {
        say_error(path, "only a file can be edited in place; give an output in place of --in-place");
        return FAILED;
    }
    tw_model *model = load_model(path, (loading){0});
    const outcome result = model != NULL ? edit_model(all, path, model) : FAILED;
    tw_model_free(model);
    return result;
}

static void run_task(void *context, size_t index)
{
    bulk_edit *all = context;
    if (!all->bad_usage) {
        all->counts[edit_file(all, all->files.paths[index])]++;
    }
}

int edit_in_place(operands paths, const char *const *edits, size_t threads)
{
    bulk_edit all = {.edits = edits};
    const bool listed = list_each_model_once(&all.files, paths.items, paths.count);
    drop_repeated_messages();
    run_batch(all.files.count, threads, run_task, &all);
    if (all.files.count > 0 && !all.bad_usage) {
        printf("%zu edited, %zu unchanged, %zu failed\n", (size_t)all.counts[EDITED], (size_t)all.counts[UNCHANGED],
               (size_t)all.counts[FAILED]);
    }
    file_list_free(&all.files);
    if (all.bad_usage) {
        return EXIT_BAD_USAGE;
    }
    return listed && all.counts[FAILED] == 0 ? EXIT_OK : EXIT_BAD_INPUT;
}
