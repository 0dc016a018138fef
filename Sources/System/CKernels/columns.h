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

typedef struct {
  size_t start, end;
} span;

STEP uint64_t window_at(const uint64_t *bits, size_t start, size_t length) {
  uint64_t window;
  __builtin_memcpy(&window, (const uint8_t *)bits + start / 8, sizeof window);
  return window >> start % 8 & first_bits(length);
}

/// The offset of the separator that has `skipped` others between `start` and itself; at least `limit` if it is not before.
STEP size_t separator_after(const uint64_t *separators, size_t start, size_t skipped, size_t limit) {
  for (; start < limit; start += WINDOW) {
    uint64_t window = window_at(separators, start, WINDOW);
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

/// The same with no branch on the lengths of cells, where the whole cell lies in the window `leap` bytes into the record.
STEP span find_cell_near(const uint64_t *separators, span record, size_t column, size_t leap) {
  if (__builtin_expect(record.start + leap >= record.end, 0)) return find_cell(separators, record, column);
  size_t at = record.start;
  size_t passed = 0;
  if (leap) {
    for (size_t whole = leap / WINDOW; whole; whole--, at += WINDOW) passed += bit_count(window_at(separators, at, WINDOW));
    passed += bit_count(window_at(separators, at, leap % WINDOW));
    at += leap % WINDOW;
  }
  uint64_t window = window_at(separators, at, WINDOW);
  if (column == 0 && window) return (span){at, at + lowest_bit(window)};
  size_t skipped = column - 1 - passed;
  uint64_t borders = skipped < WINDOW ? two_bits(window, skipped) : 0;
  if (__builtin_expect(!without_lowest(borders), 0)) return find_cell(separators, record, column);
  return (span){at + lowest_bit(borders) + 1, at + lowest_bit(without_lowest(borders))};
}

/// The leap that puts a column's cells in the middle of the window, going by the first few records.
STEP size_t usual_leap(const uint64_t *separators, const uint32_t *record_starts, size_t count, size_t column) {
  size_t sampled = count < 8 ? count : 8;
  size_t total = 0;
  for (size_t row = 0; row < sampled; row++) {
    span cell = find_cell(separators, (span){record_starts[row], record_starts[row + 1]}, column);
    total += (cell.start + cell.end) / 2 - record_starts[row];
  }
  size_t middle = sampled && column ? total / sampled : 0;
  return middle > WINDOW / 2 ? middle - WINDOW / 2 : 0;
}

/// Returns the length of the copy, without the zero after it.
STEP size_t copy_cell(const uint8_t *cell, size_t length, uint8_t quote, uint8_t *target) {
  if (__builtin_expect(length && cell[length - 1] == '\r', 0)) length--;
  size_t is_quoted = (length > 1) & (*cell == quote);
  cell += is_quoted;
  length -= 2 * is_quoted;
  *(octets *)target = *(const octets *)cell;
  if (__builtin_expect(length > sizeof(octets), 0)) __builtin_memcpy(target, cell, length);
  target[length] = 0;
  return length;
}

/// Cells are found a batch at a time and then copied, so that neither loop runs out of registers.
enum { BATCH = 128 };

KERNEL static size_t gather(const uint8_t *bytes, const uint64_t *separators, const uint32_t *record_starts,
                            size_t count, size_t column, uint8_t quote, uint8_t *text, uint32_t *starts, bool *nulls) {
  size_t leap = usual_leap(separators, record_starts, count, column);
  size_t written = 0;
  size_t null_count = 0;
  __builtin_memset(nulls, 0, count);
  for (size_t first = 0; first < count; first += BATCH) {
    size_t batch = count - first < BATCH ? count - first : BATCH;
    span cells[BATCH];
    for (size_t row = 0; row < batch; row++) {
      span record = {record_starts[first + row], record_starts[first + row + 1]};
      cells[row] = find_cell_near(separators, record, column, leap);
      if (__builtin_expect(cells[row].end < record.end, 1)) continue;
      cells[row] = (span){0, 0};
      nulls[first + row] = true;
      null_count++;
    }
    for (size_t row = 0; row < batch; row++) {
      written += copy_cell(bytes + cells[row].start, cells[row].end - cells[row].start, quote, text + written) + 1;
      starts[first + row] = (uint32_t)written;
    }
  }
  return null_count;
}
