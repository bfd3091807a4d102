// The block of weights in either .namb format: decoding it, distributing it among a model's networks, and the reverse.
#ifndef TW_FORMATS_BINARY_WEIGHTS_H
#define TW_FORMATS_BINARY_WEIGHTS_H

#include "base/buffer.h"
#include "formats/binary/reader.h"
#include "model/tensors.h"

/// The floats of a file, taken from the front.
typedef struct tw_weight_block {
    float *values;
    size_t count;
    size_t offset, span; ///< Of the next value in the file, and of the whole block among the spans.
} tw_weight_block;

/// Decodes `count` floats from `block->offset`, which must all be finite.
tw_status tw_weights_decode(const tw_reader *reader, tw_bytes file, size_t count, tw_weight_block *block);

/// The order of a network's own weights and those of the networks inside it.
typedef enum tw_nesting { TW_OWN_FIRST, TW_NESTED_FIRST } tw_nesting;

/// Hands the whole block out to a network and those inside it. Fails unless it has just as many as they need.
tw_status tw_weights_distribute(const tw_reader *reader, tw_weight_block block, tw_nesting order, tw_network *network);

/// Makes a block of `count` zeros, which stands in for that of a damaged file while its spans are reported.
bool tw_weights_placeholder(tw_arena *arena, uint64_t count, tw_weight_block *block);

/// The reverse of tw_weights_distribute(): adds the weights of a network and of those inside it.
void tw_weights_gather(tw_buffer *buffer, tw_nesting order, const tw_network *network);

/// Reports a span for each of a network's own tensors. With `lanes` above 1, a convolution's rows are padded to that.
void tw_weights_report_tensors(tw_spans *spans, tw_weight_block block, const tw_network *network, size_t lanes);

#endif
