import SheetPlatform

package enum ExportFormat: String, CaseIterable, Sendable {
  case csv, tsv, json, jsonl, markdown, table, xlsx, html, parquet, arrow

  private static let otherEndings: [String: ExportFormat] = [
    "md": .markdown, "ndjson": .jsonl, "txt": .table, "tab": .tsv, "htm": .html, "pq": .parquet, "feather": .arrow,
  ]
  /// CSV under such a name would pass for a damaged file of that kind.
  private static let unwritableEndings: Set<String> = [
    "xls", "xlsm", "xlsb", "xltx", "ods", "fods", "numbers", "xml", "orc", "avro",
    "sqlite", "sqlite3", "db", "db3", "duckdb", "gz", "zst", "xz", "bz2", "zip", "pdf", "docx",
  ]

  /// By a file name's ending, and CSV where that says nothing. It refuses a format that cannot be written.
  package init(writing path: String) throws {
    let parts = Path.name(of: path).split(separator: ".", omittingEmptySubsequences: false)
    let ending = parts.dropFirst().last?.lowercased() ?? ""
    guard !Self.unwritableEndings.contains(ending) else {
      throw Failure(
        ".\(ending) cannot be written; end the name in .csv, .tsv, .json, .jsonl, .md, .txt, .xlsx, .html, .parquet or .arrow"
      )
    }
    self = ExportFormat(rawValue: ending) ?? Self.otherEndings[ending] ?? .csv
  }

  /// Whether it is no text, and so of no use on a terminal.
  package var isBinary: Bool { self == .xlsx || isColumnar }

  /// Whether it keeps merges and frozen panes. Such a file holds one table, and nothing can be appended to it.
  package var hasLayout: Bool { self == .xlsx || self == .html }

  /// Whether programs read it, and it has no place for a value beside a text.
  package var keepsAllDigits: Bool { self == .csv || self == .tsv || hasOnlyRecords }

  /// Whether a total in it would pass for a record.
  package var hasOnlyRecords: Bool { isJSON || isColumnar }
  package var isColumnar: Bool { self == .parquet || self == .arrow }
  package var isJSON: Bool { self == .json || self == .jsonl }
}
