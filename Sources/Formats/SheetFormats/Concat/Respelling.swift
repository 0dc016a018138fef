import SheetBase
import SheetValues

/// Rewrites one file's numbers or dates so that the joined column reads them as that file means them.
enum Respelling: Equatable, Sendable {
  /// Numbers that have this decimal mark get the other.
  case numbers(from: DecimalMark)
  /// Dates in this order are written in ISO 8601.
  case dates(from: DateOrder)

  /// What is not such a value stays as it is.
  func write(_ cell: Bytes, to output: Buffer<UInt8>) {
    switch self {
    case .numbers(let mark):
      guard Numeral(cell.trimmed, decimal: mark) != nil else { return output.append(cell) }
      for index in cell.indices { output.append(Self.swappingMark(in: cell, at: index)) }
    case .dates(let order):
      guard let moment = Moment(cell.trimmed, order: order), moment.hasDate else { return output.append(cell) }
      output.append(moment.description)
    }
  }

  func notice(column: String) -> Notice {
    switch self {
    case .numbers(let mark):
      Notice(
        "\(column.abridged): numbers with a decimal \(mark) are rewritten with a \(mark.other)",
        remedy: "--decimal names one mark for all files")
    case .dates(let order):
      Notice(
        "\(column.abridged): dates in the order \(order) are rewritten as ISO dates",
        remedy: "--date-order names one order for all files")
    }
  }

  /// The point of `Fr. 5` is no mark.
  private static func swappingMark(in cell: Bytes, at index: Int) -> UInt8 {
    let byte = cell[index]
    guard index == 0 || !cell[index - 1].isLetter else { return byte }
    if byte == DecimalMark.point.byte { return DecimalMark.comma.byte }
    return byte == DecimalMark.comma.byte ? DecimalMark.point.byte : byte
  }
}
