// ncurses, with the macros and globals that Swift cannot import wrapped in functions.
#define NCURSES_WIDECHAR 1
#include <curses.h>

static inline int curses_colors(void) { return COLORS; }
static inline int curses_color_pairs(void) { return COLOR_PAIRS; }
static inline WINDOW *curses_window(void) { return stdscr; }

static inline attr_t curses_bold(void) { return A_BOLD; }
static inline attr_t curses_dim(void) { return A_DIM; }
static inline attr_t curses_italic(void) { return A_ITALIC; }
static inline attr_t curses_reverse(void) { return A_REVERSE; }
static inline attr_t curses_underline(void) { return A_UNDERLINE; }

/// A string capability, or null where the terminal lacks it.
static inline const char *curses_capability(const char *name) {
  const char *value = tigetstr(name);
  return value == (const char *)-1 ? 0 : value;
}

/// Sets a cell's character and up to three marks, which are packed in 21 bits each. It keeps the cell's look,
/// and spares each cell the checks of `setcchar`.
static inline void curses_set_text(cchar_t *cell, unsigned scalar, unsigned long long marks) {
  cell->chars[0] = (wchar_t)scalar;
  for (int mark = 0; mark < 3; mark++) cell->chars[1 + mark] = marks >> 21 * mark & 0x1FFFFF;
}
