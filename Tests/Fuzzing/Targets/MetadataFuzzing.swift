import SheetArrow
import SheetBase
import SheetColumns
import SheetDelta
import SheetJSON

/// What describes a table, and is none itself.
enum MetadataFuzzing {
  private static let folder: String = "/no such table"

  /// Takes its input as a commit of Delta Lake, as the names in a log, and as a deletion vector.
  static func fault(inDelta input: [UInt8]) -> String? {
    _ = try? LogSegment(names: input.split(separator: .lineFeed).map { String(decoding: $0, as: UTF8.self) })
    let runs = (try? RoaringBitmap(input).runs) ?? []
    guard zip(runs, runs.dropFirst()).allSatisfy({ $0.upperBound < $1.lowerBound }) else { return "runs out of order" }
    var replay = LogReplay()
    try? LogActions.forEach(inLines: input) { try replay.apply($0, ofCommit: 1) }
    let paths = (try? DeltaTable(replay, version: 0, folder: folder))?.files.map(\.path) ?? []
    let stray = paths.first { !$0.utf8.starts(with: (folder + "/").utf8) || $0.split(separator: "/").contains("..") }
    return stray.map { "\($0) is outside the folder" }
  }

  /// Takes its input as Arrow's schema, bare or in Base64.
  static func fault(inArrow input: [UInt8]) -> String? {
    let message = Base64.decoded(String(decoding: input, as: UTF8.self)) ?? input
    for period in ((try? ArrowField.all(inMessage: message)) ?? []).compactMap({ PandasPeriod($0.metadata) }) {
      for number in [.min, -1 << 39, -1, 0, 1 << 39, .max] where period.text(ofNumber: number).isEmpty {
        return "the period \(number) has no text"
      }
    }
    return nil
  }

  /// A tree of JSON must be read back as it is written.
  static func fault(inTree input: [UInt8]) -> String? {
    guard let text = input.withUnsafeBufferPointer(JSON.init(parsing:))?.description else { return nil }
    let again = text.withBytes(JSON.init(parsing:))?.description
    return again == text ? nil : "\(text) became \(again ?? "nothing")"
  }
}
