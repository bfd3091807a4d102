// What a model's file says of it.
#include "cli/report/facts.h"
#include "cli/report/model_text.h"
#include "json/build.h"
#include "json/read.h"

#include <math.h>

static phrase format_of(const tw_model_info *info)
{
    static const char *const formats[] = {[TW_FORMAT_NAMB] = "NAMB v2",
                                          [TW_FORMAT_NAMB_V1] = "NAMB v1",
                                          [TW_FORMAT_TONE3000] = "NAMB, TONE3000's dialect",
                                          [TW_FORMAT_NAM] = "NAM (JSON)",
                                          [TW_FORMAT_PEDAL_A2] = "NAMB, weights only, for A2 pedals"};
    static const char *const layouts[] = {
        [TW_LAYOUT_ORIGINAL] = "", [TW_LAYOUT_GATE_MAJOR] = ", gate-major", [TW_LAYOUT_INTERLEAVED4] = ", interleaved"};
    return phrase_of("%s%s%s", formats[info->format], layouts[info->layout], info->packed ? ", packed" : "");
}

static phrase date_of(const json_object *metadata)
{
    static const char *const keys[] = {"year", "month", "day"};
    int parts[3];
    for (size_t i = 0; i < 3; i++) {
        parts[i] = json_object_get_int(tw_json_member(tw_json_member(metadata, "date"), keys[i]));
    }
    return parts[0] > 0 ? phrase_of("%04d-%02d-%02d", parts[0], parts[1], parts[2]) : (phrase){""};
}

static phrase level_of(double level)
{
    return isnan(level) ? (phrase){""} : phrase_number(level, 1, " dBu at full scale");
}

/// Fields that a guitarist looks for are shown even when absent, so that the page does not seem to omit them.
static phrase or_not_stated(phrase value)
{
    return value.text[0] != '\0' ? value : phrase_of("Not stated");
}

static phrase cost_of(const tw_size_info *size, double rate)
{
    const phrase cost = model_cost_text(size, rate);
    return cost.text[0] != '\0' ? phrase_of("%s a standard capture’s (counted, not timed)", cost.text) : cost;
}

static phrase memory_of(const tw_size_info *size, double rate)
{
    if (size->receptive_field == 0) {
        return phrase_string(size->architecture != NULL ? "Unbounded (recurrent)" : "");
    }
    return phrase_of("%s (%.1f ms)", phrase_counted(size->receptive_field, "sample").text,
                     1e3 * (double)size->receptive_field / (rate > 0 ? rate : TW_ASSUMED_RATE));
}

static fact_sheet sheet_of(const report_source *source)
{
    const tw_model *model = source->model;
    const tw_model_info *info = &source->facts.info;
    const tw_size_info size = source->facts.size;
    const double rate = tw_model_sample_rate(model);
    return (fact_sheet){{
        {"Name", phrase_string(info->name)},
        {"Gear", or_not_stated(model_gear_text(info))},
        {"Gear type", or_not_stated(model_gear_type_text(info))},
        {"Tone type", or_not_stated(model_tone_type_text(info))},
        {"Modeled by", or_not_stated(phrase_string(info->modeled_by))},
        {"Date", date_of(source->facts.metadata)},
        {"Network", source->facts.shape},
        {"Sizes on offer", source->facts.sizes},
        {"Weights in the file", phrase_count(info->weight_count)},
        {"CPU cost", cost_of(&size, rate)},
        {"Multiply-adds per sample", size.architecture != NULL ? phrase_count(size.multiply_adds) : (phrase){""}},
        {"Receptive field", memory_of(&size, rate)},
        {"Sample rate", rate > 0 ? phrase_of("%.9g kHz", rate / 1e3)
                                 : phrase_of("Not stated; played at %d kHz", TW_ASSUMED_RATE / 1000)},
        {"Audio channels",
         phrase_of("%zu in, %zu out", tw_model_input_channels(model), tw_model_output_channels(model))},
        {"Loudness", or_not_stated(model_loudness_text(info))},
        {"Input level", or_not_stated(level_of(info->input_level_dbu))},
        {"Output level", or_not_stated(level_of(info->output_level_dbu))},
        {"Format", format_of(info)},
        {"Model version", phrase_string(info->version)},
        {"File size", phrase_size(source->file.size)},
    }};
}

static void draw_all_metadata(tw_buffer *page, const report_source *source)
{
    enum { MOST_LINES = 200, MOST_BYTES_TO_INDENT = 256 << 10 };
    if (source->facts.metadata == NULL) {
        return;
    }
    // Indenting can make a text hundreds of times as long.
    const char *text = source->facts.info.metadata_json;
    if (strlen(text) <= MOST_BYTES_TO_INDENT) {
        text = tw_json_indented_text(source->facts.metadata);
    }
    if (text == NULL) {
        page->failed = true;
        return;
    }
    html(page, "<details><summary>All the metadata of %s</summary><pre>", source->label.text);
    for (size_t line = 0; *text != '\0' && line < MOST_LINES; line++, text += *text == '\n') {
        const size_t length = strcspn(text, "\n");
        html(page, "%s\n", phrase_text((tw_bytes){(const uint8_t *)text, length}).text);
        text += length;
    }
    html(page, "%s</pre></details>\n", *text != '\0' ? "…" : "");
}

void view_model_facts(tw_buffer *page, const source_list *models)
{
    facts_draw(page, models, sheet_of);
    for (size_t i = 0; i < models->count; i++) {
        draw_all_metadata(page, models->items[i]);
    }
}
