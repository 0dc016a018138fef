#include "kernels.h"

#if defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>
#include <string.h>

#include "classes.h"

#define KERNEL

typedef uint8x16x4_t lanes;

typedef uint8_t octets __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t words __attribute__((vector_size(16), aligned(8), may_alias));

/// Each word of `now` moved up by one, with the last of `before` coming in.
static inline words previous_words(words before, words now) { return __builtin_shufflevector(before, now, 1, 2); }

/// Deals the bytes round the four vectors, which is the order that `to_bits` needs.
static inline lanes load(const uint8_t *bytes) { return vld4q_u8(bytes); }

/// Zeros stand for the bytes past `count`, which are not touched.
static inline lanes load_part(const uint8_t *bytes, size_t count) {
  if (count >= 64) return load(bytes);
  uint8_t padded[64] = {0};
  memcpy(padded, bytes, count);
  return load(padded);
}

/// One bit for each byte that is all ones. NEON has no instruction for it, so they are shifted into one another.
static inline uint64_t to_bits(lanes flags) {
  uint8x16_t first_pairs = vsriq_n_u8(flags.val[1], flags.val[0], 1);
  uint8x16_t second_pairs = vsriq_n_u8(flags.val[3], flags.val[2], 1);
  uint8x16_t fours = vsriq_n_u8(second_pairs, first_pairs, 2);
  uint8x8_t eights = vshrn_n_u16(vreinterpretq_u16_u8(vsriq_n_u8(fours, fours, 4)), 4);
  return vget_lane_u64(vreinterpret_u64_u8(eights), 0);
}

static inline uint64_t equal(lanes chunk, uint8_t byte) {
  for (int part = 0; part < 4; part++) chunk.val[part] = vceqq_u8(chunk.val[part], vdupq_n_u8(byte));
  return to_bits(chunk);
}

static inline uint64_t at_least(lanes chunk, uint8_t byte) {
  for (int part = 0; part < 4; part++) chunk.val[part] = vcgeq_u8(chunk.val[part], vdupq_n_u8(byte));
  return to_bits(chunk);
}

static inline lanes with_bit(lanes chunk, uint8_t bit) {
  for (int part = 0; part < 4; part++) chunk.val[part] = vorrq_u8(chunk.val[part], vdupq_n_u8(bit));
  return chunk;
}

static inline classes byte_classes(lanes chunk, uint8_t delimiter, uint8_t quote) {
  lanes quote_or_end, delimiter_or_return;
  for (int part = 0; part < 4; part++) {
    octets bytes = (octets)chunk.val[part];
    quote_or_end.val[part] = (uint8x16_t)((bytes == quote) | (bytes == '\n') | (bytes == '\r'));
    delimiter_or_return.val[part] = (uint8x16_t)((bytes == delimiter) | (bytes == '\r'));
  }
  return (classes){to_bits(quote_or_end), to_bits(delimiter_or_return), ~at_least(chunk, ' ' + 1)};
}

/// The first and the second word at each of the places.
static inline void load_two_words(const void *const places[2], words *firsts, words *seconds) {
  words even = (words)vld1q_u8(places[0]);
  words odd = (words)vld1q_u8(places[1]);
  *firsts = __builtin_shufflevector(even, odd, 0, 2);
  *seconds = __builtin_shufflevector(even, odd, 1, 3);
}

/// The two lowest set bits that are left when `skipped` have been passed over.
static inline uint64_t two_bits(uint64_t bits, size_t skipped) {
  for (; skipped; skipped--) bits &= bits - 1;
  uint64_t after_first = bits & (bits - 1);
  return bits ^ (after_first & (after_first - 1));
}

/// Writes `base` plus the index of each set bit.
static inline void write_positions(uint32_t *target, uint64_t bits, uint32_t base) {
  for (; bits; bits &= bits - 1) *target++ = base + (uint32_t)__builtin_ctzll(bits);
}

#include "loops.h"

const kernel_set *kernels_neon(void) { return &kernels; }
#else
const kernel_set *kernels_neon(void) { return NULL; }
#endif
