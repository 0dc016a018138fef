/// A C library that is loaded when it is first needed. `Libraries/loading.h` declares its `Functions`.
package struct LoadedLibrary<Functions: Sendable>: Sendable {
  private let loaded: Result<Functions, Failure>

  /// `package` is the Debian package that has it.
  package init(
    _ empty: Functions, package: String, by load: (UnsafeMutablePointer<Functions>?) -> UnsafePointer<CChar>?
  ) {
    var functions = empty
    if let cause = load(&functions) {
      loaded = .failure(Failure("this needs the library \(package); install it (\(String(cString: cause)))"))
    } else {
      loaded = .success(functions)
    }
  }

  package func functions() throws -> Functions { try loaded.get() }
}
