// Looks for a run of bytes.

enum { CASE_BIT = 'a' - 'A' };

STEP uint8_t lowercased(uint8_t byte) { return (uint8_t)(byte - 'A') < 26 ? byte | CASE_BIT : byte; }

STEP bool is_at(const uint8_t *bytes, const uint8_t *needle, size_t length, bool folds) {
  for (size_t index = 0; index < length; index++) {
    uint8_t byte = folds ? lowercased(bytes[index]) : bytes[index];
    if (byte != needle[index]) return false;
  }
  return true;
}

STEP bool any_matches(uint64_t candidates, const uint8_t *bytes, const uint8_t *needle, size_t length, bool folds) {
  for (; candidates; candidates = without_lowest(candidates))
    if (is_at(bytes + lowest_bit(candidates), needle, length, folds)) return true;
  return false;
}

/// Looks for the first and the last byte at their distance, and compares the rest only there.
KERNEL static bool contains(const uint8_t *bytes, size_t count, const uint8_t *needle, size_t length, bool folds) {
  if (count < length) return false;
  size_t starts = count - length + 1, offset = 0;
  uint8_t bit = folds ? CASE_BIT : 0, first = needle[0] | bit, last = needle[length - 1] | bit;
  for (; offset + 64 <= starts; offset += 64) {
    uint64_t candidates =
        equal(with_bit(load(bytes + offset), bit), first) & equal(with_bit(load(bytes + offset + length - 1), bit), last);
    if (any_matches(candidates, bytes + offset, needle, length, folds)) return true;
  }
  size_t rest = starts - offset;
  uint64_t candidates = equal(with_bit(load_part(bytes + offset, rest), bit), first) &
                        equal(with_bit(load_part(bytes + offset + length - 1, rest), bit), last);
  return any_matches(candidates & first_bits(rest), bytes + offset, needle, length, folds);
}

/// Steps by less than a chunk, so that a run which lies across two is whole in one.
KERNEL static bool has_run(const uint8_t *bytes, size_t count, kernel_run run) {
  for (size_t offset = 0; offset + run.length <= count; offset += 65 - run.length) {
    lanes chunk = with_bit(load_part(bytes + offset, count - offset), run.folds ? CASE_BIT : 0);
    uint64_t members = at_least(chunk, run.low) & ~at_least(chunk, run.high + 1);
    if (run.takes_non_ascii) members |= at_least(chunk, 0x80);
    size_t reach = 1;
    for (; 2 * reach <= run.length; reach *= 2) members &= members >> reach;
    if (members & members >> (run.length - reach)) return true;
  }
  return false;
}
