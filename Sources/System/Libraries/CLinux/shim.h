// What Linux and glibc offer and Swift's Glibc module leaves out.
#include <fcntl.h>
#include <iconv.h>
#include <malloc.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <wchar.h>

extern int wcwidth(wchar_t);
extern int sched_getaffinity(int, size_t, void *);

static inline int linux_character_width(unsigned scalar) { return wcwidth((wchar_t)scalar); }

/// A private file in `folder` that has no name, and can never be given one.
static inline int linux_open_unnamed(const char *folder) {
  return open(folder, __O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

/// A file in `folder` that has no name until `linkat` gives it one.
static inline int linux_open_draft(const char *folder, mode_t mode) {
  return open(folder, __O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

/// The processors that this process may run on, or 0 where that is not known.
static inline int linux_usable_processors(void) {
  enum { mask_words = 16 };
  unsigned long mask[mask_words] = {0};
  int count = 0;
  if (sched_getaffinity(0, sizeof mask, mask) != 0) return 0;
  for (int word = 0; word < mask_words; word++) count += __builtin_popcountl(mask[word]);
  return count;
}

/// The type that statfs(2) gives, or 0 where that is not known.
static inline long linux_file_system_type(const char *path) {
  struct statfs about;
  return statfs(path, &about) == 0 ? (long)about.f_type : 0;
}

static inline __attribute__((always_inline)) void linux_prefetch(const void *address) {
  __builtin_prefetch(address);
}
