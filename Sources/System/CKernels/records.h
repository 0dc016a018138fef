// Counts records, and locates all their fields.

KERNEL static kernel_counts survey(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote) {
  kernel_counts counts = {0};
  tile bits;
  carry state = first_carry();
  for (size_t offset = 0; offset < count; offset += TILE_BYTES) {
    classify(&bits, &state, bytes + offset, count - offset, delimiter, quote);
    size_t last_byte = count - 1 - offset;
    bool ends_in_return = last_byte < TILE_BYTES && bytes[count - 1] == '\r';
    if (ends_in_return) bits.ends[last_byte / 64] &= first_bits(last_byte % 64);
    size_t records = 0;
    for (size_t word = 0; word < TILE_WORDS; word++) records += bit_count(bits.ends[word]);
    if (!records) continue;
    size_t last_word = TILE_WORDS - 1;
    while (!bits.ends[last_word]) last_word--;
    counts.records += records;
    counts.consumed = offset + last_word * 64 + 64 - (size_t)__builtin_clzll(bits.ends[last_word]);
  }
  counts.is_irregular = __builtin_reduce_or(state.faults) != 0;
  counts.may_have_blanks = __builtin_reduce_or(state.blanks) != 0;
  return counts;
}

/// Ranks are written so many at a time, since a loop that stops at the very last cannot be predicted.
enum { RANKS_AT_ONCE = 4 };

/// For each of `ends`, writes `base` plus the number of `separators` up to it; and perhaps some entries more.
STEP void write_ranks(uint32_t *target, uint64_t ends, uint64_t separators, size_t base) {
  do {
#pragma clang loop unroll(full)
    for (int entry = 0; entry < RANKS_AT_ONCE; entry++) {
      // Stored one by one: gathering them into a vector first is slower.
      ((volatile uint32_t *)target)[entry] = (uint32_t)(base + bit_count(separators & up_to_lowest(ends)));
      ends = without_lowest(ends);
    }
    target += RANKS_AT_ONCE;
  } while (ends);
}

KERNEL static kernel_counts split(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                  uint32_t *starts, uint32_t *records) {
  kernel_counts counts = {.consumed = count};
  tile bits;
  carry state = first_carry();
  for (size_t offset = 0; offset < count; offset += TILE_BYTES) {
    classify(&bits, &state, bytes + offset, count - offset, delimiter, quote);
    for (size_t word = 0; word < TILE_WORDS; word++) {
      uint64_t separators = bits.separators[word];
      uint64_t ends = bits.ends[word];
      write_positions(starts + counts.fields, separators, (uint32_t)(offset + word * 64 + 1));
      // The first end is written whether or not there is one, since a branch on it cannot be predicted.
      uint32_t *record = records + counts.records;
      *record = (uint32_t)(counts.fields + bit_count(separators & up_to_lowest(ends)));
      if (without_lowest(ends)) write_ranks(record + 1, without_lowest(ends), separators, counts.fields);
      counts.records += bit_count(ends);
      counts.fields += bit_count(separators);
    }
  }
  conclude(&counts, &state);
  return counts;
}
