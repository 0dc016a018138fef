// The loops, written once over 64 bytes at a time. The including file defines KERNEL, the types `lanes`, `octets`
// and `words`, and load, load_part, equal, at_least, with_bit, previous_words and write_positions.

#define STEP KERNEL static inline __attribute__((always_inline))

STEP uint64_t first_bits(size_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

/// The bytes are taken a tile at a time: first compared into one bit each, then worked on as vectors of those bits.
enum { TILE_WORDS = 32, TILE_BYTES = TILE_WORDS * 64, LANE_WORDS = sizeof(words) / 8 };

typedef struct {
  _Alignas(64) uint64_t returns[TILE_WORDS], delimiters[TILE_WORDS], quotes[TILE_WORDS], text[TILE_WORDS];
  /// All ones where a word starts inside quotes.
  uint64_t flips[TILE_WORDS];
  /// The results: what lies outside quotes.
  uint64_t ends[TILE_WORDS], separators[TILE_WORDS];
  /// One more, for the LF that may follow a last CR.
  uint64_t feeds[TILE_WORDS + 1];
} tile;

/// What one tile hands to the next.
typedef struct {
  uint64_t quote_count;
  words may_open, closes, last_ends, overflows, faults, blanks;
} carry;

STEP carry first_carry(void) { return (carry){.may_open = ~(words){0}, .last_ends = ~(words){0}}; }

STEP words words_at(const uint64_t *place) { return *(const words *)place; }

/// Each bit moved to the next byte's place.
STEP words following(words before, words now) { return now << 1 | previous_words(before, now) >> 63; }

STEP void compare(tile *bits, carry *state, size_t word, lanes chunk, uint64_t valid, uint8_t delimiter,
                  uint8_t quote) {
  uint64_t quotes = quote == '\n' ? 0 : equal(chunk, quote) & valid;
  bits->feeds[word] = equal(chunk, '\n') & valid;
  bits->returns[word] = equal(chunk, '\r') & valid;
  bits->delimiters[word] = equal(chunk, delimiter) & valid;
  bits->text[word] = at_least(chunk, ' ' + 1) | ~valid;
  bits->quotes[word] = quotes;
  bits->flips[word] = -(state->quote_count & 1);
  state->quote_count += (uint64_t)__builtin_popcountll(quotes);
}

/// Finds the delimiters and record ends that lie outside quotes, in the next tile of the `count` bytes that are left,
/// and checks that each quote opens or closes a cell.
STEP void classify(tile *bits, carry *state, const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote) {
  uint64_t valid[TILE_WORDS];
  if (count >= TILE_BYTES) {
#pragma clang loop unroll_count(4)
    for (size_t word = 0; word < TILE_WORDS; word++)
      compare(bits, state, word, load(bytes + word * 64), ~0ULL, delimiter, quote);
  } else {
    for (size_t word = 0; word < TILE_WORDS; word++) {
      size_t start = word * 64 < count ? word * 64 : count;
      valid[word] = first_bits(count - start);
      compare(bits, state, word, load_part(bytes + start, count - start), valid[word], delimiter, quote);
    }
  }
  bits->feeds[TILE_WORDS] = count > TILE_BYTES && bytes[TILE_BYTES] == '\n';

#pragma clang loop unroll(full)
  for (size_t word = 0; word < TILE_WORDS; word += LANE_WORDS) {
    words feeds = words_at(bits->feeds + word), returns = words_at(bits->returns + word);
    words delimiters = words_at(bits->delimiters + word), quotes = words_at(bits->quotes + word), inside = quotes;
    for (int shift = 1; shift < 64; shift *= 2) inside ^= inside << shift;
    inside ^= words_at(bits->flips + word);

    words closes = quotes & ~inside, borders = delimiters | feeds | returns;
    words after_closes = following(state->closes, closes) & ~(borders | quotes);
    state->faults |= count >= TILE_BYTES ? after_closes : after_closes & words_at(valid + word);
    state->faults |= quotes & inside & ~following(state->may_open, borders | closes);
    state->may_open = borders | closes;
    state->closes = closes;

    words ends = (feeds | (returns & ~(feeds >> 1 | words_at(bits->feeds + word + 1) << 63))) & ~inside;
    *(words *)(bits->ends + word) = ends;
    *(words *)(bits->separators + word) = ends | (delimiters & ~inside);

    // Adding a record's first bit to its run of fillers carries up to the first byte that is none.
    // A run is followed into one more word; one that fills that too is taken for a blank.
    words fillers = (~words_at(bits->text + word) | delimiters | quotes) & ~ends;
    words reached = following(state->last_ends, ends) + fillers, overflows = (words)(reached < fillers);
    words carried = ((fillers + 1) & ends) | (words)(fillers + 1 == 0);
    state->blanks |= (reached & ends) | (carried & previous_words(state->overflows, overflows));
    state->overflows = overflows;
    state->last_ends = ends;
  }
}

KERNEL static kernel_counts survey(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote) {
  kernel_counts counts = {0};
  tile bits;
  carry state = first_carry();
  for (size_t offset = 0; offset < count; offset += TILE_BYTES) {
    classify(&bits, &state, bytes + offset, count - offset, delimiter, quote);
    size_t last = count - 1 - offset;
    if (last < TILE_BYTES && bytes[count - 1] == '\r') bits.ends[last / 64] &= first_bits(last % 64);
    size_t records = 0, word = TILE_WORDS;
    for (size_t each = 0; each < TILE_WORDS; each++) records += (size_t)__builtin_popcountll(bits.ends[each]);
    if (!records) continue;
    while (!bits.ends[word - 1]) word--;
    counts.records += records;
    counts.consumed = offset + word * 64 - _lzcnt_u64(bits.ends[word - 1]);
  }
  counts.is_irregular = __builtin_reduce_or(state.faults) != 0;
  counts.may_have_blanks = __builtin_reduce_or(state.blanks) != 0;
  return counts;
}

KERNEL static kernel_counts split(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                  uint32_t *starts, uint32_t *records) {
  kernel_counts counts = {.consumed = count};
  tile bits;
  carry state = first_carry();
  for (size_t offset = 0; offset < count; offset += TILE_BYTES) {
    classify(&bits, &state, bytes + offset, count - offset, delimiter, quote);
    for (size_t word = 0; word < TILE_WORDS; word++) {
      uint64_t separators = bits.separators[word], ends = bits.ends[word];
      write_positions(starts + counts.fields, separators, (uint32_t)(offset + word * 64 + 1));
      // The first end is written whether or not there is one, since a branch on it cannot be predicted.
      uint32_t *record = records + counts.records;
      counts.records += (size_t)__builtin_popcountll(ends);
      do {
        *record++ = (uint32_t)(counts.fields + (size_t)__builtin_popcountll(separators & _blsmsk_u64(ends)));
        ends = _blsr_u64(ends);
      } while (ends);
      counts.fields += (size_t)__builtin_popcountll(separators);
    }
  }
  counts.is_irregular = __builtin_reduce_or(state.faults) || state.quote_count & 1;
  counts.may_have_blanks = __builtin_reduce_or(state.blanks) != 0;
  return counts;
}

/// What the bytes so far say of their being UTF-8: a fault in a top bit, and how near they came to the rare leads.
typedef struct {
  octets faults, highest, from_c0, from_e0, from_ed;
} utf8_state;

STEP octets octets_at(const uint8_t *place) { return *(const octets *)place; }

STEP octets lessened(const uint8_t *place, uint8_t by) {
  return __builtin_elementwise_sub_sat(octets_at(place), (octets){0} + by);
}

/// A byte is a tail exactly where one of the three before it, which must be readable, is a lead that reaches it.
STEP void utf8_step(utf8_state *state, const uint8_t *bytes) {
  octets own = octets_at(bytes);
  octets owed = lessened(bytes - 1, 0xC0 - 128) | lessened(bytes - 2, 0xE0 - 128) | lessened(bytes - 3, 0xF0 - 128);
  state->faults |= owed ^ (own & ~(own + own));
  state->highest = __builtin_elementwise_max(state->highest, own);
  state->from_c0 = __builtin_elementwise_min(state->from_c0, own ^ 0xC0);
  state->from_e0 = __builtin_elementwise_min(state->from_e0, own ^ 0xE0);
  state->from_ed = __builtin_elementwise_min(state->from_ed, own ^ 0xED);
}

/// For the two ends, where zeros stand for what lies outside.
STEP void utf8_padded_step(utf8_state *state, const uint8_t *bytes, size_t count, size_t offset) {
  uint8_t padded[3 + sizeof(octets)];
  for (size_t place = 0; place < sizeof padded; place++)
    padded[place] = offset + place - 3 < count ? bytes[offset + place - 3] : 0;
  utf8_step(state, padded + 3);
}

KERNEL static bool is_utf8(const uint8_t *bytes, size_t count) {
  utf8_state state = {.from_c0 = ~(octets){0}, .from_e0 = ~(octets){0}, .from_ed = ~(octets){0}};
  utf8_padded_step(&state, bytes, count, 0);
  size_t offset = sizeof(octets);
  for (; offset + sizeof(octets) <= count; offset += sizeof(octets)) utf8_step(&state, bytes + offset);
  if (offset <= count) utf8_padded_step(&state, bytes, count, offset);
  if (__builtin_reduce_or(state.faults) & 128 || __builtin_reduce_min(state.from_c0) < 2) return false;
  if (__builtin_reduce_max(state.highest) < 0xF0 && __builtin_reduce_min(state.from_e0) &&
      __builtin_reduce_min(state.from_ed))
    return true;

  // These leads restrict the byte after them, against overlong forms, surrogates and values past U+10FFFF.
  uint64_t faults = 0;
  for (offset = 0; offset + 1 < count; offset += 64) {
    size_t rest = count - 1 - offset;
    lanes lead = load_part(bytes + offset, rest), next = load_part(bytes + offset + 1, rest);
    uint64_t from_a0 = at_least(next, 0xA0), from_90 = at_least(next, 0x90);
    faults |= (equal(lead, 0xE0) & ~from_a0) | (equal(lead, 0xED) & from_a0) | (equal(lead, 0xF0) & ~from_90) |
              (equal(lead, 0xF4) & from_90) | at_least(lead, 0xF5);
  }
  return !faults;
}

STEP bool any_matches(uint64_t candidates, const uint8_t *bytes, const uint8_t *needle, size_t length, bool folds) {
  for (; candidates; candidates = _blsr_u64(candidates)) {
    const uint8_t *place = bytes + _tzcnt_u64(candidates);
    size_t same = 0;
    while (same < length && (folds && (uint8_t)(place[same] - 'A') < 26 ? place[same] | 32 : place[same]) == needle[same])
      same++;
    if (same == length) return true;
  }
  return false;
}

/// Looks for the first and the last byte at their distance, and compares the rest only there.
KERNEL static bool contains(const uint8_t *bytes, size_t count, const uint8_t *needle, size_t length, bool folds) {
  if (count < length) return false;
  size_t places = count - length + 1, offset = 0;
  uint8_t bit = folds ? 32 : 0, first = needle[0] | bit, last = needle[length - 1] | bit;
  for (; offset + 64 <= places; offset += 64) {
    uint64_t candidates =
        equal(with_bit(load(bytes + offset), bit), first) & equal(with_bit(load(bytes + offset + length - 1), bit), last);
    if (any_matches(candidates, bytes + offset, needle, length, folds)) return true;
  }
  size_t rest = places - offset;
  uint64_t candidates = equal(with_bit(load_part(bytes + offset, rest), bit), first) &
                        equal(with_bit(load_part(bytes + offset + length - 1, rest), bit), last);
  return any_matches(candidates & first_bits(rest), bytes + offset, needle, length, folds);
}

static const kernel_set kernels = {survey, split, is_utf8, contains};
