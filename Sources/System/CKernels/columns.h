// Finds the cells of one column, without locating the others.

KERNEL static kernel_counts mark(const uint8_t *bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                 uint64_t *separators, uint32_t *record_starts) {
  kernel_counts counts = {.consumed = count};
  tile bits;
  carry state = first_carry();
  uint32_t *next = record_starts;
  *next++ = 0;
  for (size_t offset = 0; offset < count; offset += TILE_BYTES) {
    classify(&bits, &state, bytes + offset, count - offset, delimiter, quote);
    __builtin_memcpy(separators + offset / 64, bits.separators, sizeof bits.separators);
    for (size_t word = 0; word < TILE_WORDS; word++) counts.fields += bit_count(bits.separators[word]);
#pragma clang loop unroll(full)
    for (size_t word = 0; word < TILE_WORDS; word++) {
      uint64_t ends = bits.ends[word];
      uint32_t base = (uint32_t)(offset + word * 64 + 1);
      // As in `split`, the first end is written whether or not there is one.
      *next = base + (uint32_t)lowest_bit(ends);
      if (__builtin_expect(without_lowest(ends) != 0, 0)) write_positions(next, ends, base);
      next += bit_count(ends);
    }
  }
  counts.records = (size_t)(next - record_starts) - 1;
  conclude(&counts, &state);
  return counts;
}

/// As many bits as one unaligned load gives from any bit on.
enum { WINDOW = 56 };
/// A cell whose borders lie in one word of bits is at most twice as long.
enum { HALF_CELL = 32 };

typedef struct {
  size_t start, end;
} span;

STEP uint64_t window_at(const uint64_t *bits, size_t start) {
  return word_at((const uint8_t *)bits + start / 8) >> start % 8 & first_bits(WINDOW);
}

/// The offset of the separator that has `skipped` others between `start` and itself; at least `limit` if it is not before.
STEP size_t separator_after(const uint64_t *separators, size_t start, size_t skipped, size_t limit) {
  for (; start < limit; start += WINDOW) {
    uint64_t window = window_at(separators, start);
    if (skipped < bit_count(window)) return start + lowest_bit(two_bits(window, skipped));
    skipped -= bit_count(window);
  }
  return start;
}

/// Where a cell lies in a record. If the record is too short, the cell does not end before the record does.
KERNEL static span find_cell(const uint64_t *separators, span record, size_t column) {
  size_t start = column ? separator_after(separators, record.start, column - 1, record.end) + 1 : record.start;
  return (span){start, separator_after(separators, start, 0, record.end)};
}

/// The same with no branch on the lengths of cells, where the whole cell lies in the word of bits that starts `leap`
/// bytes of bits into the record. Otherwise the cell does not end before the record does.
/// A leap `is_far` if it is over a word.
STEP span find_cell_near(const uint8_t *separators, span record, size_t column, size_t leap, bool is_far) {
  const span missed = {record.end, record.end};
  size_t first = record.start / 8;
  size_t base = record.start;
  size_t passed = 0;
  uint64_t window = word_at(separators + first) >> record.start % 8;
  if (column == 0) return window ? (span){base, base + lowest_bit(window)} : missed;
  if (leap) {
    if (__builtin_expect(is_far && (first + leap) * 8 >= record.end, 0)) return missed;
    size_t head = (leap - 1) % 8 + 1;
    passed = bit_count((word_at(separators + first) & first_bits(head * 8)) >> record.start % 8);
#pragma clang loop unroll(disable) vectorize(disable)
    for (size_t at = head; is_far && at < leap; at += 8) passed += bit_count(word_at(separators + first + at));
    window = word_at(separators + first + leap);
    base = (first + leap) * 8;
  }
  size_t skipped = column - 1 - passed;
  if (__builtin_expect(skipped >= 64, 0)) return missed;
  uint64_t borders = two_bits(window, skipped);
  if (__builtin_expect(!without_lowest(borders), 0)) return missed;
  return (span){base + lowest_bit(borders) + 1, base + lowest_bit(without_lowest(borders))};
}

/// The leap that puts a column's cells in the middle of the word, going by the first few records.
STEP size_t usual_leap(const uint64_t *separators, const uint32_t *record_starts, size_t count, size_t column) {
  size_t sampled = count < 8 ? count : 8;
  size_t total = 0;
  for (size_t row = 0; row < sampled; row++) {
    span cell = find_cell(separators, (span){record_starts[row], record_starts[row + 1]}, column);
    total += (cell.start + cell.end) / 2 - record_starts[row];
  }
  size_t middle = sampled && column ? total / sampled : 0;
  return middle > WINDOW / 2 ? (middle - WINDOW / 2 + 7) / 8 : 0;
}

