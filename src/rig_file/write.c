// Writing a rig file's JSON.
#include "base/options.h"
#include "base/sniff.h"
#include "base/text.h"
#include "rig_file/base64.h"
#include "rig_file/paths.h"
#include "rig_file/rig_file.h"
#include "json/build.h"
#include "json/parse.h"

#include <math.h>
#include <stdio.h>
#include <tonewright/convert.h>

typedef struct writer {
    tw_rig_write_options options;
    const tw_rig_file *file;
    bool failed; ///< Memory ran out.
    tw_error *error;
} writer;

static json_object *new_number(double number)
{
    return number == floor(number) ? json_object_new_int((int32_t)number) : tw_json_new_double(number);
}

static json_object *new_value(const tw_parameter *parameter, double value)
{
    for (const tw_choice *choice = parameter->choices; choice->id != NULL; choice++) {
        if (choice->value == value) {
            return json_object_new_string(choice->id);
        }
    }
    return parameter->kind == TW_KIND_SWITCH ? json_object_new_boolean(value > 0) : new_number(value);
}

/// Defaults are left out, so that a release which lacks a parameter still opens the rigs that do not use it.
static void write_parameters(writer *to, json_object *section)
{
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        const double value = tw_rig_file_get(to->file, parameter);
        if (value != parameter->range.default_value) {
            tw_json_put(&to->failed, section, parameter->id, new_value(parameter, value));
        }
    }
}

static void write_midi(writer *to, json_object *root)
{
    json_object *section = NULL;
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_midi_mapping mapping = to->file->midi[controller];
        const tw_parameter *parameter = mapping.parameter;
        if (parameter == NULL) {
            continue;
        }
        section = section != NULL ? section : tw_json_put(&to->failed, root, "midi", json_object_new_object());
        char key[8];
        snprintf(key, sizeof key, "%zu", controller);
        if (mapping.from == parameter->plugin_range.minimum && mapping.to == parameter->plugin_range.maximum) {
            tw_json_put(&to->failed, section, key, json_object_new_string(parameter->id));
            continue;
        }
        json_object *object = tw_json_put(&to->failed, section, key, json_object_new_object());
        tw_json_put(&to->failed, object, "parameter", json_object_new_string(parameter->id));
        tw_json_put(&to->failed, object, "from", new_value(parameter, mapping.from));
        tw_json_put(&to->failed, object, "to", new_value(parameter, mapping.to));
    }
}

/// Whether the reader would give the same path back.
static bool can_be_written(const char *path)
{
    for (tw_bytes rest = {(const uint8_t *)path, strlen(path)}; rest.size > 0;) {
        if (tw_utf8_length(rest) == 0 || *rest.data < ' ' || *rest.data == '\\') {
            return false;
        }
        rest = tw_bytes_from(rest, tw_utf8_length(rest));
    }
    return *path != '\0' && !tw_path_is_from_another_system(path);
}

/// Frees `bytes`.
static json_object *new_base64(tw_buffer *bytes)
{
    tw_buffer text = {0};
    tw_base64_encode(tw_buffer_view(bytes), &text);
    json_object *string = bytes->failed || text.failed
                              ? NULL
                              : json_object_new_string_len((const char *)tw_buffer_view(&text).data, (int)text.size);
    tw_buffer_free(&text);
    tw_buffer_free(bytes);
    return string;
}

static tw_status embed_model(writer *to, const tw_model *model, json_object *object)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.packed = true;
    tw_buffer bytes = {0};
    const tw_status status = tw_model_write(model, &options, tw_buffer_append, &bytes, to->error);
    tw_json_put(&to->failed, object, "data", new_base64(&bytes));
    return status == TW_ERR_IO ? TW_FAIL_MEMORY(to->error) : status;
}

static void embed_cabinet(writer *to, const tw_impulse_response *cabinet, json_object *object)
{
    tw_json_put(&to->failed, object, "sample_rate", new_number(cabinet->sample_rate));
    json_object *list = tw_json_put(&to->failed, object, "samples", json_object_new_array());
    const float *const channels[] = {cabinet->left, cabinet->right, NULL};
    for (const float *const *samples = channels; *samples != NULL; samples++) {
        tw_buffer bytes = {0};
        tw_buffer_floats(&bytes, *samples, cabinet->frames);
        tw_json_push(&to->failed, list, new_base64(&bytes));
    }
}

