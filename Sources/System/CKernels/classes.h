#include <stdint.h>

/// Three bits for each of 64 bytes, which together tell the six kinds of byte apart.
/// Turning a vector into bits is the costly step, so it is done three times and not once for each kind.
typedef struct {
  /// A quote, LF or CR.
  uint64_t quote_or_end;
  /// The delimiter, or CR.
  uint64_t delimiter_or_return;
  /// A space or a control character.
  uint64_t low;
} classes;
