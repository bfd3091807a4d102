// Holds a 64-bit build to what it says that 32-bit firmware needs.
#ifndef TESTS_CORE_FIRMWARE_BUFFERS_H
#define TESTS_CORE_FIRMWARE_BUFFERS_H

#include "check.h"

#include <string.h>
#include <tonewright/engine.h>

/// Starts a model in two dirty and misaligned parts of `buffer`, and wipes the one for loading before it returns.
/// Their sizes are those that this build asks for, which those that it was `told` must cover without much to spare.
static inline tw_engine *start_in_firmware_buffers(const void *file, size_t size, tw_firmware_memory told,
                                                   unsigned char *buffer, size_t buffer_size)
{
    CHECK(told.playing + told.loading + 1 <= buffer_size);
    memset(buffer, 0xFF, told.playing + told.loading + 1);
    tw_allocator borrowed = tw_fixed_allocator(buffer + 1, told.loading);
    tw_load_options loading = TW_LOAD_OPTIONS_INIT;
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    loading.allocator = planning.allocator = &borrowed;
    planning.kernels = "scalar";
    tw_firmware_memory own = TW_FIRMWARE_MEMORY_INIT;
    CHECK(tw_firmware_memory_needed(file, size, &planning, &own, NULL) == TW_OK);
    CHECK(own.playing <= told.playing && own.loading <= told.loading);
    CHECK(told.playing <= 2 * own.playing && told.loading <= 2 * own.loading);

    borrowed = tw_fixed_allocator(buffer + 1, own.loading);
    CHECK(tw_firmware_memory_needed(file, size, &planning, &own, NULL) == TW_OK);
    const tw_allocator fast = tw_fixed_allocator(buffer + 1 + own.loading, own.playing);
    planning.allocator = &fast;
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    CHECK(tw_model_load_memory(file, size, &loading, &model, NULL) == TW_OK);
    CHECK(tw_plan_create(model, &planning, &plan, NULL) == TW_OK);
    memset(buffer + 1, 0xFF, own.loading);
    CHECK(tw_engine_create(plan, &engine, NULL) == TW_OK);
    return engine;
}

#endif
