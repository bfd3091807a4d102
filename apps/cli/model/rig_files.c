#include "cli/model/rig_files.h"

#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "common/impulse.h"

#include <stdlib.h>
#include <string.h>

static tw_status read_cabinet(void *context, tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                              tw_error *error)
{
    (void)context;
    return impulse_read_into_slot(file, slot, path, channel, (listener){say_warning_of, &path}, error);
}

static tw_rig_read_options read_options(const char **name, loading how)
{
    tw_rig_read_options options = TW_RIG_READ_OPTIONS_INIT;
    options.read_cabinet = read_cabinet;
    options.on_warning = how.quiet ? NULL : say_warning_of;
    options.context = name;
    options.strict = how.strict;
    return options;
}

tw_rig_file *load_rig_file(const char *name, loading how)
{
    const tw_rig_read_options options = read_options(&name, how);
    tw_rig_file *file = NULL;
    tw_error error;
    succeeded(tw_rig_file_load_file(name, &options, &file, &error), name, &error);
    return file;
}

bool read_rig_slots(tw_rig_file *file, const char *name, loading how)
{
    const tw_rig_read_options options = read_options(&name, how);
    tw_error error;
    return succeeded(tw_rig_file_read_slots(file, &options, &error), name, &error);
}

const tw_model *model_in(const tw_rig_file *file, tw_file_slot slot)
{
    const tw_slot_contents *contents = tw_rig_file_slot(file, slot);
    return contents != NULL ? contents->model : NULL;
}

bool rig_file_plays(const tw_rig_file *file, const char *name)
{
    const tw_model *first = model_in(file, model_in(file, TW_SLOT_PEDAL) != NULL ? TW_SLOT_PEDAL : TW_SLOT_MODEL);
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.channels = first != NULL ? tw_model_input_channels(first) : 1;
    format.output_channels = tw_rig_file_wanted_outputs(file, format.channels);
    tw_rig *rig = NULL;
    tw_error error;
    const bool plays = succeeded(tw_rig_create(&format, &rig, &error), name, &error) &&
                       succeeded(tw_rig_file_apply(file, rig, &error), name, &error);
    tw_rig_free(rig);
    return plays;
}

bool output_spares_rig(const char *out_name, const tw_rig_file *file)
{
    bool spared = true;
    for (tw_file_slot slot = 0; spared && tw_file_slot_id(slot) != NULL; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(file, slot);
        spared = contents == NULL || contents->embedded || output_differs_from(out_name, contents->path);
    }
    return spared;
}

bool save_rig_file(const tw_rig_file *file, destination to, bool embed)
{
    if (!output_spares_rig(to.name, file)) {
        return false;
    }
    char *folder = resolve_path(is_standard_stream(to.name) ? "./-" : to.name);
    folder[last_part_of(folder) - folder] = '\0';
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.folder = is_folder(folder) ? folder : NULL; // Opening the output then says what is wrong.
    options.embed = embed;
    lazy_output saved = {.to = to};
    tw_error error;
    const tw_status status = tw_rig_file_write(file, &options, lazy_output_write, &saved, &error);
    free(folder);
    return lazy_output_finish(&saved, to.name, status, &error) == TW_OK;
}
