/// Writes an OLE compound file of one stream: the allocation table, the directory, and then the stream.
struct CompoundWriter: Sendable {
  static let signature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]
  private static let endOfChain: Int = -2
  private static let listedInHeader: Int = 109

  var name: String = "Workbook"
  var sectorShift: Int = 9
  /// Unused sectors before the stream, which make the table longer.
  var gap: Int = 0

  private var sectorSize: Int { 1 << sectorShift }
  private var entriesPerSector: Int { sectorSize / 4 }

  func file(_ stream: [UInt8]) -> [UInt8] {
    let isMini = stream.count < 4096
    let miniTable = isMini ? padded(BIFFWriter.longs(Self.chain(from: 0, count: stream.count / 64 + 1))) : []
    let data = padded(stream)
    let otherSectors = 1 + (miniTable.count + data.count) / sectorSize + gap
    let tableCount = otherSectors / (entriesPerSector - 2) + 2
    let listCount = (max(0, tableCount - Self.listedInHeader) + entriesPerSector - 2) / (entriesPerSector - 1)
    let directory = tableCount + listCount

    var table = [Int](repeating: -3, count: directory) + [Self.endOfChain]
    table += Self.chain(from: table.count, count: miniTable.count / sectorSize) + repeatElement(-1, count: gap)
    let first = table.count
    table += Self.chain(from: first, count: data.count / sectorSize)
    table += repeatElement(-1, count: tableCount * entriesPerSector - table.count)

    let listed = (0..<Self.listedInHeader).map { $0 < tableCount ? $0 : -1 }
    var header = Self.signature + repeatElement(0, count: 16) + BIFFWriter.words(0x3E, 3, 0xFFFE, sectorShift, 6, 0)
    header += BIFFWriter.longs([0, 0, tableCount, directory, 0, 4096, isMini ? directory + 1 : Self.endOfChain, 1])
    header += BIFFWriter.longs([listCount > 0 ? tableCount : Self.endOfChain, listCount] + listed)
    let root = Self.entry("Root Entry", kind: 5, child: 1, first: first, size: isMini ? data.count : 0)
    let member = Self.entry(name, kind: 2, child: -1, first: isMini ? 0 : first, size: stream.count)
    let parts = [
      padded(header), BIFFWriter.longs(table), furtherList(of: tableCount, sectors: listCount), padded(root + member),
      miniTable, [UInt8](repeating: 0, count: gap * sectorSize), data,
    ]
    return parts.reduce([], +)
  }

  private func furtherList(of tableCount: Int, sectors: Int) -> [UInt8] {
    (0..<sectors).flatMap { index in
      let first = Self.listedInHeader + index * (entriesPerSector - 1)
      let listed = (first..<first + entriesPerSector - 1).map { $0 < tableCount ? $0 : -1 }
      return BIFFWriter.longs(listed + [index + 1 < sectors ? tableCount + index + 1 : Self.endOfChain])
    }
  }

  private func padded(_ bytes: [UInt8]) -> [UInt8] {
    bytes + repeatElement(0, count: (sectorSize - bytes.count % sectorSize) % sectorSize)
  }

  private static func chain(from first: Int, count: Int) -> [Int] {
    (0..<count).map { $0 + 1 < count ? first + $0 + 1 : endOfChain }
  }

  private static func entry(_ name: String, kind: UInt8, child: Int, first: Int, size: Int) -> [UInt8] {
    var bytes: [UInt8] = name.utf8.flatMap { [$0, 0] }
    bytes += repeatElement(0, count: 64 - bytes.count)
    bytes += BIFFWriter.words(name.utf8.count * 2 + 2) + [kind, 1] + BIFFWriter.longs([-1, -1, child])
    return bytes + repeatElement(0, count: 36) + BIFFWriter.longs([first, size, 0])
  }
}
