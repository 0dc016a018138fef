import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// One of the joined files while it is open, and how its columns go into those of the whole.
final class OpenMember: Sendable {
  /// What each of its rows has in a column that its path gives.
  struct Constant: Sendable {
    let column: ColumnID
    let text: String
  }

  let opened: MemberOpener.Opened
  let file: FileListing.File
  let union: Locked<ColumnUnion>
  private let fromPath: [Constant]
  /// By its own column indexes. It may find its late columns in another order each time that it is opened.
  private let knownLinks: Locked<[ColumnUnion.Link]> = Locked([])
  /// A table prepares blocks in the request that it is advanced for, so `load` has to be given the same one.
  private let lastRequest: Locked<(whole: PreparedBlocks, own: ScanRequest)?> = Locked(nil)

  init(_ opened: MemberOpener.Opened, file: FileListing.File, union: Locked<ColumnUnion>) {
    self.opened = opened
    self.file = file
    self.union = union
    let ofFolders = file.partitions.compactMap { partition in
      union.with { $0.id(named: partition.name) }.map { Constant(column: $0, text: partition.value) }
    }
    let ofName = union.with { $0.fileColumn }.map { Constant(column: $0, text: file.path) }
    fromPath = [ofName].compactMap(\.self) + ofFolders
  }

  var table: any Table { opened.table }
  var path: String { file.path }

  /// By the columns of the whole that it fills. Nil where its values say nothing of a type.
  var types: [ColumnID: ValueType?] {
    var types: [ColumnID: ValueType?] = [:]
    for constant in fromPath { types.updateValue(nil, forKey: constant.column) }
    for (column, link) in zip(table.schema.columns, (try? links()) ?? []) {
      types.updateValue(column.guess.basis == .nothing ? nil : column.type, forKey: link.target)
    }
    return types
  }

  /// Under the names by which they are matched.
  var columns: [Column] {
    var columns = table.schema.columns
    for (index, name) in zip(columns.indices, opened.borrowedNames) { columns[index].name = name }
    return columns
  }

  /// Columns that it has gained since the last call join the whole.
  func links() throws -> [ColumnUnion.Link] {
    let count = table.schema.columns.count
    return try knownLinks.with { links in
      guard links.count < count else { return links }
      let gained = Array(columns[links.count...])
      links += try union.with { try $0.link(gained) }
      return links
    }
  }

  /// Reads until it has `count` rows, as it had when it was counted.
  func read(through count: Int, for whole: ScanRequest?, _ work: WorkHandle) throws {
    let request = try whole.map(request)
    try work.wait {
      while true {
        let extent = table.extent
        if extent.settledRows >= count { return true }
        guard extent.phase == .reading else { throw extent.failure ?? Failure.inputChanged }
        guard !Threads.isCurrentWorkStopped else { throw WorkHandle.Stopped() }
        if !table.advance(for: request) { return false }
      }
    }
  }

  /// A column that the file has itself is not taken from its folder.
  func constants(beside links: [ColumnUnion.Link]) -> [Constant] {
    fromPath.filter { constant in !links.contains { $0.target == constant.column } }
  }

  /// Whether a folder's value puts all of its rows outside the bounds.
  func isRuledOut(by request: ScanRequest) throws -> Bool {
    guard !request.bounds.isEmpty else { return false }
    return constants(beside: try links()).contains { constant in
      let type = union.with { $0.schema[constant.column].type }
      guard let key = constant.text.withBytes({ type.key($0.trimmed) }), key.isExact else { return false }
      return request.bounds.contains { $0.column == constant.column && !$0.keys.contains(key.bits) }
    }
  }

  /// What to ask of its own table.
  func request(for whole: ScanRequest) throws -> ScanRequest {
    try lastRequest.with { last in
      if let last, last.whole === whole.prepared { return last.own }
      let links = try links()
      let own = ScanRequest(
        columns: whole.columns.flatMap { ownColumns(for: $0, links) }, prefilter: prefilter(for: whole, links),
        bounds: ownBounds(for: whole.bounds, links))
      last = (whole.prepared, own)
      return own
    }
  }

  /// Nil for whole rows, where one that is wanted may yet turn up in them.
  func ownColumns(for wanted: [ColumnID], _ links: [ColumnUnion.Link]) -> [ColumnID]? {
    let wantedSet = Set(wanted)
    let found = links.indices.filter { wantedSet.contains(links[$0].target) }
    let missing = wantedSet.subtracting(links.map(\.target)).subtracting(fromPath.map(\.column))
    let traits = table.schema.traits
    let mayTurnUp = missing.contains { column in
      let isNamedByLetters = union.with { ColumnID(letters: $0.schema[column].name) != nil }
      return traits.gainsNamedColumns || (isNamedByLetters && !traits.isTyped)
    }
    return mayTurnUp ? nil : found.map(ColumnID.init)
  }

  /// The file's bytes say nothing of text that is in its path, or that is rewritten.
  private func prefilter(for whole: ScanRequest, _ links: [ColumnUnion.Link]) -> ScanRequest.Prefilter? {
    guard let prefilter = whole.prefilter, links.allSatisfy({ $0.respelling == nil && $0.respellingOfValues == nil })
    else { return nil }
    let texts = Buffer<UInt8>()
    for constant in fromPath { texts.append(constant.text + "\n") }
    return withExtendedLifetime(texts) { prefilter(texts.contents) } ? nil : prefilter
  }

  private func ownBounds(for bounds: [ScanRequest.Bounds], _ links: [ColumnUnion.Link]) -> [ScanRequest.Bounds] {
    bounds.compactMap { bound in
      guard let index = links.firstIndex(where: { $0.target == bound.column }) else { return nil }
      let type = union.with { $0.schema[bound.column].type }
      let hasSameKeys =
        links[index].type.kind == type.kind && links[index].type.spelling.measure == type.spelling.measure
      return hasSameKeys ? ScanRequest.Bounds(column: ColumnID(index), keys: bound.keys) : nil
    }
  }
}
