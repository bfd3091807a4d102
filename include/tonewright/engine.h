/// Playing audio through a model.
#ifndef TONEWRIGHT_ENGINE_H
#define TONEWRIGHT_ENGINE_H

#include <stddef.h>
#include <tonewright/common.h>
#include <tonewright/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A model's weights, packed for one quality and one set of kernels. It never changes, and one plan feeds any number
/// of engines on any number of threads.
typedef struct tw_plan tw_plan;

/// The state of one stream of audio.
typedef struct tw_engine tw_engine;

typedef struct tw_plan_options {
    size_t size;
    /// From 0 (cheapest) to 1 (best, the default). Picks the size of a model that offers several; others ignore it.
    double quality;
    /// A name from tw_kernels_name() forces those kernels. NULL or "auto" picks the fastest that runs here.
    const char *kernels;
    /// Holds the plan and its engines. NULL means malloc(), which the core library lacks.
    const tw_allocator *allocator;
    /// The most frames that one call will usually play, or 0 if unknown. Stating it makes engines as small as it
    /// allows, which can cost a little speed. Longer calls still work, and the output is the same.
    size_t longest_block;
} tw_plan_options;

// clang-format off
#define TW_PLAN_OPTIONS_INIT {sizeof(tw_plan_options), 1.0, NULL, NULL, 0}
// clang-format on

/// Returns the name of a set of kernels, such as "avx2", or NULL once `index` is past the last. The string is static.
/// Every build lists the same sets, fastest first, whether or not it has them and this processor runs them.
/// [any thread]
TW_API const char *tw_kernels_name(size_t index);

/// Prepares `model` for playing. The plan keeps no pointer to the model or the options.
/// On success the caller owns `*plan`; on failure it is NULL and `*error` says why. `options` and `error` may be NULL.
/// Kernels that this processor cannot run, or that this build lacks, give TW_ERR_UNSUPPORTED.
/// [any thread but the audio thread]
TW_API tw_status tw_plan_create(const tw_model *model, const tw_plan_options *options, tw_plan **plan, tw_error *error);

/// Sets `*bytes` to the size of a tw_fixed_allocator() buffer that holds the model in `data`, its plan for `options`,
/// and one engine. The size depends on the build and the processor, so ask the program that will play. The model and
/// the plan are made with the options' allocator and freed again, but the engine, which is the largest, is not made.
/// `options` and `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_memory_needed(const void *data, size_t size, const tw_plan_options *options, size_t *bytes,
                                  tw_error *error);

/// The sizes of two tw_fixed_allocator() buffers, for the core library with the "scalar" kernels on a 32-bit processor.
typedef struct tw_firmware_memory {
    size_t size;
    size_t playing; ///< To make the plan and one engine in, and to keep them.
    size_t loading; ///< To load the model in, or to call tw_firmware_memory_needed() with. Playing needs none of it.
} tw_firmware_memory;

// clang-format off
#define TW_FIRMWARE_MEMORY_INIT {sizeof(tw_firmware_memory), 0, 0}
// clang-format on

/// Tells what firmware needs for the file in `data`, which must be one that the core library reads. Unlike
/// tw_memory_needed(), any build that has those kernels can answer: the sizes are always enough, and a 64-bit build's
/// are a little larger. It works as that function does, but ignores the options' kernels.
/// [any thread but the audio thread]
TW_API tw_status tw_firmware_memory_needed(const void *data, size_t size, const tw_plan_options *options,
                                           tw_firmware_memory *needed, tw_error *error);

/// Frees a plan; NULL is allowed. Free its engines first.
/// [any thread but the audio thread]
TW_API void tw_plan_free(tw_plan *plan);

/// Returns the name of the plan's kernels, as `tw_plan_options.kernels` spells it. The string is static.
/// [any thread]
TW_API const char *tw_plan_kernels(const tw_plan *plan);

/// Creates an engine in the settled state (see tw_engine_reset()). It borrows `plan`, which must outlive it.
/// On success the caller owns `*engine`; on failure it is NULL and `*error` says why. `error` may be NULL.
/// [any thread but the audio thread]
TW_API tw_status tw_engine_create(const tw_plan *plan, tw_engine **engine, tw_error *error);

/// Frees an engine; NULL is allowed.
/// [any thread but the audio thread, once no other call is using the engine]
TW_API void tw_engine_free(tw_engine *engine);

/// Plays `frames` frames, with no delay. However a stream is cut into calls, the output is the same to the bit.
///
/// A frame holds tw_model_input_channels() interleaved samples in `in`, and tw_model_output_channels() in `out`.
/// `out` may be `in`, if it has room for the larger of the two; otherwise they must not overlap. Neither is kept.
/// Input that is NaN or infinite is played as silence. Silence that outlasts the model's memory costs almost nothing.
///
/// It never allocates, locks or calls the system. On x86 with SSE and on ARM it flushes denormals to zero, and
/// restores the caller's mode. Other processors have no such mode.
/// [audio thread; one caller per engine at a time]
TW_API void tw_engine_process(tw_engine *engine, const float *in, float *out, size_t frames);

/// Returns to the settled state: that of an amp that is switched on and has heard only silence.
/// It never allocates, locks or calls the system.
/// [audio thread; one caller per engine at a time]
TW_API void tw_engine_reset(tw_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
