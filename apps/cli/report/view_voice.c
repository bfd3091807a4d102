// What makes a bank one singer: its per-voice arrays as heat strips.
#include "base/numbers.h"
#include "cli/report/views.h"

#include <math.h>

enum { MOST_CELLS = 256 };

static double largest_magnitude(const tw_voice_array *array)
{
    double largest = 0;
    for (size_t i = 0; i < array->count; i++) {
        largest = isfinite(array->values[i]) ? fmax(largest, fabs((double)array->values[i])) : largest;
    }
    return largest;
}

static void draw_strip(tw_buffer *page, const report_source *source, const tw_voice_array *array, double scale,
                       bool differs)
{
    const size_t cells = tw_min(array->count, MOST_CELLS);
    const tw_bank_record *record = tw_bank_record_at(source->bank, array->section, array->record);
    phrase detail = source->has_company ? source->label : phrase_counted(array->count, "float");
    phrase_append(&detail, ", ", cells < array->count ? phrase_of("first %zu shown", cells).text : "");
    phrase_append(&detail, ", ",
                  isnan(array->scalar) ? ""
                                       : phrase_of("scalar %s", phrase_number((double)array->scalar, 2, "").text).text);
    html(page, "<div class='strip'><p><a href='#%s' data-at='%zu' data-size='%zu'>%s</a>", view_map_id(source).text,
         (size_t)record->offset, (size_t)TW_RECORD_HEADER_SIZE + record->payload.size, phrase_blob(array->name).text);
    if (differs) {
        view_differs_sign(page);
    }
    html(page, "<small>%s</small></p>", detail.text);
    html(page, "<svg viewBox='0 0 %zu 1' preserveAspectRatio='none' role='img' aria-label='%s'>", tw_max(cells, 1),
         detail.text);
    for (size_t i = 0; i < cells; i++) {
        const double value = (double)array->values[i];
        const char *sign = value < 0 ? "below" : "above";
        html(page, "<rect class='%s' x='%zu' width='1' height='1' opacity='%.2f'><title>%zu: %s</title></rect>",
             isfinite(value) ? sign : "broken", i, isfinite(value) ? fabs(value) / scale : 1, i,
             phrase_of("%.4g", value).text);
    }
    html(page, "</svg></div>\n");
}

/// By their bits, as the list of differences has it, so that a NaN equals itself.
static bool same_arrays(const tw_voice_array *a, const tw_voice_array *b)
{
    return b != NULL && a->count == b->count &&
           memcmp((const void *)a->values, (const void *)b->values, a->count * sizeof(float)) == 0 &&
           memcmp((const void *)&a->scalar, (const void *)&b->scalar, sizeof(float)) == 0;
}

static double common_scale(const source_list *banks)
{
    double scale = 0;
    for (size_t side = 0; side < banks->count; side++) {
        const tw_voice_array *array = NULL;
        for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(banks->items[side]->bank), i)) != NULL; i++) {
            scale = fmax(scale, largest_magnitude(array));
        }
    }
    return scale > 0 ? scale : 1;
}

void view_voice(tw_buffer *page, const source_list *neural_banks)
{
    const double scale = common_scale(neural_banks);
    const size_t stop = page->size + (size_t)2 * ROOM_FOR_A_LIST;
    size_t left_out = 0;
    for (size_t side = 0; side < neural_banks->count; side++) {
        const report_source *source = neural_banks->items[side];
        const bool compared = neural_banks->count > 1;
        const report_source *other = neural_banks->items[compared && side == 0];
        const tw_voice *voice = tw_bank_voice(source->bank);
        const tw_voice_array *array = NULL;
        for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
            const tw_voice_array *match = compared ? tw_voice_match_array(voice, i, tw_bank_voice(other->bank)) : NULL;
            if (side > 0 && match != NULL) {
                continue; // It was drawn under the first bank's.
            }
            if (page->size >= stop) {
                left_out++;
                continue;
            }
            html(page, "<div class='strips'>");
            const bool differs = compared && !same_arrays(array, match);
            draw_strip(page, source, array, scale, differs);
            if (match != NULL) {
                draw_strip(page, other, match, scale, differs);
            }
            html(page, "</div>");
        }
    }
    const phrase end = phrase_of("%.3g", scale);
    html(page, "<p class='ramp'>−%s<i></i>+%s</p>\n", end.text, end.text);
    html_left_out(page, left_out, "array");
}
