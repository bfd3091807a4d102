#include "plugin/lv2/triple_buffer.h"

/// Added to the spare slot's index.
static const unsigned UNREAD = 4;

void triple_buffer_init(triple_buffer *buffer)
{
    buffer->writing = 0;
    buffer->reading = 1;
    atomic_init(&buffer->spare, 2);
    tw_mutex_init(&buffer->lock);
}

void triple_buffer_destroy(triple_buffer *buffer)
{
    tw_mutex_destroy(&buffer->lock);
}

void triple_buffer_write(triple_buffer *buffer, player *source)
{
    tw_mutex_lock(&buffer->lock);
    const unsigned revision = player_revision(source);
    if (revision != buffer->revision) {
        buffer->revision = revision;
        player_get_snapshot(source, &buffer->slots[buffer->writing]);
        buffer->writing = atomic_exchange(&buffer->spare, buffer->writing | UNREAD) & ~UNREAD;
    }
    tw_mutex_unlock(&buffer->lock);
}

const player_snapshot *triple_buffer_read(triple_buffer *buffer)
{
    if ((atomic_load(&buffer->spare) & UNREAD) != 0) {
        buffer->reading = atomic_exchange(&buffer->spare, buffer->reading) & ~UNREAD;
    }
    return &buffer->slots[buffer->reading];
}
