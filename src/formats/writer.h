// What every format's writer is given.
#ifndef TW_FORMATS_WRITER_H
#define TW_FORMATS_WRITER_H

#include "base/buffer.h"
#include "formats/document.h"

#include <tonewright/convert.h>

typedef struct tw_writer {
    tw_write_options options;
    tw_warnings warnings;
    const tw_network *network;
    json_object *root; ///< The document that goes with the network. A writer may change it.
    bool failed;       ///< Memory ran out while the document was being changed.
    tw_buffer file;
    tw_error *error;
} tw_writer;

tw_status tw_nam_write(tw_writer *writer);
tw_status tw_namb_write(tw_writer *writer);
tw_status tw_tone3000_write(tw_writer *writer);
tw_status tw_pedal_write(tw_writer *writer);

/// Reduces the writer's model to the submodel or width that plays at `quality`. New networks go in `arena`.
tw_status tw_reduce_to_quality(tw_writer *writer, double quality, tw_arena *arena);

/// Applies one edit of the options' `set`. New networks go in `arena`.
tw_status tw_apply_edit(tw_writer *writer, const char *assignment, tw_arena *arena);

/// Applies the options' `loudnesses`, while the model still has all its sizes.
tw_status tw_set_loudness_of_sizes(tw_writer *writer);

/// Warns if the model uses an option that older players get wrong, whatever the format.
void tw_warn_of_older_players(const tw_writer *writer);

/// Makes the configs of `root` and of the models inside it acceptable to the reference engine: without the nulls that
/// it refuses, and with the keys that it requires. Their meaning stays.
void tw_nam_tidy(bool *failed, json_object *root, const tw_network *network);

/// Which weights a format stores as text in its JSON.
typedef enum tw_text_weights { TW_NO_TEXT_WEIGHTS, TW_NESTED_TEXT_WEIGHTS, TW_ALL_TEXT_WEIGHTS } tw_text_weights;

/// Sets `*json` to the writer's document with those weights, unless it would be too large to read again.
tw_status tw_nam_print_json(tw_writer *writer, tw_text_weights weights, tw_bytes *json);

#endif
