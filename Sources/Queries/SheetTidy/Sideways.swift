import SheetBase
import SheetSteps
import SheetValues

/// Tells a table whose fields run down its first column, with a record in each of the others.
enum Sideways {
  private enum Form { case text, date, whole, fraction, percent }

  private static let statistics: Set<String> = ["count", "mean", "std", "min", "max", "median", "sd", "unique"]

  static func steps(for sample: TableSample) -> [Argument] {
    guard sample.isWhole, sample.hasHeader, sample.rowCount > 1, sample.columns.count > 2,
      let labels = sample.columns.first,
      labels.type.kind == .text, !labels.cells.contains(""), Set(labels.cells).count * 10 >= labels.cells.count * 9
    else { return [] }
    let records = sample.columns.dropFirst()
    let columns = records.map { $0.cells.map(form) }
    let rows = (0..<sample.rowCount).map { row in columns.map { $0[row] } }
    func isBetterByRows(_ kind: (Form) -> Form, margin: Double) -> Bool {
      let (across, down) = (purity(of: rows, kind), purity(of: columns, kind))
      return across >= 0.9 && across >= down + margin
    }
    let differInKind = isBetterByRows({ $0 == .text || $0 == .date ? $0 : .whole }, margin: 0.1)
    // Figures over periods are unpivoted, whatever each row measures.
    let arePeriods = records.count { NamePattern($0.name).isPeriod } * 2 > records.count
    let haveUnits = labels.cells.count { $0.last == "]" || $0.last == ")" } * 3 >= labels.cells.count * 2
    let isSummary = labels.cells.count { statistics.contains($0.lowercased()) } > 2
    let isWide = records.count * 2 >= sample.rowCount
    let differInMeasure =
      isWide && (isBetterByRows(\.self, margin: 0.15) || (haveUnits && purity(of: rows, \.self) > 0.8))
    return differInKind || isSummary || (!arePeriods && differInMeasure) ? [Argument(TransposeStep.flag.name, "")] : []
  }

  private static func form(of cell: String) -> Form? {
    switch cell.withBytes(CellKind.init) {
    case .empty: nil
    case .text: .text
    case .date: .date
    case .number: cell.last == "%" ? .percent : Double(cell).map { $0 != $0.rounded() } ?? false ? .fraction : .whole
    }
  }

  /// The share of the cells that are of the commonest kind in their line.
  private static func purity(of lines: [[Form?]], _ kind: (Form) -> Form) -> Double {
    let kinds = lines.map { $0.compactMap { $0.map(kind) } }
    let commonest = kinds.map { Dictionary(grouping: $0, by: \.self).values.map(\.count).max() ?? 0 }
    return Double(commonest.reduce(0, +)) / Double(max(1, kinds.joined().count { _ in true }))
  }
}
