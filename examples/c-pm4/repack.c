/* Unpacks each packet of a gfx11 stream and packs it again, from standard input to standard output. */
#include <stdio.h>

#include "pm4_gfx11.h"

static uint8_t in[1 << 24], out[1 << 17];

static size_t repack(enum pm4_gfx11_packet_kind kind, const uint8_t *packet, size_t size) {
    switch (kind) {
#define REPACK(KIND, name) \
    case KIND: { \
        struct name value; \
        return name##_unpack(packet, size, &value) != 0 ? name##_pack(out, sizeof out, &value) : 0; \
    }
        PM4_GFX11_EACH_PACKET(REPACK)
    default: return 0;
    }
}

int main(void) {
    const size_t end = fread(in, 1, sizeof in, stdin);
    if (!feof(stdin)) {
        fprintf(stderr, "repack: cannot read the input, or it has %zu bytes or more\n", sizeof in);
        return 1;
    }
    for (size_t at = 0; at < end;) {
        enum pm4_gfx11_packet_kind kind;
        const size_t size = pm4_gfx11_frame(in + at, end - at, PM4_GFX11_ANY_ENGINE, &kind);
        const size_t packed = size == 0 ? 0 : repack(kind, in + at, size);
        if (packed == 0) {
            fprintf(stderr, "repack: the packet at 0x%zx is damaged\n", at);
            return 1;
        }
        fwrite(out, 1, packed, stdout);
        at += size;
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
