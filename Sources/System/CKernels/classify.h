// Finds the delimiters and record ends that lie outside quotes.

/// The bytes are taken a tile at a time: first compared into one bit each, then worked on as vectors of those bits.
enum { TILE_WORDS = 32, TILE_BYTES = TILE_WORDS * 64, LANE_WORDS = sizeof(words) / 8 };

typedef struct {
  /// The `classes` of each word. One more word tells whether an LF follows a last CR.
  _Alignas(64) uint64_t quote_or_end[TILE_WORDS + 8], delimiter_or_return[TILE_WORDS + 8], low[TILE_WORDS + 8];
  /// All ones where a word starts inside quotes.
  uint64_t starts_inside[TILE_WORDS];
  /// The results. A separator is a delimiter or an end.
  uint64_t ends[TILE_WORDS], separators[TILE_WORDS];
} tile;

/// What one tile hands to the next.
typedef struct {
  uint64_t quote_count;
  words may_open, closes, last_ends, overflows, faults, blanks;
} carry;

STEP carry first_carry(void) { return (carry){.may_open = ~(words){0}, .last_ends = ~(words){0}}; }

STEP words words_at(const uint64_t *first) { return *(const words *)first; }

/// Each bit moved on to the next byte.
STEP words following(words before, words now) { return now << 1 | previous_words(before, now) >> 63; }

STEP void store_classes(tile *bits, carry *state, size_t word, classes found, uint64_t valid) {
  bits->quote_or_end[word] = found.quote_or_end & valid;
  bits->delimiter_or_return[word] = found.delimiter_or_return & valid;
  bits->low[word] = found.low & valid;
  bits->starts_inside[word] = -(state->quote_count & 1);
  state->quote_count += bit_count(found.quote_or_end & ~found.low & valid);
}

STEP words feeds_at(const tile *bits, size_t word) {
  return words_at(bits->quote_or_end + word) & words_at(bits->low + word) & ~words_at(bits->delimiter_or_return + word);
}

/// Adding a record's first bit to its run of fillers carries up to the first byte that is none.
/// A run is followed into one more word; one that fills that too is taken for a blank record.
STEP void note_blanks(carry *state, words fillers, words ends) {
  words reached = following(state->last_ends, ends) + fillers;
  words overflows = (words)(reached < fillers);
  words carried = ((fillers + 1) & ends) | (words)(fillers + 1 == 0);
  state->blanks |= (reached & ends) | (carried & previous_words(state->overflows, overflows));
  state->overflows = overflows;
  state->last_ends = ends;
}

/// Works on the next tile of the `count` bytes that are left, and checks that each quote opens or closes a cell.
STEP void classify(tile *bits, carry *state, const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote) {
  // As CR, a delimiter that the dialect lacks is told from LF, and is no delimiter either.
  if (delimiter == '\n') delimiter = '\r';
  bool is_whole = count >= TILE_BYTES;
  uint64_t valid[TILE_WORDS];
  if (is_whole) {
#pragma clang loop unroll_count(4)
    for (size_t word = 0; word < TILE_WORDS; word++)
      store_classes(bits, state, word, byte_classes(load(bytes + word * 64), delimiter, quote), ~0ULL);
  } else {
    for (size_t word = 0; word < TILE_WORDS; word++) {
      size_t start = word * 64 < count ? word * 64 : count;
      valid[word] = first_bits(count - start);
      lanes chunk = load_part(bytes + start, count - start);
      store_classes(bits, state, word, byte_classes(chunk, delimiter, quote), valid[word]);
    }
  }
  bool is_feed_next = count > TILE_BYTES && bytes[TILE_BYTES] == '\n';
  bits->quote_or_end[TILE_WORDS] = is_feed_next;
  bits->low[TILE_WORDS] = is_feed_next;
  bits->delimiter_or_return[TILE_WORDS] = 0;

#pragma clang loop unroll(full)
  for (size_t word = 0; word < TILE_WORDS; word += LANE_WORDS) {
    words quote_or_end = words_at(bits->quote_or_end + word);
    words delimiter_or_return = words_at(bits->delimiter_or_return + word);
    words low = words_at(bits->low + word);
    words quotes = quote_or_end & ~low;
    words returns = quote_or_end & delimiter_or_return;
    words delimiters = delimiter_or_return & ~quote_or_end;
    words feeds = feeds_at(bits, word);

    words inside = quotes;
    for (int shift = 1; shift < 64; shift *= 2) inside ^= inside << shift;
    inside ^= words_at(bits->starts_inside + word);

    words special = quote_or_end | delimiter_or_return;
    words closes = quotes & ~inside;
    words opens = quotes & inside;
    words may_open = special & ~opens;
    words text_after_close = following(state->closes, closes) & ~special;
    state->faults |= is_whole ? text_after_close : text_after_close & words_at(valid + word);
    state->faults |= opens & ~following(state->may_open, may_open);
    state->may_open = may_open;
    state->closes = closes;

    words before_feeds = feeds >> 1 | feeds_at(bits, word + 1) << 63;
    words ends = (feeds | (returns & ~before_feeds)) & ~inside;
    *(words *)(bits->ends + word) = ends;
    *(words *)(bits->separators + word) = ends | (delimiters & ~inside);
    note_blanks(state, (low | special) & ~ends, ends);
  }
}

/// For bytes that end in LF, where a quote that is still open is a fault too.
STEP void conclude(kernel_counts *counts, const carry *state) {
  counts->is_irregular = __builtin_reduce_or(state->faults) || state->quote_count & 1;
  counts->may_have_blanks = __builtin_reduce_or(state->blanks) != 0;
}
