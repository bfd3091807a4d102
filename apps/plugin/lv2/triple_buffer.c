#include "plugin/lv2/triple_buffer.h"

/// Added to the spare slot's index.
static const unsigned UNREAD = 4;

void triple_buffer_init(triple_buffer *buffer)
{
    buffer->writing = 0;
    buffer->reading = 1;
    atomic_init(&buffer->spare, 2);
}

void triple_buffer_write(triple_buffer *buffer, const asset assets[ROLE_COUNT], change_counts counts)
{
    loaded_files *slot = &buffer->slots[buffer->writing];
    slot->counts = counts;
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        snprintf(slot->paths[kind], PATH_CAPACITY, "%s", assets[kind].path != NULL ? assets[kind].path : "");
    }
    buffer->writing = atomic_exchange(&buffer->spare, buffer->writing | UNREAD) & ~UNREAD;
}

const loaded_files *triple_buffer_read(triple_buffer *buffer)
{
    if ((atomic_load(&buffer->spare) & UNREAD) != 0) {
        buffer->reading = atomic_exchange(&buffer->spare, buffer->reading) & ~UNREAD;
    }
    return &buffer->slots[buffer->reading];
}
