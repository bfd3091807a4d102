// Writes a synthetic voicebank to measure with. Banks of one size share a backbone.
#include "support/bank_writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, MAX_MEGABYTES = 2000 };

static bool parse_count(const char *text, uint64_t *count)
{
    char *end = NULL;
    *count = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0';
}

static bool save(const built_bank *bank, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    const bool complete = fwrite(bank->data, 1, bank->size, file) == bank->size;
    return fclose(file) == 0 && complete;
}

int main(int argc, char **argv)
{
    bank_recipe recipe = default_bank_recipe();
    uint64_t megabytes = 0;
    if (argc != 4 || !parse_count(argv[2], &megabytes) || megabytes > MAX_MEGABYTES ||
        !parse_count(argv[3], &recipe.voice_seed)) {
        fprintf(stderr, "Usage: make_bank OUT MEGABYTES VOICE_SEED\nMEGABYTES is from 0 (tiny) to %d.\n",
                MAX_MEGABYTES);
        return EXIT_USAGE;
    }
    recipe.weight_bytes = (size_t)megabytes * 1000000;
    built_bank bank = build_bank(recipe);
    const bool saved = save(&bank, argv[1]);
    if (!saved) {
        perror(argv[1]);
    }
    free_bank(&bank);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