/// Leaves `path` empty for an embedded file that has no name to keep.
static tw_status choose_path(const writer *to, const char *source, bool embeds, char path[TW_PATH_SIZE])
{
    char named[TW_PATH_SIZE] = "";
    if (embeds && (to->options.folder != NULL || *source == '\0')) { // A rig that is passed on tells of no folders.
        TW_TRY(tw_path_join("", tw_path_last_part(source), named, to->error));
    } else {
        TW_TRY(tw_path_from(to->options.folder, source, named, to->error));
    }
    if (!can_be_written(named)) {
        return embeds ? TW_OK
                      : TW_FAIL(
                            to->error, TW_ERR_UNSUPPORTED,
                            "a path in a rig must be UTF-8, with no backslash or control character; embed or rename %s",
                            named);
    }
    return tw_path_join(strcmp(named, TW_BUILT_IN_AMP) == 0 ? "." : "", named, path, to->error);
}

/// Whether the contents were read from a file that has since gone.
static bool is_only_copy(const tw_slot_contents *contents)
{
    char real[TW_PATH_SIZE];
    return (contents->model != NULL || contents->cabinet.left != NULL) && !tw_real_path(contents->path, real);
}

static tw_status write_slot(writer *to, tw_file_slot slot, const tw_slot_contents *contents, json_object *section)
{
    const char *id = tw_file_slot_id(slot);
    if (!tw_slot_is_cabinet(slot) && !contents->embedded && strcmp(contents->path, TW_BUILT_IN_AMP) == 0) {
        tw_json_put(&to->failed, section, id, json_object_new_string(TW_BUILT_IN_AMP));
        return TW_OK;
    }
    const bool embeds = to->options.embed || contents->embedded || is_only_copy(contents);
    char path[TW_PATH_SIZE] = "";
    TW_TRY(choose_path(to, contents->path, embeds, path));
    if (!embeds && contents->channel == 1) {
        tw_json_put(&to->failed, section, id, json_object_new_string(path));
        return TW_OK;
    }
    json_object *object = tw_json_put(&to->failed, section, id, json_object_new_object());
    if (*path != '\0') {
        tw_json_put(&to->failed, object, "path", json_object_new_string(path));
    }
    if (contents->channel != 1) {
        tw_json_put(&to->failed, object, "channel",
                    contents->channel == TW_BOTH_CHANNELS ? json_object_new_string("both")
                                                          : tw_json_new_size(contents->channel));
    }
    if (embeds && tw_slot_is_cabinet(slot)) {
        embed_cabinet(to, &contents->cabinet, object);
    }
    return embeds && !tw_slot_is_cabinet(slot) ? embed_model(to, contents->model, object) : TW_OK;
}

static tw_status write_root(writer *to, json_object *root, tw_buffer *text)
{
    // The files come last, so that what is embedded does not bury the rest.
    tw_json_put(&to->failed, root, TW_RIG_FILE_KEY, json_object_new_int(TW_RIG_FILE_VERSION));
    write_parameters(to, tw_json_put(&to->failed, root, "parameters", json_object_new_object()));
    write_midi(to, root);
    json_object *files = tw_json_put(&to->failed, root, "files", json_object_new_object());
    for (tw_file_slot slot = 0; slot <= TW_SLOT_B_CABINET; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(to->file, slot);
        TW_TRY(to->options.embed ? tw_rig_file_check_read(to->file, slot, to->error) : TW_OK);
        TW_TRY_IN(contents != NULL ? write_slot(to, slot, contents, files) : TW_OK, to->error, "files.%s",
                  tw_file_slot_id(slot));
    }
    const char *json = to->failed ? NULL : tw_json_indented_text(root);
    if (json == NULL) {
        return TW_FAIL_MEMORY(to->error);
    }
    tw_buffer_text(text, json);
    tw_buffer_text(text, "\n");
    return tw_json_check_bounds(tw_buffer_view(text), to->error); // Or it could not be read back.
}

tw_status tw_rig_file_write(const tw_rig_file *file, const tw_rig_write_options *options, tw_write_fn write,
                            void *destination, tw_error *error)
{
    tw_error found;
    writer to = {.options = TW_RIG_WRITE_OPTIONS_INIT, .file = file, .error = &found};
    tw_status status = file != NULL && write != NULL
                           ? tw_options_merge(&to.options, sizeof to.options, options, &found)
                           : TW_FAIL(&found, TW_ERR_ARGUMENT, "the rig file and the write function must not be NULL");
    json_object *root = json_object_new_object();
    tw_buffer text = {0};
    status = status == TW_OK ? write_root(&to, root, &text) : status;
    status = status == TW_OK ? tw_buffer_deliver(&text, write, destination, &found) : status;
    tw_buffer_free(&text);
    json_object_put(root);
    return tw_error_deliver(status, &found, error);
}
