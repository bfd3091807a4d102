#include "cli/report/views.h"

void view_source_heading(tw_buffer *page, const report_source *source)
{
    if (source->is_one_of_several) {
        html(page, "<h3 class='source'>%s</h3>", source->label.text);
    }
}

void view_differs_sign(tw_buffer *page)
{
    html(page, "<i class='sign differs' title='differs from the other bank'>≠</i>");
}

phrase view_map_id(const report_source *source)
{
    return phrase_of("map%zu", source->position);
}
