// Reads short numbers, one in each word of a vector. `ShortDigits` is the portable twin.

typedef uint16_t pairs __attribute__((vector_size(sizeof(words))));
typedef uint32_t fours __attribute__((vector_size(sizeof(words))));

/// As in NumberKey.swift.
enum { SCALE_SHIFT = 54, SCALE_BIAS = 255 };
static const uint64_t zero_key = 1ULL << 63;
/// A key has sixteen digits, and a word only the first eight.
static const uint64_t later_key_digits = 100000000;

typedef struct {
  /// The value of one digit in each byte: the first lowest, after as many zeros as make eight.
  words digits;
  /// How many of them follow the mark.
  words places;
  /// All ones or all zeros.
  words is_negative, is_short;
} short_numbers;

STEP words choose(words mask, words if_set, words if_clear) { return (mask & if_set) | (~mask & if_clear); }

STEP words with_sign(words sizes, words is_negative) { return (sizes ^ is_negative) - is_negative; }

/// The one byte of each word that is not zero, if any.
STEP words only_byte(words bytes) {
  for (int shift = 32; shift >= 8; shift /= 2) bytes |= bytes >> shift;
  return bytes & 0xFF;
}

/// Neighbouring digits are joined into pairs, fours and then all eight.
STEP words value_of(words digits) {
  pairs by_two = (pairs)digits * (10 << 8 | 1) >> 8;
  words by_four = (words)((fours)by_two * (100 << 16 | 1) >> 16);
  return (by_four & UINT32_MAX) * 10000 + (by_four >> 32);
}

STEP const uint8_t *readable_start(const volatile kernel_cell *cell) {
  static const uint8_t nothing[16];
  // Volatile keeps this a plain load: taking it out of the vector of lengths is slower.
  const uint8_t *start = cell->start;
  return start ? start : nothing;
}

/// A sign and up to eight digits with at most one mark, from each of LANE_WORDS cells.
STEP short_numbers read_short(const kernel_cell *cells, uint8_t mark) {
  const void *places[LANE_WORDS];
  for (int lane = 0; lane < LANE_WORDS; lane++) places[lane] = cells + lane;
  words starts, lengths;
  load_two_words(places, &starts, &lengths);
  for (int lane = 0; lane < LANE_WORDS; lane++) places[lane] = readable_start(cells + lane);
  words head, tail;
  load_two_words(places, &head, &tail);
  words is_negative = (words)((head & 0xFF) == '-');
  lengths += is_negative;
  words values = (words)((octets)choose(is_negative, head >> 8 | tail << 56, head) ^ '0') << (-lengths * 8 & 63);
  words marks = (words)((octets)values == (uint8_t)(mark ^ '0'));
  words first_mark = marks & -marks;
  words has_mark = (words)(marks != 0);
  words fits = (words)((lengths - 1) >> 3 == 0);
  words has_one_mark_at_most = (words)((words)((octets)values > 9) == (first_mark << 8) - first_mark);
  words is_lone_mark = has_mark & (words)(lengths == 1);
  words before_mark = (first_mark - 1) & has_mark;
  const uint64_t bytes_after_each = 0x0001020304050607;
  return (short_numbers){.digits = (values & ~(before_mark | marks)) | (values & before_mark) << 8,
                         .places = only_byte(marks & bytes_after_each),
                         .is_negative = is_negative,
                         .is_short = fits & has_one_mark_at_most & ~is_lone_mark};
}

STEP void write_numbers(const kernel_cell *cells, uint8_t mark, int64_t *digits, int64_t *exponents) {
  short_numbers read = read_short(cells, mark);
  *(words *)digits = with_sign(value_of(read.digits), read.is_negative);
  *(words *)exponents = choose(read.is_short, -read.places, (words){0} + KERNEL_NOT_SHORT);
}

STEP void write_keys(const kernel_cell *cells, uint8_t mark, uint64_t *keys) {
  short_numbers read = read_short(cells, mark);
  words significant = read.digits;
  words zero_bits = {0};
#pragma clang loop unroll(full)
  for (int bits = 32; bits >= 8; bits /= 2) {
    words shift = (words)(significant << (64 - bits) == 0) & bits;
    significant >>= shift;
    zero_bits += shift;
  }
  words scales = 8 + SCALE_BIAS - read.places - zero_bits / 8;
  words sizes = scales << SCALE_SHIFT | (value_of(significant) & UINT32_MAX) * later_key_digits;
  sizes &= (words)(significant != 0);
  *(words *)keys = (zero_key + with_sign(sizes, read.is_negative)) & read.is_short;
}

KERNEL static void read_numbers(const kernel_cell *cells, size_t count, uint8_t mark, int64_t *digits,
                                int64_t *exponents) {
  size_t row = 0;
  for (; row + LANE_WORDS <= count; row += LANE_WORDS) write_numbers(cells + row, mark, digits + row, exponents + row);
  kernel_cell last[LANE_WORDS] = {0};
  __builtin_memcpy(last, cells + row, (count - row) * sizeof *cells);
  write_numbers(last, mark, digits + row, exponents + row);
}

KERNEL static void read_keys(const kernel_cell *cells, size_t count, uint8_t mark, uint64_t *keys) {
  size_t row = 0;
  for (; row + LANE_WORDS <= count; row += LANE_WORDS) write_keys(cells + row, mark, keys + row);
  kernel_cell last[LANE_WORDS] = {0};
  __builtin_memcpy(last, cells + row, (count - row) * sizeof *cells);
  write_keys(last, mark, keys + row);
}
