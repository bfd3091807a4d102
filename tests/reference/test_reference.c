// Small generated models against NeuralAmpModelerCore's output for them. README.md says how that was made.
#include "reference/each_file.h"
#include "reference/recorded.h"

#include <limits.h>
#include <unistd.h>

static double worst_error;

static void the_model_sounds_as_in_core(void **state)
{
    const char *name = strrchr(*state, '/') + 1;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "models/%.*s.nam", (int)strcspn(name, "."), name);
    tw_model *model = load_path(path, NULL);
    worst_error = fmax(worst_error, assert_plays_as_recorded(model, "input.wav", *state));
    tw_model_free(model);
}

int main(void)
{
    if (chdir(REFERENCE) != 0) {
        perror(REFERENCE);
        return EXIT_FAILURE;
    }
    const int failures = test_each_file("expected/*.wav", the_model_sounds_as_in_core);
    printf("%d failed; the worst error of the others is %.2g of the variance\n", failures, worst_error);
    return failures != 0;
}
