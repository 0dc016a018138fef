#include "kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#include "classes.h"

#define KERNEL __attribute__((target("avx512f,avx512bw,avx512vbmi2,avx512vpopcntdq,bmi,bmi2,lzcnt,popcnt")))

typedef __m512i lanes;

typedef uint8_t octets __attribute__((vector_size(64), aligned(1), may_alias));
typedef uint64_t words __attribute__((vector_size(64), aligned(8), may_alias));

/// Each word of `now` moved up by one, with the last of `before` coming in.
KERNEL static inline words previous_words(words before, words now) {
  return __builtin_shufflevector(before, now, 7, 8, 9, 10, 11, 12, 13, 14);
}

KERNEL static inline lanes load(const uint8_t *bytes) { return _mm512_loadu_si512(bytes); }

/// Zeros stand for the bytes past `count`, which are not touched.
KERNEL static inline lanes load_part(const uint8_t *bytes, size_t count) {
  return _mm512_maskz_loadu_epi8(count >= 64 ? ~0ULL : (1ULL << count) - 1, bytes);
}

KERNEL static inline uint64_t equal(lanes chunk, uint8_t byte) {
  return _mm512_cmpeq_epi8_mask(chunk, _mm512_set1_epi8((char)byte));
}

KERNEL static inline uint64_t at_least(lanes chunk, uint8_t byte) {
  return _mm512_cmpge_epu8_mask(chunk, _mm512_set1_epi8((char)byte));
}

KERNEL static inline lanes with_bit(lanes chunk, uint8_t bit) { return _mm512_or_si512(chunk, _mm512_set1_epi8((char)bit)); }

KERNEL static inline classes byte_classes(lanes chunk, uint8_t delimiter, uint8_t quote) {
  uint64_t returns = equal(chunk, '\r');
  return (classes){equal(chunk, quote) | equal(chunk, '\n') | returns, equal(chunk, delimiter) | returns,
                   ~at_least(chunk, ' ' + 1)};
}

KERNEL static inline words load_every_other(const void *const *places) {
  __m256i low = _mm256_loadu2_m128i(places[2], places[0]);
  __m256i high = _mm256_loadu2_m128i(places[6], places[4]);
  return (words)__builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

/// The first and the second word at each of the places.
KERNEL static inline void load_two_words(const void *const places[8], words *firsts, words *seconds) {
  words even = load_every_other(places);
  words odd = load_every_other(places + 1);
  *firsts = __builtin_shufflevector(even, odd, 0, 8, 2, 10, 4, 12, 6, 14);
  *seconds = __builtin_shufflevector(even, odd, 1, 9, 3, 11, 5, 13, 7, 15);
}

/// The two lowest set bits that are left when `skipped` have been passed over.
KERNEL static inline uint64_t two_bits(uint64_t bits, size_t skipped) { return _pdep_u64(3ULL << skipped, bits); }

/// Writes `base` plus the index of each set bit, and perhaps some entries more.
KERNEL static inline void write_positions(uint32_t *target, uint64_t bits, uint32_t base) {
  const __m512i indexes = _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
                                          0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
  __m512i found = _mm512_maskz_compress_epi8(bits, indexes), bases = _mm512_set1_epi32((int)base);
  int left = __builtin_popcountll(bits);
  do {
    _mm512_storeu_si512(target, _mm512_add_epi32(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(found)), bases));
    found = _mm512_alignr_epi32(found, found, 4);
    target += 16;
    left -= 16;
  } while (left > 0);
}

#include "loops.h"

const kernel_set *kernels_avx512(void) {
  return __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vbmi2") ? &kernels : NULL;
}
#else
const kernel_set *kernels_avx512(void) { return NULL; }
#endif
