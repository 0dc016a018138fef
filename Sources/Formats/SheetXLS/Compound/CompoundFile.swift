import SheetBase
import SheetIO
import SheetWorkbook

/// An OLE compound file: a small file system, in which an .xls workbook is one stream.
struct CompoundFile {
  private enum Offset {
    static let sectorShift: Int = 30
    static let tableSectorCount: Int = 44
    static let directory: Int = 48
    static let miniTable: Int = 60
    static let furtherTableList: Int = 68
    static let tableList: Int = 76
  }

  private static let headerSize: Int = 512
  /// The powers of two that a sector's size may be.
  private static let sectorShifts: ClosedRange<Int> = 9...12
  /// Smaller streams lie in mini sectors, within the root's own stream.
  private static let smallestFullStream: Int = 4096
  private static let miniSectorSize: Int = 64

  private let sectors: Sectors
  private let table: AllocationTable
  private let firstMiniTableSector: Int
  private let root: DirectoryEntry
  private let members: [DirectoryEntry]

  init(_ source: any ByteSource) throws {
    let header = try source.read(0..<Self.headerSize)
    guard header.count == Self.headerSize else { throw Refusal.damaged("it is cut short within its header") }
    func field(_ offset: Int) -> Int { header.withUnsafeBufferPointer { Int($0.integer(Int32.self, at: offset)) } }

    let shift = Int(header[Offset.sectorShift])
    guard Self.sectorShifts.contains(shift) else { throw Refusal.damaged("its header has no valid size of sector") }
    sectors = Sectors(source: source, size: 1 << shift, start: 1 << shift)
    let tableSectors = try Self.tableSectors(
      listed: header[Offset.tableList...].withUnsafeBufferPointer(AllocationTable.entries),
      continuedIn: field(Offset.furtherTableList), count: field(Offset.tableSectorCount), of: sectors)
    table = try sectors.read(tableSectors).withUnsafeBufferPointer(AllocationTable.init)
    firstMiniTableSector = field(Offset.miniTable)

    let directoryChain = try table.chain(from: field(Offset.directory))
    let directory = try sectors.read(directoryChain).withUnsafeBufferPointer(DirectoryEntry.all)
    guard let root = directory.first, !root.isStream, let members = root.members(in: directory) else {
      let isCut = directoryChain.contains { $0 + 1 >= source.status.size >> shift }
      throw Refusal.damaged(isCut ? "it is cut short before its directory" : "its directory cannot be read")
    }
    self.root = root
    self.members = members
  }

  /// Only a stream at the top is found, and so none of a document that is embedded in this one.
  func stream(named name: String) -> DirectoryEntry? {
    members.first { $0.isStream && $0.name.lowercased() == name.lowercased() }
  }

  /// Fewer bytes than the entry states where the file is cut short.
  func contents(of stream: DirectoryEntry) throws -> [UInt8] {
    guard stream.size < Self.smallestFullStream else { return try Self.read(stream, from: sectors, by: table) }
    let container = MemorySource(try Self.read(root, from: sectors, by: table))
    let miniTable = try sectors.read(table.chain(from: firstMiniTableSector))
    return try Self.read(
      stream, from: Sectors(source: container, size: Self.miniSectorSize, start: 0),
      by: miniTable.withUnsafeBufferPointer(AllocationTable.init))
  }

  private static func read(_ stream: DirectoryEntry, from sectors: Sectors, by table: AllocationTable) throws -> [UInt8]
  {
    let chain = try table.chain(from: stream.firstSector, longest: sectors.needed(for: stream.size))
    return try sectors.read(chain, limit: stream.size)
  }

  /// The header lists the first sectors of the allocation table, and a chain of sectors, the DIFAT, lists the others.
  private static func tableSectors(listed: [Int], continuedIn first: Int, count: Int, of sectors: Sectors) throws
    -> [Int]
  {
    let wanted = count.clamped(1, sectors.count)
    var list = listed
    var seen: Set<Int> = []
    var sector = first
    while list.count < wanted, sector >= 0 {
      guard seen.insert(sector).inserted else { throw Refusal.damaged("the list of its sectors has a loop") }
      let entries = try sectors.read([sector]).withUnsafeBufferPointer(AllocationTable.entries)
      guard let next = entries.last else { break }
      list += entries.dropLast()
      sector = next
    }
    return Array(list.prefix(wanted))
  }
}
