#include "cli/model/model_info.h"

#include "base/numbers.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/model/models.h"
#include "cli/model/pedal_memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct size_cursor {
    const tw_model *model;
    double quality; ///< The lowest quality that selects `size`.
    tw_size_info size;
} size_cursor;

static size_cursor before_sizes(const tw_model *model)
{
    return (size_cursor){model, 0, TW_SIZE_INFO_INIT};
}

/// Moves to the next submodel or width that can be played, from the smallest up.
static bool next_size(size_cursor *at)
{
    while (at->size.next_quality <= 1) {
        at->quality = at->size.next_quality;
        const tw_status status = tw_model_get_size(at->model, at->quality, &at->size, NULL);
        if (status != TW_ERR_UNSUPPORTED) {
            must_have_had_memory(status == TW_OK);
            return true;
        }
    }
    return false;
}

static void describe_size(const tw_size_info *size, char *text, size_t capacity)
{
    if (size->preset != NULL) {
        snprintf(text, capacity, "%s (%s)", size->preset, size->shape);
    } else {
        snprintf(text, capacity, "%s %s", size->architecture, size->shape);
    }
}

static void print_text_line(const char *label, const char *text)
{
    if (text != NULL) {
        printf("%-19s", label);
        print_visibly(stdout, text);
        putchar('\n');
    }
}

static void print_number_line(const char *label, double number, const char *unit)
{
    if (isnan(number)) {
        print_text_line(label, "unknown");
    } else {
        printf("%-19s%.*g %s\n", label, number < 1000 ? 4 : 9, number, unit);
    }
}

static double rate_or_nan(const tw_model *model)
{
    return tw_model_sample_rate(model) > 0 ? tw_model_sample_rate(model) : (double)NAN;
}

static void print_format(const tw_model_info *info)
{
    static const char *const formats[] = {[TW_FORMAT_NAMB] = "NAMB v2 (NeuralAmpModeler-rs dialect)",
                                          [TW_FORMAT_NAMB_V1] = "NAMB v1 (NeuralAmpModeler-rs dialect)",
                                          [TW_FORMAT_TONE3000] = "NAMB (TONE3000 dialect)",
                                          [TW_FORMAT_NAM] = "NAM (JSON)",
                                          [TW_FORMAT_PEDAL_A2] = "NAMB (weights only, for A2 pedals)"};
    printf("%-19s%s", "Format", info->packed ? "NAMB v2 (Tonewright's extension)" : formats[info->format]);
    if (info->format == TW_FORMAT_NAMB) {
        printf(", %s layout%s", layout_names[info->layout], info->packed ? ", packed" : "");
    }
    putchar('\n');
}

static void print_sizes(const tw_model *model, const char *name, bool with_memory)
{
    const double rate = playing_rate(model);
    for (size_cursor at = before_sizes(model); next_size(&at);) {
        char text[128];
        describe_size(&at.size, text, sizeof text);
        printf("\n%-19s%s", "Size", text);
        if (at.quality > 0 || at.size.next_quality <= 1) {
            // Rounded up, so that typing the printed quality selects this submodel or width.
            printf(", from --quality %g", fabs(ceil(at.quality * 1e4 - 1e-9)) / 1e4);
        }
        printf("\n%-19s%" PRIu64 "\n", "  Weights", at.size.weight_count);
        if (at.size.receptive_field > 0) {
            printf("%-19s%" PRIu64 " samples (%.1f ms)\n", "  Receptive field", at.size.receptive_field,
                   (double)at.size.receptive_field * 1e3 / rate);
        } else {
            print_text_line("  Receptive field", "unbounded (recurrent)");
        }
        printf("%-19s%" PRIu64 " multiply-adds per sample\n", "  Cost", at.size.multiply_adds);
        if (with_memory) {
            print_pedal_memory(model, name, at.quality);
        }
    }
}

static void print_date(const char *metadata_json)
{
    enum { DEEPER_THAN_ANY_MODEL = 1024 };
    json_tokener *parser = must_have(json_tokener_new_ex(DEEPER_THAN_ANY_MODEL));
    json_object *metadata = json_tokener_parse_ex(parser, metadata_json, -1);
    must_have_had_memory(metadata != NULL || strcmp(metadata_json, "null") == 0);
    json_tokener_free(parser);
    const json_object *date = json_object_object_get(metadata, "date");
    const int year = json_object_get_int(json_object_object_get(date, "year"));
    if (year > 0) {
        printf("%-19s%04d-%02d-%02d\n", "Date", year, json_object_get_int(json_object_object_get(date, "month")),
               json_object_get_int(json_object_object_get(date, "day")));
    }
    json_object_put(metadata);
}

