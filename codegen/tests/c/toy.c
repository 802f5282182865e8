/* Uses the headers of specs/toy.yaml as a driver would, in C and in C++. Every word here was worked out by hand. */
#include "toy_one.h"
#include "toy_two.h"

#include <assert.h>
#include <string.h>

static uint32_t out[8];

#define PACKS(record, value, ...) \
    do { \
        const uint32_t words[] = {__VA_ARGS__}; \
        assert(record##_pack(out, sizeof out, &value) == sizeof words && memcmp(out, words, sizeof words) == 0); \
    } while (0)

#define REFUSES(member, wrong) \
    do { \
        struct toy_one_draw bad = TOY_ONE_DRAW_DEFAULTS; \
        bad.member = wrong; \
        out[0] = 0; \
        assert(toy_one_draw_pack(out, sizeof out, &bad) == 0 && out[0] == 0); \
    } while (0)

static void values(void) {
    struct toy_one_draw draw = TOY_ONE_DRAW_DEFAULTS;
    PACKS(toy_one_draw, draw, 0x105, 0x10000005, 0, 0, 0, 0);
    draw._3d = true;
    draw.bias = -128;
    draw.width = 256;
    draw.tile = 512;
    draw.threads = 8;
    draw.address = 0xfffffffffffc;
    draw.size_t_ = 0x10000;
    draw.scale = -2.0f;
    draw.lod = -1.5;
    PACKS(toy_one_draw, draw, 0x105, 0x87ff8015, 0xfffffffc, 0xffff, 0x10000, 0x0e80c000);

    struct toy_two_draw later = TOY_TWO_DRAW_DEFAULTS;
    later.size_t_ = 0x10000;
    assert(toy_two_draw_pack(out, sizeof out, &later) == 0);
}

static void refusals(void) {
    REFUSES(class_, 16);
    REFUSES(class_, 0x100000001);
    REFUSES(bias, 128);
    REFUSES(bias, -129);
    REFUSES(width, 0);
    REFUSES(width, 257);
    REFUSES(tile, 2);
    REFUSES(tile, 12);
    REFUSES(tile, 1024);
    REFUSES(threads, 5);
    REFUSES(address, 2);
    REFUSES(address, 0x1000000000000);
    REFUSES(size_t_, 0x100000000);
    REFUSES(scale, 0.1f);
    REFUSES(scale, 65536.0f);
    REFUSES(lod, 8.0);
    REFUSES(lod, 0.001);
    REFUSES(lod, 1e300);
    REFUSES(_reserved[0], 1 << 8);
}

static void variants_and_overlaps(void) {
    struct toy_one_signal signal = TOY_ONE_SIGNAL_DEFAULTS;
    signal.low = true;
    PACKS(toy_one_signal, signal, 0x201, 1);
    signal._has_value = true;
    PACKS(toy_one_signal, signal, 0x202, 1, 0);
    signal._has_value = false;
    signal.value = 6;
    signal.mask = 3;
    PACKS(toy_one_signal, signal, 0x202, 3, 6);
    signal.mask = 2;
    assert(toy_one_signal_pack(out, sizeof out, &signal) == 0);

    /* The first word would make it the other variant. */
    const uint32_t marker = 7;
    struct toy_one_tagged tagged = TOY_ONE_TAGGED_DEFAULTS;
    tagged.words = &marker;
    tagged.words_count = 1;
    assert(toy_one_tagged_pack(out, sizeof out, &tagged) == 0);
}

static void lists(void) {
    static struct toy_one_pair pairs[256] = {TOY_ONE_PAIR_DEFAULTS, {1, 2}};
    static uint32_t plenty[300];
    struct toy_one_set set = TOY_ONE_SET_DEFAULTS;
    set.pairs_count = 2;
    assert(toy_one_set_pack(out, sizeof out, &set) == 0);
    set.pairs = pairs;
    PACKS(toy_one_set, set, 0x302, 0x90000, 0x20001);
    set.pairs_count = 255;
    assert(toy_one_set_pack(plenty, sizeof plenty, &set) == 1024);
    set.pairs_count = 256;
    assert(toy_one_set_pack(plenty, sizeof plenty, &set) == 0);
    set.pairs_count = SIZE_MAX / 4 + 2;
    assert(toy_one_set_pack(plenty, sizeof plenty, &set) == 0);
    set.pairs_count = 2;
    pairs[1].key = 0x10000;
    assert(toy_one_set_pack(out, sizeof out, &set) == 0);
}

int main(void) {
    assert(TOY_ONE_MODE_3D == 0xffffffff && TOY_ONE_MODE_NULL == 1);
    assert(TOY_ONE_SET_OPCODE == 3 && TOY_ONE_DRAW_SIZE == 24 && TOY_ONE_REG_CONTROL == 0x100);
    assert(TOY_ONE_REG_CONTROL__LEVEL_SHIFT == 4 && TOY_ONE_REG_CONTROL__LEVEL_MASK == 0xff0);
    values();
    refusals();
    variants_and_overlaps();
    lists();
    return 0;
}
