// Checks that bytes are UTF-8, a vector at a time.

/// What the bytes so far say of their being UTF-8: a fault in a top bit, and how near they came to the rare leads.
typedef struct {
  octets faults, highest, from_c0, from_e0, from_ed;
} utf8_state;

STEP octets octets_at(const uint8_t *at) { return *(const octets *)at; }

STEP octets lessened(const uint8_t *at, uint8_t by) {
  return __builtin_elementwise_sub_sat(octets_at(at), (octets){0} + by);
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
  for (size_t at = 0; at < sizeof padded; at++)
    padded[at] = offset + at - 3 < count ? bytes[offset + at - 3] : 0;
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
