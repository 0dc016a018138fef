import SheetPlatform

/// Why a file cannot be read as a workbook, and what to do about it.
enum Refusal {
  static func damaged(_ cause: String) -> Failure {
    Failure("the workbook is damaged: \(cause); get a new copy, or repair it in a spreadsheet program")
  }

  static var passwordProtected: Failure {
    Failure("the workbook is password-protected; open it in a spreadsheet program and save a copy without the password")
  }

  static func otherSpreadsheet(_ kind: String) -> Failure {
    Failure("this is \(kind), which cannot be read; save it as .xlsx or CSV")
  }

  static func noSpreadsheet(_ kind: String) -> Failure {
    Failure("this is \(kind), not a workbook; save its table as .xlsx or CSV")
  }

  static func overLimit(part: String, _ limit: String) -> Failure {
    Failure("the workbook part \(part) is over the limit of \(limit)")
  }
}

extension String {
  /// A name from the file, made fit for a message of one line.
  var printable: String {
    // `abridged` counts characters, and one of those can have any number of marks.
    let mostScalars = 160
    let scalars = abridged.unicodeScalars.prefix(mostScalars)
    return String(UnicodeScalarView(scalars.map { $0.properties.generalCategory == .control ? "?" : $0 }))
  }
}
