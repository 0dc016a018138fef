/// Writes the records of an .xls workbook.
enum BIFFWriter {
  struct Sheet {
    var name: String = "Data"
    var records: [UInt8]
    var isHidden: Bool = false
    var isChart: Bool = false
  }

  static let end: [UInt8] = record(0x000A, [])

  /// Little-endian, in two bytes each.
  static func words(_ values: Int...) -> [UInt8] { values.flatMap { bytes(of: $0, count: 2) } }

  static func longs(_ values: [Int]) -> [UInt8] { values.flatMap { bytes(of: $0, count: 4) } }

  static func record(_ kind: Int, _ parts: [UInt8]...) -> [UInt8] {
    let body = parts.flatMap(\.self)
    return words(kind, body.count) + body
  }

  /// With no length before it. BIFF5 gets the low byte of each character.
  static func characters(_ text: String, isBIFF8: Bool = true) -> [UInt8] {
    let isWide = isBIFF8 && text.utf16.contains { $0 > UInt8.max }
    let flags: [UInt8] = isBIFF8 ? [isWide ? 1 : 0] : []
    return flags + text.utf16.flatMap { bytes(of: Int($0), count: isWide ? 2 : 1) }
  }

  static func stream(globals: [UInt8] = [], sheets: [Sheet], isBIFF8: Bool = true) -> [UInt8] {
    func start(_ content: Int) -> [UInt8] { record(0x0809, words(isBIFF8 ? 0x0600 : 0x0500, content, 0, 0)) }
    func entry(_ sheet: Sheet, at offset: Int) -> [UInt8] {
      let facts: [UInt8] = [sheet.isHidden ? 1 : 0, sheet.isChart ? 2 : 0, UInt8(sheet.name.utf16.count)]
      return record(0x0085, longs([offset]), facts, characters(sheet.name, isBIFF8: isBIFF8))
    }
    var head = start(0x0005)
    let headSize = head.count + sheets.flatMap { entry($0, at: 0) }.count + globals.count + end.count
    var body: [UInt8] = []
    for sheet in sheets {
      head += entry(sheet, at: headSize + body.count)
      body += start(sheet.isChart ? 0x0020 : 0x0010) + sheet.records + end
    }
    return head + globals + end + body
  }

  private static func bytes(of value: Int, count: Int) -> [UInt8] {
    (0..<count).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
  }
}
