// Measures the buffers that 32-bit firmware needs for a model, in any build.
//
// It loads and plans as the core library does there, and charges each piece of memory what a 32-bit pool would. The
// pieces are the same on every processor, but for those that hold pointers and sizes, which are no larger on 32 bits.
#include "base/allocator.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/pool.h"
#include "engine/plan.h"
#include "formats/tone3000/tone3000.h"

#include <stdalign.h>

typedef struct tally {
    tw_allocator source;
    size_t live, peak;
} tally;

typedef struct tallied_block {
    alignas(max_align_t) size_t charge;
} tallied_block;

/// The most that these take in a block on a microcontroller.
enum { ARENA_BYTES_32 = 16, TALLY_BYTES_32 = 16 };

static size_t charge_for(size_t chunk_size)
{
    const size_t room = chunk_size - tw_arena_chunk_size(0);
    return TW_POOL_BLOCK_BYTES_32 + tw_round_up(TALLY_BYTES_32 + ARENA_BYTES_32 + room, TW_POOL_BLOCK_BYTES_32);
}

static void *allocate_tallied(void *context, size_t size, bool temporary)
{
    tally *used = context;
    tallied_block *block = used->source.allocate(used->source.context, sizeof *block + size, temporary);
    if (block == NULL) {
        return NULL;
    }
    block->charge = charge_for(size);
    used->live += block->charge;
    used->peak = tw_max(used->peak, used->live);
    return block + 1;
}

static void release_tallied(void *context, void *memory)
{
    tally *used = context;
    tallied_block *block = (tallied_block *)memory - 1;
    used->live -= block->charge;
    used->source.release(used->source.context, block);
}

static tw_status load_and_plan(tw_bytes file, const tw_plan_options *planning, tally *used, tw_model *model,
                               tw_firmware_memory *needed, tw_error *error)
{
    const tw_reader reader = {.arena = &model->arena, .spans = &(tw_spans){0}, .error = error};
    TW_TRY(tw_tone3000_read_alone(&reader, file, model));
    const tally loaded = *used;
    used->peak = used->live;

    tw_plan *plan = NULL;
    TW_TRY(tw_plan_create_without_fft(model, planning, &plan, error));
    const size_t with_engine = used->live + charge_for(tw_engine_size(plan));
    needed->playing = TW_POOL_OWN_BYTES_32 + tw_max(used->peak, with_engine) - loaded.live;
    needed->loading = TW_POOL_OWN_BYTES_32 + tw_max(used->peak, loaded.peak);
    tw_plan_free(plan);
    return TW_OK;
}

static tw_status measure(tw_bytes file, const tw_plan_options *given, tw_firmware_memory *callers, tw_error *error)
{
    if (file.data == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the data must not be NULL");
    }
    tw_firmware_memory needed = TW_FIRMWARE_MEMORY_INIT;
    TW_TRY(tw_result_deliver(&needed, sizeof needed, callers, error));
    tw_plan_options planning = TW_PLAN_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&planning, sizeof planning, given, error));
    tally used = {0};
    TW_TRY(tw_allocator_choose(planning.allocator, &used.source, error));
    const tw_allocator tallying = {allocate_tallied, release_tallied, &used};
    planning.allocator = &tallying;
    planning.kernels = "scalar";

    tw_model *model = NULL;
    TW_TRY(tw_model_new(&tallying, &model, error));
    const tw_status status = load_and_plan(file, &planning, &used, model, &needed, error);
    tw_model_free(model);
    return status == TW_OK ? tw_result_deliver(&needed, sizeof needed, callers, error) : status;
}

tw_status tw_firmware_memory_needed(const void *data, size_t size, const tw_plan_options *options,
                                    tw_firmware_memory *needed, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(measure((tw_bytes){data, size}, options, needed, &found), &found, error);
}
