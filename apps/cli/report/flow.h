// A diagram of stages that a signal passes through, for an amp's layers and for a bank's blocks.
#ifndef TW_CLI_REPORT_FLOW_H
#define TW_CLI_REPORT_FLOW_H

#include "cli/report/html.h"

enum { FLOW_MOST_LAYERS = 512 };

typedef struct flow_stage {
    phrase title, detail;
    size_t layer_count;
    /// A bar is drawn for each layer, as tall as the logarithm of its dilation. All 0 draws recurrent cells.
    size_t dilations[FLOW_MOST_LAYERS];
} flow_stage;

/// A few stages run from left to right where there is room, and many from top to bottom.
void flow_begin(tw_buffer *page, size_t stage_count);
void flow_end(tw_buffer *page);

/// Where the signal enters or leaves.
void flow_terminal(tw_buffer *page, const char *title, const char *detail);

void flow_draw(tw_buffer *page, const flow_stage *stage);

/// A stage that is a filter, drawn as its taps.
void flow_draw_taps(tw_buffer *page, const flow_stage *stage, const float *taps, size_t count);

#endif
