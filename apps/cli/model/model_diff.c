#include "cli/model/model_diff.h"

#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/model/compare_sound.h"
#include "cli/model/models.h"
#include "common/text.h"

#include <inttypes.h>
#include <math.h>

enum { KINDS = TW_DIFFERENCE_TENSOR + 1, DIGITS = 6 };

/// The sound at one quality.
typedef struct hearing {
    double quality;
    sound_difference found;
    tw_error failure; ///< Its status is TW_OK if they were compared.
} hearing;

typedef struct comparison {
    bool differ_in[KINDS];
    bool rates_differ;
    hearing heard[2]; ///< At quality 1, and at 0 too if either model has several sizes.
    size_t hearings;
} comparison;

static void note_difference(void *context, const tw_difference *difference)
{
    ((comparison *)context)->differ_in[difference->kind] = true;
}

static bool has_sizes(const tw_model *model)
{
    tw_size_info smallest = TW_SIZE_INFO_INIT;
    must_have_had_memory(tw_model_get_size(model, 0, &smallest, NULL) != TW_ERR_NO_MEMORY);
    return smallest.next_quality <= 1;
}

static comparison compare(const tw_model *a, const tw_model *b)
{
    comparison result = {.heard = {{.quality = 1}, {.quality = 0}}, .hearings = has_sizes(a) || has_sizes(b) ? 2 : 1};
    result.rates_differ = playing_rate(a) != playing_rate(b);
    must_have_had_memory(tw_model_diff(a, b, note_difference, &result, NULL) == TW_OK);
    for (hearing *each = result.heard; each < result.heard + result.hearings; each++) {
        each->failure.status = compare_sound(a, b, each->quality, &each->found, &each->failure);
        must_have_had_memory(each->failure.status != TW_ERR_NO_MEMORY);
    }
    return result;
}

static bool has_one_network(const comparison *result)
{
    return !result->differ_in[TW_DIFFERENCE_CONFIG] && !result->differ_in[TW_DIFFERENCE_TENSOR];
}

static bool is_same(const comparison *result)
{
    return has_one_network(result) && !result->differ_in[TW_DIFFERENCE_METADATA];
}

/// It goes by the largest size.
static const char *verdict_of(const comparison *result)
{
    const sound_difference *found = &result->heard[0].found;
    if (has_one_network(result)) {
        return is_same(result) ? "The models are the same: config, metadata and weights."
                               : "The models differ only in their metadata.";
    }
    if (result->heard[0].failure.status != TW_OK || isnan(found->esr)) {
        return "The models differ, and their sound could not be compared.";
    }
    if (result->rates_differ) { // Both were given the same samples, which are another sound at another rate.
        return "The models differ in sample rate, so the ESR does not say how alike they sound.";
    }
    if (fmax(found->esr, found->esr_after_gain) < ESR_HARD_TO_HEAR) {
        return result->hearings > 1 ? "The models differ, but at their largest are hard to tell apart by ear."
                                    : "The models differ, but are hard to tell apart by ear.";
    }
    if (found->esr_after_gain < ESR_HARD_TO_HEAR && pow(found->gain + 1, 2) < ESR_HARD_TO_HEAR) {
        return "The models differ, but sound alike except in polarity.";
    }
    if (found->esr_after_gain < ESR_HARD_TO_HEAR) {
        return found->gain < 0 ? "The models differ, but sound alike except in polarity and level."
                               : "The models differ, but sound alike except in level.";
    }
    return found->esr_after_gain < ESR_SIMILAR ? "The models differ, and sound similar."
                                               : "The models differ, and sound different.";
}

typedef struct tally {
    size_t of_kind[KINDS];
    size_t only_in[2]; ///< Tensors, which are counted rather than listed: another structure has hundreds.
} tally;

static void print_value(const char *text)
{
    char start[100];
    const char *rest = make_visible(text != NULL ? text : "(none)", start, sizeof start);
    printf("%s%s", start, *rest != '\0' ? "..." : "");
}

