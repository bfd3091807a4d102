// Reading a rig file's JSON, which a person may have edited.
#include "base/numbers.h"
#include "base/options.h"
#include "base/sniff.h"
#include "rig_file/base64.h"
#include "rig_file/paths.h"
#include "rig_file/rig_file.h"
#include "json/limits.h"
#include "json/parse.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CHOICES = 16 };

typedef struct reader {
    tw_rig_read_options options;
    const char *folder; ///< Where relative paths start, or "" for the working folder.
    tw_rig_file *file;
    tw_error *error;
} reader;

/// A misspelt key would otherwise change the sound without a word. `known` is a list such as "path, channel".
static tw_status check_keys(json_object *object, const char *known, tw_error *error)
{
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        bool found = false;
        for (const char *key = known; *key != '\0' && !found; key += strspn(key, ", ")) {
            const size_t length = strcspn(key, ",");
            found = strlen(member.key) == length && strncmp(member.key, key, length) == 0;
            key += length;
        }
        if (!found) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, member.key, "there is no such key here; the keys are %s", known);
        }
    }
    return TW_OK;
}

/// A choice whose name is a number, such as "2", may be written without quotes.
static tw_status read_choice(const tw_parameter *parameter, json_object *value, double *number, tw_error *error)
{
    const char *names[MOST_CHOICES];
    size_t count = 0;
    for (; count < MOST_CHOICES && parameter->choices[count].id != NULL; count++) {
        names[count] = parameter->choices[count].id;
        *number = parameter->choices[count].value;
        if (tw_json_is_number(value) && json_object_get_double(value) == *number && *names[count] <= '9') {
            return TW_OK;
        }
    }
    if (tw_json_is_number(value) && count > 0 && *names[0] <= '9') {
        return tw_parameter_check(parameter, json_object_get_double(value), error);
    }
    size_t index = 0;
    TW_TRY(tw_json_to_choice(value, "choice", names, count, &index, error));
    *number = parameter->choices[index].value;
    return TW_OK;
}

static tw_status read_value(const tw_parameter *parameter, json_object *value, double *number, tw_error *error)
{
    if (parameter->kind == TW_KIND_CHOICE) {
        return read_choice(parameter, value, number, error);
    }
    if (parameter->kind == TW_KIND_SWITCH && json_object_is_type(value, json_type_string)) {
        size_t on = 0;
        TW_TRY(tw_json_to_choice(value, "position", (const char *const[]){"off", "on"}, 2, &on, error));
        *number = (double)on;
        return TW_OK;
    }
    if (!tw_json_is_number(value)) {
        TW_TRY(tw_json_expect(value, parameter->kind == TW_KIND_SWITCH ? json_type_boolean : json_type_double, error));
    }
    *number = json_object_get_double(value);
    return tw_parameter_check(parameter, *number, error);
}

static tw_status find_parameter(const char *id, const tw_parameter **parameter, tw_error *error)
{
    *parameter = tw_parameter_find(id);
    return *parameter != NULL ? TW_OK
                              : TW_FAIL(error, TW_ERR_INVALID,
                                        "there is no parameter \"%.60s\"; \"tonewright parameters\" lists them", id);
}

static tw_status read_parameter(const reader *from, const char *id, json_object *value)
{
    const tw_parameter *parameter = NULL;
    double number = 0;
    TW_TRY(find_parameter(id, &parameter, from->error));
    TW_TRY(read_value(parameter, value, &number, from->error));
    tw_rig_file_set(from->file, parameter, number);
    return TW_OK;
}

static tw_status read_optional_value(const tw_parameter *parameter, json_object *object, const char *key,
                                     double *number, tw_error *error)
{
    json_object *value = tw_json_member(object, key);
    TW_TRY_IN(value != NULL ? read_value(parameter, value, number, error) : TW_OK, error, "%s", key);
    return TW_OK;
}

static tw_status read_mapping(const reader *from, const char *controller, json_object *value)
{
    tw_error *error = from->error;
    json_object *id = value;
    if (json_object_is_type(value, json_type_object)) {
        TW_TRY(check_keys(value, "parameter, from, to", error));
        TW_TRY(tw_json_get(value, "parameter", TW_REQUIRED, json_type_string, &id, error));
    }
    TW_TRY(tw_json_expect(id, json_type_string, error));
    tw_midi_mapping mapping = {0};
    TW_TRY(find_parameter(json_object_get_string(id), &mapping.parameter, error));
    mapping.from = mapping.parameter->plugin_range.minimum;
    mapping.to = mapping.parameter->plugin_range.maximum;
    TW_TRY(read_optional_value(mapping.parameter, value, "from", &mapping.from, error));
    TW_TRY(read_optional_value(mapping.parameter, value, "to", &mapping.to, error));
    const bool is_number = controller[strspn(controller, "0123456789")] == '\0';
    return tw_rig_file_set_midi(from->file, is_number ? strtoul(controller, NULL, 10) : SIZE_MAX, mapping, error);
}

