#include "cli/report/frame.h"

static const unsigned char STYLE[] = {
#include "page.css.inc"
};

void frame_start(tw_buffer *page, const char *title, tw_bytes own_style)
{
    html(page,
         "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
         "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'; "
         "script-src 'unsafe-inline'\">\n<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
         "<title>%s · Tonewright</title>\n<style>\n",
         title);
    tw_buffer_bytes(page, STYLE, sizeof STYLE);
    tw_buffer_bytes(page, own_style.data, own_style.size);
    html(page, "</style></head><body>\n");
}

void frame_end(tw_buffer *page, const tw_bytes *scripts, size_t count)
{
    html(page, "<footer>Drawn by Tonewright %s</footer>", tw_version());
    for (size_t i = 0; i < count; i++) {
        html(page, "\n<script type='module'>\n");
        tw_buffer_bytes(page, scripts[i].data, scripts[i].size);
        html(page, "</script>");
    }
    html(page, "</body></html>\n");
}
