// Reading recordings whose headers state too much, too little or nothing, and whole ones with tags after the audio.
#include "common/audio_input.h"
#include "common/impulse.h"
#include "support/audio_files.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_24,
    WAV_HEADER = 44,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    ADPCM = SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
    MOST_FRAMES = 20 * FRAMES,
    PICTURE = 0x7000
};

static const int UNCOMPRESSED[] = {WAV,
                                   SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
                                   SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG,
                                   SF_FORMAT_WAVEX | SF_FORMAT_FLOAT,
                                   SF_FORMAT_RF64 | SF_FORMAT_PCM_24,
                                   SF_FORMAT_AIFF | SF_FORMAT_PCM_24,
                                   SF_FORMAT_AIFF | SF_FORMAT_FLOAT,
                                   SF_FORMAT_AU | SF_FORMAT_DOUBLE};

static char heard[1024];
static float samples[MOST_FRAMES];

static void hear(void *context, const tw_error *report)
{
    (void)context;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", report->message);
}

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("audio_input");
    save_quoted("amp.nam", GAIN("1"));
    return 0;
}

/// Reads the file "take" into `samples`, and checks for a part of a warning, or for none if that is NULL.
static size_t read_take(const char *warning)
{
    heard[0] = '\0';
    audio_input in;
    assert_true(audio_input_open(&in, "take", (listener){hear, NULL}));
    const size_t frames = audio_input_read(&in, (float *[]){samples}, MOST_FRAMES);
    assert_true(audio_input_check_end(&in));
    audio_input_close(&in);
    if (warning == NULL) {
        assert_string_equal(heard, "");
    } else {
        assert_contains(heard, warning);
    }
    return frames;
}

/// A negative `offset` appends.
static void put(long offset, const void *bytes, size_t size)
{
    FILE *file = fopen("take", "r+b");
    assert_non_null(file);
    assert_int_equal(offset < 0 ? fseek(file, 0, SEEK_END) : fseek(file, offset, SEEK_SET), 0);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void append_picture(void)
{
    float bytes[PICTURE / sizeof(float)];
    rng_fill(&(rng){2}, bytes, COUNT_OF(bytes), 1);
    put(-1, bytes, sizeof bytes);
}

/// As a recorder leaves it that crashed after it last brought the header up to date, at frame `stated`.
static void write_stale(int format, sf_count_t stated)
{
    float *noise = zeroed_samples(FRAMES);
    rng_fill(&(rng){1}, noise, FRAMES, 0.9);
    SNDFILE *file = sf_open("whole", SFM_WRITE, &(SF_INFO){.samplerate = 48000, .channels = 1, .format = format});
    sf_writef_float(file, noise, stated);
    sf_command(file, SFC_UPDATE_HEADER_NOW, NULL, 0);
    sf_writef_float(file, noise + stated, FRAMES - stated);
    run("cp whole take", 0, NULL);
    sf_close(file);
    free(noise);
}

static void a_crashed_recording_is_read_whole(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(UNCOMPRESSED); i++) {
        write_stale(UNCOMPRESSED[i / 2], i % 2 == 0 ? 1000 : 2);
        assert_int_equal(read_take("all 10000 in the file were read"), FRAMES);
        float *whole = read_audio("whole", &(SF_INFO){0});
        assert_memory_equal(samples, whole, FRAMES * sizeof(float));
        free(whole);
    }
    write_stale(WAV, 0);
    assert_int_equal(read_take("states only 0 frames"), FRAMES);
    run("mkdir takes && cp take takes/a.wav && tonewright render amp.nam takes out", 0, "a.wav: warning: the header");
    assert_filtered("whole", "out/amp/a.wav", SF_FORMAT_WAV, 1, 0);
}

static void a_size_that_wrapped_is_read_to_the_tags(void **state)
{
    (void)state;
    const sf_count_t frames = (((sf_count_t)1 << 32) + 3002) / 3;
    write_noise("take", WAV, 48000, 1);
    put(WAV_HEADER - 4, "\xBA\x0B\0\0", 4);                         // 3002
    assert_int_equal(truncate("take", WAV_HEADER + 3 * frames), 0); // The hole takes no room on a disk.
    put(-1, "id3 \0\x70\0\0", 8);
    append_picture();
    audio_input in;
    assert_true(audio_input_open(&in, "take", (listener){hear, NULL}));
    assert_int_equal(unlink("take"), 0);
    assert_int_equal(in.format.frames, frames);
    audio_input_close(&in);
}

static void audio_that_cannot_be_reached_gets_a_warning(void **state)
{
    (void)state;
    write_stale(WAV, 1000);
    run("cat take | tonewright render amp.nam - out.wav", 0, "allows only 1000 frames");
    impulse response;
    heard[0] = '\0';
    assert_true(impulse_read(&response, "take", 1, (listener){hear, NULL}));
    free(response.samples);
    assert_contains(heard, "only 1000 frames were read");

    write_noise("take", ADPCM, 8000, 1);
    append_picture();
    read_take("but the file goes on");
    static const int joined[] = {SF_FORMAT_AU | SF_FORMAT_PCM_16, FLAC};
    for (size_t i = 0; i < COUNT_OF(joined); i++) {
        write_noise("one", joined[i], 48000, 1);
        run("cat one one >take", 0, NULL);
        assert_int_equal(read_take("only 10000 frames were read"), FRAMES);
    }
}

