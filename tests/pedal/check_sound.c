// Usage: check_sound IN.wav EXPECTED.wav FRAMES PLAYING LOADING. Plays the model in the flash slot, in buffers of the
// sizes that "info --memory" gave, and compares it with the reference engine's output. The files are the corpus's.
#include "board.h"
#include "core/firmware_buffers.h"

enum { HEADER_SIZE = 44, MOST_FRAMES = 48000 };

static void read_samples(const char *path, float *samples, size_t frames)
{
    FILE *file = fopen(path, "rb");
    char header[HEADER_SIZE];
    CHECK(file != NULL && fread(header, sizeof header, 1, file) == 1);
    CHECK(memcmp(header + HEADER_SIZE - 8, "data", 4) == 0);
    CHECK(fread(samples, sizeof *samples, frames, file) == frames);
    fclose(file);
}

int main(int argc, char **argv)
{
    static unsigned char buffer[15 << 20];
    static float samples[MOST_FRAMES];
    static float expected[MOST_FRAMES];
    CHECK(argc == 6);
    const size_t frames = strtoul(argv[3], NULL, 10);
    CHECK(frames > 0 && frames <= MOST_FRAMES && frames % BOARD_BLOCK == 0);
    read_samples(argv[1], samples, frames);
    read_samples(argv[2], expected, frames);
    const tw_firmware_memory told = {sizeof told, strtoul(argv[4], NULL, 10), strtoul(argv[5], NULL, 10)};
    tw_engine *engine = start_in_firmware_buffers(board_slot, sizeof board_slot, told, buffer, sizeof buffer);
    for (size_t done = 0; done < frames; done += BOARD_BLOCK) {
        tw_engine_process(engine, samples + done, samples + done, BOARD_BLOCK);
    }

    double mean = 0;
    for (size_t i = 0; i < frames; i++) {
        mean += (double)expected[i] / (double)frames;
    }
    double error = 0;
    double variance = 0;
    for (size_t i = 0; i < frames; i++) {
        const double difference = (double)samples[i] - (double)expected[i];
        error += difference * difference;
        variance += ((double)expected[i] - mean) * ((double)expected[i] - mean);
    }
    const double energy = variance + mean * mean * (double)frames;
    printf("ESR %.1e\n", error / energy);
    // Some models give almost pure DC, which the ESR alone would let an engine match without listening.
    CHECK(error <= 1e-9 * energy && error <= 1e-5 * variance);
    return EXIT_SUCCESS;
}
