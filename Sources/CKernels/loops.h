// The loops, written once over 64 bytes at a time. The including file defines KERNEL, the type `lanes`,
// and load, load_part, equal, at_least, with_bit and write_positions for its instruction set.

#define STEP KERNEL static inline __attribute__((always_inline))

STEP uint64_t first_bits(size_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

/// What one step hands to the next.
typedef struct {
  uint64_t inside, may_open, closed, faults;
} quote_state;

typedef struct {
  uint64_t separators, ends, fillers;
} structure;

/// Finds the delimiters and record ends that lie outside quotes, and checks that each quote opens or closes a cell.
STEP structure classify(quote_state *state, lanes chunk, uint64_t valid, bool feed_follows, uint8_t delimiter,
                        uint8_t quote) {
  uint64_t feeds = equal(chunk, '\n') & valid, returns = equal(chunk, '\r') & valid;
  uint64_t delimiters = equal(chunk, delimiter) & valid, quotes = equal(chunk, quote) & valid & ~feeds;
  // Multiplying by all ones without carries gives each bit the parity of the quotes up to it.
  __m128i parity = _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)quotes), _mm_set1_epi8(-1), 0);
  uint64_t inside = (uint64_t)_mm_cvtsi128_si64(parity) ^ state->inside;
  uint64_t closes = quotes & ~inside, borders = delimiters | feeds | returns;
  state->faults |= quotes & inside & ~((borders | closes) << 1 | state->may_open);
  state->faults |= (closes << 1 | state->closed) & ~(borders | quotes) & valid;
  state->inside = (uint64_t)((int64_t)inside >> 63);
  state->may_open = (borders | closes) >> 63;
  state->closed = closes >> 63;
  uint64_t ends = (feeds | (returns & ~(feeds >> 1 | (uint64_t)feed_follows << 63))) & ~inside;
  uint64_t fillers = (~at_least(chunk, ' ' + 1) | delimiters | quotes) & ~ends;
  return (structure){ends | (delimiters & ~inside), ends, fillers};
}

typedef struct {
  quote_state quotes;
  uint64_t at_start, blanks;
  size_t consumed, records;
} survey_state;

STEP void survey_step(survey_state *state, structure found, size_t offset) {
  // Adding a record's first bit to its run of fillers carries up to the first byte that is none.
  uint64_t reached;
  bool carries = __builtin_add_overflow(found.ends << 1 | state->at_start, found.fillers, &reached);
  state->blanks |= reached & found.ends;
  state->at_start = carries | found.ends >> 63;
  state->records += (size_t)__builtin_popcountll(found.ends);
  size_t end = offset + 64 - _lzcnt_u64(found.ends);
  state->consumed = __builtin_unpredictable(found.ends) ? end : state->consumed;
}

KERNEL static kernel_counts survey(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote) {
  survey_state state = {.quotes = {.may_open = 1}, .at_start = 1};
  size_t offset = 0;
  for (; offset + 64 < count; offset += 64) {
    bool feed_follows = bytes[offset + 64] == '\n';
    survey_step(&state, classify(&state.quotes, load(bytes + offset), ~0ULL, feed_follows, delimiter, quote), offset);
  }
  if (offset < count) {
    size_t rest = count - offset;
    structure found = classify(&state.quotes, load_part(bytes + offset, rest), first_bits(rest), false, delimiter, quote);
    if (bytes[count - 1] == '\r') found.ends &= first_bits(rest - 1);
    survey_step(&state, found, offset);
  }
  return (kernel_counts){state.consumed, state.records, 0, state.quotes.faults != 0, state.blanks != 0};
}

STEP void split_step(kernel_counts *counts, structure found, size_t offset, uint32_t *starts, uint32_t *records) {
  write_positions(starts + counts->fields, found.separators, (uint32_t)offset + 1);
  // The first end is written whether or not there is one, since a branch on it cannot be predicted.
  uint64_t ends = found.ends;
  uint32_t *record = records + counts->records;
  do {
    *record++ = (uint32_t)(counts->fields + (size_t)__builtin_popcountll(found.separators & _blsmsk_u64(ends)));
    ends = _blsr_u64(ends);
  } while (ends);
  counts->records += (size_t)__builtin_popcountll(found.ends);
  counts->fields += (size_t)__builtin_popcountll(found.separators);
}

KERNEL static kernel_counts split(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                  uint32_t *starts, uint32_t *records) {
  quote_state quotes = {.may_open = 1};
  kernel_counts counts = {.consumed = count};
  size_t offset = 0;
  for (; offset + 64 < count; offset += 64) {
    structure found = classify(&quotes, load(bytes + offset), ~0ULL, bytes[offset + 64] == '\n', delimiter, quote);
    split_step(&counts, found, offset, starts, records);
  }
  if (offset < count) {
    size_t rest = count - offset;
    structure found = classify(&quotes, load_part(bytes + offset, rest), first_bits(rest), false, delimiter, quote);
    split_step(&counts, found, offset, starts, records);
  }
  counts.is_irregular = quotes.faults || quotes.inside;
  return counts;
}

KERNEL static bool is_utf8(const uint8_t *bytes, size_t count) {
  uint64_t faults = 0, owed = 0;
  bool may_have_rare_leads = false;
  for (size_t offset = 0; offset < count; offset += 64) {
    lanes chunk = offset + 64 <= count ? load(bytes + offset) : load_part(bytes + offset, count - offset);
    uint64_t two = at_least(chunk, 0xC2), three = at_least(chunk, 0xE0), four = at_least(chunk, 0xF0);
    uint64_t leads = at_least(chunk, 0xC0), tails = at_least(chunk, 0x80) & ~leads;
    faults |= (leads ^ two) | (tails ^ (two << 1 | three << 2 | four << 3 | owed));
    owed = two >> 63 | three >> 62 | four >> 61;
    may_have_rare_leads |= (four | equal(chunk, 0xE0) | equal(chunk, 0xED)) != 0;
  }
  if (faults || owed) return false;
  // These leads restrict the byte after them, against overlong forms, surrogates and values past U+10FFFF.
  for (size_t offset = 0; may_have_rare_leads && offset + 1 < count; offset += 64) {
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