static tw_status read_path(const reader *from, json_object *value, bool embedded, char path[TW_PATH_SIZE])
{
    TW_TRY(tw_json_expect(value, json_type_string, from->error));
    const char *text = json_object_get_string(value);
    if (*text == '\0' || strlen(text) != (size_t)json_object_get_string_len(value)) {
        return TW_FAIL(from->error, TW_ERR_INVALID, "must name a file; leave it out, or write null, for none");
    }
    char written[TW_PATH_SIZE];
    TW_TRY(tw_path_join("", text, written, from->error));
    for (char *backslash = written; (backslash = strchr(backslash, '\\')) != NULL;) {
        *backslash = '/';
    }
    const char *name = written;
    if (tw_path_is_from_another_system(written)) {
        name = tw_path_last_part(written);
        const tw_warnings warnings = {embedded ? NULL : from->options.on_warning, from->options.context};
        tw_warn(&warnings, TW_NO_OFFSET, "%.150s is %s, so %.100s is looked for beside the rig", written,
                TW_HAS_DRIVES ? "on Linux or macOS" : "on a Windows drive", name);
    }
    return tw_path_join(strcmp(written, TW_BUILT_IN_AMP) == 0 ? "" : from->folder, name, path, from->error);
}

static tw_status decode(json_object *value, tw_buffer *bytes, tw_error *error)
{
    TW_TRY(tw_json_expect(value, json_type_string, error));
    const tw_bytes text = {(const uint8_t *)json_object_get_string(value), (size_t)json_object_get_string_len(value)};
    return tw_base64_decode(text, bytes, error);
}

static tw_status read_embedded_model(const reader *from, tw_file_slot slot, tw_slot_contents contents,
                                     json_object *data, tw_buffer *bytes)
{
    TW_TRY(decode(data, bytes, from->error));
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.strict = from->options.strict;
    tw_model *model = NULL;
    const tw_status status =
        tw_model_load_memory(tw_buffer_view(bytes).data, bytes->size, &options, &model, from->error);
    from->error->offset = TW_NO_OFFSET; // It is not an offset in the rig file.
    TW_TRY(status);
    return tw_rig_file_fill_slot(from->file, slot, contents, model, from->error);
}

static tw_status read_embedded_cabinet(const reader *from, tw_file_slot slot, tw_slot_contents contents,
                                       json_object *list, tw_buffer *bytes)
{
    const size_t channels = tw_json_length(list);
    if (channels < 1 || channels > 2) {
        return TW_FAIL(from->error, TW_ERR_INVALID, "must be a list of one or two channels");
    }
    TW_TRY_IN(decode(tw_json_item(list, 0), bytes, from->error), from->error, "[0]");
    const size_t frames = bytes->size / sizeof(float);
    TW_TRY_IN(channels == 2 ? decode(tw_json_item(list, 1), bytes, from->error) : TW_OK, from->error, "[1]");
    if (frames == 0 || bytes->size != channels * frames * sizeof(float)) {
        return TW_FAIL(from->error, TW_ERR_DAMAGED, "each channel must hold the same number of whole 32-bit samples");
    }
    for (size_t at = 0; at < bytes->size; at += sizeof(float)) { // Into this machine's byte order.
        const float sample = tw_bytes_f32(tw_buffer_view(bytes), at);
        memcpy(bytes->data + at, &sample, sizeof sample);
    }
    contents.cabinet.left = (const void *)bytes->data;
    contents.cabinet.right = channels == 2 ? contents.cabinet.left + frames : NULL;
    contents.cabinet.frames = frames;
    return tw_rig_file_fill_slot(from->file, slot, contents, NULL, from->error);
}

static tw_status read_channel(json_object *object, size_t *channel, tw_error *error)
{
    json_object *value = tw_json_member(object, "channel");
    if (!json_object_is_type(value, json_type_string)) {
        return tw_json_size(object, "channel", TW_OPTIONAL, TW_MAX_CABINET_CHANNEL, channel, error);
    }
    *channel = TW_BOTH_CHANNELS;
    return strcmp(json_object_get_string(value), "both") == 0
               ? TW_OK
               : TW_FAIL_KEY(error, TW_ERR_INVALID, "channel", "must be a number from 1, or \"both\"");
}