void print_model(const tw_model *model, const char *name, bool with_memory)
{
    const tw_model_info info = info_of(model);
    print_text_line("File", name);
    print_format(&info);
    print_text_line("Model version", info.version);
    print_text_line("Architecture", info.architecture);
    printf("%-19s%zu\n", "Weights", info.weight_count);
    printf("%-19s%zu in, %zu out\n", "Channels", tw_model_input_channels(model), tw_model_output_channels(model));
    print_number_line("Sample rate", rate_or_nan(model), "Hz");
    print_number_line("Loudness", info.loudness, "dB");
    print_number_line("Input level", info.input_level_dbu, "dBu");
    print_number_line("Output level", info.output_level_dbu, "dBu");
    print_text_line("Name", info.name);
    print_text_line("Modeled by", info.modeled_by);
    print_text_line("Gear make", info.gear_make);
    print_text_line("Gear model", info.gear_model);
    print_text_line("Gear type", info.gear_type);
    print_text_line("Tone type", info.tone_type);
    print_date(info.metadata_json);
    print_sizes(model, name, with_memory);
}

static void print_cell(double number, int width, int decimals)
{
    if (isnan(number)) {
        printf("%*s  ", width, "-");
    } else {
        printf("%*.*f  ", width, decimals, number);
    }
}

typedef struct model_row {
    const char *format, *file;
    char *name; ///< NULL if the model has none.
    char largest[128];
    size_t sizes, weights;
    uint64_t cost;
    double rate, loudness;
} model_row;

void add_model_row(model_table *table, const tw_model *model, const char *name)
{
    const tw_model_info info = info_of(model);
    model_row row = {.format = format_names[info.format],
                     .file = name,
                     .name = info.name != NULL ? must_have(strdup(info.name)) : NULL,
                     .weights = info.weight_count,
                     .rate = rate_or_nan(model),
                     .loudness = info.loudness};
    size_cursor at = before_sizes(model);
    while (next_size(&at)) {
        row.sizes++;
    }
    describe_size(&at.size, row.largest, sizeof row.largest);
    row.cost = at.size.multiply_adds;
    table->rows = must_have(realloc(table->rows, (table->count + 1) * sizeof row));
    table->rows[table->count++] = row;
}

// The user's text comes last, so that the columns line up in any script.
static void print_row(const model_row *row, int width)
{
    printf("%-8s  %-*s  %5zu  %8zu  %8" PRIu64 "  ", row->format, width, row->largest, row->sizes, row->weights,
           row->cost);
    print_cell(row->rate, 6, 0);
    print_cell(row->loudness, 8, 1);
    print_visibly(stdout, row->file);
    if (row->name != NULL) {
        fputs(" (", stdout);
        print_visibly(stdout, row->name);
        putchar(')');
    }
    putchar('\n');
}

void finish_model_table(model_table table)
{
    size_t width = 20; // Every stock model fits.
    for (size_t i = 0; i < table.count; i++) {
        width = tw_max(width, strlen(table.rows[i].largest));
    }
    if (table.count > 0) {
        printf("%-8s  %-*s  %5s  %8s  %8s  %6s  %8s  %s\n", "Format", (int)width, "Largest size", "Sizes", "Weights",
               "Cost", "Rate", "Loudness", "File (name)");
    }
    for (size_t i = 0; i < table.count; i++) {
        print_row(&table.rows[i], (int)width);
        free(table.rows[i].name);
    }
    free(table.rows);
}

static void add_json_sizes(json_object *sizes, const tw_model *model, const char *name, bool with_memory)
{
    for (size_cursor at = before_sizes(model); next_size(&at);) {
        json_object *size = push_object(sizes);
        put_number(size, "quality", at.quality, 17);
        put_text(size, "architecture", at.size.architecture);
        put_text(size, "preset", at.size.preset);
        put_text(size, "shape", at.size.shape);
        put_count(size, "weights", at.size.weight_count);
        put_number(size, "receptive_field", at.size.receptive_field > 0 ? (double)at.size.receptive_field : (double)NAN,
                   17);
        put_count(size, "multiply_adds", at.size.multiply_adds);
        if (with_memory) {
            add_pedal_memory_json(size, model, name, at.quality);
        }
    }
}

void add_model_json(json_object *rows, const tw_model *model, const char *name, bool with_memory)
{
    const tw_model_info info = info_of(model);
    json_object *row = push_object(rows);
    put_text(row, "file", name);
    put_text(row, "kind", "amp model");
    put_text(row, "format", format_names[info.format]);
    put_text(row, "layout", layout_names[info.layout]);
    put_value(row, "packed", json_object_new_boolean(info.packed));
    put_text(row, "version", info.version);
    put_text(row, "architecture", info.architecture);
    put_count(row, "weights", info.weight_count);
    put_count(row, "input_channels", tw_model_input_channels(model));
    put_count(row, "output_channels", tw_model_output_channels(model));
    put_number(row, "sample_rate", rate_or_nan(model), 15);
    put_number(row, "loudness", info.loudness, 15);
    put_number(row, "input_level_dbu", info.input_level_dbu, 15);
    put_number(row, "output_level_dbu", info.output_level_dbu, 15);
    add_json_sizes(put_value(row, "sizes", json_object_new_array()), model, name, with_memory);
    // The text is valid already, and may nest deeper than json-c parses by default.
    json_object_set_serializer(put_value(row, "metadata", json_object_new_object()),
                               json_object_userdata_to_json_string, must_have(strdup(info.metadata_json)),
                               json_object_free_userdata);
}
