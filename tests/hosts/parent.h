// A host's own window, for the plugin's to go in. parent_x11.c and parent_windows.c each implement it.
#ifndef TESTS_HOSTS_PARENT_H
#define TESTS_HOSTS_PARENT_H

#include <stdbool.h>
#include <stdint.h>

void open_screen(void);
void close_screen(void);

uintptr_t make_parent(int width, int height);
bool has_child(uintptr_t parent);

/// 0 unless it has a child that can be seen.
int width_of_child(uintptr_t parent);

/// Turns the wheel up by one notch.
void scroll_in_child(uintptr_t parent, int x, int y);

#endif
