/* Answers each line of its input with what the generated code makes of it. Every buffer has just the size that the
 * code is told, and an odd address, so that the sanitizers see a stray or a misaligned access. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef size_t (*packer)(void *out, size_t room, const void *value);

struct subject {
    size_t size;
    const void *defaults;
    packer pack;
    size_t (*unpack)(const void *in, size_t size, void *value);
    void (*show)(void *value);
};

#define ADAPT(name, initial) \
    static const struct name name##_initial = initial; \
    static size_t name##_packer(void *out, size_t room, const void *v) { return name##_pack(out, room, v); } \
    static size_t name##_unpacker(const void *in, size_t size, void *v) { return name##_unpack(in, size, v); }
#define SUBJECT(name) {sizeof(struct name), &name##_initial, name##_packer, name##_unpacker, name##_show}

extern const struct subject subjects[];
void frame(const uint8_t *bytes, size_t size, unsigned engine);

void show_bytes(const void *bytes, size_t size) {
    putchar(' ');
    for (size_t i = 0; i < size; i++) printf("%02x", ((const uint8_t *)bytes)[i]);
}

void show_integer(uint64_t number) { printf(" %llx", (unsigned long long)number); }
void show_signed(int64_t number) { show_integer((uint64_t)number); }
void show_float(float number) { show_integer(gpuspec_f32_bits(number)); }
void show_double(double number) { show_integer(gpuspec_f64_bits(number)); }

static uint8_t *odd_buffer(size_t size) { return (uint8_t *)memset(malloc(size + 1), 0xa5, size + 1) + 1; }

static void show_packed(packer pack, const void *value) {
    static uint8_t plenty[1 << 21];
    const size_t size = pack(plenty, sizeof plenty, value);
    show_bytes(plenty, size);
    if (size == 0) return;
    uint8_t *exact = odd_buffer(size), *tight = odd_buffer(size - 1);
    assert(pack(exact, size, value) == size && memcmp(exact, plenty, size) == 0);
    assert(pack(tight, size - 1, value) == 0);
    for (size_t i = 0; i + 1 < size; i++) assert(tight[i] == 0xa5);
}

static void round_trip(const struct subject *subject, const uint8_t *bytes, size_t size) {
    void *value = memset(malloc(subject->size), 0xa5, subject->size);
    const size_t used = subject->unpack(bytes, size, value);
    printf("%zu", used);
    if (used == 0) return;
    show_packed(subject->pack, value);
    /* Showing turns each list of records from bytes into structs. */
    subject->show(value);
    show_packed(subject->pack, value);
}

int main(void) {
    char task;
    unsigned index, byte;
    size_t size;
    while (scanf(" %c %u %zu", &task, &index, &size) == 3) {
        uint8_t *bytes = odd_buffer(size);
        for (size_t i = 0; i < size && scanf("%2x", &byte) == 1; i++) bytes[i] = (uint8_t)byte;
        if (task == 'U') round_trip(&subjects[index], bytes, size);
        if (task == 'D') show_packed(subjects[index].pack, subjects[index].defaults);
        if (task == 'F') frame(bytes, size, index);
        putchar('\n');
    }
    return 0;
}
