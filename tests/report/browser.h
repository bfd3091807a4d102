// Drives a headless Chromium through its DevTools protocol, over a pair of pipes. Each function fails the test if it
// cannot do as asked. Pages are opened as they are, and get real mouse and key events.
#ifndef TESTS_REPORT_BROWSER_H
#define TESTS_REPORT_BROWSER_H

#include <stdbool.h>

/// Looks for `chromium` on PATH.
bool browser_is_installed(void);

/// Its profile goes into the current folder.
void browser_start(void);
void browser_stop(void);

/// Loads a file of the current folder into a window of this width, and waits until it is drawn.
void browser_open(const char *file, int width, bool dark);

/// Both wait until the page is drawn. The step back must stay inside the page.
void browser_reload(void);
void browser_back(void);

/// Returns an expression's value as text, or that of its promise. It lasts until the next call.
const char *browser_evaluate(const char *expression);

/// Clicks the middle of the first element that matches `selector` and has `text` in it.
void browser_click(const char *selector, const char *text);

/// `key` is such as "ArrowDown".
void browser_press(const char *key);

/// Returns what the pages have logged, thrown or tried to load since the last call, or "".
const char *browser_take_complaints(void);

#endif
