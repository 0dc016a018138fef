import Glibc

/// Something that went wrong, said as one line for the person at the keyboard.
package struct Failure: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }

  package init(_ error: any Error) { description = "\(error)" }

  package static func ofTemporaryFile(_ error: any Error) -> Failure {
    Failure("the temporary file: \(error); set TMPDIR to a folder with more room")
  }

  /// The system's own words for `code`, after what was being done.
  package static func system(_ action: String? = nil, code: Int32 = errno) -> Failure {
    let cause = String(cString: strerror(code))
    let clause = cause.prefix(1).lowercased() + cause.dropFirst()
    guard let action else { return Failure(clause) }
    return Failure("\(action): \(clause)")
  }
}