static void print_difference(void *context, const tw_difference *difference)
{
    static const char *const headings[] = {"Config:", "Metadata:", "Tensors:"};
    tally *counts = context;
    if (counts->of_kind[difference->kind]++ == 0) {
        puts(headings[difference->kind]);
    }
    if (difference->kind == TW_DIFFERENCE_TENSOR && (difference->a == NULL || difference->b == NULL)) {
        counts->only_in[difference->a == NULL]++;
        return;
    }
    fputs("  ", stdout);
    print_visibly(stdout, difference->name);
    if (difference->count > 0) {
        printf(" %s: %" PRIu64 " of %" PRIu64 " values differ, by at most %.3g\n", difference->a, difference->changed,
               difference->count, difference->largest_change);
        return;
    }
    fputs(": ", stdout);
    print_value(difference->a);
    fputs(" -> ", stdout);
    print_value(difference->b);
    putchar('\n');
}

static void print_sound(const hearing *heard, bool with_quality)
{
    const sound_difference *found = &heard->found;
    printf("Sound%s: ", !with_quality ? "" : heard->quality > 0 ? " at quality 1" : " at quality 0");
    if (heard->failure.status != TW_OK) {
        fputs("not compared: ", stdout);
        print_visibly(stdout, heard->failure.message);
    } else if (found->esr == 0) {
        fputs("identical (ESR 0)", stdout);
    } else {
        printf("ESR %.3g (%.1f dB)", found->esr, 10 * log10(found->esr));
    }
    if (found->esr >= ESR_HARD_TO_HEAR && found->esr_after_gain < found->esr / 2 && isfinite(found->esr)) {
        printf(", or %.3g allowing for B's gain of %+.1f dB%s", found->esr_after_gain, 20 * log10(fabs(found->gain)),
               found->gain < 0 ? ", inverted" : "");
    }
    putchar('\n');
}

static void print_text(const tw_model *a, const tw_model *b, const comparison *result)
{
    puts(verdict_of(result));
    for (size_t i = 0; i < result->hearings; i++) {
        print_sound(&result->heard[i], result->hearings > 1);
    }
    tally counts = {0};
    must_have_had_memory(tw_model_diff(a, b, print_difference, &counts, NULL) == TW_OK);
    if (counts.only_in[0] + counts.only_in[1] > 0) {
        printf("  %zu only in A, and %zu only in B\n", counts.only_in[0], counts.only_in[1]);
    }
}

/// `text` is JSON already, or NULL. json-c prints a number as whatever text it is given, so that serves for any value.
static void put_verbatim(json_object *row, const char *key, const char *text)
{
    put_value(row, key, json_object_new_double_s(0, text != NULL ? text : "null"));
}

static void push_difference(void *list, const tw_difference *difference)
{
    static const char *const kinds[KINDS] = {"config", "metadata", "tensor"};
    json_object *row = push_object(list);
    put_text(row, "kind", kinds[difference->kind]);
    put_text(row, "name", difference->name);
    put_verbatim(row, "a", difference->a);
    put_verbatim(row, "b", difference->b);
    if (difference->count > 0) {
        put_count(row, "changed", difference->changed);
        put_count(row, "count", difference->count);
        put_number(row, "largest_change", difference->largest_change, DIGITS);
    }
}

static void print_as_json(const tw_model *a, const tw_model *b, const comparison *result)
{
    json_object *root = must_have(json_object_new_object());
    put_text(root, "verdict", verdict_of(result));
    put_flag(root, "same", is_same(result));
    put_number(root, "esr", result->heard[0].found.esr, DIGITS);
    json_object *sounds = put_value(root, "sound", json_object_new_array());
    for (const hearing *each = result->heard; each < result->heard + result->hearings; each++) {
        json_object *row = push_object(sounds);
        put_number(row, "quality", each->quality, DIGITS);
        put_number(row, "esr", each->found.esr, DIGITS);
        put_number(row, "esr_after_gain", each->found.esr_after_gain, DIGITS);
        put_number(row, "gain_db", 20 * log10(fabs(each->found.gain)), DIGITS);
        put_flag(row, "inverted", each->found.gain < 0);
    }
    json_object *differences = put_value(root, "differences", json_object_new_array());
    must_have_had_memory(tw_model_diff(a, b, push_difference, differences, NULL) == TW_OK);
    print_json(root);
    json_object_put(root);
}

bool print_model_diff(const tw_model *a, const tw_model *b, bool as_json)
{
    const comparison result = compare(a, b);
    (as_json ? print_as_json : print_text)(a, b, &result);
    return is_same(&result);
}