/// Copies cells from `row` on, and returns the row of the first that is not where the leap looks for it.
/// With no call in it, this loop keeps all that it needs in registers.
STEP size_t copy_near_cells(const uint8_t *bytes, const uint64_t *separators, const uint32_t *record_starts, size_t row,
                            size_t count, size_t column, size_t leap, bool is_far, uint8_t **text, kernel_cell *cells) {
  uint8_t *target = *text;
  for (; row < count; row++) {
    span record = {record_starts[row], record_starts[row + 1]};
    span cell = find_cell_near((const uint8_t *)separators, record, column, leap, is_far);
    if (__builtin_expect(cell.end >= record.end, 0)) break;
    size_t length = cell.end - cell.start;
    __builtin_memcpy(target, bytes + cell.start, HALF_CELL);
    if (__builtin_expect(length > HALF_CELL, 0))
      __builtin_memcpy(target + HALF_CELL, bytes + cell.start + HALF_CELL, HALF_CELL);
    target[length] = 0;
    cells[row] = (kernel_cell){target, length};
    target += length + 1;
  }
  *text = target;
  return row;
}

/// The branches are alike, but each is compiled for what it knows of the leap.
KERNEL __attribute__((noinline)) static size_t copy_usual_cells(const uint8_t *bytes, const uint64_t *separators,
                                                                const uint32_t *record_starts, size_t row, size_t count,
                                                                size_t column, size_t leap, uint8_t **text,
                                                                kernel_cell *cells) {
  if (column == 0) return copy_near_cells(bytes, separators, record_starts, row, count, 0, 0, false, text, cells);
  if (leap == 0) return copy_near_cells(bytes, separators, record_starts, row, count, column, 0, false, text, cells);
  if (leap <= 8) return copy_near_cells(bytes, separators, record_starts, row, count, column, leap, false, text, cells);
  return copy_near_cells(bytes, separators, record_starts, row, count, column, leap, true, text, cells);
}

/// What some text holds that needs a closer look.
typedef struct {
  size_t quotes;
  bool has_return, is_ascii;
} census;

STEP census census_of(const uint8_t *text, size_t length, uint8_t quote) {
  size_t quotes = 0;
  uint64_t returns = 0;
  uint64_t foreign = 0;
  for (size_t offset = 0; offset < length; offset += 64) {
    lanes chunk = load(text + offset);
    uint64_t valid = first_bits(length - offset);
    quotes += bit_count(equal(chunk, quote) & valid);
    returns |= equal(chunk, '\r') & valid;
    foreign |= at_least(chunk, 0x80) & valid;
  }
  return (census){quotes, returns != 0, foreign == 0};
}

/// Takes a last CR and the outer quotes off each cell. Returns how many quotes those were.
STEP size_t unwrap(kernel_cell *cells, size_t count, uint8_t quote) {
  size_t quotes = 0;
  for (size_t row = 0; row < count; row++) {
    kernel_cell cell = cells[row];
    if (cell.length && cell.start[cell.length - 1] == '\r') cell.length--;
    size_t is_quoted = (cell.length > 1) & (*cell.start == quote);
    cells[row] = (kernel_cell){cell.start + is_quoted, cell.length - 2 * is_quoted};
    quotes += 2 * is_quoted;
  }
  return quotes;
}

KERNEL static kernel_column gather(const uint8_t *bytes, const uint64_t *separators, const uint32_t *record_starts,
                                   size_t count, size_t column, uint8_t quote, uint8_t *text, kernel_cell *cells,
                                   bool *nulls) {
  kernel_column found = {0};
  size_t leap = usual_leap(separators, record_starts, count, column);
  uint8_t *target = text;
  __builtin_memset(nulls, 0, count);
  for (size_t row = 0;; row++) {
    row = copy_usual_cells(bytes, separators, record_starts, row, count, column, leap, &target, cells);
    if (row == count) break;
    span record = {record_starts[row], record_starts[row + 1]};
    span cell = find_cell(separators, record, column);
    nulls[row] = cell.end >= record.end;
    found.has_nulls |= nulls[row];
    if (nulls[row]) cell = (span){0, 0};
    size_t length = cell.end - cell.start;
    __builtin_memcpy(target, bytes + cell.start, length);
    target[length] = 0;
    cells[row] = (kernel_cell){target, length};
    target += length + 1;
  }
  found.length = (size_t)(target - text);
  census held = census_of(text, found.length, quote);
  found.is_ascii = held.is_ascii;
  // Most columns have neither, so it is asked once and not of each cell.
  if (held.quotes || held.has_return) found.has_doubled_quotes = unwrap(cells, count, quote) < held.quotes;
  return found;
}
