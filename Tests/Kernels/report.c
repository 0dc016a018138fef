// Prints what the NEON loops find in some texts, for a test to hold against the plain parser.
// Each text on standard input is a line "LENGTH DELIMITER QUOTE" and then its bytes, which end in LF.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

enum { ROOM = 1 << 17, NEEDLE_LENGTH = 3 };

static uint8_t bytes[ROOM], text[ROOM];
static uint32_t starts[ROOM], records[ROOM];
static uint64_t separators[ROOM / 64];
static kernel_cell cells[ROOM];
static bool nulls[ROOM];

static void print_undoubled(const uint8_t *cell, size_t length, uint8_t quote) {
  for (size_t index = 0; index < length; index += cell[index] == quote ? 2 : 1) printf("%02x", cell[index]);
  putchar(',');
}

static void print_split(const kernel_set *kernels, size_t count, uint8_t delimiter, uint8_t quote) {
  starts[0] = records[0] = 0;
  kernel_counts counts = kernels->split(bytes, count, delimiter, quote, starts + 1, records + 1);
  for (size_t record = 0; record < counts.records; record++) {
    for (size_t field = records[record]; field < records[record + 1]; field++) {
      const uint8_t *cell = bytes + starts[field];
      size_t length = starts[field + 1] - starts[field] - 1;
      if (length && cell[length - 1] == '\r') length--;
      size_t is_quoted = length > 1 && *cell == quote;
      print_undoubled(cell + is_quoted, length - 2 * is_quoted, quote);
    }
    putchar(';');
  }
}

static void print_column(const kernel_set *kernels, size_t count, size_t column, uint8_t quote) {
  kernels->gather(bytes, separators, records, count, column, quote, text, cells, nulls);
  for (size_t row = 0; row < count; row++) {
    if (nulls[row]) putchar('-');
    print_undoubled(cells[row].start, cells[row].length, quote);
  }
}

/// What the loops read as numbers, from each run of bytes between spaces and line feeds.
static void print_numbers(const kernel_set *kernels, size_t count) {
  static int64_t digits[ROOM], exponents[ROOM];
  static uint64_t keys[ROOM];
  size_t found = 0;
  size_t start = 0;
  for (size_t end = 0; end < count; end++) {
    if (bytes[end] != ' ' && bytes[end] != '\n') continue;
    cells[found++] = (kernel_cell){bytes + start, end - start};
    start = end + 1;
  }
  kernels->read_numbers(cells, found, '.', digits, exponents);
  kernels->read_keys(cells, found, '.', keys);
  for (size_t row = 0; row < found; row++) {
    printf(" %" PRIu64, keys[row]);
    if (exponents[row] != KERNEL_NOT_SHORT) printf("=%" PRId64 "e%" PRId64, digits[row], exponents[row]);
  }
}

int main(void) {
  const kernel_set *kernels = kernels_neon();
  if (!kernels) return EXIT_FAILURE;
  size_t count;
  uint8_t delimiter, quote;
  while (scanf("%zu %hhu %hhu", &count, &delimiter, &quote) == 3 && getchar() == '\n') {
    if (count > ROOM / 2 || fread(bytes, 1, count, stdin) != count) return EXIT_FAILURE;
    const uint8_t *needle = (const uint8_t *)"ab7";
    printf("%d %d %d", kernels->is_utf8(bytes, count), kernels->contains(bytes, count, needle, NEEDLE_LENGTH, false),
           kernels->contains(bytes, count, needle, NEEDLE_LENGTH, true));
    printf(" %d", kernels->has_run(bytes, count, (kernel_run){'a', 'b', 5, true, false}));
    print_numbers(kernels, count);
    kernel_counts marked = kernels->mark(bytes, count, delimiter, quote, separators, records);
    if (!marked.is_irregular) {
      kernel_counts surveyed = kernels->survey(bytes, count, delimiter, quote);
      printf("|%d|%zu %zu", surveyed.may_have_blanks, surveyed.records, surveyed.consumed);
      for (size_t column = 0; column < 8; column++) {
        putchar(' ');
        print_column(kernels, marked.records, column, quote);
      }
      putchar(' ');
      print_split(kernels, count, delimiter, quote);
    }
    putchar('\n');
  }
  return EXIT_SUCCESS;
}
