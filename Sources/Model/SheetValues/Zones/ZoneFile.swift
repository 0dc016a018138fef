import SheetBase

/// The changes of one zone's clocks, from a file in the TZif format of RFC 9636.
package struct ZoneFile: Equatable, Sendable {
  /// The counts that start each block of data.
  private struct Header {
    static var size: Int { 44 }
    static var sizeOfType: Int { 6 }

    let isFirstVersion: Bool
    let leapSeconds: Int
    let changes: Int
    let types: Int
    /// Of the names and the flags, which come after the types.
    private let otherBytes: Int

    init?(taking rest: inout ArraySlice<UInt8>) {
      guard rest.starts(with: "TZif".utf8), let bytes = rest.take(Self.size).map(Array.init) else { return nil }
      let counts = stride(from: 20, to: Self.size, by: 4).map { bytes[$0..<$0 + 4].signedNumber }
      guard counts.allSatisfy({ $0 >= 0 }) else { return nil }
      isFirstVersion = bytes[4] == 0
      leapSeconds = counts[2]
      changes = counts[3]
      types = counts[4]
      otherBytes = counts[0] + counts[1] + counts[5]
    }

    func sizeOfData(timeSize: Int) -> Int { changes * (timeSize + 1) + types * Self.sizeOfType + otherBytes }
  }

  /// In order.
  private var times: [Int] = []
  /// That before the first of `times`, and then that from each.
  private var offsets: [Int]
  /// For all that follows the last of `times`.
  private var rule: ZoneRule?

  init(offset: Int) { offsets = [offset] }

  /// Nil for a damaged file, and for one that counts leap seconds, which no table's times do.
  package init?(_ bytes: [UInt8]) {
    var rest = bytes[...]
    guard var header = Header(taking: &rest), header.leapSeconds == 0 else { return nil }
    var timeSize = 4
    // Later versions repeat the data with longer times.
    if !header.isFirstVersion {
      guard rest.take(header.sizeOfData(timeSize: timeSize)) != nil, let later = Header(taking: &rest) else {
        return nil
      }
      header = later
      timeSize = 8
    }
    guard header.leapSeconds == 0, let data = rest.take(header.sizeOfData(timeSize: timeSize)) else { return nil }
    self.init(data: Array(data), header: header, timeSize: timeSize)
    guard timeSize == 8 else { return }
    guard rest.popFirst() == .lineFeed, let end = rest.firstIndex(of: .lineFeed) else { return nil }
    guard end > rest.startIndex else { return }
    guard let rule = ZoneRule(rest[..<end]) else { return nil }
    self.rule = rule
  }

  private init?(data: [UInt8], header: Header, timeSize: Int) {
    let startOfIndexes = header.changes * timeSize
    let startOfTypes = startOfIndexes + header.changes
    let typeOffsets = (0..<header.types).map { data[(startOfTypes + $0 * Header.sizeOfType)...].prefix(4).signedNumber }
    let indexes = [0] + data[startOfIndexes..<startOfTypes].map(Int.init)
    guard indexes.allSatisfy(typeOffsets.indices.contains) else { return nil }
    guard typeOffsets.allSatisfy({ abs($0) < Moment.secondsPerDay }) else { return nil }
    times = (0..<header.changes).map { data[($0 * timeSize)...].prefix(timeSize).signedNumber }
    offsets = indexes.map { typeOffsets[$0] }
    guard zip(times, times.dropFirst()).allSatisfy(<) else { return nil }
  }

  func offset(at seconds: Int) -> Int {
    let passed = times.indices.firstIndex(past: { times[$0] > seconds })
    guard passed == times.count, let rule else { return offsets[passed] }
    return rule.offset(at: seconds)
  }
}

extension ArraySlice<UInt8> {
  /// With its highest byte first.
  fileprivate var signedNumber: Int { dropFirst().reduce(Int(Int8(bitPattern: first ?? 0))) { $0 << 8 | Int($1) } }

  fileprivate mutating func take(_ length: Int) -> ArraySlice<UInt8>? {
    guard length <= count else { return nil }
    defer { removeFirst(length) }
    return prefix(length)
  }
}
