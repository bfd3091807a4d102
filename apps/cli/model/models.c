#include "cli/model/models.h"

#include "cli/console/messages.h"
#include "cli/files/folders.h"
#include "cli/model/edits.h"

const char *const format_names[] = {"namb", "namb-v1", "tone3000", "nam", "pedal-a2", NULL};
const char *const layout_names[] = {"original", "gate-major", "interleaved4", "auto", NULL};

tw_model *load_model(const char *name, loading how)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.strict = how.strict;
    options.on_warning = how.quiet ? NULL : say_warning_of;
    options.context = &name;
    tw_model *model = NULL;
    tw_error *error = how.error != NULL ? how.error : &(tw_error){0};
    if (tw_model_load_file(name, &options, &model, error) != TW_OK && !refuse_old_model(name)) {
        say_library(name, error);
    }
    return model;
}

double playing_rate(const tw_model *model)
{
    return tw_model_sample_rate(model) > 0 ? tw_model_sample_rate(model) : TW_ASSUMED_RATE;
}

tw_model_info info_of(const tw_model *model)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(model, &info, NULL);
    return info;
}

tw_status save_model(const tw_model *model, const char *source, destination to, const tw_write_options *options)
{
    to.source = options != NULL ? model : NULL;
    lazy_output file = {.to = to};
    tw_error error;
    tw_status status = TW_OK;
    if (options != NULL) {
        tw_write_options with_warnings = *options;
        with_warnings.on_warning = say_warning_of;
        with_warnings.context = &source;
        status = write_edited_model(model, &with_warnings, lazy_output_write, &file, &error);
    } else {
        status = tw_model_export(model, lazy_output_write, &file, &error);
    }
    return lazy_output_finish(&file, source, status, &error);
}
