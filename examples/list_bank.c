// Lists a voicebank's properties, sections and per-voice arrays.
#include <tonewright/bank.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

// A bank's text has no terminator and may hold any bytes, so only plain ASCII goes to the terminal as it is.
static void print_text(tw_blob text)
{
    for (size_t i = 0; i < text.size; i++) {
        printf(isprint(text.data[i]) ? "%c" : "\\x%02x", text.data[i]);
    }
}

static void list(const tw_bank *bank)
{
    const tw_bank_property *property = NULL;
    for (size_t i = 0; (property = tw_bank_property_at(bank, i)) != NULL; i++) {
        if (property->is_text && !property->superseded) {
            print_text(property->key);
            fputs(" = ", stdout);
            print_text(property->value);
            putchar('\n');
        }
    }
    const tw_bank_section *section = NULL;
    for (size_t i = 0; (section = tw_bank_section_at(bank, i)) != NULL; i++) {
        printf("section %zu, %s: %zu records\n", i, section->role, section->record_count);
    }
    const tw_voice_array *array = NULL;
    for (size_t i = 0; (array = tw_voice_array_at(tw_bank_voice(bank), i)) != NULL; i++) {
        fputs("array ", stdout);
        print_text(array->name);
        printf(": %zu floats\n", array->count);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: list_bank BANK\n", stderr);
        return EXIT_FAILURE;
    }
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_file(argv[1], NULL, &bank, &error) != TW_OK) {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
        return EXIT_FAILURE;
    }
    list(bank);
    tw_bank_close(bank); // Every pointer that the bank gave out ends here.
    return EXIT_SUCCESS;
}
