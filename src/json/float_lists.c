// Reading takes three steps:
// 1. A scan converts the run of plain numbers that starts each list. In a copy of the text, the run's index takes its
//    place: "weights":[0.5,0.25,NaN,1] becomes "weights":[0,NaN,1].
// 2. json-c parses the copy, so it alone decides what is valid and what a duplicate key means.
// 3. The chosen lists get their floats as user data. Any others get their numbers back, parsed by json-c.
#include "json/float_lists.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "json/build.h"
#include "json/limits.h"
#include "json/parse.h"
#include "json/read_float.h"

#include <math.h>
#include <printbuf.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct run {
    size_t start, end; ///< In the text. It ends where the list's next item or its bracket starts.
    size_t end_in_copy;
    size_t count;
    tw_buffer floats;
} run;

struct tw_float_lists {
    tw_bytes text;
    const char *key;
    tw_buffer runs, copy;
    size_t float_count; ///< In all the runs that have not been chosen.
    size_t chosen_count;
    bool failed; ///< Memory ran out.
};

static size_t run_count(const tw_float_lists *lists)
{
    return lists->runs.size / sizeof(run);
}

static run *run_at(const tw_float_lists *lists, size_t index)
{
    return (run *)(void *)lists->runs.data + index;
}

static inline size_t skip_space(tw_bytes text, size_t at)
{
    while (at < text.size && text.data[at] <= ' ' &&
           (text.data[at] == ' ' || text.data[at] == '\n' || text.data[at] == '\r' || text.data[at] == '\t')) {
        at++;
    }
    return at;
}

/// Converts up to `most` items from `*offset` on, while they are plain numbers that are finite as floats.
static size_t read_items(tw_bytes text, size_t *offset, float *floats, size_t most)
{
    size_t at = *offset;
    size_t count = 0;
    for (; count < most; count++) {
        const size_t length = tw_read_float((tw_bytes){text.data + at, text.size - at}, &floats[count]);
        const size_t after = skip_space(text, at + length);
        if (length == 0 || !isfinite(floats[count]) || after == text.size ||
            (text.data[after] != ',' && text.data[after] != ']')) {
            break;
        }
        at = text.data[after] == ',' ? skip_space(text, after + 1) : after;
    }
    *offset = at;
    return count;
}

/// Stops early once it has more than `most` numbers.
static run read_run(tw_bytes text, size_t start, size_t most)
{
    enum { BATCH = 1024 };
    run found = {.start = start, .end = start};
    for (size_t count = BATCH; count == BATCH && found.count <= most; found.count += count) {
        float batch[BATCH];
        count = read_items(text, &found.end, batch, BATCH);
        tw_buffer_bytes(&found.floats, batch, count * sizeof *batch);
    }
    return found;
}

/// Returns the offset after the string whose opening quote is at `at`. Sets `*escapes_letter` if it has an escape that
/// could hide the key: of a lower-case letter, or of a NUL, at which json-c ends a key.
static size_t skip_string(tw_bytes text, size_t at, bool *escapes_letter)
{
    for (at++; at < text.size && text.data[at] != '"'; at++) {
        if (text.data[at] == '\\') {
            const tw_bytes escape = tw_bytes_from(text, ++at);
            *escapes_letter = *escapes_letter || tw_bytes_start_with(escape, "u006") ||
                              tw_bytes_start_with(escape, "u007") || tw_bytes_start_with(escape, "u0000");
        }
    }
    return tw_min(at + 1, text.size);
}

/// Adds the run at `start` if `start` is inside a list that has items. Returns where the scan goes on.
static size_t add_run(tw_float_lists *lists, size_t start)
{
    if (start == lists->text.size || lists->text.data[start] == ']') {
        return start;
    }
    run found = read_run(lists->text, start, TW_MAX_JSON_FLOATS - lists->float_count);
    lists->float_count += found.count;
    tw_buffer_bytes(&lists->runs, &found, sizeof found);
    lists->failed = found.floats.failed || lists->runs.failed;
    if (lists->runs.failed) {
        tw_buffer_free(&found.floats);
    }
    return found.end;
}

