#include "plugin/lv2/triple_buffer.h"

/// Added to the spare notice's index.
static const unsigned UNREAD = 4;

void noticeboard_init(noticeboard *board)
{
    board->writing = 0;
    board->reading = 1;
    atomic_init(&board->spare, 2);
}

void noticeboard_post(noticeboard *board, const asset assets[ROLE_COUNT], news counts)
{
    notice *posted = &board->notices[board->writing];
    posted->counts = counts;
    for (role kind = 0; kind < ROLE_COUNT; kind++) {
        snprintf(posted->paths[kind], PATH_CAPACITY, "%s", assets[kind].path != NULL ? assets[kind].path : "");
    }
    board->writing = atomic_exchange(&board->spare, board->writing | UNREAD) & ~UNREAD;
}

const notice *noticeboard_read(noticeboard *board)
{
    if ((atomic_load(&board->spare) & UNREAD) != 0) {
        board->reading = atomic_exchange(&board->spare, board->reading) & ~UNREAD;
    }
    return &board->notices[board->reading];
}
