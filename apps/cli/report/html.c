#include "cli/report/html.h"

#include "base/text.h"

#include <stdarg.h>

static void add_escaped(tw_buffer *page, const char *text, const char *special)
{
    for (tw_bytes rest = {(const uint8_t *)text, strlen(text)}; rest.size > 0;) {
        const tw_escaped next = tw_escape_next(&rest, TW_ESCAPE_CONTROLS_TOO);
        if (strchr(special, next.text[0]) != NULL) {
            tw_buffer_text(page, phrase_of("&#%d;", next.text[0]).text);
        } else {
            tw_buffer_bytes(page, next.text, next.size);
        }
    }
}

void html(tw_buffer *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at != '\0';) {
        size_t length = 2;
        if (at[0] != '%') {
            length = strcspn(at, "%");
            tw_buffer_bytes(page, at, length);
        } else if (at[1] == 's') {
            add_escaped(page, va_arg(arguments, const char *), "<>&\"'");
        } else if (strncmp(at, "%zu", 3) == 0) {
            length = 3;
            tw_buffer_text(page, phrase_of("%zu", va_arg(arguments, size_t)).text);
        } else if (at[1] == '.' && at[2] >= '0' && at[2] <= '9' && at[3] == 'f') {
            length = 4;
            tw_buffer_text(page, phrase_of("%.*f", at[2] - '0', va_arg(arguments, double)).text);
        } else if (at[1] == '%') {
            tw_buffer_text(page, "%");
        } else {
            page->failed = true; // The arguments after an unknown conversion cannot be found.
            break;
        }
        at += length;
    }
    va_end(arguments);
}

void html_content(tw_buffer *page, const char *text)
{
    add_escaped(page, text, "<>&");
}

void html_table(tw_buffer *page, const char *headings)
{
    html(page, "<div class='scroll'><table><thead><tr>");
    for (const char *at = headings; *at != '\0'; at += *at == '|') {
        const bool numeric = *at == '>';
        at += numeric;
        const size_t length = strcspn(at, "|");
        html(page, "<th class='%s'>%s</th>", numeric ? "n" : "", phrase_of("%.*s", (int)length, at).text);
        at += length;
    }
    html(page, "</tr></thead><tbody>\n");
}

void html_table_end(tw_buffer *page)
{
    html(page, "</tbody></table></div>\n");
}

void html_term(tw_buffer *page, const char *word, const char *meaning)
{
    html(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", word, meaning);
}

void html_left_out(tw_buffer *page, size_t count, const char *noun)
{
    if (count > 0) {
        html(page, "<p class='note'>Left out, to keep the page small: %s.</p>\n", phrase_counted(count, noun).text);
    }
}
