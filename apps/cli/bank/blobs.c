#include "cli/bank/blobs.h"

#include "base/text.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"

#include <stdlib.h>
#include <string.h>

bool is_text(tw_blob bytes)
{
    return tw_is_text((tw_bytes){bytes.data, bytes.size});
}

void print_blob(FILE *stream, tw_blob bytes)
{
    enum { MOST_HEX_BYTES = 32 };
    if (bytes.data == NULL) {
        fputs("(none)", stream);
    } else if (is_text(bytes)) {
        char *copy = must_have(strndup((const char *)bytes.data, bytes.size));
        print_visibly(stream, copy);
        free(copy);
    } else if (bytes.size > MOST_HEX_BYTES) {
        fprintf(stream, "(%zu bytes)", bytes.size);
    } else {
        fputs("hex ", stream);
        for (size_t i = 0; i < bytes.size; i++) {
            fprintf(stream, "%02x", bytes.data[i]);
        }
    }
}

void print_setting_values(const tw_bank_setting *setting)
{
    if (setting == NULL) {
        fputs("(none)", stdout);
    }
    for (size_t i = 0; setting != NULL && i < setting->count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        if (setting->type == TW_SETTING_STRING) {
            print_blob(stdout, setting->strings[i]);
        } else {
            printf("%.15g", setting->numbers[i]);
        }
    }
}
