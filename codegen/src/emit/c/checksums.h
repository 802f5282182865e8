#ifndef GPUSPEC_CHECKSUMS_1
#define GPUSPEC_CHECKSUMS_1

enum gpuspec_algorithm {
    GPUSPEC_ODD_PARITY,
    GPUSPEC_EVEN_PARITY,
    GPUSPEC_SUM,
    GPUSPEC_ZERO_SUM,
    GPUSPEC_XOR,
    GPUSPEC_INTERNET,
    GPUSPEC_CRC32
};

GPUSPEC_INLINE uint64_t gpuspec_parity(enum gpuspec_algorithm algorithm, uint64_t bits) {
    for (unsigned half = 32; half != 0; half /= 2) bits ^= bits >> half;
    return (algorithm == GPUSPEC_ODD_PARITY ? ~bits : bits) & 1;
}

/* Covers the bytes from `start` up to `end`, as far as the record has them, in units of `unit` bytes.
 * The checksum's own bits, which are `own_mask` from byte `own` on, count as 0. */
GPUSPEC_FUNCTION uint64_t gpuspec_checksum(enum gpuspec_algorithm algorithm, const uint8_t *bytes, size_t size,
                                           size_t start, size_t end, size_t unit, bool big_endian, size_t own,
                                           uint64_t own_mask) {
    const uint64_t most = ((uint64_t)1 << 8 * unit) - 1;
    uint64_t sum = 0, exclusive = 0, crc = 0xffffffff;
    for (size_t i = start; i < end && i < size; i++) {
        const uint64_t byte = bytes[i] & ~(i >= own && i - own < 8 ? own_mask >> 8 * (i - own) : 0);
        const size_t place = big_endian ? unit - 1 - (i - start) % unit : (i - start) % unit;
        sum += byte << 8 * place;
        exclusive ^= byte << 8 * place;
        crc ^= byte;
        for (int bit = 0; algorithm == GPUSPEC_CRC32 && bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    switch (algorithm) {
    case GPUSPEC_SUM: return sum & most;
    case GPUSPEC_ZERO_SUM: return (0 - sum) & most;
    case GPUSPEC_XOR: return exclusive;
    case GPUSPEC_CRC32: return crc ^ 0xffffffff;
    case GPUSPEC_INTERNET:
        while (sum > most) sum = (sum & most) + (sum >> 16);
        return ~sum & most;
    default: return gpuspec_parity(algorithm, exclusive);
    }
}

#endif
