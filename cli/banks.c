#include "banks.h"

#include "messages.h"
#include "models.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

file_kind kind_of_file(const char *name)
{
    char start[256] = "";
    struct stat facts;
    FILE *file = stat(name, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(name, "rb") : NULL;
    if (file != NULL) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    const bool named_bank = has_bank_extension(name);
    if (memcmp(start, "\x80\xF5\0\0", 4) == 0 || strncmp(start, "SVPK", 4) == 0 ||
        (strncmp(start, "PK", 2) == 0 && format_for_name(name) < 0)) {
        return KIND_BANK;
    }
    if (start[strspn(start, "\xEF\xBB\xBF \t\r\n")] != '{') {
        return named_bank && strncmp(start, "BMAN", 4) != 0 ? KIND_BANK : KIND_MODEL;
    }
    // Both a .nam and an editor's voice are JSON. A file that is named as a model is not parsed twice to find out.
    tw_voice *voice = NULL;
    const tw_status status = format_for_name(name) < 0 ? tw_voice_load_file(name, &voice, NULL) : TW_ERR_UNKNOWN_FORMAT;
    tw_voice_free(voice);
    return status == TW_OK || status == TW_ERR_INVALID || (named_bank && status != TW_ERR_UNKNOWN_FORMAT) ? KIND_VOICE
                                                                                                          : KIND_MODEL;
}

typedef struct opening {
    const char *name;
    tw_span_fn on_span;
    void *span_context;
    bool failure_told;
} opening;

static void print_finding(void *context, const tw_error *finding)
{
    opening *own = context;
    own->failure_told = own->failure_told || finding->status != TW_OK;
    say_library(own->name, finding);
}

static void pass_span(void *context, const tw_span *span)
{
    const opening *own = context;
    own->on_span(own->span_context, span);
}

tw_bank *open_bank(const char *name, bool verify, tw_span_fn on_span, void *span_context)
{
    opening own = {name, on_span, span_context, false};
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.verify = verify;
    options.on_warning = print_finding;
    options.on_span = on_span != NULL ? pass_span : NULL;
    options.context = &own;
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_file(name, &options, &bank, &error) != TW_OK && !own.failure_told) {
        say_library(name, &error);
    }
    return bank;
}

tw_voice *open_voice(const char *name)
{
    tw_voice *voice = NULL;
    tw_error error;
    if (tw_voice_load_file(name, &voice, &error) != TW_OK) {
        say_library(name, &error);
    }
    return voice;
}

/// The caller frees it.
static char *terminated(tw_blob bytes)
{
    return must_have(strndup(bytes.size > 0 ? (const char *)bytes.data : "", bytes.size));
}

bool is_text(tw_blob bytes)
{
    bool text = true;
    for (size_t i = 0; text && i < bytes.size; i++) {
        text = bytes.data[i] >= ' ' || (bytes.data[i] >= '\t' && bytes.data[i] <= '\r');
    }
    if (!text) {
        return false;
    }
    char *copy = terminated(bytes);
    text = is_utf8(copy);
    free(copy);
    return text;
}

void print_blob(tw_blob bytes)
{
    enum { MOST_HEX_BYTES = 32 };
    if (bytes.data == NULL) {
        fputs("(none)", stdout);
    } else if (is_text(bytes)) {
        char *copy = terminated(bytes);
        print_visibly(stdout, copy);
        free(copy);
    } else if (bytes.size > MOST_HEX_BYTES) {
        printf("(%zu bytes)", bytes.size);
    } else {
        fputs("hex ", stdout);
        for (size_t i = 0; i < bytes.size; i++) {
            printf("%02x", bytes.data[i]);
        }
    }
}

void print_setting_values(const tw_bank_setting *setting)
{
    if (setting == NULL) {
        fputs("(none)", stdout);
    }
    for (size_t i = 0; setting != NULL && i < setting->count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        if (setting->type == TW_SETTING_STRING) {
            print_blob(setting->strings[i]);
        } else {
            printf("%.15g", setting->numbers[i]);
        }
    }
}

json_object *json_of_text(tw_blob bytes)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = must_have(open_memstream(&text, &size));
    for (size_t done = 0; done < bytes.size;) {
        char *piece = terminated((tw_blob){bytes.data + done, bytes.size - done});
        print_as_utf8(stream, piece);
        done += strlen(piece);
        free(piece);
        if (done++ < bytes.size) {
            fputc('\0', stream);
        }
    }
    fclose(stream);
    json_object *string = must_have(json_object_new_string_len(must_have(text), (int)size));
    free(text);
    return string;
}

json_object *json_of_hex(tw_blob bytes)
{
    char *hex = must_have(calloc(2 * bytes.size + 1, 1));
    for (size_t i = 0; i < bytes.size; i++) {
        snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    }
    json_object *string = must_have(json_object_new_string(hex));
    free(hex);
    return string;
}

void add_to_budget(void *context, const tw_span *span)
{
    budget *total = context;
    if (span->number == 0 || span->parent != 0) {
        return;
    }
    char name[sizeof total->rows[0].name];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(span->name, ":"), span->name); // A property's key follows a colon.
    size_t row = 0;
    while (row < total->count && strcmp(total->rows[row].name, name) != 0) {
        row++;
    }
    if (row < sizeof total->rows / sizeof total->rows[0]) {
        total->count += row == total->count;
        memcpy(total->rows[row].name, name, sizeof name);
        total->rows[row].bytes += span->size;
    }
}
