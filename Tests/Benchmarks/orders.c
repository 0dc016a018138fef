// Writes the reference benchmark table to standard output: orders ROWS [SEED].
// 8,000,000 rows are about 1 GB. It has quoted commas, doubled quotes, line breaks inside
// cells, accents, CJK and empty cells. The last row alone holds the text ZQX-FINAL, and the
// row nine tenths in holds ZQX-NEEDLE and the only amount over 100,000.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;

static unsigned below(unsigned bound) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)((state >> 33) % bound);
}

#define ONE_OF(list) list[below(sizeof list / sizeof *list)]

static const char *given[] = {"Ana", "Björn", "Chen", "Dara", "Émile", "Farah", "Goro", "Hana", "Ivo", "Jun", "Kofi", "Lena"};
static const char *family[] = {"Abe", "Berg", "Costa", "Diaz", "Eze", "Fox", "García", "Haas", "Ito", "Jain", "Kim", "Lund"};
static const char *city[] = {"Lisbon", "Osaka", "東京", "Zürich", "\"Portland, OR\"", "Lagos", "São Paulo", "Oslo", "Lima", "Pune"};
static const char *status[] = {"paid", "paid", "paid", "shipped", "open", "refunded"};
static const char *note[] = {"", "", "leave at the front desk", "\"fragile, keep upright\"", "gift wrap requested",
                             "repeat order from last spring", "\"marked \"\"urgent\"\" by sales\"", "call before delivery"};

int main(int argc, char **argv) {
  long rows = argc > 1 ? atol(argv[1]) : 1000;
  state = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
  puts("id,amount,tag,date,customer,city,status,qty,discount,email,note");
  for (long id = 1; id <= rows; id++) {
    char tag[16];
    int needle = id == rows / 10 * 9;
    snprintf(tag, sizeof tag, "SKU-%06u", below(1000000));
    unsigned cents = needle ? 77777777 : below(9999999);
    printf("%ld,%u.%02u,%s,", id, cents / 100, cents % 100, id == rows ? "ZQX-FINAL" : needle ? "ZQX-NEEDLE" : tag);
    unsigned year = 2015 + below(11), month = 1 + below(12), day = 1 + below(28);
    printf("%u-%02u-%02u,%s ", year, month, day, ONE_OF(given));
    printf("%s,", ONE_OF(family));
    printf("%s,", ONE_OF(city));
    printf("%s,", ONE_OF(status));
    printf("%u,", 1 + below(250));
    printf("0.%03u,", below(400));
    printf("customer%08u@mail.example.org,", below(100000000));
    puts(below(200) ? ONE_OF(note) : "\"ring twice,\nthen wait\"");
  }
  return 0;
}
