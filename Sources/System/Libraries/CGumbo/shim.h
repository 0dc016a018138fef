#include <gumbo.h>
#include <setjmp.h>

#include "../loading.h"

#define GUMBO_FUNCTIONS(X) X(gumbo_parse_with_options) X(gumbo_normalized_tagname)
LOADED_LIBRARY(Gumbo, gumbo, GUMBO_FUNCTIONS, NO_FUNCTIONS)

// Gumbo can neither be stopped nor survive a lack of memory, and it frees its tree by recursion. So it gets its
// memory from chunks that the caller owns, and a chunk that is refused ends the parse with a jump.

/// Returns `size` bytes that outlive the tree, or NULL to give up.
typedef void *(*ChunkSupplier)(void *context, size_t size);

enum { ARENA_CHUNK_WORDS = 32 << 10, ARENA_REUSED_WORDS = 32 };

/// Each block follows a word that holds its size in words.
typedef struct {
  ChunkSupplier supply;
  void *context;
  size_t *next;
  size_t words_left;
  /// By size: the small blocks that were freed, each of which points to the next.
  void *freed[ARENA_REUSED_WORDS];
  jmp_buf escape;
} Arena;

static inline void *arena_allocate(void *userdata, size_t size) {
  Arena *arena = (Arena *)userdata;
  size_t words = size == 0 ? 1 : (size + sizeof(size_t) - 1) / sizeof(size_t);
  if (words < ARENA_REUSED_WORDS && arena->freed[words]) {
    void *block = arena->freed[words];
    arena->freed[words] = *(void **)block;
    return block;
  }
  if (words >= arena->words_left) {
    arena->words_left = words + ARENA_CHUNK_WORDS;
    arena->next = (size_t *)arena->supply(arena->context, arena->words_left * sizeof(size_t));
    if (!arena->next) longjmp(arena->escape, 1);
  }
  size_t *header = arena->next;
  *header = words;
  arena->next += words + 1;
  arena->words_left -= words + 1;
  return header + 1;
}

static inline void arena_free(void *userdata, void *block) {
  if (!block) return;
  Arena *arena = (Arena *)userdata;
  size_t words = ((size_t *)block)[-1];
  if (words >= ARENA_REUSED_WORDS) return;
  *(void **)block = arena->freed[words];
  arena->freed[words] = block;
}

/// The root element, or NULL where `supply` gave up.
static inline const GumboNode *parseInChunks(const GumboFunctions *gumbo, const unsigned char *text, size_t length,
                                             ChunkSupplier supply, void *context) {
  Arena arena = {.supply = supply, .context = context};
  GumboOptions options = {.allocator = arena_allocate,
                          .deallocator = arena_free,
                          .userdata = &arena,
                          .tab_stop = 8,
                          .max_errors = 0,
                          .fragment_context = GUMBO_TAG_LAST,
                          .fragment_namespace = GUMBO_NAMESPACE_HTML};
  if (setjmp(arena.escape)) return NULL;
  return gumbo->gumbo_parse_with_options(&options, (const char *)text, length)->root;
}
