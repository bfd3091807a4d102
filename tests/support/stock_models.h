// Models of the shapes that the trainer makes, with seeded random weights.
#ifndef TESTS_SUPPORT_STOCK_MODELS_H
#define TESTS_SUPPORT_STOCK_MODELS_H

#include <json.h>
#include <stddef.h>

typedef enum stock_family { STOCK_A1_STANDARD, STOCK_A1_SMALL, STOCK_A2, STOCK_LSTM } stock_family;

typedef struct stock_shape {
    const char *name; ///< As tw_size_info.preset has it.
    stock_family family;
    size_t width;  ///< The channels of the first array, or an LSTM's units.
    size_t layers; ///< Of an LSTM.
} stock_shape;

/// Ends with one that has no name.
extern const stock_shape stock_shapes[];

/// Returns a `.nam` model whose weights are multiplied by `scale`. The caller frees it with json_object_put().
json_object *stock_model(const stock_shape *shape, double scale);

/// The same for an A2 lite whose head and activation an encoder has dropped. The .namb reader can tell what they were.
json_object *stripped_stock_model(void);

#endif
