// The library's built-in amp, as the text of a file.
#include "base/buffer.h"
#include "common/demo/demo.h"

#include <tonewright/tonewright.h>

char *demo_amp_create(void)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = TW_FORMAT_NAM;
    tw_rig_file *file = NULL;
    tw_buffer text = {0};
    const bool written = tw_rig_file_create(&file, NULL) == TW_OK &&
                         tw_rig_file_set_path(file, TW_SLOT_MODEL, TW_BUILT_IN_AMP, 1, NULL) == TW_OK &&
                         tw_rig_file_read_slots(file, NULL, NULL) == TW_OK &&
                         tw_model_write(tw_rig_file_slot(file, TW_SLOT_MODEL)->model, &options, tw_buffer_append, &text,
                                        NULL) == TW_OK &&
                         tw_buffer_append(&text, "", 1);
    tw_rig_file_free(file);
    if (!written) {
        tw_buffer_free(&text);
        return NULL;
    }
    return (char *)text.data;
}
