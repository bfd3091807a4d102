// What NeuralAmpModeler-rs, the format's own reader, needs of a .namb beyond the specification.
#ifndef TW_FORMATS_NAMB_COMPAT_H
#define TW_FORMATS_NAMB_COMPAT_H

#include "formats/writer.h"

/// Rewrites the configs of `root` and of the models inside it where that reader needs it. Their meaning stays.
void tw_namb_normalize(bool *failed, json_object *root, const tw_network *network);

/// Returns why `layout` is not safe for the network, or NULL if it is.
const char *tw_namb_layout_hazard(tw_layout layout, const tw_network *network);

/// Warns if that reader will refuse or misplay the writer's model, although the file is valid.
void tw_namb_warn_of_limits(const tw_writer *writer);

#endif
