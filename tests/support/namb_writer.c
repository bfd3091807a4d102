#include "support/namb_writer.h"

#include "support/play.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void namb_put_u32(namb_file *file, size_t offset, uint32_t value)
{
    for (size_t i = 0; i < 4; i++) {
        file->bytes[offset + i] = (uint8_t)(value >> (8 * i));
    }
}

void namb_put_f32(namb_file *file, size_t offset, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    namb_put_u32(file, offset, bits);
}

void namb_seal(namb_file *file)
{
    const uLong crc = file->bytes[4] == 1
                          ? crc32_z(0, file->bytes + file->weights_offset, file->size - file->weights_offset)
                          : crc32_z(crc32_z(0, file->bytes, 24), file->bytes + 28, file->size - 28);
    namb_put_u32(file, 24, (uint32_t)crc);
}

namb_file namb_from_parts(int version, int layout, const char *json, size_t padding, const float *floats, size_t count)
{
    namb_file file = {.weights_offset = 80 + strlen(json) + padding};
    file.size = file.weights_offset + 4 * count;
    file.bytes = calloc(file.size + 8, 1);
    if (file.bytes == NULL) {
        abort();
    }
    namb_put_u32(&file, 0, 0x4E414D42);
    file.bytes[4] = (uint8_t)version;
    file.bytes[6] = (uint8_t)layout;
    file.bytes[7] = version == 2;
    namb_put_u32(&file, 12, (uint32_t)file.weights_offset);
    stpcpy((char *)file.bytes + 32, "NAMB v2 (Original)");
    namb_put_f32(&file, 64, 48000);
    namb_put_f32(&file, 68, 12);
    namb_put_f32(&file, 72, -6);
    stpcpy((char *)file.bytes + 80, json);
    for (size_t i = 0; i < count; i++) {
        namb_put_f32(&file, file.weights_offset + 4 * i, floats[i]);
    }
    namb_seal(&file);
    return file;
}

typedef struct encoder {
    const float *from;
    float *to;
} encoder;

static size_t number(json_object *object, const char *key)
{
    return (size_t)json_object_get_int(json_object_object_get(object, key));
}

static void transpose(encoder *at, size_t rows, size_t columns)
{
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            *at->to++ = at->from[row * columns + column];
        }
    }
    at->from += rows * columns;
}

static void copy(encoder *at, size_t count)
{
    transpose(at, 1, count);
}

static void interleave(encoder *at, size_t outputs, size_t inputs, size_t taps)
{
    for (size_t first = 0; first < outputs; first += 4) {
        for (size_t tap = 0; tap < taps; tap++) {
            for (size_t i = 0; i < 4 * inputs; i++) {
                const size_t output = first + i % 4;
                *at->to++ = output < outputs ? at->from[(output * inputs + i / 4) * taps + tap] : 0;
            }
        }
    }
    at->from += outputs * inputs * taps;
}

static void encode_gate_major(encoder *at, json_object *config)
{
    const size_t hidden = number(config, "hidden_size");
    for (size_t layer = 0; layer < number(config, "num_layers"); layer++) {
        for (int gate = 0; gate < 4; gate++) {
            transpose(at, hidden, hidden + (layer == 0 ? number(config, "input_size") : hidden));
        }
        copy(at, 6 * hidden);
    }
}

static void encode_interleaved(encoder *at, json_object *array)
{
    const size_t channels = number(array, "channels");
    const size_t outputs = channels * (1 + number(array, "gated"));
    transpose(at, channels, number(array, "input_size"));
    for (size_t i = 0; i < json_object_array_length(json_object_object_get(array, "dilations")); i++) {
        interleave(at, outputs, channels, number(array, "kernel_size"));
        copy(at, outputs);
        transpose(at, channels, number(array, "condition_size")); // Half of a gated mixin, as the real encoder takes.
        transpose(at, channels, channels);
        copy(at, channels);
    }
    transpose(at, number(array, "head_size"), channels);
    copy(at, number(array, "head_bias") * number(array, "head_size"));
}

namb_file namb_from_model(int version, int layout, json_object *model, size_t padding)
{
    json_object *weights = json_object_get(json_object_object_get(model, "weights"));
    const size_t count = json_object_array_length(weights);
    float *original = zeroed_samples(5 * count + 1);
    for (size_t i = 0; i < count; i++) {
        original[i] = (float)json_object_get_double(json_object_array_get_idx(weights, i));
    }
    float *stored = original + count;
    encoder at = {original, stored};
    json_object *config = json_object_object_get(model, "config");
    if (layout == 1) {
        encode_gate_major(&at, config);
    }
    json_object *arrays = json_object_object_get(config, "layers");
    for (size_t i = 0; layout == 2 && i < json_object_array_length(arrays); i++) {
        encode_interleaved(&at, json_object_array_get_idx(arrays, i));
    }
    copy(&at, count - (size_t)(at.from - original));

    json_object_object_add(model, "weights", json_object_new_array());
    namb_file file =
        namb_from_parts(version, layout, json_object_to_json_string(model), padding, stored, (size_t)(at.to - stored));
    json_object_object_add(model, "weights", weights);
    const double rate = json_object_get_double(json_object_object_get(model, "sample_rate"));
    namb_put_f32(&file, 64, rate > 0 ? (float)rate : 48000);
    namb_seal(&file);
    free(original);
    return file;
}