static void a_cut_recording_ends_early(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(UNCOMPRESSED); i++) {
        write_noise("take", UNCOMPRESSED[i], 48000, 1);
        assert_int_equal(truncate("take", 9000), 0);
        read_take("ends early");
    }
    run("cat take | tonewright render amp.nam - out.wav", 0, "ends early");

    char comment[1000] = "";
    memset(comment, 'x', sizeof comment - 1);
    SNDFILE *file = sf_open("take", SFM_WRITE, &(SF_INFO){.samplerate = 48000, .channels = 1, .format = WAV});
    for (int tag = SF_STR_TITLE; tag <= SF_STR_DATE; tag++) {
        sf_set_string(file, tag, comment);
    }
    sf_writef_float(file, samples, FRAMES);
    sf_close(file);
    assert_int_equal(truncate("take", 20000), 0);
    read_take("ends early");
}

static void a_recording_of_unknown_length_is_whole(void **state)
{
    (void)state;
    write_noise("take", FLAC, 48000, 1);
    put(22, "\0\0\0\0", 4);
    assert_int_equal(read_take(NULL), FRAMES);
    static const char *const placeholders[] = {"\xFF\xFF\xFF\xFF", "\0\xF0\xFF\x7F"}; // Of FFmpeg and of SoX.
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        write_noise("take", WAV, 48000, 1);
        put(WAV_HEADER - 4, placeholders[i], 4);
        assert_int_equal(read_take(NULL), FRAMES);
        run("cat take | tonewright render amp.nam - out.wav", 0, NULL);
    }
}

/// Silent blocks of 1152 frames, which need no encoder: one at the rate `first`, and the rest at the other.
static void write_mp3(size_t blocks, size_t first)
{
    static const struct {
        uint8_t bytes[960];
        size_t size;
    } rates[] = {{{0xFF, 0xFB, 0xE4, 0xC0}, 960}, {{0xFF, 0xFB, 0x14, 0xC0}, 96}}; // 320 and 32 kbit/s.
    save_bytes("take", rates[first].bytes, rates[first].size);
    for (size_t i = 1; i < blocks; i++) {
        put(-1, rates[1 - first].bytes, rates[1 - first].size);
    }
}

static void an_mp3_that_states_no_length_is_read_to_its_end(void **state)
{
    (void)state;
    for (size_t first = 0; first < 2; first++) {
        write_mp3(100, first);
        assert_int_equal(read_take(NULL), 100 * 1152);
    }
    assert_int_equal(truncate("take", 96 + 50 * 960 + 500), 0);
    assert_int_equal(read_take("ends early"), 51 * 1152);
}

static void append_ape_and_id3v1(void)
{
    put(-1, (const char[32]){"APETAGEX\xD0\7\0\0\x20\x70\0\0\1\0\0\0\0\0\0\xA0"}, 32);
    append_picture();
    put(-1, (const char[32]){"APETAGEX\xD0\7\0\0\x20\x70\0\0\1\0\0\0\0\0\0\x80"}, 32);
    put(-1, (const char[128]){"TAGTitle"}, 128);
}

static void tags_and_padding_are_not_audio(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(UNCOMPRESSED); i++) {
        const int format = UNCOMPRESSED[i];
        const bool big_endian = (format & SF_FORMAT_TYPEMASK) == SF_FORMAT_AIFF || (format & SF_ENDIAN_BIG) != 0;
        write_noise("take", format, 48000, 1);
        put(-1, big_endian ? "Pict\0\0\x70\0" : "Pict\0\x70\0\0", 8);
        append_picture();
        put(-1, "ID3\3\0\0\0\1\x60\0", 10);
        append_picture();
        put(-1, (const char[5000]){""}, 5000);
        append_ape_and_id3v1();
        assert_int_equal(read_take(NULL), FRAMES);
        if (format == WAV) {
            run("cat take | tonewright render amp.nam - out.wav", 0, NULL);
        }
    }
    static const int compressed[] = {FLAC, OGG, MP3};
    for (size_t i = 0; i < COUNT_OF(compressed); i++) {
        write_noise("take", compressed[i], 48000, 1);
        append_ape_and_id3v1();
        assert_int_equal(read_take(NULL), FRAMES);
    }
}

static void a_refusal_gives_libsndfiles_reason_and_what_to_do(void **state)
{
    (void)state;
    write_noise("in.wav", WAV, 48000, 1);
    run("cp in.wav take", 0, NULL);
    put(22, "\1\4", 2); // 1025 channels.
    run("tonewright render amp.nam take out.wav", 1, "libsndfile says \"Too many channels");
    // A chunk of odd size, without the byte that should pad it.
    run("(head -c 12 in.wav; printf 'JUNK\\1\\0\\0\\0x'; tail -c +13 in.wav) >ir.wav && "
        "tonewright render amp.nam in.wav out.wav --ir ir.wav",
        1, "ir.wav: cannot read it as audio: libsndfile says \"Error in WAV file");
    assert_contains(complaints, "export it from an audio editor");
    assert_null(strstr(complaints, "another kind"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_crashed_recording_is_read_whole, enter_new_folder),
        cmocka_unit_test_setup(a_size_that_wrapped_is_read_to_the_tags, enter_new_folder),
        cmocka_unit_test_setup(audio_that_cannot_be_reached_gets_a_warning, enter_new_folder),
        cmocka_unit_test_setup(a_cut_recording_ends_early, enter_new_folder),
        cmocka_unit_test_setup(a_recording_of_unknown_length_is_whole, enter_new_folder),
        cmocka_unit_test_setup(an_mp3_that_states_no_length_is_read_to_its_end, enter_new_folder),
        cmocka_unit_test_setup(tags_and_padding_are_not_audio, enter_new_folder),
        cmocka_unit_test_setup(a_refusal_gives_libsndfiles_reason_and_what_to_do, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