static tw_status read_slot_object(const reader *from, tw_file_slot slot, json_object *object)
{
    tw_error *error = from->error;
    const bool is_cabinet = tw_slot_is_cabinet(slot);
    TW_TRY(check_keys(object, is_cabinet ? "path, channel, sample_rate, samples" : "path, data", error));
    const char *data_key = is_cabinet ? "samples" : "data";
    json_object *data = tw_json_member(object, data_key);
    char path[TW_PATH_SIZE] = "";
    tw_slot_contents contents = {.path = path, .channel = 1, .embedded = data != NULL};
    if (data == NULL || tw_json_member(object, "path") != NULL) {
        TW_TRY_IN(read_path(from, tw_json_member(object, "path"), contents.embedded, path), error, "path");
    }
    TW_TRY(read_channel(object, &contents.channel, error));
    if (data == NULL) {
        return tw_rig_file_set_path(from->file, slot, path, contents.channel, error);
    }
    if (is_cabinet) {
        TW_TRY(tw_json_double(object, "sample_rate", TW_REQUIRED, &contents.cabinet.sample_rate, error));
    }
    tw_buffer bytes = {0};
    const tw_status status =
        (is_cabinet ? read_embedded_cabinet : read_embedded_model)(from, slot, contents, data, &bytes);
    tw_buffer_free(&bytes);
    TW_TRY_IN(status, error, "%s", data_key);
    return TW_OK;
}

static tw_status read_slot(const reader *from, const char *id, json_object *value)
{
    tw_file_slot slot = TW_SLOT_MODEL;
    if (!tw_file_slot_find(id, &slot)) {
        return TW_FAIL(from->error, TW_ERR_INVALID,
                       "there is no such slot; the slots are model, pedal, cabinet, b.model, b.pedal and b.cabinet");
    }
    if (json_object_is_type(value, json_type_object)) {
        return read_slot_object(from, slot, value);
    }
    char path[TW_PATH_SIZE];
    TW_TRY(read_path(from, value, false, path));
    return tw_rig_file_set_path(from->file, slot, path, 1, from->error);
}

typedef tw_status member_reader(const reader *from, const char *key, json_object *value);

static tw_status read_section(const reader *from, json_object *root, const char *name, member_reader *read)
{
    json_object *section = NULL;
    TW_TRY(tw_json_get(root, name, TW_OPTIONAL, json_type_object, &section, from->error));
    if (section == NULL) {
        return TW_OK;
    }
    json_object_iter member;
    json_object_object_foreachC (section, member) {
        TW_TRY_IN(member.val != NULL ? read(from, member.key, member.val) : TW_OK, from->error, "%s.%s", name,
                  member.key);
    }
    return TW_OK;
}

static tw_status read_root(const reader *from, json_object *root)
{
    tw_error *error = from->error;
    if (tw_json_member(root, TW_RIG_FILE_KEY) == NULL) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "%s",
                       tw_json_member(root, "architecture") != NULL
                           ? "this is an amp model, not a rig"
                           : "this is JSON, but not a rig, which has \"" TW_RIG_FILE_KEY "\": 1");
    }
    size_t version = 0;
    TW_TRY(tw_json_size(root, TW_RIG_FILE_KEY, TW_REQUIRED, INT32_MAX, &version, error));
    if (version > TW_RIG_FILE_VERSION) {
        return TW_FAIL_KEY(error, TW_ERR_UNSUPPORTED, TW_RIG_FILE_KEY,
                           "this rig is of version %zu, which needs a newer Tonewright; this one reads version %d",
                           version, TW_RIG_FILE_VERSION);
    }
    TW_TRY(check_keys(root, TW_RIG_FILE_KEY ", files, parameters, midi", error));
    TW_TRY(read_section(from, root, "parameters", read_parameter));
    TW_TRY(read_section(from, root, "midi", read_mapping));
    return read_section(from, root, "files", read_slot);
}

/// People paste Windows paths without doubling the backslashes. No string of a rig holds a control character, so
/// "cabs\room.wav" can only mean a folder. `text` ends with a NUL.
static void turn_lone_backslashes_into_slashes(char *text)
{
    while ((text = strchr(text, '\\')) != NULL) {
        const bool is_escape = text[1] == '\\' || text[1] == '"' || text[1] == '/' ||
                               (text[1] == 'u' && strspn(text + 2, "0123456789abcdefABCDEF") >= 4);
        *text = is_escape ? '\\' : '/';
        text += is_escape ? 2 : 1;
    }
}

