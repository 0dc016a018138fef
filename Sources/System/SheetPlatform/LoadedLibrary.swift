/// A C library that is loaded when it is first needed. `Libraries/loading.h` declares its `Functions`.
package struct LoadedLibrary<Functions: Sendable>: Sendable {
  private let loaded: Result<Functions, Failure>

  /// `package` is the Debian package that has it.
  package init(
    _ empty: Functions, package: String, by load: (UnsafeMutablePointer<Functions>?) -> UnsafePointer<CChar>?
  ) {
    var functions = empty
    if let cause = load(&functions) {
      let cause = String(cString: cause)
      let remedy = cause.contains("undefined symbol") ? "the one here is too old" : "install it"
      loaded = .failure(Failure("this needs the library \(package); \(remedy) (\(cause))"))
    } else {
      loaded = .success(functions)
    }
  }

  package func functions() throws -> Functions { try loaded.get() }
}
