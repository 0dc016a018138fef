package enum ExportFormat: String, CaseIterable, Sendable {
  case csv, tsv, json, jsonl, markdown, table

  var isJSON: Bool { self == .json || self == .jsonl }

  /// By a file name's ending.
  package init?(path: String) {
    let endings: [String: ExportFormat] = ["md": .markdown, "ndjson": .jsonl, "txt": .table, "tab": .tsv]
    guard let dot = path.lastIndex(of: ".") else { return nil }
    let ending = path[dot...].dropFirst().lowercased()
    guard let format = ExportFormat(rawValue: ending) ?? endings[ending] else { return nil }
    self = format
  }
}
