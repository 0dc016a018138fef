#include "kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#include "classes.h"

#define KERNEL __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))

typedef struct {
  __m256i low, high;
} lanes;

typedef uint8_t octets __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint64_t words __attribute__((vector_size(32), aligned(8), may_alias));

/// Each word of `now` moved up by one, with the last of `before` coming in.
KERNEL static inline words previous_words(words before, words now) {
  return __builtin_shufflevector(before, now, 3, 4, 5, 6);
}

KERNEL static inline lanes load(const uint8_t *bytes) {
  return (lanes){_mm256_loadu_si256((const __m256i *)bytes), _mm256_loadu_si256((const __m256i *)(bytes + 32))};
}

/// Zeros stand for the bytes past `count`, which are not touched.
KERNEL static inline lanes load_part(const uint8_t *bytes, size_t count) {
  if (count >= 64) return load(bytes);
  uint8_t padded[64] = {0};
  memcpy(padded, bytes, count);
  return load(padded);
}

KERNEL static inline uint64_t same_bytes(lanes left, lanes right) {
  uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(left.low, right.low));
  return low | (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(left.high, right.high)) << 32;
}

KERNEL static inline uint64_t equal(lanes chunk, uint8_t byte) {
  __m256i wanted = _mm256_set1_epi8((char)byte);
  return same_bytes(chunk, (lanes){wanted, wanted});
}

KERNEL static inline uint64_t at_least(lanes chunk, uint8_t byte) {
  __m256i floor = _mm256_set1_epi8((char)byte);
  return same_bytes(chunk, (lanes){_mm256_max_epu8(chunk.low, floor), _mm256_max_epu8(chunk.high, floor)});
}

KERNEL static inline lanes with_bit(lanes chunk, uint8_t bit) {
  __m256i bits = _mm256_set1_epi8((char)bit);
  return (lanes){_mm256_or_si256(chunk.low, bits), _mm256_or_si256(chunk.high, bits)};
}

KERNEL static inline classes half_classes(octets half, uint8_t delimiter, uint8_t quote) {
  __m256i returns = (__m256i)(half == '\r');
  __m256i quote_or_end = (__m256i)((half == quote) | (half == '\n')) | returns;
  __m256i delimiter_or_return = (__m256i)(half == delimiter) | returns;
  // Taken from 0xA0, only a byte of at most 0x20 leaves the top bit set.
  __m256i low = _mm256_subs_epu8(_mm256_set1_epi8((char)(0x80 + ' ')), (__m256i)half);
  return (classes){(uint32_t)_mm256_movemask_epi8(quote_or_end), (uint32_t)_mm256_movemask_epi8(delimiter_or_return),
                   (uint32_t)_mm256_movemask_epi8(low)};
}

KERNEL static inline classes byte_classes(lanes chunk, uint8_t delimiter, uint8_t quote) {
  classes first = half_classes((octets)chunk.low, delimiter, quote);
  classes second = half_classes((octets)chunk.high, delimiter, quote);
  return (classes){first.quote_or_end | second.quote_or_end << 32,
                   first.delimiter_or_return | second.delimiter_or_return << 32, first.low | second.low << 32};
}

/// The first and the second word at each of the places.
KERNEL static inline void load_two_words(const void *const places[4], words *firsts, words *seconds) {
  __m256i even = _mm256_loadu2_m128i(places[2], places[0]);
  __m256i odd = _mm256_loadu2_m128i(places[3], places[1]);
  *firsts = (words)_mm256_unpacklo_epi64(even, odd);
  *seconds = (words)_mm256_unpackhi_epi64(even, odd);
}

/// The two lowest set bits that are left when `skipped` have been passed over.
KERNEL static inline uint64_t two_bits(uint64_t bits, size_t skipped) { return _pdep_u64(3ULL << skipped, bits); }

/// Writes `base` plus the index of each set bit, and perhaps some entries more.
KERNEL static inline void write_positions(uint32_t *target, uint64_t bits, uint32_t base) {
  do {
#pragma clang loop unroll(full)
    for (int entry = 0; entry < 8; entry++) {
      // Stored one by one: gathering them into a vector first is slower.
      ((volatile uint32_t *)target)[entry] = base + (uint32_t)_tzcnt_u64(bits);
      bits = _blsr_u64(bits);
    }
    target += 8;
  } while (bits);
}

#include "loops.h"

const kernel_set *kernels_avx2(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &kernels : NULL;
}
#else
const kernel_set *kernels_avx2(void) { return NULL; }
#endif
