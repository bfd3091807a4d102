// Prints the fastest of many trials of opening a bank and listing all that it holds but its weights.
#include "timing.h"

#include <stdio.h>
#include <tonewright/bank.h>

static size_t count_records(const tw_bank *bank)
{
    size_t count = 0;
    for (size_t section = 0; tw_bank_section_at(bank, section) != NULL; section++) {
        for (size_t i = 0; tw_bank_record_at(bank, section, i) != NULL; i++) {
            count++;
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: time_bank BANK\n", stderr);
        return 2;
    }
    double fastest = 1e9;
    size_t records = 0;
    for (int trial = 0; trial < 50; trial++) {
        const double start = nanoseconds_now() / 1e6;
        tw_bank *bank = NULL;
        tw_error error;
        if (tw_bank_open_file(argv[1], NULL, &bank, &error) != TW_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        records = count_records(bank);
        tw_bank_close(bank);
        const double taken = nanoseconds_now() / 1e6 - start;
        fastest = taken < fastest ? taken : fastest;
    }
    printf("%.2f ms to open, list %zu records, and close\n", fastest, records);
    return 0;
}
