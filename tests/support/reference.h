// A slow, plain evaluator of `.nam` models in double precision. It works straight from the JSON and shares no code with
// the library, so that the two can check each other. Models must be valid: it aborts on what it cannot play.
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include <json.h>
#include <stddef.h>

size_t reference_input_channels(json_object *model);
size_t reference_output_channels(json_object *model);

/// Returns the frames of silence that NeuralAmpModelerCore asks for before playing, not yet rounded to whole blocks.
size_t reference_prewarm(json_object *model, double quality);

/// Plays `frames` interleaved frames through a freshly loaded and prewarmed model, as NeuralAmpModelerCore would in
/// blocks of 64. `quality` picks the size of the outermost model, or of a Sequential's children.
/// The caller frees the interleaved result.
double *reference_render(json_object *model, double quality, const float *in, size_t frames);

#endif