static void add_line_number(tw_bytes text, tw_error *error)
{
    size_t line = 1;
    for (size_t i = 0; i < text.size && (int64_t)i < error->offset; i++) {
        line += text.data[i] == '\n';
    }
    const tw_error found = *error;
    tw_error_set(error, found.status, found.code, found.offset, "line %zu: %s", line, found.message);
}

/// The parser stops at the brace that closes the first, so a spare one would drop the rest of the file unnoticed.
static tw_status check_last_brace_is_needed(tw_bytes text, tw_error *error)
{
    while (text.size > 0 && text.data[--text.size] != '}') {
    }
    json_object *root = NULL;
    const tw_status status = tw_json_parse(text, 0, &root, error);
    json_object_put(root);
    if (status == TW_OK) {
        return TW_FAIL(error, TW_ERR_DAMAGED, "the JSON goes on after its end; look for a } too many");
    }
    return status == TW_ERR_NO_MEMORY ? status : TW_OK;
}

static tw_status read_json(const reader *from, tw_bytes text)
{
    json_object *root = NULL;
    tw_status status = tw_json_parse(text, 0, &root, from->error);
    if (status == TW_ERR_DAMAGED) {
        add_line_number(text, from->error);
    }
    status = status == TW_OK ? read_root(from, root) : status;
    json_object_put(root);
    return status == TW_OK ? check_last_brace_is_needed(text, from->error) : status;
}

static tw_status load(tw_bytes bytes, const char *folder, const tw_rig_read_options *options, tw_rig_file **file,
                      tw_error *error)
{
    reader from = {.options = TW_RIG_READ_OPTIONS_INIT, .folder = folder, .error = error};
    TW_TRY(tw_options_merge(&from.options, sizeof from.options, options, error));
    if (!tw_starts_like_json(bytes)) {
        return tw_fail_wrong_type(bytes, tw_has_known_signature(bytes) ? "a rig" : "a rig, which starts with {", error);
    }
    TW_TRY(tw_json_check_bounds(bytes, error));
    TW_TRY(tw_rig_file_create(&from.file, error));
    tw_buffer text = {0};
    tw_buffer_bytes(&text, bytes.data, strnlen((const char *)bytes.data, bytes.size));
    tw_buffer_bytes(&text, "\n", sizeof "\n"); // It ends a comment on the last line.
    tw_status status = text.failed ? TW_FAIL_MEMORY(error) : TW_OK;
    if (status == TW_OK) {
        turn_lone_backslashes_into_slashes((char *)text.data);
        status = read_json(&from, (tw_bytes){text.data, text.size - 1});
    }
    tw_buffer_free(&text);
    if (status != TW_OK) {
        tw_rig_file_free(from.file);
        return status;
    }
    *file = from.file;
    return TW_OK;
}

static tw_status check_arguments(const void *source, tw_rig_file **file, tw_error *error)
{
    if (file != NULL) {
        *file = NULL;
    }
    return source != NULL && file != NULL
               ? TW_OK
               : TW_FAIL(error, TW_ERR_ARGUMENT, "the source and the place for the rig file must not be NULL");
}

tw_status tw_rig_file_load_memory(const void *data, size_t size, const tw_rig_read_options *options, tw_rig_file **file,
                                  tw_error *error)
{
    tw_error found;
    tw_status status = check_arguments(data, file, &found);
    status = status == TW_OK ? load((tw_bytes){data, size}, "", options, file, &found) : status;
    return tw_error_deliver(status, &found, error);
}

tw_status tw_rig_file_load_file(const char *path, const tw_rig_read_options *options, tw_rig_file **file,
                                tw_error *error)
{
    tw_error found;
    tw_file_contents contents = {0};
    tw_status status = check_arguments(path, file, &found);
    status = status == TW_OK ? tw_file_read(path, TW_MAX_JSON_BYTES, &contents, &found) : status;
    char folder[TW_PATH_SIZE];
    status = status == TW_OK ? tw_path_folder_of(path, folder, &found) : status;
    status = status == TW_OK ? load((tw_bytes){contents.data, contents.size}, folder, options, file, &found) : status;
    tw_file_release(&contents);
    return tw_error_deliver(status, &found, error);
}
