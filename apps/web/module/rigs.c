// Rig files: taking one apart for JavaScript, and putting one together again. Also the table of parameters.
#include "base/error.h"
#include "web/module/host.h"

EXPORT(void, parameters_describe, void)
{
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        host_record("parameters");
        host_text("id", parameter->id);
        host_number("kind", parameter->kind);
        host_text("name", parameter->name);
        host_text("unit", parameter->unit);
        host_text("description", parameter->description);
        host_number("minimum", parameter->range.minimum);
        host_number("maximum", parameter->range.maximum);
        host_number("default", parameter->range.default_value);
        host_number("knobMinimum", parameter->plugin_range.minimum);
        host_number("knobMaximum", parameter->plugin_range.maximum);
        host_flag("reloadsAmp", parameter->reloads_amp);
        for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
            host_record("choices");
            host_number("parameter", (double)i);
            host_number("value", choice->value);
            host_text("id", choice->id);
            host_text("name", choice->name);
        }
    }
}

// These two return NULL after a failure. rig_free() frees the result.

EXPORT(tw_rig_file *, rig_create, void)
{
    tw_rig_file *file = NULL;
    tw_error error;
    host_result(tw_rig_file_create(&file, &error), &error);
    return file;
}

EXPORT(tw_rig_file *, rig_load, const void *bytes, size_t size)
{
    tw_rig_read_options options = TW_RIG_READ_OPTIONS_INIT;
    options.on_warning = host_warn;
    tw_rig_file *file = NULL;
    tw_error error;
    host_result(tw_rig_file_load_memory(bytes, size, &options, &file, &error), &error);
    return file;
}

EXPORT(void, rig_free, tw_rig_file *file)
{
    tw_rig_file_free(file);
}

static void describe_slot(const char *id, const tw_slot_contents *contents)
{
    host_record("slots");
    host_text("id", id);
    host_text("path", contents->path);
    host_number("channel", (double)contents->channel);
    host_number("model", (double)(uintptr_t)contents->model);
    host_floats("left", contents->cabinet.left, contents->cabinet.frames);
    host_floats("right", contents->cabinet.right, contents->cabinet.frames);
    host_number("sampleRate", contents->cabinet.sample_rate);
}

/// A slot's "model" is a pointer that lives as long as `file`, or 0.
EXPORT(void, rig_describe, const tw_rig_file *file)
{
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        host_record("values");
        host_number("value", tw_rig_file_get(file, tw_parameter_at(i)));
    }
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        if (tw_rig_file_slot(file, slot) != NULL) {
            describe_slot(tw_file_slot_id(slot), tw_rig_file_slot(file, slot));
        }
    }
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_midi_mapping mapping = tw_rig_file_get_midi(file, controller);
        if (mapping.parameter != NULL) {
            host_record("midi");
            host_number("controller", (double)controller);
            host_number("parameter", mapping.parameter->index);
            host_number("from", mapping.from);
            host_number("to", mapping.to);
        }
    }
}

EXPORT(void, rig_set, tw_rig_file *file, size_t parameter, double value)
{
    tw_rig_file_set(file, tw_parameter_at(parameter), value);
}

EXPORT(tw_status, rig_set_midi, tw_rig_file *file, size_t controller, size_t parameter, double from, double to)
{
    const tw_midi_mapping mapping = {tw_parameter_at(parameter), from, to};
    tw_error error;
    return host_result(tw_rig_file_set_midi(file, controller, mapping, &error), &error);
}

static tw_status find_slot(const char *id, tw_file_slot *slot, tw_error *error)
{
    return tw_file_slot_find(id, slot) ? TW_OK : TW_FAIL(error, TW_ERR_ARGUMENT, "a rig has no slot named %.40s", id);
}

static tw_status set_model(tw_rig_file *file, const char *id, const char *name, tw_model *model, tw_error *error)
{
    tw_file_slot slot = TW_SLOT_MODEL;
    const tw_status status = find_slot(id, &slot, error);
    if (status != TW_OK) {
        tw_model_free(model);
        return status;
    }
    if (model != NULL) {
        return tw_rig_file_set_model(file, slot, name, model, error);
    }
    TW_TRY(tw_rig_file_set_path(file, slot, TW_BUILT_IN_AMP, 1, error));
    return tw_rig_file_read_slots(file, NULL, error);
}

/// Takes over `model`. NULL is the built-in amp.
EXPORT(tw_status, rig_set_model, tw_rig_file *file, const char *slot, const char *name, tw_model *model)
{
    tw_error error;
    return host_result(set_model(file, slot, name, model, &error), &error);
}

EXPORT(tw_status, rig_set_cabinet, tw_rig_file *file, const char *id, const char *name, const float *left,
       const float *right, size_t frames, double sample_rate)
{
    const tw_impulse_response cabinet = {left, right, frames, sample_rate};
    tw_file_slot slot = TW_SLOT_CABINET;
    tw_error error;
    tw_status status = find_slot(id, &slot, &error);
    if (status == TW_OK) {
        status = tw_rig_file_set_cabinet(file, slot, name, right != NULL ? TW_BOTH_CHANNELS : 1, &cabinet, &error);
    }
    return host_result(status, &error);
}

EXPORT(tw_status, rig_write, const tw_rig_file *file)
{
    tw_rig_write_options options = TW_RIG_WRITE_OPTIONS_INIT;
    options.folder = "."; // With a folder, an embedded file keeps only its name.
    options.embed = true;
    tw_error error;
    return host_result(tw_rig_file_write(file, &options, host_write, NULL, &error), &error);
}

EXPORT(size_t, rig_wanted_outputs, const tw_rig_file *file, size_t inputs)
{
    return tw_rig_file_wanted_outputs(file, inputs);
}
