import Glibc

/// Whether the suite runs under a sanitizer, which cannot start under some of the limits that tests set.
enum Sanitizer {
  static let isOn = dlsym(dlopen(nil, RTLD_NOW), "__sanitizer_print_stack_trace") != nil
  static let watchesThreads = dlsym(dlopen(nil, RTLD_NOW), "__tsan_init") != nil
}
