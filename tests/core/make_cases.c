// Usage: make_cases FILE. Writes random models, with what the reference evaluator makes of noise, and damaged ones,
// with the full library's verdict.
#include "core/cases.h"
#include "support/convert.h"
#include "support/reference.h"
#include "support/rng.h"
#include "support/stock_models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SEEDS = 48, FRAMES = 700, MUTANTS = 25, AT_WEIGHTS_OFFSET = 12, AT_CRC = 24 };

static void put_case(FILE *cases, case_header header, written file)
{
    header.file_size = (uint32_t)file.size;
    fwrite(&header, sizeof header, 1, cases);
    fwrite(file.data, 1, file.size, cases);
}

static void put_played(FILE *cases, json_object *json, written file)
{
    const size_t inputs = reference_input_channels(json);
    const size_t outputs = reference_output_channels(json);
    float *in = zeroed_samples(FRAMES * inputs);
    rng_fill(&(rng){1}, in, FRAMES * inputs, 0.8);
    double *out = reference_render(json, 1, in, FRAMES);
    tw_firmware_memory needed = TW_FIRMWARE_MEMORY_INIT;
    const tw_status status = tw_firmware_memory_needed(file.data, file.size, NULL, &needed, NULL);
    put_case(cases,
             (case_header){status, 0, FRAMES, (uint32_t)inputs, (uint32_t)outputs, (uint32_t)needed.playing,
                           (uint32_t)needed.loading},
             file);
    fwrite(in, sizeof(float), FRAMES * inputs, cases);
    for (size_t i = 0; i < FRAMES * outputs; i++) {
        fwrite(&(float){(float)out[i]}, sizeof(float), 1, cases);
    }
    free(out);
    free(in);
}

/// Large values are the ones that a 32-bit size could get wrong.
static void put_mutant(FILE *cases, written original, rng *random)
{
    written file = {0};
    collect_bytes(&file, original.data, original.size);
    const size_t description_size = file.data[AT_WEIGHTS_OFFSET] + 256U * file.data[AT_WEIGHTS_OFFSET + 1];
    static const uint8_t values[] = {0, 1, 0x40, 0x80, 0xFF};
    memset(file.data + rng_between(random, 8, description_size - 1), values[rng_between(random, 0, sizeof values - 1)],
           rng_between(random, 1, 4));
    const uint32_t crc =
        (uint32_t)crc32_z(crc32_z(0, file.data, AT_CRC), file.data + AT_CRC + 4, file.size - AT_CRC - 4);
    memcpy(file.data + AT_CRC, &crc, sizeof crc);

    tw_model *model = NULL;
    tw_error error;
    const tw_status status = tw_model_load_memory(file.data, file.size, NULL, &model, &error);
    // With such a header it is not TONE3000's any more, and only the full library has another format to try.
    const bool other_format = error.code != 0 && status != TW_OK;
    if (!other_format) {
        put_case(cases, (case_header){.status = (uint32_t)status}, file);
    }
    tw_model_free(model);
    free(file.data);
}

static void put_model(FILE *cases, json_object *json, tw_format format, uint64_t seed)
{
    tw_model *model = load_json(json);
    const tw_write_options options = options_for(format, NULL);
    written file = {0};
    if (tw_model_write(model, &options, collect_bytes, &file, NULL) == TW_OK) {
        put_played(cases, json, file);
        rng random = {seed};
        for (size_t i = 0; file.size < 4000 && i < MUTANTS; i++) {
            put_mutant(cases, file, &random);
        }
    }
    free(file.data);
    tw_model_free(model);
    json_object_put(json);
}

int main(int argc, char **argv)
{
    FILE *cases = argc == 2 ? fopen(argv[1], "wb") : NULL;
    if (cases == NULL) {
        return EXIT_FAILURE;
    }
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        if (shape->family == STOCK_A2) {
            put_model(cases, stock_model(shape, 1), shape->width == 3 ? TW_FORMAT_PEDAL_A2 : TW_FORMAT_TONE3000, 0);
        }
    }
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        put_model(cases, random_model((random_kind)(seed % RANDOM_CONTAINER), seed), TW_FORMAT_TONE3000, seed);
    }
    return fclose(cases) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
