import SheetBase
import SheetValues

/// Takes its input as a file of tzdata, or else as the rule at the end of one.
enum ZoneFuzzing {
  /// A file with no changes, and `rule` for all times.
  static func file(ruledBy rule: [UInt8]) -> [UInt8] {
    let counts: [UInt8] = [0, 0, 0, 0, 1, 1].flatMap { [0, 0, 0, $0] }
    let block = Array("TZif2".utf8) + [UInt8](repeating: 0, count: 15) + counts + [UInt8](repeating: 0, count: 7)
    return block + block + [.lineFeed] + rule + [.lineFeed]
  }

  /// Whatever the zone, the text of an instant must be read as that instant.
  static func fault(in input: [UInt8]) -> String? {
    guard let history = ZoneFile(input.starts(with: "TZif".utf8) ? input : file(ruledBy: input)) else { return nil }
    let zone = TimeZone(name: "fuzzed", history: history)
    let text = Buffer<UInt8>()
    for seconds in stride(from: -60_000_000_000, to: 250_000_000_000, by: 1_000_000_007) {
      guard abs(zone.offset(ofLocal: seconds)) < Moment.secondsPerDay else { return "an offset of a day or more" }
      text.count = 0
      let isSpelled = zone.spell(Moment(seconds: seconds, hasTime: true), into: text)
      guard isSpelled, Moment(text.contents, order: .ymd)?.seconds == seconds else {
        return "\(seconds) is spelled '\(text.contents.string)'"
      }
    }
    return withExtendedLifetime(text) { nil }
  }
}
