import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// All that looks wrong in some tables.
package struct Inspection: Sendable {
  package typealias Subject = (sheet: String?, table: any Table)

  /// Sheet by sheet, in reading order.
  package private(set) var findings: [Finding] = []
  private var notices: [Notice] = []

  package init(of subjects: [Subject], audit: Audit?, _ work: WorkHandle) throws {
    var unlisted: [Finding.Kind: Int] = [:]
    let checked = try subjects.map { ($0.sheet, try TableCheck($0.table, work).findings()) }
    for (sheet, own) in checked + (audit.map(Self.findings) ?? []) {
      for var finding in own.listed {
        finding.sheet = sheet
        findings.append(finding)
      }
      unlisted.merge(own.unlistedCounts, uniquingKeysWith: +)
    }
    let sheets = (audit?.sheets ?? []) + subjects.map(\.sheet)
    let ranks = Dictionary(zip(sheets, 0...)) { first, _ in first }
    findings.sort {
      (ranks[$0.sheet] ?? 0, $0.address.number, $0.address.column) < (
        ranks[$1.sheet] ?? 0, $1.address.number, $1.address.column
      )
    }
    for kind in Finding.Kind.allCases {
      guard let count = unlisted[kind], count > 0 else { continue }
      notices.append(Notice("not listed: \(count.grouped) more of the kind \(kind.rawValue)"))
    }
  }

  private static func findings(of audit: Audit) -> [(sheet: String?, Findings)] {
    Dictionary(grouping: audit.findings, by: \.cell.sheet).map { sheet, found in
      var own = Findings()
      for each in found {
        let kind: Finding.Kind = each.isError ? .error : .formula
        own.add(kind) { Finding(kind, number: each.cell.number, column: ColumnID(each.cell.column), each.detail) }
      }
      return (audit.sheets[sheet], own)
    }
  }

  /// It has a row for each finding.
  package var table: any Table {
    var schema = Schema(derived: ["kind", "address", "detail", "sheet"].map { ($0, .text) })
    schema.notices = notices
    let rows = findings.enumerated().map {
      Row(number: $0 + 2, cells: [$1.kind.rawValue, $1.address.description, $1.detail, $1.sheet ?? ""])
    }
    return MemoryTable(schema: schema, rows: rows)
  }
}
