import SheetBase
import SheetPlatform

/// What messages call a zip file, and what they advise.
package struct ZipWording: Sendable {
  /// As in "workbook".
  let noun: String
  private let repair: String
  private let unlock: String
  private let repack: String

  /// The remedies are for damage, for a password, and for a method of packing that is not read.
  package init(noun: String, repair: String, unlock: String, repack: String) {
    self.noun = noun
    self.repair = repair
    self.unlock = unlock
    self.repack = repack
  }

  package func damaged(_ cause: String) -> Failure { Failure("the \(noun) is damaged: \(cause); \(repair)") }

  package var passwordProtected: Failure { Failure("the \(noun) is password-protected; \(unlock)") }

  package func overLimit(part: String, _ limit: String) -> Failure {
    Failure("the \(noun) part \(part) is over the limit of \(limit)")
  }

  func unknownMethod(_ method: Int, part: String) -> Failure {
    Failure("\(part) is packed by zip method \(method), which is not read; \(repack)")
  }
}

extension String {
  /// A name from the file, made fit for a message of one line.
  package var fitForMessage: String {
    // `abridged` counts characters, and one of those can have any number of marks.
    let mostScalars = 160
    let scalars = abridged.unicodeScalars.prefix(mostScalars)
    return String(UnicodeScalarView(scalars.map { $0.properties.generalCategory == .control ? "?" : $0 }))
  }
}
