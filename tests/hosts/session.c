#include "hosts/session.h"

#include "base/numbers.h"
#include "support/child.h"
#include "support/tiny_models.h"

#include <string.h>
#include <time.h>

take dry;

static size_t piece_size(const stream *bytes, size_t wanted)
{
    return tw_min(wanted, 1 + bytes->position % 7);
}

int32_t stream_read(stream *from, void *bytes, size_t size)
{
    if (from->fails_at != 0 && from->position >= from->fails_at) {
        return -1;
    }
    const size_t moved = tw_min(piece_size(from, size), from->size - from->position);
    if (moved > 0) {
        memcpy(bytes, from->bytes + from->position, moved);
    }
    from->position += moved;
    return (int32_t)moved;
}

int32_t stream_write(stream *to, const void *bytes, size_t size)
{
    if (to->fails_at != 0 && to->position >= to->fails_at) {
        return -1;
    }
    const size_t moved = piece_size(to, size);
    char *grown = realloc(to->bytes, to->size + moved + 1);
    assert_non_null(grown);
    to->bytes = grown;
    memcpy(to->bytes + to->size, bytes, moved);
    to->position = to->size += moved;
    to->bytes[to->size] = '\0';
    return (int32_t)moved;
}

stream read_file(const char *path)
{
    enum { LARGEST = 1 << 20 };
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    stream contents = {.bytes = calloc(LARGEST, 1)};
    contents.size = fread(contents.bytes, 1, LARGEST - 1, file);
    fclose(file);
    return contents;
}

stream saved_state(host *self)
{
    stream state = {0};
    assert_true(host_save(self, &state));
    return state;
}

bool load_file(host *self, const char *path)
{
    stream state = read_file(path);
    const bool loaded = host_load(self, &state);
    free(state.bytes);
    return loaded;
}

void prepare_session(const char *test_name)
{
    enter_empty_folder(test_name);
    for (size_t channel = 0; channel < 2; channel++) {
        rng_fill(&(rng){channel + 1}, dry.samples[channel], FRAMES, 0.5);
        for (size_t i = 0; i < FRAMES; i++) {
            const float left = 1 - (float)i / FRAMES;
            dry.samples[channel][i] *= left * left;
        }
    }
    write_audio("cab.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, dry.samples[0], 200);
    write_audio("room.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 44100, 1, dry.samples[1], 100);
    save_quoted("amp.nam", WAVENET_WITH("'layers':[" ARRAY("") "]},'sample_rate':48000,'metadata':{'name':'Amp'"));
    save_quoted("pedal.nam", LINEAR("'receptive_field':3", "0.075,-0.05,0.0125", ",'sample_rate':48000"));
    static take unused;
    render(&unused, 1, 1, 48000, FULL_SOUND " --save-rig full.rig --embed");
}

void render(take *wet, size_t inputs, size_t outputs, int rate, const char *arguments)
{
    static float interleaved[2 * FRAMES];
    for (size_t i = 0; i < inputs * FRAMES; i++) {
        interleaved[i] = dry.samples[i % inputs][i / inputs];
    }
    write_audio("dry.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, rate, (int)inputs, interleaved, FRAMES);
    char line[512];
    snprintf(line, sizeof line, "tonewright render %s dry.wav wet.wav", arguments);
    run(line, 0, "");
    SF_INFO format;
    float *samples = read_audio("wet.wav", &format);
    assert_int_equal(format.channels, outputs);
    assert_int_equal(format.frames, FRAMES);
    for (size_t i = 0; i < outputs * FRAMES; i++) {
        wet->samples[i % outputs][i / outputs] = samples[i];
    }
    free(samples);
}

host *start_host(size_t inputs, size_t outputs, const char *path)
{
    host *self = host_create(inputs, outputs);
    assert_true(path == NULL || load_file(self, path));
    assert_true(host_activate(self, 48000));
    return self;
}

void set_value(host *self, uint32_t id, double value)
{
    host_process(self, NULL, NULL, 0, &(change){0, id, value}, 1);
}

void play(host *self, take *wet, size_t block, const change *changes, size_t count)
{
    for (size_t start = 0; start < FRAMES; start += block) {
        const size_t frames = tw_min(block, FRAMES - start);
        change due[MOST_CHANGES];
        size_t due_count = 0;
        for (; count > 0 && changes->frame < start + frames; changes++, count--) {
            due[due_count++] = (change){changes->frame - start, changes->id, changes->value};
        }
        host_process(self, (float *[]){dry.samples[0] + start, dry.samples[1] + start},
                     (float *[]){wet->samples[0] + start, wet->samples[1] + start}, frames, due, due_count);
    }
}

void assert_same_sound(const take *played, const take *expected, size_t outputs)
{
    for (size_t i = 0; i < outputs * FRAMES; i++) {
        assert_near((double)played->samples[i / FRAMES][i % FRAMES], (double)expected->samples[i / FRAMES][i % FRAMES],
                    0);
    }
    assert_true(expected->samples[outputs - 1][FRAMES / 4] != 0);
}

void assert_sounds_like(host *self, const char *arguments)
{
    static take played;
    static take expected;
    assert_true(host_activate(self, 48000));
    play(self, &played, 256, NULL, 0);
    render(&expected, 1, 1, 48000, arguments);
    assert_same_sound(&played, &expected, 1);
}

void play_until_notice(host *self, const atomic_uint *notice, const char *what)
{
    static take wet;
    for (unsigned waits = 0; *notice == 0; keep_waiting(&waits, what)) {
        play(self, &wet, 256, NULL, 0);
        host_idle(self);
    }
}

static void *keep_playing(void *context)
{
    audio_thread *audio = context;
    rng random = {7};
    while (!audio->stopping) {
        float out[2][512];
        const size_t frames = rng_between(&random, 1, COUNT_OF(out[0]));
        const tw_parameter *parameter = tw_parameter_at(rng_between(&random, 0, TW_PARAMETER_B_CABINET_GAIN));
        const change moved = {rng_between(&random, 0, frames - 1), parameter->index,
                              rng_uniform(&random, parameter->plugin_range.minimum, parameter->plugin_range.maximum)};
        const size_t before = audio->count_forbidden_calls != NULL ? audio->count_forbidden_calls() : 0;
        host_process(audio->host, (float *[]){dry.samples[0], dry.samples[1]}, (float *[]){out[0], out[1]}, frames,
                     &moved, audio->automates);
        audio->forbidden_calls += audio->count_forbidden_calls != NULL ? audio->count_forbidden_calls() - before : 0;
        audio->bad_samples += isfinite(out[0][frames - 1]) ? 0 : 1;
        audio->blocks++;
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    return NULL;
}

void start_audio(audio_thread *audio)
{
    assert_int_equal(pthread_create(&audio->thread, NULL, keep_playing, audio), 0);
}

void await_blocks(audio_thread *audio, size_t count)
{
    const size_t target = audio->blocks + count;
    for (unsigned waits = 0; audio->blocks < target; keep_waiting(&waits, "the audio thread")) {
        host_idle(audio->host);
    }
}

void stop_audio(audio_thread *audio)
{
    audio->stopping = true;
    assert_int_equal(pthread_join(audio->thread, NULL), 0);
    assert_int_equal(audio->bad_samples, 0);
}
