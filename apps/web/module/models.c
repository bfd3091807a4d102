// Loading, describing, converting and playing one model.
#include "web/module/host.h"

#include <math.h>

/// Returns NULL after a failure. model_free() frees the result.
EXPORT(tw_model *, model_load, const void *bytes, size_t size, bool strict)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.strict = strict;
    options.on_warning = host_warn;
    tw_model *model = NULL;
    tw_error error;
    host_result(tw_model_load_memory(bytes, size, &options, &model, &error), &error);
    return model;
}

EXPORT(void, model_free, tw_model *model)
{
    tw_model_free(model);
}

static double unless_zero(double number)
{
    return number != 0 ? number : (double)NAN;
}

/// A size that cannot be played is left out.
static void describe_sizes(const tw_model *model)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    while (size.next_quality <= 1) {
        const double quality = size.next_quality;
        size.next_quality = HUGE_VAL;
        if (tw_model_get_size(model, quality, &size, NULL) == TW_OK) {
            host_record("sizes");
            host_number("quality", quality);
            host_text("architecture", size.architecture);
            host_text("preset", size.preset);
            host_text("shape", size.shape);
            host_number("weightCount", (double)size.weight_count);
            host_number("receptiveField", unless_zero((double)size.receptive_field));
            host_number("multiplyAdds", (double)size.multiply_adds);
        }
    }
}

EXPORT(void, model_describe, const tw_model *model)
{
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_model_get_info(model, &info, NULL);
    host_record("models");
    host_number("format", info.format);
    host_number("layout", info.layout);
    host_flag("packed", info.packed);
    host_text("version", info.version);
    host_text("architecture", info.architecture);
    host_number("weightCount", (double)info.weight_count);
    host_number("sampleRate", unless_zero(tw_model_sample_rate(model)));
    host_number("inputChannels", (double)tw_model_input_channels(model));
    host_number("outputChannels", (double)tw_model_output_channels(model));
    host_text("name", info.name);
    host_text("modeledBy", info.modeled_by);
    host_text("gearMake", info.gear_make);
    host_text("gearModel", info.gear_model);
    host_text("gearType", info.gear_type);
    host_text("toneType", info.tone_type);
    host_number("loudness", info.loudness);
    host_number("inputLevelDbu", info.input_level_dbu);
    host_number("outputLevelDbu", info.output_level_dbu);
    host_text("metadata", info.metadata_json);
    describe_sizes(model);
}

EXPORT(tw_status, model_write, const tw_model *model, tw_format format, tw_layout layout, bool packed, double quality)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = format;
    options.layout = layout;
    options.packed = packed;
    options.quality = quality;
    options.on_warning = host_warn;
    tw_error error;
    return host_result(tw_model_write(model, &options, host_write, NULL, &error), &error);
}

EXPORT(tw_status, model_export, const tw_model *model)
{
    tw_error error;
    return host_result(tw_model_export(model, host_write, NULL, &error), &error);
}

/// Returns NULL after a failure. The engine and its plan are freed only with the module's instance.
EXPORT(tw_engine *, engine_create, const tw_model *model, double quality)
{
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    tw_error error;
    if (host_result(tw_plan_create(model, &options, &plan, &error), &error) == TW_OK) {
        host_record("plans");
        host_text("kernels", tw_plan_kernels(plan));
        host_result(tw_engine_create(plan, &engine, &error), &error);
    }
    return engine;
}

EXPORT(void, engine_process, tw_engine *engine, float *samples, size_t frames)
{
    tw_engine_process(engine, samples, samples, frames);
}

EXPORT(void, engine_reset, tw_engine *engine)
{
    tw_engine_reset(engine);
}
