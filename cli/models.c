#include "models.h"

#include "messages.h"
#include "output.h"

#include <string.h>
#include <strings.h>

const char *const format_names[] = {"namb", "namb-v1", "tone3000", "nam", NULL};
const char *const layout_names[] = {"original", "gate-major", "interleaved4", "auto", NULL};

static void print_warning(void *name, const tw_error *warning)
{
    say_library(*(const char **)name, warning);
}

tw_model *load_model(const char *name, const char *text, loading how)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.strict = how.strict;
    options.on_warning = how.quiet ? NULL : print_warning;
    options.context = &name;
    tw_model *model = NULL;
    tw_error error;
    if ((text != NULL ? tw_model_load_memory(text, strlen(text), &options, &model, &error)
                      : tw_model_load_file(name, &options, &model, &error)) != TW_OK) {
        say_library(name, &error);
    }
    return model;
}

tw_model_info info_of(const tw_model *model)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(model, &info, NULL);
    return info;
}

/// The file is opened only once there is something to put in it.
typedef struct destination {
    const char *name;
    output file;
    bool open;
} destination;

static bool write_to(void *context, const void *data, size_t size)
{
    destination *to = context;
    to->open = to->open || output_open(&to->file, to->name);
    return to->open && output_write(&to->file, data, size);
}

tw_status save_model(const tw_model *model, const char *source, const char *name, const tw_write_options *options)
{
    destination to = {.name = name};
    tw_error error;
    tw_status status = TW_OK;
    if (options != NULL) {
        tw_write_options with_warnings = *options;
        with_warnings.on_warning = print_warning;
        with_warnings.context = &source;
        status = tw_model_write(model, &with_warnings, write_to, &to, &error);
    } else {
        status = tw_model_export(model, write_to, &to, &error);
    }
    if (status != TW_OK && status != TW_ERR_IO) {
        say_library(status == TW_ERR_ARGUMENT ? NULL : source, &error);
    }
    if (to.open && !output_close(&to.file, status == TW_OK) && status == TW_OK) {
        return TW_ERR_IO;
    }
    return status;
}

bool has_extension(const char *name, const char *extension)
{
    const char *own = strrchr(name, '.');
    return own != NULL && strcasecmp(own, extension) == 0;
}

int format_for_name(const char *name)
{
    if (has_extension(name, ".nam")) {
        return TW_FORMAT_NAM;
    }
    return has_extension(name, ".namb") ? TW_FORMAT_NAMB : -1;
}
