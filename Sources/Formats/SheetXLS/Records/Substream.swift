import SheetBase
import SheetPlatform
import SheetWork
import SheetWorkbook

/// The records from a start record to its end record: one sheet, or what the sheets share.
struct Substream {
  enum Content: Int {
    case globals = 0x0005
    case worksheet = 0x0010
    case chart = 0x0020
    case macros = 0x0040
    /// Excel 4 kept whole files within one.
    case bundle = 0x0100
  }

  private static let biff8Mark: Int = 0x0600
  private static let startSizes: ClosedRange<Int> = 4...20
  private static let recordsPerCheck: Int = 4096

  let version: Version
  let content: Content
  private let start: Record

  /// Nil unless a start record is there.
  init?(at offset: Int, in stream: Bytes) {
    guard let start = Record(at: offset, in: stream), Self.startSizes.contains(start.body.count) else { return nil }
    guard let content = Content(rawValue: Int(start.body.integer(UInt16.self, at: 2))) else { return nil }
    switch start.kind {
    case .start2: version = .biff2
    case .start3: version = .biff3
    case .start4: version = .biff4
    case .start: version = start.body.integer(UInt16.self, at: 0) == Self.biff8Mark ? .biff8 : .biff5
    default: return nil
    }
    self.content = content
    self.start = start
  }

  /// Whether a file's first bytes may be those of a start record. No text has these zeros and control characters.
  static func mayStart(with head: [UInt8]) -> Bool {
    guard head.count >= Record.headerSize else { return false }
    return head.withUnsafeBufferPointer { head in
      let kind = RecordKind(rawValue: head.integer(UInt16.self, at: 0))
      return (kind?.isStart ?? false) && startSizes.contains(Int(head.integer(UInt16.self, at: 2)))
    }
  }

  /// Leaves out the substreams within it, which are charts. `title` is as in "the sheet 'Sales'".
  /// Returns the damage that ended it early, since the records before that are good.
  func forEachRecord(of title: String, _ work: WorkHandle, _ visit: (Record) throws -> Void) throws -> Failure? {
    var depth = 1
    var record = start
    var count = 0
    while let next = record.next {
      record = next
      count += 1
      if count.isMultiple(of: Self.recordsPerCheck) { try work.check() }
      guard let kind = record.kind else { continue }
      if kind == .password { throw Refusal.damaged("it is encrypted from its middle on") }
      if kind.isStart { depth += 1 }
      if kind == .end { depth -= 1 }
      if depth == 0 { return nil }
      guard depth == 1 else { continue }
      do {
        try visit(record)
      } catch is Fields.Malformed {
        return Self.damage(at: record, of: title)
      }
    }
    return Refusal.damaged("\(title) is cut short")
  }

  static func damage(at record: Record, of title: String) -> Failure {
    Refusal.damaged("\(title) has a bad record at byte \(record.offset.grouped) of the workbook's stream")
  }
}
