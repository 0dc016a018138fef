import SheetBase

/// The characters that tables are drawn with.
enum Drawing {
  /// A table's first rule is among so many lines.
  static let latestRule: Int = 12
  static let bars: Set<Unicode.Scalar> = ["|", "│", "┃", "║", "┆"]
  static let dashes: Set<Unicode.Scalar> = ["-", "=", "─", "━", "═", "╌"]
  private static let boxCharacters: ClosedRange<UInt32> = 0x2500...0x257F

  /// Nil unless the first lines draw a table.
  static func format(of lines: [String]) -> (any LineFormat)? {
    if let expanded = ExpandedFormat(sample: lines) { return expanded }
    guard let rule = lines.prefix(latestRule).firstIndex(where: isRule) else { return nil }
    if let markdown = MarkdownFormat(sample: lines, rule: rule) { return markdown }
    if let boxed = BoxedFormat(sample: lines, rule: rule) { return boxed }
    return RuledFormat(sample: lines, rule: rule)
  }

  static func hasBar(_ line: String) -> Bool { line.unicodeScalars.contains(where: bars.contains) }

  static func isStroke(_ scalar: Unicode.Scalar) -> Bool {
    "-=+|: ".unicodeScalars.contains(scalar) || boxCharacters.contains(scalar.value)
  }

  static func isRule(_ line: String) -> Bool {
    line.unicodeScalars.allSatisfy(isStroke) && line.unicodeScalars.count(where: dashes.contains) >= 2
  }

  /// A cheap test, for texts that seem to be delimited.
  static func mayBeRule(_ line: Bytes) -> Bool { ["--", "+-", "-[", "─", "┌"].contains { line.starts(with: $0.utf8) } }

  /// A line under a table, without any box around it.
  static func note(in line: String) -> String {
    guard !isRule(line) else { return "" }
    let scalars = line.unicodeScalars
    guard scalars.first == "│", scalars.count > 1 else { return line.withoutTrailingBlanks }
    return String(scalars.dropFirst().dropLast()).trimmed
  }
}

extension String {
  var withoutTrailingBlanks: String {
    String(decoding: utf8.dropLast(utf8.reversed().prefix { $0 == .space || $0 == .tab }.count), as: UTF8.self)
  }
}
