// Usage: check_core CASES. Uses the core as firmware does. It needs nothing else, not even the test framework, so that
// it builds for any processor.
#include "cases.h"
#include "check.h"
#include "firmware_buffers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tonewright/engine.h>
#include <tonewright/info.h>

enum { BUFFER_SIZE = 8 << 20, MOST_FILE_SIZE = 1 << 20, MOST_SAMPLES = 4096, LONGEST_BLOCK = 48 };

static unsigned char buffer[BUFFER_SIZE];

typedef struct test_case {
    case_header header;
    unsigned char file[MOST_FILE_SIZE];
    float in[MOST_SAMPLES], expected[MOST_SAMPLES];
} test_case;

typedef struct player {
    tw_model *model;
    tw_plan *plan;
    tw_engine *engine;
} player;

static tw_status start(const test_case *own, const tw_allocator *allocator, size_t longest_block, player *made)
{
    *made = (player){0};
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    loading.allocator = planning.allocator = allocator;
    planning.longest_block = longest_block;
    tw_status status = tw_model_load_memory(own->file, own->header.file_size, &loading, &made->model, NULL);
    status = status == TW_OK ? tw_plan_create(made->model, &planning, &made->plan, NULL) : status;
    return status == TW_OK ? tw_engine_create(made->plan, &made->engine, NULL) : status;
}

static void stop(player *made)
{
    tw_engine_free(made->engine);
    tw_plan_free(made->plan);
    tw_model_free(made->model);
}

static size_t memory_needed(const test_case *own, size_t longest_block)
{
    const tw_allocator allocator = tw_fixed_allocator(buffer, sizeof buffer);
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.allocator = &allocator;
    options.longest_block = longest_block;
    size_t needed = 0;
    CHECK(tw_memory_needed(own->file, own->header.file_size, &options, &needed, NULL) == TW_OK);
    return needed;
}

/// Plays in calls of `block` frames, from a dirty and misaligned buffer of just the size that is said to be needed.
static void play(const test_case *own, size_t longest_block, size_t block, float *out)
{
    const size_t needed = memory_needed(own, longest_block);
    CHECK(needed + 2 <= sizeof buffer);
    memset(buffer, 0xFF, needed + 2);
    const tw_allocator allocator = tw_fixed_allocator(buffer + 1, needed);
    player made;
    CHECK(start(own, &allocator, longest_block, &made) == TW_OK);
    stop(&made); // All of it must be free again.
    CHECK(start(own, &allocator, longest_block, &made) == TW_OK);
    const case_header *header = &own->header;
    for (size_t done = 0; done < header->frames; done += block) {
        tw_engine_process(made.engine, own->in + done * header->inputs, out + done * header->outputs,
                          header->frames - done < block ? header->frames - done : block);
    }
    stop(&made);
    CHECK(buffer[0] == 0xFF && buffer[needed + 1] == 0xFF);
}

static void check_sound(const test_case *own)
{
    static float first[MOST_SAMPLES];
    static float second[MOST_SAMPLES];
    const size_t count = (size_t)own->header.frames * own->header.outputs;
    play(own, LONGEST_BLOCK, LONGEST_BLOCK, first);
    double error = 0;
    double energy = 0;
    for (size_t i = 0; i < count; i++) {
        error += pow((double)first[i] - (double)own->expected[i], 2);
        energy += pow((double)own->expected[i], 2);
    }
    CHECK(error <= 1e-9 * energy);
    play(own, case_number % 2 == 0 ? 0 : 1, 1 + case_number % 100, second);
    CHECK(memcmp((const void *)first, (const void *)second, count * sizeof(float)) == 0);
}

static void check_too_little_memory(const test_case *own)
{
    const size_t needed = memory_needed(own, LONGEST_BLOCK);
    for (size_t size = needed - 1; size > 0; size = size * 3 / 4) {
        const tw_allocator allocator = tw_fixed_allocator(buffer, size);
        player made;
        CHECK(start(own, &allocator, LONGEST_BLOCK, &made) == TW_ERR_NO_MEMORY);
        stop(&made);
    }
}

/// Where it is built for ARM, this program stands for the firmware that those sizes are for.
static void check_firmware_memory(const test_case *own)
{
#if defined(__arm__) && !defined(__ARM_NEON)
    const tw_firmware_memory told = {sizeof told, own->header.playing, own->header.loading};
    start_in_firmware_buffers(own->file, own->header.file_size, told, buffer, sizeof buffer);
#else
    (void)own;
#endif
}

static void check_verdict(const test_case *own)
{
    const tw_allocator allocator = tw_fixed_allocator(buffer, sizeof buffer);
    player made;
    const tw_status status = start(own, &allocator, 0, &made);
    if (own->header.status != TW_OK) {
        CHECK(status == (tw_status)own->header.status && made.model == NULL);
    } else {
        CHECK(made.model != NULL && (status == TW_OK || status == TW_ERR_LIMIT || status == TW_ERR_NO_MEMORY));
    }
    stop(&made);
}

