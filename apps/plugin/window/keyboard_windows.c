#include "plugin/window/keyboard.h"

#include <windows.h>

// NOLINTBEGIN(performance-no-int-to-ptr): pugl and Windows both keep pointers as numbers.

static const wchar_t PROPERTY[] = L"Tonewright's keyboard";

static HWND own_window(const keyboard *self)
{
    return (HWND)puglGetNativeView(self->view);
}

/// A character beyond 16 bits comes as two messages.
static void type_unit(keyboard *self, wchar_t unit)
{
    const wchar_t units[] = {self->windows.high_surrogate, unit, L'\0'};
    self->windows.high_surrogate = IS_HIGH_SURROGATE(unit) ? unit : 0;
    char text[8];
    if (unit >= L' ' && unit != 0x7F && !IS_HIGH_SURROGATE(unit) &&
        WideCharToMultiByte(CP_UTF8, 0, units + (units[0] == 0), -1, text, sizeof text, NULL, NULL) > 0) {
        self->type(self->context, text);
    }
}

/// It sees each message before pugl, whose own window gets only the characters of one code page.
static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second)
{
    keyboard *self = GetPropW(window, PROPERTY);
    switch (message) {
    case WM_CHAR:
        type_unit(self, (wchar_t)first);
        return 0;
    case WM_GETDLGCODE: // A host's dialog would keep Enter, Escape and the arrows.
        return self->is_borrowed ? DLGC_WANTALLKEYS : 0;
    case WM_KEYDOWN:
    case WM_KEYUP:
    case WM_SYSKEYDOWN:
    case WM_SYSKEYUP:
        self->windows.message = message;
        self->windows.key = first;
        self->windows.details = second;
        break;
    case WM_NCDESTROY:
        RemovePropW(window, PROPERTY);
        break;
    default:
        break;
    }
    return CallWindowProcW((WNDPROC)self->windows.pugls_procedure, window, message, first, second);
}

void keyboard_start(keyboard *self)
{
    if (SetPropW(own_window(self), PROPERTY, self)) {
        self->windows.pugls_procedure = SetWindowLongPtrW(own_window(self), GWLP_WNDPROC, (LONG_PTR)on_message);
    }
}

void keyboard_borrow(keyboard *self)
{
    if (GetFocus() != own_window(self)) {
        self->lender = (PuglNativeView)SetFocus(own_window(self));
    }
    self->is_borrowed = true;
}

void keyboard_give_back(keyboard *self)
{
    self->is_borrowed = false;
    HWND next = IsWindow((HWND)self->lender) ? (HWND)self->lender : (HWND)puglGetParentWindow(self->view);
    if (GetFocus() == own_window(self) && next != NULL) {
        SetFocus(next);
    }
}

void keyboard_pass_on(const keyboard *self, const PuglKeyEvent *key)
{
    (void)key; // The message that it came from says more.
    HWND parent = (HWND)puglGetParentWindow(self->view);
    if (parent != NULL) {
        PostMessageW(parent, self->windows.message, self->windows.key, self->windows.details);
    }
}

// NOLINTEND(performance-no-int-to-ptr)
