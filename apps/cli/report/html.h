// Writing HTML so that text cannot become markup: only a format string is trusted, and every argument is escaped.
#ifndef TW_CLI_REPORT_HTML_H
#define TW_CLI_REPORT_HTML_H

#include "base/buffer.h"
#include "cli/report/phrase.h"

/// Understands %s, %zu, %.Nf with one digit for N, and %%. A string is safe as text and inside a quoted attribute.
void html(tw_buffer *page, const char *format, ...) TW_PRINTF(2);

/// Adds text that is not inside an attribute, and so keeps its quotation marks.
void html_content(tw_buffer *page, const char *text);

/// Starts a table that scrolls sideways if it must. '|' separates the headings, and '>' starts one over numbers.
void html_table(tw_buffer *page, const char *headings);
void html_table_end(tw_buffer *page);

/// Explains a word, inside a list of the class "terms".
void html_term(tw_buffer *page, const char *word, const char *meaning);

/// Says that a list was cut short to keep the page small, if `count` is not 0.
void html_left_out(tw_buffer *page, size_t count, const char *noun);

#endif
