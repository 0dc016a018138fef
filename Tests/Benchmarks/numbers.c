// Writes a table of numbers to standard output: numbers ROWS COLUMNS.
// The second column is named amount. The row nine tenths in holds its only value over 100,000.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  long rows = atol(argv[1]), columns = atol(argv[2]);
  uint64_t state = 1;
  printf("id,amount");
  for (long column = 2; column < columns; column++) printf(",c%ld", column);
  for (long row = 1; row <= rows; row++) {
    for (long column = 0; column < columns; column++) {
      state = state * 6364136223846793005ULL + 1442695040888963407ULL;
      unsigned value = (unsigned)(state >> 33) % 1000;
      putchar(column ? ',' : '\n');
      if (column == 1 && row == rows / 10 * 9) printf("777777.77");
      else if (column) printf("%u.%u", value / 10, value % 10);
      else printf("%u", value);
    }
  }
  puts("");
  return 0;
}
