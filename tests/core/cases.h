// The file of cases that make_cases.c writes with the full library, and that check_core.c plays with the core alone,
// perhaps on another processor. It is one record after another: this header, a model file, the input and the output.
#ifndef TESTS_CORE_CASES_H
#define TESTS_CORE_CASES_H

#include <stdint.h>

typedef struct case_header {
    uint32_t status; ///< What loading and planning give.
    uint32_t file_size;
    uint32_t frames; ///< 0 if it is not played.
    uint32_t inputs, outputs;
    uint32_t playing, loading; ///< What tw_firmware_memory_needed() said of a played model, where the case was made.
} case_header;

#endif
