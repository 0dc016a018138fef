#define _GNU_SOURCE
#include "allocation.h"

// The sanitizers bring an allocator of their own under the same names.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)

void allocation_on_failure(void (*handler)(void)) { (void)handler; }

#else

#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { reserve_size = 256 << 10 };

/// The functions that these stand in front of: the C library's, or those of a preloaded allocator.
static struct {
  void *(*malloc)(size_t);
  void *(*calloc)(size_t, size_t);
  void *(*realloc)(void *, size_t);
  void *(*aligned_alloc)(size_t, size_t);
  int (*posix_memalign)(void **, size_t, size_t);
} next;

static void (*failure_handler)(void);
/// Given back before the handler runs, in case that needs a little.
static void *reserve;

/// The first allocation comes before any thread. False within dlsym, which may allocate, and can do without.
static bool find_next(void) {
  static enum { unstarted, searching, found } state = unstarted;
  if (state != unstarted) return state == found;
  state = searching;
  next.malloc = dlsym(RTLD_NEXT, "malloc");
  next.calloc = dlsym(RTLD_NEXT, "calloc");
  next.realloc = dlsym(RTLD_NEXT, "realloc");
  next.aligned_alloc = dlsym(RTLD_NEXT, "aligned_alloc");
  next.posix_memalign = dlsym(RTLD_NEXT, "posix_memalign");
  state = found;
  return true;
}

static void report_failure(void) {
  static atomic_flag is_reported = ATOMIC_FLAG_INIT;
  static _Thread_local bool is_in_handler;
  if (failure_handler == NULL || is_in_handler) return;
  while (atomic_flag_test_and_set(&is_reported)) pause();
  is_in_handler = true;
  free(reserve);
  failure_handler();
}

/// A request for nothing may be answered with null.
static void *checked(void *memory, bool is_empty) {
  if (memory == NULL && !is_empty) report_failure();
  return memory;
}

void allocation_on_failure(void (*handler)(void)) {
  failure_handler = handler;
  reserve = malloc(reserve_size);
}

void *malloc(size_t size) {
  if (!find_next()) return NULL;
  return checked(next.malloc(size), size == 0);
}

void *calloc(size_t count, size_t size) {
  if (!find_next()) return NULL;
  return checked(next.calloc(count, size), count == 0 || size == 0);
}

void *realloc(void *old, size_t size) {
  if (!find_next()) return NULL;
  return checked(next.realloc(old, size), size == 0);
}

void *aligned_alloc(size_t alignment, size_t size) {
  if (!find_next()) return NULL;
  return checked(next.aligned_alloc(alignment, size), size == 0);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
  if (!find_next()) return ENOMEM;
  int error = next.posix_memalign(memory, alignment, size);
  if (error == ENOMEM) report_failure();
  return error;
}

#endif
