// Automatic quality, with a clock that says how long each block took.
#include "player/stage.h"

static const double FULL = 1;
static const double LITE = 0.25; ///< Its gain, and also its share of the full size's work.

static struct machine {
    player *self;
    double time, load;
    heard output;
    unsigned changes;
} machine;

static double read_clock(void *context)
{
    (void)context;
    machine.time += machine.load * BLOCK / RATE; // It is read as a block begins, and as it ends.
    return machine.time;
}

static int start(void **state)
{
    (void)state;
    machine = (struct machine){.self = start_bare((player_options){.host_works = true, .clock = read_clock}),
                               .output.last = FULL};
    load(machine.self, PLAYER_MODEL, "sizes.nam");
    player_set_auto_quality(machine.self, true);
    return 0;
}

static int end(void **state)
{
    (void)state;
    player_free(machine.self);
    return 0;
}

/// `full_load` is the share of a block's time that the full size takes. Returns the gain at the end.
static double play(double seconds, double full_load)
{
    for (size_t block = 0; block < (size_t)(seconds * RATE / BLOCK); block++) {
        const bool was_full = machine.output.last > 0.5;
        machine.load = full_load * (was_full ? FULL : LITE);
        machine.output = play_steady(machine.self, 1.5 * BLOCK / RATE, machine.output);
        machine.changes += was_full != (machine.output.last > 0.5);
    }
    assert_true(machine.output.largest_step < 0.005);
    return machine.output.last;
}

static void it_drops_near_the_deadline_and_returns_when_there_is_room(void **state)
{
    (void)state;
    assert_near(play(5, 0.4), FULL, 0);
    assert_near((double)player_take_meters(machine.self).cpu, 0.4, 0.01);
    assert_near(play(0.7, 0.9), LITE, 0);
    assert_true(player_take_meters(machine.self).reduced);
    assert_near(player_parameter(machine.self, TW_PARAMETER_QUALITY), 1, 0);
    assert_near(play(20, 0.9), LITE, 0);
    assert_near(play(7, 0.4), FULL, 0);
    assert_int_equal(machine.changes, 2);
}

static void a_few_slow_blocks_change_nothing(void **state)
{
    (void)state;
    for (int i = 0; i < 20; i++) {
        play(0.5, 0.6);
        play(0.02, 3);
    }
    assert_int_equal(machine.changes, 0);
}

static void it_returns_after_trouble_too_short_to_measure(void **state)
{
    (void)state;
    play(5, 0.4);
    assert_near(play(0.7, 0.9), LITE, 0);
    assert_near(play(35, 0.4), FULL, 0);
}

static void a_machine_at_its_limit_does_not_hunt(void **state)
{
    (void)state;
    for (int i = 0; i < 60; i++) {
        play(5, i % 2 == 0 ? 0.8 : 0.7);
    }
    assert_int_equal(machine.changes, 1);
}

static void trouble_that_keeps_coming_back_makes_it_wait_longer(void **state)
{
    (void)state;
    unsigned early = 0;
    for (int i = 0; i < 40; i++) {
        play(3, 0.9);
        play(12, 0.4);
        early = i < 20 ? machine.changes : early;
    }
    assert_in_range(early, 3, 7);
    assert_in_range(machine.changes - early, 0, 2);
}

static void it_is_off_unless_asked_for(void **state)
{
    (void)state;
    assert_near(play(1, 2), LITE, 0);
    player_set_auto_quality(machine.self, false);
    assert_near(play(2, 2), FULL, 0);
}

int main(void)
{
    prepare_stage("auto_quality");
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, end)
    const struct CMUnitTest tests[] = {
        TEST(it_drops_near_the_deadline_and_returns_when_there_is_room),
        TEST(a_few_slow_blocks_change_nothing),
        TEST(it_returns_after_trouble_too_short_to_measure),
        TEST(a_machine_at_its_limit_does_not_hunt),
        TEST(trouble_that_keeps_coming_back_makes_it_wait_longer),
        TEST(it_is_off_unless_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
