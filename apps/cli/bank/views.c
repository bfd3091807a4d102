// The parts of a bank that `info` shows when asked.
#include "cli/bank/blobs.h"
#include "cli/bank/info.h"
#include "cli/report/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_chain(const tw_bank *bank)
{
    printf("\nChain\n  %10s  %10s  %-8s  %4s  %s\n", "Offset", "Bytes", "Hash", "Slot", "Key: value");
    const tw_bank_property *own = NULL;
    for (size_t i = 0; (own = tw_bank_property_at(bank, i)) != NULL; i++) {
        printf("  %10" PRIu64 "  %10" PRIu64 "  %08" PRIx32 "  %4" PRId32 "  ", own->offset, own->size, own->hash,
               own->index_slot);
        print_blob(stdout, own->key);
        fputs(": ", stdout);
        print_blob(stdout, own->value);
        puts(own->superseded ? " (superseded)" : "");
    }
}

static void print_config(const tw_bank *bank)
{
    static const char *const types[] = {"string", "double", "integer"};
    puts("\nConfiguration");
    const tw_bank_setting *setting = NULL;
    for (size_t i = 0; (setting = tw_bank_setting_at(bank, i)) != NULL; i++) {
        printf("  %3" PRIu32 "  %-7s  ", setting->index, types[setting->type]);
        print_blob(stdout, setting->name);
        fputs(": ", stdout);
        print_setting_values(setting);
        putchar('\n');
    }
}

static void print_contents(const tw_bank_record *record)
{
    if (record->kind == TW_RECORD_VECTOR) {
        printf(" %" PRIu32 " floats", record->rows);
    } else if (record->kind == TW_RECORD_MATRIX) {
        printf(" %" PRIu32 "x%" PRIu32 " floats", record->rows, record->columns);
    } else if (record->kind == TW_RECORD_QUANTISED) {
        printf(" %" PRIu32 "x%" PRIu32 " int16, v4 %" PRIu32, record->rows, record->columns, record->v4);
    } else if (record->field_count == 0 && record->payload.size > 0) {
        printf(" %zu bytes", record->payload.size);
    }
    for (size_t i = 0; i < record->field_count; i++) {
        printf("%s%.7g%s", i == 0 ? " (" : ", ", record->fields[i], i + 1 == record->field_count ? ")" : "");
    }
}

static void print_records(const tw_bank *bank)
{
    const tw_bank_section *section = NULL;
    for (size_t number = 0; (section = tw_bank_section_at(bank, number)) != NULL; number++) {
        const bool scrambled = section->form == TW_SECTION_SCRAMBLED;
        printf("\nSection %zu (%s)%s\n", number, section->role,
               scrambled ? ": the header words are scrambled, and records are classified by shape only" : "");
        const tw_bank_record *record = NULL;
        for (size_t i = 0; (record = tw_bank_record_at(bank, number, i)) != NULL; i++) {
            printf("  %5zu  %10" PRIu64 "  %*s%s", i, record->offset, (int)record->depth, "", record->name);
            if (scrambled) {
                const uint8_t *words = tw_bank_get_info(bank)->file.data + record->offset + 4;
                for (size_t byte = 0; byte < 12; byte++) {
                    printf("%02x", words[byte]);
                }
            }
            print_contents(record);
            putchar('\n');
        }
    }
}

static bool is_named(const tw_bank_record *record, const char *prefix)
{
    return strncmp(record->name, prefix, strlen(prefix)) == 0;
}

/// The modules of the tree, with each layer on one line and without the tensors.
static void print_network(const tw_bank *bank)
{
    puts("\nNetwork of section 2");
    const tw_bank_record *record = NULL;
    for (size_t i = 0; (record = tw_bank_record_at(bank, 2, i)) != NULL; i++) {
        if (is_named(record, "prim") || is_named(record, "_psv")) {
            continue;
        }
        printf("  %5zu  %*s%s", i, (int)record->depth, "", record->name);
        const double *field = record->fields;
        const tw_bank_record *weight = record->child_count > 0 ? tw_bank_record_at(bank, 2, i + 1) : NULL;
        if (is_named(record, "modl") && weight != NULL && weight->kind != TW_RECORD_OTHER) {
            printf(" %" PRIu32 " -> %" PRIu32, weight->columns, weight->rows);
        }
        if (is_named(record, "modl1") && record->field_count > 0) {
            printf(", kernel %.0f, stride %.0f, padding %.0f, dilation %.0f, groups %.0f", field[0], field[1], field[2],
                   field[3], field[4]);
        } else if ((is_named(record, "_ncw") || is_named(record, "_gnc")) && record->field_count > 0) {
            printf(" input %.0f, hidden %.0f, condition %.0f", field[0], field[1], field[2]);
        } else {
            print_contents(record);
        }
        putchar('\n');
    }
}

static void print_dictionaries(const tw_bank *bank)
{
    const tw_bank_dictionary *own = NULL;
    for (size_t i = 0; (own = tw_bank_dictionary_at(bank, i)) != NULL; i++) {
        fputs("\nDictionary ", stdout);
        print_blob(stdout, own->name);
        printf(" (record %zu): %zu symbols, each with its shared name and class\n", own->record, own->lengths[0]);
        for (size_t symbol = 0; symbol < own->lengths[0]; symbol++) {
            fputs("  ", stdout);
            print_blob(stdout, own->tables[0][symbol]);
            fputs(" -> ", stdout);
            print_blob(stdout, own->tables[2][symbol]);
            fputs(" (", stdout);
            print_blob(stdout, own->tables[1][symbol]);
            puts(")");
        }
    }
}

static void print_clipping(const tw_bank *bank)
{
    static const char *const labels[] = {"0", "1", "2", "3", "all"};
    report_clipping counts[5];
    report_count_clipping(bank, counts);
    printf("\nQuantised tensors, and the share of rows that reach 32767 / 30000 / 16384 in each reading\n"
           "  %-7s  %7s  %8s  %10s  %9s  %9s  %-24s  %s\n",
           "Section", "Tensors", "Rows", "Values", "At -32768", "At 32767", "Columns", "Reference");
    for (size_t i = 0; i < 5; i++) {
        const report_clipping *own = &counts[i];
        printf("  %-7s  %7" PRIu64 "  %8" PRIu64 "  %10" PRIu64 "  %9" PRIu64 "  %9" PRIu64, labels[i], own->tensors,
               own->rows, own->elements, own->at_minus_32768, own->at_plus_32767);
        const double percent = own->rows > 0 ? 100 / (double)own->rows : 0;
        for (size_t reading = 0; reading < 2; reading++) {
            const uint64_t *rows = own->rows_reaching[reading];
            printf("  %6.2f / %6.2f / %6.2f", percent * (double)rows[0], percent * (double)rows[1],
                   percent * (double)rows[2]);
        }
        putchar('\n');
    }
}

void print_bank_views(const tw_bank *bank, bank_views views)
{
    const bool neural = !tw_bank_get_info(bank)->parametric;
    const struct {
        bool wanted;
        void (*print)(const tw_bank *);
    } parts[] = {{views.chain, print_chain},
                 {views.config, print_config},
                 {views.tree, print_records},
                 {views.network && neural, print_network},
                 {views.dictionaries, print_dictionaries},
                 {views.tensors && neural, print_clipping}};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        if (parts[i].wanted) {
            parts[i].print(bank);
        }
    }
}
