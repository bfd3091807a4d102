#include "cli/model/pedal_memory.h"

#include "base/buffer.h"
#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/model/models.h"
#include "os/file.h"
#include "os/path.h"

#include <stdio.h>

typedef struct pedal_memory {
    size_t flash;
    tw_firmware_memory ram;
    tw_error problem; ///< Why a pedal cannot play it, unless the status is TW_OK.
} pedal_memory;

static void measure_bytes(tw_bytes file, pedal_memory *found)
{
    found->flash = file.size;
    tw_firmware_memory_needed(file.data, file.size, NULL, &found->ram, &found->problem);
}

static void measure_file(const char *name, pedal_memory *found)
{
    tw_file_contents file = {0};
    if (tw_file_read(name, SIZE_MAX / 2, &file, &found->problem) == TW_OK) {
        measure_bytes((tw_bytes){file.data, file.size}, found);
    }
    tw_file_release(&file);
}

static void measure_converted(const tw_model *model, double quality, pedal_memory *found)
{
    tw_write_options options = TW_WRITE_OPTIONS_INIT;
    options.format = TW_FORMAT_TONE3000;
    options.quality = quality;
    tw_buffer file = {0};
    if (tw_model_write(model, &options, tw_buffer_append, &file, &found->problem) == TW_OK) {
        measure_bytes(tw_buffer_view(&file), found);
    }
    must_have_had_memory(!file.failed);
    tw_buffer_free(&file);
}

static pedal_memory measure(const tw_model *model, const char *name, double quality)
{
    pedal_memory found = {.ram = TW_FIRMWARE_MEMORY_INIT};
    const tw_format format = info_of(model).format;
    // A file that a pedal reads as it is may differ from what we would write. A pipe cannot be read again.
    if ((format == TW_FORMAT_TONE3000 || format == TW_FORMAT_PEDAL_A2) && tw_path_info(name).is_regular) {
        measure_file(name, &found);
    } else {
        measure_converted(model, quality, &found);
    }
    must_have_had_memory(found.problem.status != TW_ERR_NO_MEMORY);
    return found;
}

void print_pedal_memory(const tw_model *model, const char *name, double quality)
{
    const pedal_memory found = measure(model, name, quality);
    if (found.problem.status != TW_OK) {
        printf("%-19scannot be played: %s\n", "  In a pedal", found.problem.message);
        return;
    }
    printf("%-19s%zu bytes for the .namb\n", "  Flash", found.flash);
    printf("%-19s%zu bytes for the plan and one engine, on a 32-bit microcontroller\n", "  RAM to play",
           found.ram.playing);
    printf("%-19s%zu bytes more, only while it is being loaded\n", "  RAM to load", found.ram.loading);
}

void add_pedal_memory_json(json_object *size, const tw_model *model, const char *name, double quality)
{
    const pedal_memory found = measure(model, name, quality);
    json_object *memory = put_value(size, "memory", json_object_new_object());
    if (found.problem.status != TW_OK) {
        put_text(memory, "problem", found.problem.message);
        return;
    }
    put_count(memory, "flash", found.flash);
    put_count(memory, "playing", found.ram.playing);
    put_count(memory, "loading", found.ram.loading);
}
