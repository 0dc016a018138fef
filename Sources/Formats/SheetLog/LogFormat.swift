import SheetBase
import SheetCSV
import SheetIO
import SheetPlatform
import SheetTable

/// Access logs, syslog and logfmt. Their lines are found as any text's are, and are split when they are read.
package struct LogFormat: FileFormat {
  private static let glanceSize: Int = 8 << 10
  private static let mostLinesTried: Int = 20

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    let options = opening.options
    if let format = options.format { return format == .log }
    guard options.delimiter == nil, options.quote == nil, !options.isRaw, options.headerRows ?? 0 == 0 else {
      return false
    }
    return try Self.syntax(of: opening, leastShare: 0.6) != nil
  }

  package func source(for opening: Opening) throws -> any Source {
    var lines = opening
    lines.options.format = .log
    lines.options.types = []
    lines.options.nulls = []
    lines.options.forgetTable()
    let base = try TextFormat().source(for: lines).openTable(at: 0, opening.work)
    return SingleSource(
      try LogTable(
        base, syntax: Self.syntax(of: opening, leastShare: 0) ?? .pairs, options: opening.options, opening.work))
  }

  /// The one that most of the first lines have.
  private static func syntax(of opening: Opening, leastShare: Double) throws -> LogSyntax? {
    let head = try opening.head(glanceSize)
    let counts = head.withUnsafeBufferPointer { bytes in
      let all = bytes.split(maxSplits: mostLinesTried, whereSeparator: \.isLineEnd)
      let lines =
        (all.count > 1 && (all.count > mostLinesTried || bytes.last?.isLineEnd == false) ? all.dropLast() : all[...])
        .map { Bytes(rebasing: $0) }
      return LogSyntax.allCases.map { syntax in
        (syntax, Double(lines.count(where: syntax.isTypical)) / Double(max(1, lines.count)))
      }
    }
    return counts.max { $0.1 < $1.1 }.flatMap { $1 > leastShare ? $0 : nil }
  }
}