/// Finds a run in every list of that name. Returns false if it cannot be sure to: the text has comments, single quotes
/// or a disguised key, or is past a limit.
static bool find_runs(tw_float_lists *lists)
{
    const tw_bytes text = lists->text;
    const size_t key_size = strlen(lists->key);
    for (size_t at = 0; at < text.size;) {
        // Some versions of json-c take the last two for white space.
        if (text.data[at] == '/' || text.data[at] == '\'' || text.data[at] == '\f' || text.data[at] == '\v') {
            return false;
        }
        if (text.data[at] != '"') {
            at++;
            continue;
        }
        bool escapes_letter = false;
        const size_t end = skip_string(text, at, &escapes_letter);
        const bool matches = end - at == key_size + 2 && memcmp(text.data + at + 1, lists->key, key_size) == 0;
        at = skip_space(text, end);
        if (tw_bytes_u8(text, at) != ':') {
            continue;
        }
        at = skip_space(text, at + 1);
        if (matches && tw_bytes_u8(text, at) == '[') {
            at = add_run(lists, skip_space(text, at + 1));
        }
        if (escapes_letter || lists->failed || lists->float_count > TW_MAX_JSON_FLOATS ||
            run_count(lists) > TW_MAX_JSON_STRUCTURES) {
            return false;
        }
    }
    return true;
}

static void copy_without_runs(tw_float_lists *lists)
{
    const tw_bytes text = lists->text;
    size_t copied = 0;
    for (size_t i = 0; i < run_count(lists); i++) {
        run *next = run_at(lists, i);
        char index[24];
        snprintf(index, sizeof index, "%zu%s", i, tw_bytes_u8(text, next->end) == ']' ? "" : ",");
        tw_buffer_bytes(&lists->copy, text.data + copied, next->start - copied);
        tw_buffer_text(&lists->copy, index);
        next->end_in_copy = lists->copy.size;
        copied = next->end;
    }
    tw_buffer_bytes(&lists->copy, text.data + copied, text.size - copied);
}

static size_t offset_in_text(const tw_float_lists *lists, size_t offset_in_copy)
{
    size_t offset = offset_in_copy;
    for (size_t i = 0; i < run_count(lists) && run_at(lists, i)->end_in_copy <= offset_in_copy; i++) {
        offset = run_at(lists, i)->end + (offset_in_copy - run_at(lists, i)->end_in_copy);
    }
    return offset;
}

/// Returns the run whose index starts `list`, or NULL if the list is empty or already has its floats.
static run *run_of(const tw_float_lists *lists, json_object *list)
{
    if (tw_json_length(list) == 0 || json_object_get_userdata(list) != NULL) {
        return NULL;
    }
    const size_t index = (size_t)json_object_get_int(tw_json_item(list, 0));
    return index < run_count(lists) ? run_at(lists, index) : NULL;
}

static void free_floats(json_object *list, void *floats)
{
    (void)list;
    tw_buffer_free(floats);
    free(floats);
}

void tw_json_keep_floats(tw_float_lists *lists, const json_object *object)
{
    json_object *list = tw_json_member(object, lists->key);
    run *chosen = run_of(lists, list);
    if (chosen == NULL) {
        return;
    }
    tw_buffer *floats = malloc(sizeof *floats);
    if (floats == NULL) {
        lists->failed = true;
        return;
    }
    *floats = chosen->floats;
    chosen->floats = (tw_buffer){0};
    lists->float_count -= chosen->count;
    lists->chosen_count++;
    json_object_set_userdata(list, floats, free_floats);
    json_object_array_del_idx(list, 0, 1);
}

static void restore_list(tw_float_lists *lists, json_object *object)
{
    json_object *list = tw_json_member(object, lists->key);
    const run *numbers = run_of(lists, list);
    if (numbers == NULL) {
        return;
    }
    tw_buffer text = {0};
    tw_buffer_text(&text, "[");
    tw_buffer_bytes(&text, lists->text.data + numbers->start, numbers->end - numbers->start);
    tw_buffer_bytes(&text, "]", sizeof "]"); // json-c accepts a comma before it.
    json_object *whole = text.failed ? NULL : json_tokener_parse((const char *)text.data);
    tw_buffer_free(&text);
    for (size_t i = 1; whole != NULL && i < tw_json_length(list); i++) {
        json_object *item = json_object_get(tw_json_item(list, i));
        if (json_object_array_add(whole, item) != 0) {
            json_object_put(item);
            lists->failed = true;
        }
    }
    tw_json_put(&lists->failed, object, lists->key, whole);
}