static void check_a2_lite(const test_case *own)
{
    const tw_allocator allocator = tw_fixed_allocator(buffer, sizeof buffer);
    player made;
    CHECK(start(own, &allocator, 0, &made) == TW_OK);
    tw_model_info info = TW_MODEL_INFO_INIT;
    tw_size_info size = TW_SIZE_INFO_INIT;
    CHECK(tw_model_get_info(made.model, &info, NULL) == TW_OK && info.format == TW_FORMAT_PEDAL_A2);
    CHECK(tw_model_get_size(made.model, 1, &size, NULL) == TW_OK && strcmp(size.preset, "A2 lite") == 0);
    const bool always_compact = strcmp(tw_plan_kernels(made.plan), "scalar") == 0;
    stop(&made);

    const size_t needed[] = {memory_needed(own, 0), memory_needed(own, LONGEST_BLOCK), memory_needed(own, 16)};
    printf("A2 lite needs %zu bytes; %zu for blocks of 48, and %zu for 16\n", needed[0], needed[1], needed[2]);
    CHECK((always_compact ? needed[0] == needed[1] : needed[0] > needed[1]) && needed[1] > needed[2]);
#ifndef TW_SANITIZED // That build leaves a gap after each allocation.
    CHECK(needed[2] < 125000);
#endif

    tw_error error;
    CHECK(tw_model_load_memory(own->file, own->header.file_size, NULL, &made.model, &error) == TW_ERR_ARGUMENT);
    CHECK(strstr(error.message, "must give an allocator") != NULL);
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    loading.allocator = &allocator;
    CHECK(tw_model_load_memory("{}", 2, &loading, &made.model, &error) == TW_ERR_UNKNOWN_FORMAT);
    CHECK(strstr(error.message, "--format tone3000") != NULL);
}

/// The model's one tap is 2 to the power of -100, so that it turns this input into a denormal.
static void check_denormals(void)
{
    static const unsigned char file[96] = {
        'B',  'M',  'A',  'N',      1,        [8] = 96, [12] = 92, [16] = 1, [20] = 12,   [24] = 0xE8,
        0xE6, 0x2C, 0x7C, [33] = 5, [82] = 8, [84] = 1, [89] = 1,  1,        [94] = 0x80, 0x0D};
    static test_case tiny_gain;
    tiny_gain.header.file_size = sizeof file;
    memcpy(tiny_gain.file, file, sizeof file);
    const tw_allocator allocator = tw_fixed_allocator(buffer, sizeof buffer);
    player made;
    CHECK(start(&tiny_gain, &allocator, 0, &made) == TW_OK);
    float samples[] = {0x1p-30F, 1};
    tw_engine_process(made.engine, samples, samples, 2);
    stop(&made);
    volatile float smallest = FLT_MIN;
    CHECK(smallest / 2 > 0); // The caller's mode is back.
    CHECK(samples[0] == 0 && samples[1] == 0x1p-100F);
}

static bool read_case(FILE *cases, test_case *own)
{
    case_header *header = &own->header;
    if (fread(header, sizeof *header, 1, cases) != 1) {
        return false;
    }
    const size_t inputs = (size_t)header->frames * header->inputs;
    const size_t outputs = (size_t)header->frames * header->outputs;
    CHECK(header->file_size <= MOST_FILE_SIZE && inputs <= MOST_SAMPLES && outputs <= MOST_SAMPLES);
    CHECK(fread(own->file, 1, header->file_size, cases) == header->file_size);
    CHECK(fread(own->in, sizeof(float), inputs, cases) == inputs);
    CHECK(fread(own->expected, sizeof(float), outputs, cases) == outputs);
    return true;
}

int main(int argc, char **argv)
{
    FILE *cases = argc == 2 ? fopen(argv[1], "rb") : NULL;
    CHECK(cases != NULL);
    static test_case own;
    size_t played = 0;
    size_t refused = 0;
    size_t pedal_files = 0;
    for (; read_case(cases, &own); case_number++) {
        if (own.header.frames == 0) {
            check_verdict(&own);
            refused += own.header.status != TW_OK;
            continue;
        }
        check_sound(&own);
        check_too_little_memory(&own);
        check_firmware_memory(&own);
        played++;
        if (own.header.file_size == 7516) {
            check_a2_lite(&own);
            pedal_files++;
        }
    }
    fclose(cases);
    check_denormals();
    printf("%zu models played and %zu damaged ones refused, with %zu-bit sizes\n", played, refused, 8 * sizeof(size_t));
    CHECK(played >= 30 && refused >= 80 && pedal_files == 1);
    return EXIT_SUCCESS;
}
