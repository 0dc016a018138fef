// The loops, written once over 64 bytes at a time. The including file defines KERNEL; the types `lanes`, `octets` and
// `words`; and load, load_part, equal, at_least, with_bit, byte_classes, previous_words, load_two_words, two_bits and
// write_positions.

#define STEP KERNEL static inline __attribute__((always_inline))

STEP uint64_t first_bits(size_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }
STEP uint64_t without_lowest(uint64_t bits) { return bits & (bits - 1); }
STEP uint64_t up_to_lowest(uint64_t bits) { return bits ^ (bits - 1); }
STEP size_t lowest_bit(uint64_t bits) { return bits ? (size_t)__builtin_ctzll(bits) : 64; }
STEP size_t bit_count(uint64_t bits) { return (size_t)__builtin_popcountll(bits); }

STEP uint64_t word_at(const uint8_t *bytes) {
  uint64_t word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return word;
}

#include "classify.h"

#include "columns.h"
#include "numbers.h"
#include "records.h"
#include "search.h"
#include "utf8.h"

static const kernel_set kernels = {survey, split, mark, gather, read_numbers, read_keys, is_utf8, contains, has_run};