static void restore_lists(tw_float_lists *lists, json_object *value)
{
    for (size_t i = 0; i < tw_json_length(value); i++) {
        restore_lists(lists, tw_json_item(value, i));
    }
    if (json_object_is_type(value, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC (value, member) {
            restore_lists(lists, member.val);
        }
        restore_list(lists, value);
    }
}

static tw_status parse(tw_float_lists *lists, size_t file_offset, tw_choose_lists_fn *choose, json_object **root,
                       tw_error *error)
{
    const bool found_all = lists->text.size <= TW_MAX_JSON_BYTES && find_runs(lists);
    if (lists->failed) {
        return TW_FAIL_MEMORY(error);
    }
    if (lists->float_count > TW_MAX_JSON_FLOATS) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the JSON has more than the limit of %d %s", TW_MAX_JSON_FLOATS,
                       lists->key);
    }
    if (!found_all || run_count(lists) == 0) {
        return tw_json_parse(lists->text, file_offset, root, error);
    }
    copy_without_runs(lists);
    if (lists->copy.failed) {
        return TW_FAIL_MEMORY(error);
    }
    const size_t in_copy = tw_json_count_values(tw_buffer_view(&lists->copy));
    const size_t total = in_copy + lists->float_count - run_count(lists); // A run's index is no value of the text.
    TW_TRY(tw_json_check_value_count(total, in_copy, error));
    const tw_status status = tw_json_parse(tw_buffer_view(&lists->copy), 0, root, error);
    if (status != TW_OK) {
        if (error->offset != TW_NO_OFFSET) {
            error->offset = (int64_t)(file_offset + offset_in_text(lists, (size_t)error->offset));
        }
        return status;
    }
    choose(lists, *root);
    if (!lists->failed && lists->chosen_count < run_count(lists)) {
        TW_TRY(tw_json_check_value_count(total, in_copy + lists->float_count, error));
        restore_lists(lists, *root);
    }
    return lists->failed ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status tw_json_parse_with_floats(tw_bytes text, size_t file_offset, const char *key, tw_choose_lists_fn *choose,
                                    json_object **root, tw_error *error)
{
    *root = NULL;
    tw_float_lists lists = {.text = text, .key = key};
    const tw_status status = parse(&lists, file_offset, choose, root, error);
    for (size_t i = 0; i < run_count(&lists); i++) {
        tw_buffer_free(&run_at(&lists, i)->floats);
    }
    tw_buffer_free(&lists.runs);
    tw_buffer_free(&lists.copy);
    if (status != TW_OK) {
        json_object_put(*root);
        *root = NULL;
    }
    return status;
}

typedef struct float_view {
    const float *floats;
    size_t count;
} float_view;

static int print_view(json_object *list, struct printbuf *text, int level, int flags)
{
    (void)level;
    (void)flags;
    const float_view *view = json_object_get_userdata(list);
    bool failed = printbuf_memappend(text, "[", 1) < 0;
    for (size_t i = 0; i < view->count && !failed; i++) {
        tw_decimal number = tw_decimal_of_float(view->floats[i]);
        const size_t length = strlen(number.text);
        number.text[length] = ',';
        failed = printbuf_memappend(text, number.text, (int)length + (i + 1 < view->count)) < 0;
    }
    return failed ? -1 : printbuf_memappend(text, "]", 1);
}

json_object *tw_json_new_float_view(const float *floats, size_t count)
{
    float_view *view = malloc(sizeof *view);
    json_object *list = view != NULL ? json_object_new_array() : NULL;
    if (list == NULL) {
        free(view);
        return NULL;
    }
    *view = (float_view){floats, count};
    json_object_set_serializer(list, print_view, view, json_object_free_userdata);
    return list;
}
