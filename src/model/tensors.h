// The one walk over a network's tensors. Nothing else knows the order of the weights.
#ifndef TW_MODEL_TENSORS_H
#define TW_MODEL_TENSORS_H

#include "base/arena.h"
#include "model/limits.h"
#include "model/network.h"

#include <stdint.h>

typedef enum tw_role {
    TW_ROLE_RECHANNEL,
    TW_ROLE_CONV, ///< The dilated convolution of a WaveNet layer or a ConvNet block.
    TW_ROLE_MIXIN,
    TW_ROLE_LAYER1X1,
    TW_ROLE_HEAD1X1,
    TW_ROLE_FILM, ///< Plus the site.
    TW_ROLE_HEAD = TW_ROLE_FILM + TW_FILM_SITES,
    TW_ROLE_POST_HEAD,
    TW_ROLE_SCALE,
    TW_ROLE_GATES,
    TW_ROLE_INITIAL_HIDDEN,
    TW_ROLE_INITIAL_CELL,
    TW_ROLE_NORM_MEAN,
    TW_ROLE_NORM_VARIANCE,
    TW_ROLE_NORM_GAIN,
    TW_ROLE_NORM_SHIFT,
    TW_ROLE_NORM_EPSILON,
    TW_ROLE_TAPS
} tw_role;

#define TW_NO_INDEX SIZE_MAX

/// `[rows][columns][taps]` values. A convolution's bias is the next tensor, with the same role.
typedef struct tw_tensor {
    tw_role role;
    bool is_bias;
    size_t array, layer; ///< TW_NO_INDEX where one does not apply.
    size_t rows, columns, taps;
    size_t rank;             ///< How many of those three make its shape. The rest are 1.
    size_t groups, dilation; ///< A convolution has `columns * groups` inputs. Tap 0 is its oldest.
    uint64_t offset;         ///< Of its first value in the network's weights.
} tw_tensor;

typedef void (*tw_tensor_visitor)(void *context, const tw_tensor *tensor);

/// Visits the network's own tensors in file order, and returns how many weights they hold. It reads only the
/// description, not the weights. `visit` may be NULL.
uint64_t tw_tensors_walk(const tw_network *network, tw_tensor_visitor visit, void *context);

/// How many weights a network and those inside it need, by their descriptions.
uint64_t tw_weights_needed(const tw_network *network);

/// Returns the walk as a list of `*count` tensors, or NULL if memory ran out.
const tw_tensor *tw_tensors_list(const tw_network *network, tw_arena *arena, size_t *count);

enum { TW_LONGEST_PREFIX = TW_MAX_NESTING * sizeof "condition_dsp." };

typedef struct tw_tensor_name {
    char text[TW_LONGEST_PREFIX + 96];
} tw_tensor_name;

/// `prefix`, then a name such as "arrays.0.layers.3.conv.weight".
tw_tensor_name tw_tensor_name_of(const char *prefix, const tw_tensor *tensor);

static inline uint64_t tw_tensor_size(const tw_tensor *tensor)
{
    return (uint64_t)tensor->rows * tensor->columns * tensor->taps;
}

/// `prefix` names the nested network that the tensor is in, such as "submodels.1.", and `values` are the tensor's own.
typedef void (*tw_named_tensor_visitor)(void *context, const char *prefix, const tw_tensor *tensor,
                                        const float *values);

/// Visits the tensors of a valid network, then those of each network inside it.
void tw_tensors_walk_nested(const tw_network *network, tw_named_tensor_visitor visit, void *context);

#endif
