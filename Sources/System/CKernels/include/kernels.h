// Vector loops over bytes, for x86-64 with AVX2 or AVX-512, and for ARM with NEON. Each has a portable twin in Swift.
#ifndef SHEETVIEW_KERNELS_H
#define SHEETVIEW_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  /// The bytes up to the end of the last whole record.
  size_t consumed;
  size_t records;
  size_t fields;
  /// A quote neither opens nor closes a cell, so the counts mean nothing.
  bool is_irregular;
  /// Some record has only spaces, delimiters and quotes.
  bool may_have_blanks;
} kernel_counts;

/// Laid out as Swift's `UnsafeBufferPointer`. Sixteen bytes can be read from a start that is not null.
typedef struct {
  const uint8_t *_Nullable start;
  size_t length;
} kernel_cell;

typedef struct {
  /// Of all the text.
  size_t length;
  /// Some record is too short for the column.
  bool has_nulls;
  bool has_doubled_quotes;
  bool is_ascii;
} kernel_column;

/// So many bytes in a row, from 1 to 32, that lie between two letters or digits.
typedef struct {
  uint8_t low, high, length;
  /// Whether the bounds are in lower case, and the case of ASCII is ignored.
  bool folds;
  /// Whether every byte that is not ASCII counts too.
  bool takes_non_ascii;
} kernel_run;

/// The exponent of a cell that is no short number.
enum { KERNEL_NOT_SHORT = 1 };

/// How far past their ends `mark` and `gather` may touch the arrays of bytes, of text and of separators.
enum { KERNEL_SLACK_BYTES = 64, KERNEL_SLACK_WORDS = 40 };
/// How far past their ends the arrays of numbers may be written.
enum { KERNEL_SLACK_NUMBERS = 8 };

typedef struct {
  /// Counts the whole records. A CR that is the last byte ends none, since an LF may follow it.
  /// Pass LF for a delimiter or a quote that the dialect lacks.
  kernel_counts (*_Nonnull survey)(const uint8_t *_Nonnull bytes, size_t count, uint8_t delimiter, uint8_t quote);
  /// Writes where each field after the first starts, and which field starts each record after the first.
  /// The bytes end in LF. Both arrays need room for `count + 64` entries.
  kernel_counts (*_Nonnull split)(const uint8_t *_Nonnull bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                  uint32_t *_Nonnull starts, uint32_t *_Nonnull records);
  /// Writes a bit for each byte that ends a field, and where each record starts and then where the next would.
  /// The bytes end in LF. There must be room for `count + 65` starts.
  kernel_counts (*_Nonnull mark)(const uint8_t *_Nonnull bytes, size_t count, uint8_t delimiter, uint8_t quote,
                                 uint64_t *_Nonnull separators, uint32_t *_Nonnull record_starts);
  /// Copies one column of `count` marked records to `text`, with a zero after each cell.
  /// Writes where each cell lies there, without its outer quotes, and which records are too short.
  kernel_column (*_Nonnull gather)(const uint8_t *_Nonnull bytes, const uint64_t *_Nonnull separators,
                                   const uint32_t *_Nonnull record_starts, size_t count, size_t column, uint8_t quote,
                                   uint8_t *_Nonnull text, kernel_cell *_Nonnull cells, bool *_Nonnull nulls);
  /// Writes what `Numeral.short` gives for each cell.
  void (*_Nonnull read_numbers)(const kernel_cell *_Nonnull cells, size_t count, uint8_t mark, int64_t *_Nonnull digits,
                                int64_t *_Nonnull exponents);
  /// Writes what `Numeral.plainKey` gives for each cell.
  void (*_Nonnull read_keys)(const kernel_cell *_Nonnull cells, size_t count, uint8_t mark, uint64_t *_Nonnull keys);
  bool (*_Nonnull is_utf8)(const uint8_t *_Nonnull bytes, size_t count);
  /// Whether the needle, which is not empty, occurs. With `folds`, it is in lower case and ASCII case is ignored.
  bool (*_Nonnull contains)(const uint8_t *_Nonnull bytes, size_t count, const uint8_t *_Nonnull needle, size_t length,
                            bool folds);
  bool (*_Nonnull has_run)(const uint8_t *_Nonnull bytes, size_t count, kernel_run run);
} kernel_set;

/// Each is null where this processor cannot run it.
const kernel_set *_Nullable kernels_avx512(void);
const kernel_set *_Nullable kernels_avx2(void);
const kernel_set *_Nullable kernels_neon(void);

#endif
