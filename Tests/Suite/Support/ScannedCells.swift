import SheetPlatform
import SheetTable
import SheetWork

func cells(of table: any Table) throws -> [[String]] {
  let rows = Locked<[[String]]>([])
  try Scan(table, columns: nil, WorkHandle()).inOrder {
  } make: { _, block in
    (0..<block.count).map { block.row($0).cells }
  } take: { _, part in
    rows.with { $0 += part ?? [] }
  }
  return rows.current
}
