// What every page starts and ends with.
#ifndef TW_CLI_REPORT_FRAME_H
#define TW_CLI_REPORT_FRAME_H

#include "cli/report/html.h"

/// `own_style` follows the style sheet that all pages share. It may be empty.
void frame_start(tw_buffer *page, const char *title, tw_bytes own_style);
void frame_end(tw_buffer *page, const tw_bytes *scripts, size_t count);

#endif
