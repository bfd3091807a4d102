// A bank's tensors as safetensors, a piece at a time, so that memory does not grow with the bank.
#include "bank/bank.h"
#include "base/buffer.h"
#include "base/numbers.h"
#include "formats/safetensors/write.h"

#include <stdio.h>

enum { PIECE_FLOATS = 1024, FLUSH_BYTES = 1 << 20 };

typedef struct exporter {
    const tw_bank *bank;
    tw_reading reading;
    tw_safetensors file;
    tw_buffer pending;
    tw_write_fn write;
    void *destination;
    tw_status status;
    tw_error *error;
} exporter;

/// One tensor of the output. A quantised record gives two in the raw reading.
typedef enum piece { AS_FLOATS, SCALES, INTEGERS } piece;
typedef void piece_visitor(exporter *out, const char *name, const tw_bank_record *record, piece which);

/// All floats come before any 16-bit integers, which keeps them aligned.
static void for_each_piece(exporter *out, piece_visitor *visit)
{
    for (size_t pass = 0; pass < (size_t)2 * TW_SECTIONS; pass++) {
        const size_t section = pass % TW_SECTIONS;
        const tw_bank_record *record = NULL;
        for (size_t i = 0; out->status == TW_OK && (record = tw_bank_record_at(out->bank, section, i)) != NULL; i++) {
            const bool raw = out->reading == TW_READING_RAW && record->kind == TW_RECORD_QUANTISED;
            if (record->kind == TW_RECORD_OTHER || (pass >= TW_SECTIONS && !raw)) {
                continue;
            }
            static const char *const suffixes[] = {[AS_FLOATS] = "", [SCALES] = ".scales", [INTEGERS] = ".q"};
            const piece of_raw = pass < TW_SECTIONS ? SCALES : INTEGERS;
            const piece which = raw ? of_raw : AS_FLOATS;
            char name[64];
            snprintf(name, sizeof name, "section%zu.record%zu%s", section, i, suffixes[which]);
            visit(out, name, record, which);
        }
    }
}

static void describe(exporter *out, const char *name, const tw_bank_record *record, piece which)
{
    if (which == INTEGERS) {
        tw_safetensors_add(&out->file, name, 2, (const size_t[]){record->columns, record->rows}, 2);
    } else {
        tw_safetensors_add(&out->file, name, sizeof(float), (const size_t[]){record->rows, record->columns},
                           which == SCALES || record->kind == TW_RECORD_VECTOR ? 1 : 2);
    }
}

static void flush(exporter *out)
{
    if (out->status == TW_OK && (out->pending.size > 0 || out->pending.failed)) {
        out->status = tw_buffer_deliver(&out->pending, out->write, out->destination, out->error);
    }
    out->pending.size = 0;
}

static void write_values(exporter *out, const char *name, const tw_bank_record *record, piece which)
{
    (void)name;
    if (which != AS_FLOATS || record->kind != TW_RECORD_QUANTISED) {
        const tw_bytes raw = which == SCALES ? tw_record_scales(record) : tw_record_integers(record);
        const tw_bytes stored = which == AS_FLOATS ? tw_record_floats(record) : raw;
        flush(out);
        if (out->status == TW_OK) {
            out->status = tw_write_bytes(stored, out->write, out->destination, out->error);
        }
        return;
    }
    for (size_t row = 0; row < record->rows; row++) {
        for (size_t first = 0; first < record->columns; first += PIECE_FLOATS) {
            float values[PIECE_FLOATS];
            const size_t count = tw_min(PIECE_FLOATS, record->columns - first);
            tw_record_read_part(record, out->reading, row, first, count, values);
            tw_buffer_floats(&out->pending, values, count);
            if (out->pending.size >= FLUSH_BYTES) {
                flush(out);
            }
        }
    }
}

static tw_status export_bank(exporter *out)
{
    static const char *const readings[] = {"columns", "reference", "raw"};
    if (out->bank == NULL || out->write == NULL || (unsigned)out->reading > TW_READING_RAW) {
        return TW_FAIL(out->error, TW_ERR_ARGUMENT,
                       "the bank and the write function must not be NULL, nor the reading unknown");
    }
    if (out->bank->info.parametric) {
        return TW_FAIL(out->error, TW_ERR_UNSUPPORTED, "this is a parametric bank, which has no tensors");
    }
    out->file = tw_safetensors_start("reading", readings[out->reading]);
    for_each_piece(out, describe);
    TW_TRY(tw_safetensors_write_header(&out->file, out->write, out->destination, out->error));
    for_each_piece(out, write_values);
    flush(out);
    tw_buffer_free(&out->pending);
    return out->status;
}

tw_status tw_bank_export(const tw_bank *bank, tw_reading reading, tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    exporter out = {.bank = bank, .reading = reading, .write = write, .destination = destination, .error = &found};
    return tw_error_deliver(export_bank(&out), &found, error);
}
