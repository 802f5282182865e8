#ifndef GPUSPEC_SUPPORT_1
#define GPUSPEC_SUPPORT_1

#ifdef __GNUC__
#define GPUSPEC_FUNCTION static inline __attribute__((__unused__))
#else
#define GPUSPEC_FUNCTION static inline
#endif

/* Once inlined, the members that a caller leaves alone cost nothing. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define GPUSPEC_INLINE GPUSPEC_FUNCTION __attribute__((__always_inline__))
#else
#define GPUSPEC_INLINE GPUSPEC_FUNCTION
#endif

#if defined(__OPTIMIZE__) && !defined(__clang__) && __GNUC__ >= 8
#define GPUSPEC_UNROLL _Pragma("GCC unroll 256")
#else
#define GPUSPEC_UNROLL
#endif

#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define GPUSPEC_NATIVE_WORDS 1
#endif

/* The 0 of a failed check. The empty statement stops the compiler from joining checks in registers, which costs more. */
GPUSPEC_INLINE size_t gpuspec_refused(void) {
#ifdef __GNUC__
    __asm__ __volatile__("");
#endif
    return 0;
}

/* What a variant gives when it suits the values but not the room. */
#define GPUSPEC_NO_ROOM (~(size_t)0)

/* Bytes that belong to the caller. */
struct gpuspec_span {
    const uint8_t *bytes;
    size_t count;
};

