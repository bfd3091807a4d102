#include "fuzz/contracts.h"

#include "base/text.h"
#include "cli/report/measure.h"
#include "cli/report/report.h"

static void check_wording(const tw_error *error)
{
    REQUIRE(error->message[0] != '\0' && memchr(error->message, '\0', sizeof error->message) != NULL);
    REQUIRE(memchr(error->path, '\0', sizeof error->path) != NULL);
    REQUIRE(error->offset >= -1);
}

void require_ok(tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        fprintf(stderr, "%s: %s\n", error->path, error->message);
    }
    REQUIRE(status == TW_OK);
}

void check_refusal(tw_status status, const tw_error *error)
{
    if (status < TW_ERR_UNKNOWN_FORMAT) {
        require_ok(status, error);
    }
    REQUIRE(status != TW_OK && status == error->status);
    check_wording(error);
}

void hear_warning(void *context, const tw_error *warning)
{
    hearing *heard = context;
    check_wording(warning);
    heard->warnings++;
    heard->faults += warning->status != TW_OK;
}

typedef struct extent {
    uint64_t start, end;
    uint64_t next;    ///< Where its last child ends.
    uint64_t covered; ///< By its children.
} extent;

void hear_span(void *context, const tw_span *span)
{
    hearing *heard = context;
    REQUIRE(span->number == heard->span_count && strlen(span->name) > 0 && !heard->is_cut);
    REQUIRE((span->size == 0) == (span->missing > 0));
    if (span->missing > 0) {
        REQUIRE(span->number > 0 && span->parent == 0 && span->offset == heard->spans[0].end);
        heard->is_cut = true;
        return;
    }
    const extent added = {span->offset, span->offset + span->size, span->offset, 0};
    if (span->number == 0) {
        REQUIRE(span->offset == 0 && span->parent == 0);
    } else {
        REQUIRE(span->parent < span->number);
        extent *parent = &heard->spans[span->parent];
        REQUIRE(added.start >= parent->next && added.start < added.end && added.end <= parent->end);
        parent->next = added.end;
        parent->covered += span->size;
    }
    // Growing by doubling keeps a file of many spans from being slow for the harness's own sake.
    if ((span->number & (span->number - 1)) == 0) {
        extent *grown = realloc(heard->spans, (2 * span->number + 1) * sizeof *grown);
        REQUIRE(grown != NULL);
        heard->spans = grown;
    }
    heard->spans[heard->span_count++] = added;
}

void finish_hearing(hearing *heard, size_t file_size, bool sound)
{
    const extent *spans = heard->spans;
    REQUIRE(!sound || !heard->is_cut);
    for (size_t i = 0; i < heard->span_count; i++) {
        REQUIRE(i > 0 || spans[i].end == file_size);
        REQUIRE(!sound || spans[i].covered == 0 || spans[i].covered == spans[i].end - spans[i].start);
    }
    free(heard->spans);
}

bool is_utf8(tw_bytes text)
{
    for (size_t length = 0; text.size > 0 && (length = tw_utf8_length(text)) > 0;) {
        text = tw_bytes_from(text, length);
    }
    return text.size == 0;
}

json_object *require_json(tw_bytes text)
{
    REQUIRE(is_utf8(text));
    json_tokener *tokener = json_tokener_new_ex(512);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *root = json_tokener_parse_ex(tokener, (const char *)text.data, (int)text.size);
    json_tokener_free(tokener);
    REQUIRE(root != NULL);
    return root;
}

size_t check_safetensors(tw_bytes file)
{
    const uint64_t header_size = tw_bytes_u64(file, 0);
    REQUIRE(file.size >= 8 && header_size <= file.size - 8);
    json_object *header = require_json(tw_bytes_slice(file, 8, header_size));
    json_object_object_del(header, "__metadata__");
    uint64_t end = 0;
    json_object_iter tensor;
    json_object_object_foreachC (header, tensor) {
        const json_object *shape = json_object_object_get(tensor.val, "shape");
        const json_object *offsets = json_object_object_get(tensor.val, "data_offsets");
        uint64_t size = strcmp(json_object_get_string(json_object_object_get(tensor.val, "dtype")), "I16") == 0 ? 2 : 4;
        for (size_t i = 0; i < json_object_array_length(shape); i++) {
            size *= json_object_get_uint64(json_object_array_get_idx(shape, i));
        }
        REQUIRE(json_object_get_uint64(json_object_array_get_idx(offsets, 0)) == end);
        end += size;
        REQUIRE(json_object_get_uint64(json_object_array_get_idx(offsets, 1)) == end);
    }
    json_object_put(header);
    REQUIRE(end == file.size - 8 - header_size);
    return end;
}

// The linker puts this in front of the report's measuring, which would otherwise take seconds under the sanitizers.
__typeof__(measure_model) measure_briefly __asm__("__wrap_measure_model");
__typeof__(measure_model) measure_really __asm__("__real_measure_model");

tw_status measure_briefly(const tw_model *model, double quality, double most_work, const tw_warnings *warnings,
                          measurements *result, tw_error *error)
{
    return measure_really(model, quality, most_work < 2e6 ? most_work : 2e6, warnings, result, error);
}

/// The dictionary and the seeds put this tag into files' text, which must stay text.
static void check_page(written page)
{
    REQUIRE(strlen((const char *)page.data) == page.size && is_utf8(bytes_of(page)));
    REQUIRE(strstr((const char *)page.data, "<xmp") == NULL && strstr((const char *)page.data, "</html>") != NULL);
}

void check_report(tw_bytes file, tw_bytes other, bool is_bank, bool sound)
{
    hearing heard = {0};
    const report_options options = {is_bank, rng_uniform(&dice, 0, 1), hear_warning, &heard};
    const size_t count = other.data != NULL ? 2 : 1;
    FILE *files[2];
    temporary_path paths[2];
    report_source *sources[2] = {NULL};
    tw_error error;
    tw_status status = TW_OK;
    for (size_t i = 0; i < count; i++) {
        require_ok(status, &error);
        paths[i] = write_temporary(i + 1 < count ? other : file, &files[i]);
        status = report_open(paths[i].text, &options, &sources[i], &error);
    }
    if (status == TW_OK) {
        REQUIRE(!sound || !report_has_faults(sources[count - 1]));
        written page = {0};
        require_ok(report_write(sources, count, collect_bytes, &page, &error), &error);
        check_page(page);
        free(page.data);
    } else {
        require_ok(sound ? status : TW_OK, &error);
        check_refusal(status, &error);
    }
    for (size_t i = 0; i < count; i++) {
        report_close(sources[i]);
        fclose(files[i]);
    }
}
