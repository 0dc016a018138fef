import SheetBase
import SheetTable
import SheetWork

/// All that looks wrong in some tables.
package struct Inspection: Sendable {
  package typealias Subject = (sheet: String?, table: any Table)

  /// Sheet by sheet, in reading order.
  package private(set) var findings: [Finding] = []
  private var notices: [Notice] = []

  package init(of subjects: [Subject], _ work: WorkHandle) throws {
    var unlisted: [Finding.Kind: Int] = [:]
    for (sheet, table) in subjects {
      let own = try TableCheck(table, work).findings()
      let ordered = own.listed.sorted {
        ($0.address.number, $0.address.column) < ($1.address.number, $1.address.column)
      }
      for var finding in ordered {
        finding.sheet = sheet
        findings.append(finding)
      }
      unlisted.merge(own.unlistedCounts, uniquingKeysWith: +)
    }
    for kind in Finding.Kind.allCases {
      guard let count = unlisted[kind], count > 0 else { continue }
      notices.append(Notice("not listed: \(count.grouped) more of the kind \(kind.rawValue)"))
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
