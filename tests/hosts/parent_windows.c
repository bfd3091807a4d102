#include "hosts/parent.h"

#include "support/test.h"

#include <windows.h>

void open_screen(void)
{
}

void close_screen(void)
{
}

uintptr_t make_parent(int width, int height)
{
    HWND parent = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN, 0, 0, width, height, NULL,
                                NULL, NULL, NULL);
    assert_non_null(parent);
    return (uintptr_t)parent;
}

static HWND child_of(uintptr_t parent)
{
    return GetWindow((HWND)parent, GW_CHILD); // NOLINT(performance-no-int-to-ptr)
}

bool has_child(uintptr_t parent)
{
    return child_of(parent) != NULL;
}

int width_of_child(uintptr_t parent)
{
    RECT area;
    return IsWindowVisible(child_of(parent)) && GetClientRect(child_of(parent), &area) ? area.right : 0;
}

void scroll_in_child(uintptr_t parent, int x, int y)
{
    POINT where = {x, y};
    ClientToScreen(child_of(parent), &where);
    PostMessageW(child_of(parent), WM_MOUSEWHEEL, MAKEWPARAM(0, WHEEL_DELTA), MAKELPARAM(where.x, where.y));
}
