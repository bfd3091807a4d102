// The parts of a page. Each draws one section from sources that are already read and measured, and measures nothing.
#ifndef TW_CLI_REPORT_VIEWS_H
#define TW_CLI_REPORT_VIEWS_H

#include "cli/report/html.h"
#include "cli/report/source.h"

/// Bytes of the page that a list may take, for all sources together. Together they keep a bank's page under 3 MB.
enum { ROOM_FOR_MAPS = 1700000, ROOM_FOR_TREES = 400000, ROOM_FOR_A_LIST = 120000 };

typedef struct source_list {
    report_source *items[REPORT_MOST_MODELS];
    size_t count;
} source_list;

/// Names the source, if the page has several.
void view_source_heading(tw_buffer *page, const report_source *source);

/// The sign of what differs between two banks, as their maps have it too.
void view_differs_sign(tw_buffer *page);

/// The id of a source's map, which a link with the attributes data-at and data-size opens at those bytes.
phrase view_map_id(const report_source *source);

// Each of these is given only the sources that have what it draws.
void view_map(tw_buffer *page, const source_list *mapped);
void view_summary(tw_buffer *page, const source_list *measured);
void view_sound(tw_buffer *page, const source_list *measured);
void view_model_facts(tw_buffer *page, const source_list *models);
void view_layers(tw_buffer *page, const source_list *models);
void view_bank_facts(tw_buffer *page, const source_list *banks);
void view_budget(tw_buffer *page, const source_list *banks);
void view_differences(tw_buffer *page, const source_list *two_banks);
void view_voice(tw_buffer *page, const source_list *neural_banks);
void view_blocks(tw_buffer *page, const source_list *neural_banks);
void view_tree(tw_buffer *page, const source_list *neural_banks);
void view_phonemes(tw_buffer *page, const source_list *neural_banks);
void view_clipping(tw_buffer *page, const source_list *neural_banks);

#endif
