#include "fuzz/model_repair.h"

#include "fuzz/model_checks.h"

#include <zlib.h>

enum { MOST_WEIGHTS = 5000, MOST_REPAIRS = 8, AT_VERSION = 4, AT_CRC = 24 };

static bool is_binary(written file)
{
    return file.size >= HEADER_SIZE && tw_bytes_start_with(bytes_of(file), "BMAN");
}

/// In NAMB, these bytes are reserved.
static bool is_tone3000(tw_bytes file)
{
    return tw_bytes_u16(file, AT_VERSION) == 1 &&
           (tw_bytes_u32(file, AT_MODEL_SIZE) > 0 || tw_bytes_u32(file, AT_WEIGHT_COUNT) > 0);
}

void seal_model(written file)
{
    if (!is_binary(file)) {
        return;
    }
    const tw_bytes bytes = bytes_of(file);
    const tw_bytes counted = is_tone3000(bytes) ? tw_bytes_slice(bytes, 0, tw_bytes_u32(bytes, AT_TOTAL_SIZE)) : bytes;
    const bool weights_alone = tw_bytes_u16(bytes, AT_VERSION) == 1 && !is_tone3000(bytes);
    const tw_bytes rest = tw_bytes_from(counted, weights_alone ? tw_bytes_u32(bytes, AT_WEIGHTS_OFFSET) : AT_CRC + 4);
    put_u32(file, AT_CRC, crc32_z(crc32_z(0, file.data, weights_alone ? 0 : AT_CRC), rest.data, rest.size));
}

tw_bytes json_of_namb(tw_bytes file)
{
    const tw_bytes room = tw_bytes_from(tw_bytes_slice(file, 0, tw_bytes_u32(file, AT_WEIGHTS_OFFSET)), HEADER_SIZE);
    return tw_bytes_slice(room, 0, strnlen((const char *)room.data, room.size));
}

void replace_json_of_namb(written *file, tw_bytes json)
{
    const size_t old_size = json_of_namb(bytes_of(*file)).size;
    splice(file, HEADER_SIZE, old_size, json);
    put_u32(*file, AT_WEIGHTS_OFFSET, tw_bytes_u32(bytes_of(*file), AT_WEIGHTS_OFFSET) + json.size - old_size);
}

/// They are positive, as a variance must be, and have few digits, which are quick to write and read.
static float new_weight(void)
{
    return (float)rng_between(&dice, 1, 7) / 8;
}

static void resize_block(written *file, size_t count)
{
    const size_t offset = tw_bytes_u32(bytes_of(*file), AT_WEIGHTS_OFFSET);
    const size_t end = offset + count * sizeof(float);
    float *spare = zeroed_samples(count);
    for (size_t i = 0; i < count; i++) {
        spare[i] = new_weight();
    }
    collect_bytes(file, spare, count * sizeof(float));
    free(spare);
    file->size = end < file->size ? end : file->size;
    if (is_tone3000(bytes_of(*file))) {
        put_u32(*file, AT_TOTAL_SIZE, end);
        put_u32(*file, AT_WEIGHT_COUNT, count);
    }
}

/// `path` is like "config.submodels[0].model.weights".
static json_object *find_value(json_object *value, const char *path)
{
    char *keys = strdup(path);
    char *rest = NULL;
    for (char *key = strtok_r(keys, ".[]", &rest); key != NULL; key = strtok_r(NULL, ".[]", &rest)) {
        value = json_object_is_type(value, json_type_array) ? json_object_array_get_idx(value, strtoul(key, NULL, 10))
                                                            : json_object_object_get(value, key);
    }
    free(keys);
    return value;
}

static bool resize_list(written *file, const char *path, size_t count)
{
    const written text = copy_of(is_binary(*file) ? json_of_namb(bytes_of(*file)) : bytes_of(*file));
    json_object *root = json_tokener_parse((const char *)text.data);
    free(text.data);
    json_object *list = find_value(root, path);
    const bool found = json_object_is_type(list, json_type_array);
    if (found) {
        for (size_t length = json_object_array_length(list); length < count; length++) {
            json_object_array_add(list, json_object_new_double((double)new_weight()));
        }
        json_object_array_del_idx(list, count, json_object_array_length(list) - count);
        const tw_bytes json = bytes_of_text(json_object_to_json_string_ext(root, JSON_C_TO_STRING_PLAIN));
        if (is_binary(*file)) {
            replace_json_of_namb(file, json);
        } else {
            splice(file, 0, file->size, json);
        }
    }
    json_object_put(root);
    return found;
}

bool fit_weights(written *file, const tw_error *error)
{
    static const char demand[] = "the config needs ";
    const char *found = strstr(error->message, demand);
    const size_t count = found != NULL ? strtoul(found + strlen(demand), NULL, 10) : 0;
    if (count == 0 || count > MOST_WEIGHTS) {
        return false;
    }
    if (is_binary(*file) && strcmp(error->path, "weights") == 0) {
        resize_block(file, count);
        return true;
    }
    return resize_list(file, error->path, count);
}

void check_model_input(const uint8_t *data, size_t size)
{
    written file = begin_input(data, size);
    const bool repairs = rng_chance(&dice, 0.9);
    tw_error error;
    for (size_t round = 0; round <= MOST_REPAIRS; round++) {
        if (repairs) {
            seal_model(file);
        }
        if (check_model_file(bytes_of(file), &error) == TW_OK || !repairs || !fit_weights(&file, &error)) {
            break;
        }
    }
    free(file.data);
}
