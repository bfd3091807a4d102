#include "cli/report/phrase.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

phrase phrase_of(const char *format, ...)
{
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void phrase_append(phrase *list, const char *separator, const char *part)
{
    if (part[0] != '\0') {
        *list = phrase_of("%s%s%s", list->text, list->text[0] != '\0' ? separator : "", part);
    }
}

phrase phrase_count(uint64_t count)
{
    return count < 1000 ? phrase_of("%" PRIu64, count)
                        : phrase_of("%s,%03" PRIu64, phrase_count(count / 1000).text, count % 1000);
}

phrase phrase_counted(uint64_t count, const char *noun)
{
    return phrase_of("%s %s%s", phrase_count(count).text, noun, count == 1 ? "" : "s");
}

phrase phrase_size(uint64_t bytes)
{
    if (bytes < 10000) {
        return phrase_of("%s B", phrase_count(bytes).text);
    }
    return bytes < 999950 ? phrase_of("%.1f kB", (double)bytes / 1e3) : phrase_of("%.2f MB", (double)bytes / 1e6);
}

phrase phrase_share(uint64_t part, uint64_t whole)
{
    const double percent = whole > 0 ? 100 * (double)part / (double)whole : 0;
    if (part < whole && percent >= 99.95) {
        return phrase_of(">99.9%%");
    }
    return part > 0 && percent < 0.05 ? phrase_of("<0.1%%") : phrase_of("%.1f%%", percent);
}

phrase phrase_number(double number, int decimals, const char *unit)
{
    if (isnan(number)) {
        return phrase_of("–");
    }
    const double magnitude = fabs(number);
    const char *sign = number < 0 && magnitude >= 0.5 * pow(10, -decimals) ? "−" : "";
    return magnitude < 1e9 ? phrase_of("%s%.*f%s", sign, decimals, magnitude, unit)
                           : phrase_of("%s%.3g%s", sign, magnitude, unit);
}

phrase phrase_hex(tw_bytes bytes, size_t most)
{
    phrase result = {""};
    for (size_t i = 0; i < bytes.size && i < most; i++) {
        phrase_append(&result, " ", phrase_of("%02x", bytes.data[i]).text);
    }
    phrase_append(&result, " ", bytes.size > most ? "…" : "");
    return result;
}

size_t phrase_showable_length(tw_bytes text)
{
    return tw_starts_with_control(text) ? 0 : tw_utf8_length(text);
}

phrase phrase_text(tw_bytes text)
{
    enum { MOST_SHOWN = 160 };
    phrase result = {""};
    size_t used = 0;
    while (text.size > 0 && used < MOST_SHOWN) {
        const tw_escaped next = tw_escape_next(&text, TW_ESCAPE_CONTROLS_TOO);
        memcpy(result.text + used, next.text, next.size);
        used += next.size;
    }
    if (text.size > 0) {
        memcpy(result.text + used, "…", sizeof "…");
    }
    return result;
}

phrase phrase_string(const char *text)
{
    return text != NULL ? phrase_text((tw_bytes){(const uint8_t *)text, strlen(text)}) : (phrase){""};
}

phrase phrase_blob(tw_blob text)
{
    return phrase_text((tw_bytes){text.data, text.size});
}
