// What `info` always says of a bank, and of several.
#include "cli/bank/blobs.h"
#include "cli/bank/budget.h"
#include "cli/bank/info.h"
#include "cli/bank/open.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "os/program.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_property(const tw_bank *bank, const char *label, const char *key)
{
    if (tw_bank_value(bank, key).data != NULL) {
        printf("%-19s", label);
        print_blob(stdout, tw_bank_value(bank, key));
        putchar('\n');
    }
}

static void print_styles(FILE *stream, const tw_bank *bank)
{
    size_t count = 0;
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        if (array->part == TW_VOICE_STYLES) {
            fputs(count++ > 0 ? ", " : "", stream);
            print_blob(stream, array->name);
        }
    }
    fputs(count == 0 ? "none" : "", stream);
}

static void print_sections(const tw_bank *bank)
{
    static const char *const forms[] = {
        "opaque", [TW_SECTION_READABLE] = "readable", [TW_SECTION_SCRAMBLED] = "scrambled"};
    printf("\n%-12s  %-9s  %10s  %10s  %7s\n", "Section", "Form", "Offset", "Bytes", "Records");
    const tw_bank_section *section = NULL;
    for (size_t i = 0; (section = tw_bank_section_at(bank, i)) != NULL; i++) {
        const char *form = forms[section->form <= TW_SECTION_SCRAMBLED ? section->form : 0];
        printf("%zu %-10s  %-9s  %10" PRIu64 "  %10zu  %7zu\n", i, section->role,
               section->value.data != NULL ? form : "not found", section->offset, section->value.size,
               section->record_count);
    }
}

static void print_budget(const budget *bytes)
{
    uint64_t total = 0;
    for (size_t i = 0; i < bytes->count; i++) {
        total += bytes->rows[i].bytes;
    }
    puts("\nBytes, each chain record with its framing");
    for (size_t i = 0; i < bytes->count; i++) {
        printf("  %-17s%10" PRIu64 "  %5.1f%%\n", bytes->rows[i].name, bytes->rows[i].bytes,
               100 * (double)bytes->rows[i].bytes / (double)total);
    }
    printf("  %-17s%10" PRIu64 "\n", "total", total);
}

static void print_digests(const tw_bank *bank)
{
    static const char *const labels[] = {[TW_DIGEST_BACKBONE] = "Backbone SHA-256",
                                         [TW_DIGEST_ALL_SECTIONS] = "Sections SHA-256",
                                         [TW_DIGEST_SING_MODEL] = "sing_model (MD5)"};
    putchar('\n');
    for (int which = TW_DIGEST_BACKBONE; which <= TW_DIGEST_SING_MODEL; which++) {
        char hex[65];
        tw_bank_digest(bank, (tw_digest)which, hex);
        printf("%-19s%s\n", labels[which], hex[0] != '\0' ? hex : "none");
    }
}

bool print_bank(const char *name, bank_views views)
{
    budget bytes = {0};
    tw_bank *bank = open_bank(name, false, add_to_budget, &bytes);
    if (bank == NULL) {
        return false;
    }
    const tw_bank_info *info = tw_bank_get_info(bank);
    printf("%-19s", "File");
    print_visibly(stdout, name);
    printf("\n%-19s%s voicebank, NOFS version %" PRIu32 "%s\n", "Format", info->parametric ? "Parametric" : "Neural",
           info->version, info->packaged ? ", in a package" : "");
    print_property(bank, "Name", ".name");
    print_property(bank, "Vendor", ".vendor");
    print_property(bank, "Version", ".version");
    print_property(bank, "Language", ".language");
    print_property(bank, "Phoneset", ".phoneset");
    print_property(bank, "Languages", ".multi");
    if (info->parametric) {
        puts("\nThis is the older, parametric kind of bank: it has no DNNI sections, tensors or per-voice arrays.");
        views.chain = true;
    } else {
        printf("%-19s", "Styles");
        print_styles(stdout, bank);
        putchar('\n');
        print_sections(bank);
    }
    print_budget(&bytes);
    if (!info->parametric) {
        print_digests(bank);
    }
    print_bank_views(bank, views);
    tw_bank_close(bank);
    return true;
}

/// Rows are sorted as text, so that only one bank is in memory at a time.
typedef struct table_row {
    char *text;
    size_t position;
    char backbone[65];
} table_row;

static int by_backbone(const void *first, const void *second)
{
    const table_row *a = first;
    const table_row *b = second;
    const int order = strcmp(a->backbone, b->backbone);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

static void print_table_row(FILE *stream, const tw_bank *bank, const char *name)
{
    char vocoder[65];
    tw_bank_digest(bank, TW_DIGEST_SING_MODEL, vocoder);
    fprintf(stream, "  %10zu  %-10.8s  ", tw_bank_get_info(bank)->file.size, vocoder[0] != '\0' ? vocoder : "-");
    print_visibly(stream, name);
    fputs(" (", stream);
    print_blob(stream, tw_bank_value(bank, ".name"));
    fputs(", version ", stream);
    print_blob(stream, tw_bank_value(bank, ".version"));
    fputs("; styles: ", stream);
    print_styles(stream, bank);
    fputs(")\n", stream);
}

static table_row make_table_row(const tw_bank *bank, const char *name, size_t position)
{
    table_row row = {.position = position};
    tw_bank_digest(bank, TW_DIGEST_BACKBONE, row.backbone);
    tw_text_stream collected;
    must_have_had_memory(tw_text_stream_open(&collected));
    print_table_row(collected.stream, bank, name);
    row.text = must_have(tw_text_stream_close(&collected));
    return row;
}

bool print_bank_table(char *const *names, size_t count)
{
    table_row *rows = must_have(calloc(count + 1, sizeof *rows));
    size_t opened = 0;
    for (size_t i = 0; i < count; i++) {
        tw_bank *bank = open_bank(names[i], false, NULL, NULL);
        if (bank != NULL) {
            rows[opened++] = make_table_row(bank, names[i], i);
        }
        tw_bank_close(bank);
    }
    qsort(rows, opened, sizeof *rows, by_backbone);
    for (size_t i = 0; i < opened; i++) {
        if (i == 0 || strcmp(rows[i].backbone, rows[i - 1].backbone) != 0) {
            printf("%sBackbone %s\n  %10s  %-10s  %s\n", i > 0 ? "\n" : "",
                   rows[i].backbone[0] != '\0' ? rows[i].backbone : "none", "Bytes", "sing_model", "File");
        }
        fputs(rows[i].text, stdout);
        free(rows[i].text);
    }
    free(rows);
    return opened == count;
}

void print_voice(const tw_voice *voice, bool located, bool with_values)
{
    printf("%6s  %8s  %9s  %s%s\n", "Floats", "Norm", "Scalar", located ? "Section  Record  " : "", "Array");
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(voice, i)) != NULL; i++) {
        double squares = 0;
        for (size_t at = 0; at < array->count; at++) {
            squares += pow((double)array->values[at], 2);
        }
        char scalar[32] = "-";
        if (!isnan(array->scalar)) {
            snprintf(scalar, sizeof scalar, "%.4g", (double)array->scalar);
        }
        printf("%6zu  %8.4g  %9s  ", array->count, sqrt(squares), scalar);
        if (located) {
            printf("%7zu  %6zu  ", array->section, array->record);
        }
        fputs(array->part == TW_VOICE_STYLES ? "style " : "", stdout);
        print_blob(stdout, array->name);
        for (size_t at = 0; with_values && at < array->count; at++) {
            printf("%s%10.6f", at % 8 == 0 ? "\n      " : " ", (double)array->values[at]);
        }
        putchar('\n');
    }
}
