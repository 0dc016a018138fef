import SheetBase

/// The errors that a cell or a formula can hold.
enum ErrorCode {
  static let badReference: String = "#REF!"

  static func text(ofCode code: Int) throws -> Bytes {
    switch code {
    case 0x00: Bytes(literal: "#NULL!")
    case 0x07: Bytes(literal: "#DIV/0!")
    case 0x0F: Bytes(literal: "#VALUE!")
    case 0x17: Bytes(literal: "#REF!")
    case 0x1D: Bytes(literal: "#NAME?")
    case 0x24: Bytes(literal: "#NUM!")
    case 0x2A: Bytes(literal: "#N/A")
    case 0x2B: Bytes(literal: "#GETTING_DATA")
    default: throw Fields.Malformed()
    }
  }
}
