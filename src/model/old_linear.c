#include "model/old_linear.h"

#include "model/tensors.h"

static void set_layout(tw_network *network, bool old)
{
    if (network->architecture == TW_LINEAR) {
        network->linear.old_layout = old && network->inputs != network->outputs;
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        set_layout(tw_nested(network, i), old);
    }
}

void tw_detect_old_linear(tw_network *network, uint64_t weight_count)
{
    set_layout(network, true);
    set_layout(network, tw_weights_needed(network) == weight_count);
}

bool tw_is_old_linear(const tw_network *network)
{
    return network->architecture == TW_LINEAR && network->linear.old_layout;
}

bool tw_is_multi_response_linear(const tw_network *network)
{
    return network->architecture == TW_LINEAR && !tw_linear_shares_response(network);
}
