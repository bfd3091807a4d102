// Counting the integers of a bank's tensors that are at or near their limits.
#include "bank/opening.h"
#include "cli/report/report.h"

static void clipping_counts_both_rails(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    const built_record *tensor = set_tensor(
        &built, (const int16_t[]){-32768, -32768, 32767, 30000, 0, 0, 0, 0, -29999, 16383, -32767, 0, 0, 0, -16384},
        (const float[]){1, 1, 1, 1, 1});
    // Two tensors of two sections get these integers, and all the others zeros.
    const built_record *twin = first_built_record(&built, 3, "prim4");
    size_t tensors[5] = {0};
    for (size_t section = 0; section < 4; section++) {
        for (size_t i = 0; i < built.sections[section].record_count; i++) {
            const built_record *own = &built.sections[section].records[i];
            if (own->kind == BUILT_QUANTISED && own != tensor) {
                memset(built.data + own->values_offset, 0, 15 * sizeof(int16_t));
            }
            tensors[section] += own->kind == BUILT_QUANTISED;
        }
        tensors[4] += tensors[section];
    }
    memcpy(built.data + twin->values_offset, built.data + tensor->values_offset, 15 * sizeof(int16_t));
    tw_bank *bank = open_built(&built);
    report_clipping counts[5];
    report_count_clipping(bank, counts);
    const report_clipping once = {tensors[2], 5 * tensors[2], 15 * tensors[2], 2, 1, {{3, 4, 5}, {2, 3, 5}}};
    assert_memory_equal(&counts[2], &once, sizeof once);
    const report_clipping twice = {tensors[4], 5 * tensors[4], 15 * tensors[4], 4, 2, {{6, 8, 10}, {4, 6, 10}}};
    assert_memory_equal(&counts[4], &twice, sizeof twice);
    tw_bank_close(bank);
    free_bank(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clipping_counts_both_rails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
