// The writing half of weights.h. It is apart because it needs the heap, which the core lacks.
#include "formats/binary/weights.h"

void tw_weights_gather(tw_buffer *buffer, tw_nesting order, const tw_network *network)
{
    tw_buffer_floats(buffer, network->weights, order == TW_OWN_FIRST ? network->weight_count : 0);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_weights_gather(buffer, order, tw_nested(network, i));
    }
    tw_buffer_floats(buffer, network->weights, order == TW_NESTED_FIRST ? network->weight_count : 0);
}