/* An unsigned number of up to 8 bytes, at any address. */
GPUSPEC_INLINE uint64_t gpuspec_load(const void *in, size_t size, bool big_endian) {
    const uint8_t *bytes = (const uint8_t *)in;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

GPUSPEC_INLINE uint8_t *gpuspec_store(uint8_t *out, size_t size, bool big_endian, uint64_t number) {
    for (size_t i = 0; i < size; i++) out[big_endian ? size - 1 - i : i] = (uint8_t)(number >> 8 * i);
    return out + size;
}

GPUSPEC_INLINE uint32_t gpuspec_word(const uint8_t *bytes, size_t index) {
#ifdef GPUSPEC_NATIVE_WORDS
    uint32_t word;
    __builtin_memcpy(&word, bytes + 4 * index, 4);
    return word;
#else
    return (uint32_t)gpuspec_load(bytes + 4 * index, 4, false);
#endif
}

GPUSPEC_INLINE void gpuspec_set_word(uint8_t *bytes, size_t index, uint32_t word) {
#ifdef GPUSPEC_NATIVE_WORDS
    __builtin_memcpy(bytes + 4 * index, &word, 4);
#else
    gpuspec_store(bytes + 4 * index, 4, false, word);
#endif
}

/* A fixed part of `size` bytes as words, and back. */
GPUSPEC_INLINE void gpuspec_read(uint32_t *words, const uint8_t *bytes, size_t size) {
    const size_t whole = size / 4;
    for (size_t i = 0; i < whole; i++) words[i] = gpuspec_word(bytes, i);
    if (size % 4 != 0) words[whole] = (uint32_t)gpuspec_load(bytes + 4 * whole, size % 4, false);
}

GPUSPEC_INLINE void gpuspec_write(void *out, const uint32_t *words, size_t size) {
    uint8_t *bytes = (uint8_t *)out;
    const size_t whole = size / 4;
    GPUSPEC_UNROLL
    for (size_t i = 0; i < whole; i++) gpuspec_set_word(bytes, i, words[i]);
    if (size % 4 != 0) gpuspec_store(bytes + 4 * whole, size % 4, false, words[whole]);
}

/* Writes two words again, with a number that spans them. One store costs less than taking the number apart. */
GPUSPEC_INLINE void gpuspec_write_pair(void *out, const uint32_t *words, size_t index, uint64_t number) {
    const uint64_t pair = words[index] | (uint64_t)words[index + 1] << 32 | number;
#ifdef GPUSPEC_NATIVE_WORDS
    __builtin_memcpy((uint8_t *)out + 4 * index, &pair, 8);
#else
    gpuspec_store((uint8_t *)out + 4 * index, 8, false, pair);
#endif
}

/* Up to 32 bits that may cross from one word into the next. */
GPUSPEC_INLINE uint32_t gpuspec_bits(const uint32_t *words, size_t bit, size_t width) {
    const uint64_t both = words[bit / 32] | (uint64_t)words[(bit + width - 1) / 32] << 32;
    return (uint32_t)(both >> bit % 32 & (((uint64_t)1 << width) - 1));
}

GPUSPEC_INLINE void gpuspec_put_bits(uint32_t *words, size_t bit, size_t width, uint64_t number) {
    const uint64_t both = (number & (((uint64_t)1 << width) - 1)) << bit % 32;
    words[bit / 32] |= (uint32_t)both;
    words[(bit + width - 1) / 32] |= (uint32_t)(both >> 32);
}

GPUSPEC_INLINE void gpuspec_put_bytes(uint32_t *words, size_t at, const void *in, size_t size) {
    const uint8_t *bytes = (const uint8_t *)in;
    const size_t whole = at % 4 == 0 ? size / 4 : 0;
    GPUSPEC_UNROLL
    for (size_t i = 0; i < whole; i++) words[at / 4 + i] |= gpuspec_word(bytes, i);
    for (size_t i = 4 * whole; i < size; i++) words[(at + i) / 4] |= (uint32_t)bytes[i] << (at + i) % 4 * 8;
}

/* Replaces bits that several fields share, unless another field has given them another value. */
GPUSPEC_INLINE bool gpuspec_share(uint32_t *word, uint32_t *given, uint32_t mask, uint32_t bits) {
    if (((*word ^ bits) & *given & mask) != 0) return false;
    *word = (*word & ~mask) | bits;
    *given |= mask;
    return true;
}

/* Copies bytes, and gives the end of the copy. No `in` stands for zeros. */
GPUSPEC_INLINE uint8_t *gpuspec_copy(void *out, const void *in, size_t size) {
    uint8_t *bytes = (uint8_t *)out;
#if defined(__GNUC__) && __STDC_HOSTED__
    if (in != NULL) return (uint8_t *)__builtin_memmove(out, in, size) + size;
#endif
    for (size_t i = 0; i < size; i++) bytes[i] = in != NULL ? ((const uint8_t *)in)[i] : (uint8_t)0;
    return bytes + size;
}

/* For a member of a struct. Once unrolled, it costs nothing where the caller has left the member alone. */
GPUSPEC_INLINE bool gpuspec_is_zero(const void *in, size_t size) {
    unsigned any = 0;
    GPUSPEC_UNROLL
    for (size_t i = 0; i < size; i++) any |= ((const uint8_t *)in)[i];
    return any == 0;
}

/* How many bytes stand before the first NUL. */
GPUSPEC_FUNCTION size_t gpuspec_text_size(const void *in, size_t size) {
    size_t count = 0;
    while (count < size && ((const uint8_t *)in)[count] != 0) count++;
    return count;
}

GPUSPEC_INLINE bool gpuspec_within(uint64_t number, uint64_t low, uint64_t high) {
    return number - low <= high - low;
}

GPUSPEC_INLINE int64_t gpuspec_signed(uint64_t bits, unsigned width) {
    const uint64_t sign = (uint64_t)1 << (width - 1);
    return (bits & sign) != 0 ? -(int64_t)(~bits & (sign - 1)) - 1 : (int64_t)bits;
}

/* The conversions below give a number that no field holds where they would have to round. */
#define GPUSPEC_INEXACT ((uint64_t)1 << 62)

GPUSPEC_INLINE uint64_t gpuspec_log2(uint64_t number) {
    uint64_t power = 0;
    if (number == 0 || (number & (number - 1)) != 0) return GPUSPEC_INEXACT;
    while (number >> power != 1) power++;
    return power;
}

GPUSPEC_INLINE uint64_t gpuspec_whole(double number) {
    if (!(number > -1e18 && number < 1e18)) return GPUSPEC_INEXACT;
    const int64_t whole = (int64_t)number;
    return (double)whole < number || (double)whole > number ? GPUSPEC_INEXACT : (uint64_t)whole;
}

GPUSPEC_INLINE void gpuspec_pun(void *out, const void *in, size_t size) {
#ifdef __GNUC__
    __builtin_memcpy(out, in, size);
#else
    gpuspec_copy(out, in, size);
#endif
}

GPUSPEC_INLINE uint64_t gpuspec_f32_bits(float number) {
    uint32_t bits;
    gpuspec_pun(&bits, &number, sizeof bits);
    return bits;
}

GPUSPEC_INLINE float gpuspec_f32(uint64_t raw) {
    const uint32_t bits = (uint32_t)raw;
    float number;
    gpuspec_pun(&number, &bits, sizeof number);
    return number;
}

GPUSPEC_INLINE uint64_t gpuspec_f64_bits(double number) {
    uint64_t bits;
    gpuspec_pun(&bits, &number, sizeof bits);
    return bits;
}

GPUSPEC_INLINE double gpuspec_f64(uint64_t bits) {
    double number;
    gpuspec_pun(&number, &bits, sizeof number);
    return number;
}

GPUSPEC_FUNCTION float gpuspec_f16(uint64_t raw) {
    const uint64_t sign = raw >> 15 << 31, exponent = raw >> 10 & 0x1f, fraction = raw & 0x3ff;
    if (exponent == 0) return gpuspec_f32(sign | gpuspec_f32_bits((float)fraction / 16777216.0f));
    return gpuspec_f32(sign | (exponent == 0x1f ? 0xff : exponent + 112) << 23 | fraction << 13);
}

GPUSPEC_FUNCTION uint64_t gpuspec_f16_bits(float number) {
    const uint64_t bits = gpuspec_f32_bits(number), exponent = bits >> 23 & 0xff, fraction = bits >> 13 & 0x3ff;
    uint64_t half = bits >> 31 << 15;
    if (exponent <= 112) half |= (uint64_t)(gpuspec_f32(bits & 0x7fffffff) * 16777216.0f);
    else half |= (exponent == 0xff ? 0x1f : (exponent - 112) & 0x1f) << 10 | fraction;
    return gpuspec_f32_bits(gpuspec_f16(half)) == bits ? half : GPUSPEC_INEXACT;
}

/* A term of a length. One that would overflow is still far beyond any input. */
GPUSPEC_INLINE uint64_t gpuspec_times(uint64_t factor, uint64_t number) {
    const uint64_t most = (uint64_t)1 << 61;
    return number > most / factor ? most : factor * number;
}

/* The length of a record, or 0 unless it covers the header and lies within the input. */
GPUSPEC_INLINE size_t gpuspec_framed(uint64_t length, size_t least, size_t size) {
    return length >= least && length <= size ? (size_t)length : 0;
}

/* Whether `known + factor * n` is `length` for some n up to `most`. */
GPUSPEC_INLINE bool gpuspec_reaches(uint64_t length, uint64_t known, uint64_t factor, uint64_t most) {
    return length >= known && (length - known) % factor == 0 && (length - known) / factor <= most;
}

/* Whether the items are there, and few enough that adding up sizes cannot overflow. */
GPUSPEC_INLINE bool gpuspec_is_list(const void *items, uint64_t count) {
    return count == 0 || (items != NULL && count >> 32 == 0);
}

/* The bytes from `end` up to a multiple of `align`. */
GPUSPEC_INLINE size_t gpuspec_gap(uint64_t end, size_t align) {
    return (align - (size_t)(end % align)) % align;
}

/* What unpacking keeps of padding: nothing if it is the usual zeros. */
GPUSPEC_INLINE struct gpuspec_span gpuspec_odd(const uint8_t *bytes, size_t count, size_t usual) {
    bool is_usual = count == usual;
    for (size_t i = 0; is_usual && i < count; i++) is_usual = bytes[i] == 0;
    const struct gpuspec_span padding = {is_usual ? NULL : bytes, is_usual ? 0 : count};
    return padding;
}

/* What packing writes as padding: what was kept if that still fits, or else the usual zeros. */
GPUSPEC_INLINE struct gpuspec_span gpuspec_padding(struct gpuspec_span kept, bool fits, size_t usual) {
    const struct gpuspec_span zeros = {NULL, usual};
    return fits && kept.bytes != NULL && gpuspec_is_list(kept.bytes, kept.count) ? kept : zeros;
}

GPUSPEC_INLINE bool gpuspec_ends_text(struct gpuspec_span padding) {
    return padding.bytes == NULL || padding.count == 0 || padding.bytes[0] == 0;
}

#endif
