import SheetBase
import SheetFormats
import SheetPlatform
import SheetTable
import SheetWork

/// The table that `--dump-roles` prints: a line for each row of a sheet, or of all the tables in a text.
package final class RoleList: RowwiseTable {
  /// Neighbouring rows of one table that have one role.
  private struct Run {
    var numbers: Range<Int>
    let table: Int
    let role: Role
  }

  package let schema: Schema = Schema(derived: [("row", .number), ("table", .number), ("role", .text)])
  private let runs: [Run]

  package init(of document: Document, _ work: WorkHandle) throws {
    var runs: [Run] = []
    var tablesBefore = 0
    for table in try Self.tables(of: document, work) {
      try table.finish(work)
      for run in try Self.runs(of: table, work) where run.numbers.lowerBound >= runs.last?.numbers.upperBound ?? 1 {
        let next = runs.last?.numbers.upperBound ?? 1
        if next < run.numbers.lowerBound {
          runs.append(Run(numbers: next..<run.numbers.lowerBound, table: runs.last?.table ?? 0, role: .empty))
        }
        runs.append(Run(numbers: run.numbers, table: tablesBefore + run.table, role: run.role))
      }
      tablesBefore += table.schema.report?.areas.count ?? 1
    }
    self.runs = runs
  }

  package var extent: Extent { Extent(rows: (runs.last?.numbers.upperBound ?? 1) - 1, columns: 3, phase: .done) }

  package func row(at index: Int) -> Row? {
    let number = index + 1
    let run = runs[ifPresent: runs.indices.firstIndex { runs[$0].numbers.upperBound > number }]
    return run.map { Row(number: number + 1, cells: [String(number), String($0.table + 1), $0.role.rawValue]) }
  }

  private static func tables(of document: Document, _ work: WorkHandle) throws -> [any Table] {
    let isText = document.base.schema.origin.format == "csv" && !document.opened.listsAllTables
    return isText ? try document.sheets(work).map(\.table) : [document.base]
  }

  /// In order, with gaps where rows are empty.
  private static func runs(of table: any Table, _ work: WorkHandle) throws -> [Run] {
    let (schema, extent) = (table.schema, table.extent)
    let report = schema.report
    func single(_ number: Int, _ role: Role, table: Int? = nil) -> Run {
      Run(numbers: number..<number + 1, table: table ?? report?.areaIndex(ofNumber: number, column: 0) ?? 0, role: role)
    }
    var outer = schema.header.filter { $0.number > 0 }.map { single($0.number, .header, table: report?.main) }
    outer += extent.footer.map { single($0.number, .total) } + extent.notes.map { single($0.number, .note) }
    if let report {
      outer += report.skippedRoles.map { single($0, $1) }
      for row in schema.titleRows where !report.area.numbers.contains(row.number) {
        let index = report.areaIndex(ofNumber: row.number, column: 0)
        outer.append(single(row.number, report.role(of: row, in: index)))
      }
      outer += report.area.roles.filter { $0.value == .title }.map { single($0.key, .title) }
    }
    let inner = try Scan(table, columns: report?.readsCells == true ? nil : [], work).reduce {
      [Run]()
    } visit: { runs, block in
      for row in 0..<block.count {
        let number = block.number(row)
        let (index, role) = report?.firstRole(ofRow: row, of: block) ?? (0, .data)
        if let last = runs.last, last.numbers.upperBound == number, last.role == role, last.table == index {
          runs[runs.count - 1].numbers = last.numbers.lowerBound..<number + 1
        } else {
          runs.append(Run(numbers: number..<number + 1, table: index, role: role))
        }
      }
    }
    return (outer + inner.joined()).sorted { $0.numbers.lowerBound < $1.numbers.lowerBound }
  }
}

extension Report {
  /// Of tables side by side, the first in which the row has anything.
  fileprivate func firstRole(ofRow row: Int, of block: Block) -> (table: Int, role: Role) {
    let roles = areas.indices.lazy.map { (table: $0, role: role(ofRow: row, of: block, in: $0)) }
    return roles.first { $0.role != .empty } ?? (areaIndex(ofNumber: block.number(row), column: 0), .empty)
  }
}
