// Uses the example's amp under the audio interrupt, in the folder that make_models filled.
#include "amp.h"
#include "board.h"
#include "core/check.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    PERIOD = 20 * BOARD_BLOCK, ///< Of the sine that is played.
    BLOCKS_TO_FORGET = 160,    ///< The fade, and the longest past of these models.
    LONGEST_GAP = 10,
    SLOT_SIZE = 64 * 1024,
    PAGE_SIZE = 256,
    ERASED = 0xFF,
    MOST_STACK = 4000
};

static unsigned char playing_ram[110000];
static unsigned char loading_ram[120000];
static const amp_memory memory = {playing_ram, sizeof playing_ram, loading_ram, sizeof loading_ram};
static unsigned char slot[SLOT_SIZE];
static tw_error error;

/// What the callback has put out since listen().
typedef struct heard {
    float peak, steepest;
    size_t blocks, silent_blocks, unlike_last_period;
} heard;

static heard so_far;
static atomic_bool starts_afresh;
static float sine[PERIOD];
static float last_period[PERIOD];

static void play_sine(const float *guitar, float *out, size_t frames)
{
    static size_t phase;
    (void)guitar;
    so_far = atomic_exchange(&starts_afresh, false) ? (heard){0} : so_far;
    amp_play(sine + phase, out, frames);
    for (size_t i = 0; i < frames; i++, phase = (phase + 1) % PERIOD) {
        CHECK(isfinite(out[i]));
        so_far.peak = fmaxf(so_far.peak, fabsf(out[i]));
        so_far.steepest = fmaxf(so_far.steepest, fabsf(out[i] - last_period[(phase + PERIOD - 1) % PERIOD]));
        so_far.unlike_last_period += out[i] != last_period[phase];
        last_period[phase] = out[i];
    }
    so_far.blocks++;
    so_far.silent_blocks += out[0] == 0 && out[frames - 1] == 0;
}

static void listen(void)
{
    atomic_store(&starts_afresh, true);
}

static heard hear(size_t blocks)
{
    board_wait(blocks);
    return so_far;
}

static heard hear_a_period(void)
{
    listen();
    return hear(PERIOD / BOARD_BLOCK);
}

/// Returns the file's size. The rest of the slot is erased.
static size_t write_slot(const char *path)
{
    memset(slot, ERASED, sizeof slot);
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    const size_t size = fread(slot, 1, sizeof slot, file);
    fclose(file);
    return size;
}

static bool change(const amp_memory *room, size_t size)
{
    amp_model found;
    const bool changed = amp_change(room, slot, size, &found, &error);
    CHECK(changed == (error.status == TW_OK) && changed == (error.message[0] == '\0'));
    return changed;
}

static void check_no_model_is_silence(void)
{
    memset(slot, ERASED, sizeof slot);
    CHECK(!change(&memory, sizeof slot) && error.status == TW_ERR_UNKNOWN_FORMAT);
    CHECK(strstr(error.message, "erased") != NULL);
    CHECK(hear_a_period().peak == 0);
}

/// Returns for how many blocks the sound was gone.
static size_t check_change_has_no_click(const char *path)
{
    const heard before = hear_a_period();
    write_slot(path);
    listen();
    CHECK(change(&memory, sizeof slot));
    const heard during = hear(BLOCKS_TO_FORGET);
    const heard after = hear_a_period();
    CHECK(after.peak > 0 && after.peak != before.peak);
    // A cut from one to the other would be a step of the order of the peak.
    const float peak = fmaxf(before.peak, after.peak);
    CHECK(during.peak < 2 * peak && during.steepest < peak / 50);
    case_number++;
    return during.silent_blocks;
}

static void check_model_comes_back_the_same(const char *path, const char *other)
{
    static float first_time[PERIOD];
    check_change_has_no_click(path);
    memcpy(first_time, last_period, sizeof first_time);
    const size_t gap = check_change_has_no_click(other);
    printf("Changing to %s leaves a gap of %zu blocks\n", other, gap);
    CHECK(gap <= LONGEST_GAP);
    check_change_has_no_click(path);
    CHECK(memcmp((const void *)first_time, (const void *)last_period, sizeof first_time) == 0);
}

/// The second change comes at each stage of the first one's fade in. `path` is the model that is playing.
static void check_quick_changes_have_no_click(const char *path)
{
    const heard before = hear_a_period();
    const size_t size = write_slot(path);
    listen();
    for (case_number = 0; case_number <= AMP_FADE_FRAMES / BOARD_BLOCK; case_number++) {
        CHECK(change(&memory, size));
        CHECK(hear(case_number).steepest < before.peak / 50);
    }
    CHECK(hear(BLOCKS_TO_FORGET).steepest < before.peak / 50);
}

static void check_unsuitable_models_are_refused(void)
{
    write_slot("stereo.namb");
    CHECK(!change(&memory, sizeof slot) && strstr(error.message, "not mono") != NULL);
    write_slot("A2 full.namb");
    CHECK(!change(&memory, sizeof slot) && strstr(error.message, "and there are 110000") != NULL);
    write_slot("A2 lite.namb");
    for (size_t size = 20000; size > 0; size = size * 3 / 4) {
        CHECK(!change(&(amp_memory){playing_ram, sizeof playing_ram, loading_ram, size}, sizeof slot));
        CHECK(error.status == TW_ERR_NO_MEMORY);
    }
}

static void check_damage_is_refused(const char *path)
{
    static unsigned char whole[SLOT_SIZE];
    const size_t size = write_slot(path);
    memcpy(whole, slot, size);
    for (case_number = 0; case_number < size; case_number += case_number < 100 ? 1 : 61) {
        slot[case_number] ^= (unsigned char)(1U << case_number % 8);
        CHECK(!change(&memory, sizeof slot));
        slot[case_number] = whole[case_number];
    }
    for (case_number = 0; case_number < size - PAGE_SIZE; case_number += PAGE_SIZE) {
        CHECK(!change(&memory, case_number));
        char start[32];
        snprintf(start, sizeof start, "the file has %zu bytes", case_number);
        CHECK(case_number == 0 || strstr(error.message, start) == error.message);
        memset(slot + case_number, 0, PAGE_SIZE);
        CHECK(!change(&memory, sizeof slot));
        memset(slot + case_number, ERASED, size - case_number); // The power failed while it was written.
        CHECK(!change(&memory, sizeof slot));
        memcpy(slot, whole, size);
    }
}

int main(void)
{
    for (size_t i = 0; i < PERIOD; i++) {
        sine[i] = 0.5F * cosf(6.2831853F * (float)i / PERIOD);
    }
    board_start_audio(play_sine);
    check_no_model_is_silence();
    check_change_has_no_click("LSTM feather.namb");
    check_model_comes_back_the_same("A1 nano.namb", "A2 lite.namb");
    check_quick_changes_have_no_click("A1 nano.namb");

    listen();
    check_unsuitable_models_are_refused();
    check_damage_is_refused("A2 lite.namb");
    check_damage_is_refused("A2 lite, weights only.namb");
    const heard meanwhile = hear(1);
    CHECK(meanwhile.blocks > 100 && meanwhile.peak > 0 && meanwhile.unlike_last_period == 0);

    printf("Models change without a click and damaged ones are refused, in %zu bytes of stack\n", board_stack_used());
    CHECK(board_stack_used() <= MOST_STACK);

    // The deepest nesting that a file may have needs more, which also shows that the measure works.
    check_change_has_no_click("nested.namb");
    CHECK(board_stack_used() > MOST_STACK && board_stack_used() < 12000);
    return EXIT_SUCCESS;
}
