import SheetPlatform
import SheetZip

/// Why a file cannot be read as a workbook, and what to do about it.
package enum Refusal {
  package static let wording: ZipWording = ZipWording(
    noun: "workbook", repair: "get a new copy, or repair it in a spreadsheet program",
    unlock: "open it in a spreadsheet program and save a copy without the password",
    repack: "save the workbook again as .xlsx")

  package static func damaged(_ cause: String) -> Failure { wording.damaged(cause) }

  package static var passwordProtected: Failure { wording.passwordProtected }

  package static func overLimit(part: String, _ limit: String) -> Failure { wording.overLimit(part: part, limit) }

  package static func otherSpreadsheet(_ kind: String) -> Failure {
    Failure("this is \(kind), which cannot be read; save it as .xlsx or CSV")
  }

  package static func noSpreadsheet(_ kind: String) -> Failure {
    Failure("this is \(kind), not a workbook; save its table as .xlsx or CSV")
  }
}
