import SheetBase
import SheetColumns

/// Writes the pages of one leaf for one group of rows.
struct ChunkWriter {
  struct Summary: Sendable {
    let path: [String]
    let type: Int
    /// Its offsets count from the start of the group.
    var dictionaryOffset: Int?
    var dataOffset: Int = 0
    var entryCount: Int = 0
    var nullCount: Int = 0
    var unpackedSize: Int = 0
    var packedSize: Int = 0
    var bounds: (least: [UInt8], greatest: [UInt8])?
  }

  enum Encoding {
    static let plain: Int = 0
    static let runs: Int = 3
    static let dictionary: Int = 8
  }

  /// A reader unpacks a whole page to show one row of it.
  private static let rowsPerPage: Int = 1 << 14
  private static let largestDictionary: Int = 1 << 20
  /// So many values that hardly repeat end the attempt at a dictionary.
  private static let trialLength: Int = 1 << 13
  private static let longestBound: Int = 256

  /// The lists and objects around the leaf, and then itself.
  private let path: [ColumnArray]
  private let leaf: ColumnArray
  private let width: Int
  private let output: Buffer<UInt8>
  private let page: Buffer<UInt8> = Buffer()
  private let packed: Buffer<UInt8> = Buffer()
  private let definitions: Buffer<UInt8> = Buffer()
  private let repetitions: Buffer<UInt8> = Buffer()
  private var summary: Summary

  /// `path` is not empty.
  init(_ path: [ColumnArray], to output: Buffer<UInt8>) {
    self.path = path
    self.output = output
    leaf = path[path.count - 1]
    width = leaf.field.width
    let names = path.flatMap { $0.field.kind == .list ? [$0.field.name, "list"] : [$0.field.name] }
    summary = Summary(path: names, type: leaf.field.kind.physicalType)
  }

  mutating func write() throws -> Summary {
    let dictionary = leaf.field.kind == .boolean ? nil : makeDictionary()
    if let firsts = dictionary?.firsts {
      summary.dictionaryOffset = output.count
      for index in firsts { appendPlain(leaf.value(at: index, width: width), to: page) }
      try writePage(kind: 2, [7: .fields([1: .int32(firsts.count), 2: .int32(Encoding.plain)])])
    }
    summary.dataOffset = output.count
    summary.bounds =
      dictionary.map { bounds(among: $0.firsts) }
      ?? bounds(among: (0..<leaf.count).lazy.filter { [leaf] in leaf.isPresent[$0] })
    var written = 0
    for start in stride(from: 0, to: path[0].count, by: Self.rowsPerPage) {
      let rows = start..<min(start + Self.rowsPerPage, path[0].count)
      let entryCount = appendLevels(of: rows)
      let indexes = path.dropLast().reduce(rows) {
        $1.field.kind == .list ? Int($1.starts[$0.lowerBound])..<Int($1.starts[$0.upperBound]) : $0
      }
      let count = leaf.isPresent.contents[indexes].count { $0 }
      if let dictionary {
        let bits = max(1, Int.bitWidth - (dictionary.firsts.count - 1).leadingZeroBitCount)
        page.append(UInt8(bits))
        page.append(
          run: UnsafeBufferPointer(rebasing: dictionary.codes.contents[written..<written + count]), width: bits)
      } else {
        appendValues(at: indexes)
      }
      written += count
      summary.entryCount += entryCount
      let encoding = dictionary == nil ? Encoding.plain : Encoding.dictionary
      try writePage(
        kind: 0,
        [5: .fields([1: .int32(entryCount), 2: .int32(encoding), 3: .int32(Encoding.runs), 4: .int32(Encoding.runs)])])
    }
    summary.nullCount = summary.entryCount - written
    return summary
  }

  /// A code for each value that is there, and the index of each code's first. Nil where they repeat too little.
  private func makeDictionary() -> (codes: Buffer<UInt32>, firsts: [Int])? {
    let (known, codes) = (TextIndex(), Buffer<UInt32>(capacity: leaf.count))
    var (firsts, size) = ([Int](), 0)
    let isPresent = leaf.isPresent.contents
    for index in isPresent.indices where isPresent[index] {
      let value = leaf.value(at: index, width: width)
      let code = known.number(of: value)
      codes.append(code)
      guard Int(code) == firsts.count else { continue }
      firsts.append(index)
      size += value.count
      let hardlyRepeats = firsts.count == Self.trialLength && codes.count < Self.trialLength * 11 / 10
      if hardlyRepeats || size > Self.largestDictionary || firsts.count > leaf.count / 3 { return nil }
    }
    return firsts.isEmpty ? nil : (codes, firsts)
  }

  private func appendValues(at indexes: Range<Int>) {
    let isPresent = leaf.isPresent.contents
    guard leaf.field.kind != .boolean else {
      return indexes.filter { isPresent[$0] }.map { leaf.values[$0] }.withUnsafeBufferPointer {
        page.append(packing: $0, width: 1)
      }
    }
    if (1...8).contains(width), !isPresent[indexes].contains(false) {
      return page.append(leaf.values.contents.part(indexes.lowerBound * width, indexes.upperBound * width))
    }
    for index in indexes where isPresent[index] { appendPlain(leaf.value(at: index, width: width), to: page) }
  }

  @inline(__always) private func appendPlain(_ value: Bytes, to target: Buffer<UInt8>) {
    if width == 0 { target.append(bitsOf: UInt32(truncatingIfNeeded: value.count)) }
    guard width == MemoryLayout<Int128>.size else { return target.append(value) }
    if summary.type == ColumnField.Kind.integer.physicalType {
      target.append(value.part(0, 8))
    } else {
      target.append(bitsOf: (value.load() as Int128).bigEndian)
    }
  }

  /// Returns the number of entries, which is that of the rows unless it lies in a list.
  private func appendLevels(of rows: Range<Int>) -> Int {
    let lists = path.count { $0.field.kind == .list }
    (definitions.count, repetitions.count) = (0, 0)
    if path.count == 1 {
      UnsafeBufferPointer(rebasing: leaf.isPresent.contents[rows]).withMemoryRebound(to: UInt8.self) {
        definitions.append($0)
      }
    } else {
      for row in rows { shred(row, depth: 0, definition: 0, repetition: 0, lists: 0) }
    }
    for (levels, highest) in [(repetitions, lists), (definitions, path.count + lists)] where highest > 0 {
      packed.count = 0
      packed.append(run: levels.contents, width: Int.bitWidth - highest.leadingZeroBitCount)
      page.append(bitsOf: UInt32(packed.count))
      page.append(packed.contents)
    }
    return definitions.count
  }

  /// An entry's definition counts what is there on its path, and its repetition is the list that it goes on with.
  private func shred(_ index: Int, depth: Int, definition: UInt8, repetition: UInt8, lists: UInt8) {
    let array = path[depth]
    let isThere = array.isPresent[index]
    if isThere, array.field.kind == .object {
      return shred(index, depth: depth + 1, definition: definition + 1, repetition: repetition, lists: lists)
    }
    guard isThere, array.field.kind == .list, array.starts[index] < array.starts[index + 1] else {
      definitions.append(definition + (isThere ? 1 : 0))
      return repetitions.append(repetition)
    }
    for item in array.starts[index]..<array.starts[index + 1] {
      let own = item == array.starts[index] ? repetition : lists + 1
      shred(Int(item), depth: depth + 1, definition: definition + 2, repetition: own, lists: lists + 1)
    }
  }

  private func bounds(among indexes: some Collection<Int>) -> (least: [UInt8], greatest: [UInt8])? {
    func ends(by precedes: (Bytes, Bytes) -> Bool) -> (least: [UInt8], greatest: [UInt8])? {
      guard let first = indexes.first.map({ leaf.value(at: $0, width: width) }) else { return nil }
      var (least, greatest) = (first, first)
      for index in indexes {
        let value = leaf.value(at: index, width: width)
        if precedes(value, least) { least = value } else if precedes(greatest, value) { greatest = value }
      }
      guard max(least.count, greatest.count) <= Self.longestBound else { return nil }
      let spelled = [least, greatest].map { value in
        packed.count = 0
        appendPlain(value, to: packed)
        return Array(packed.contents.dropFirst(width == 0 ? 4 : 0))
      }
      return (spelled[0], spelled[1])
    }
    switch leaf.field.kind {
    case .text, .bytes, .boolean: return ends { $0.compare($1) < 0 }
    case .decimal: return ends { ($0.load() as Int128) < $1.load() }
    case .float:
      // Readers differ on where NaN belongs, and on the sign of a zero at either end.
      guard !indexes.contains(where: { (leaf.value(at: $0, width: width).load() as Double).isNaN }),
        let found = ends(by: { ($0.load() as Double) < $1.load() })
      else { return nil }
      let zeros = [(-0.0).bitPattern.bytes, 0.0.bitPattern.bytes]
      return (
        zeros.contains(found.least) ? zeros[0] : found.least, zeros.contains(found.greatest) ? zeros[1] : found.greatest
      )
    default: return ends { $0.signed < $1.signed }
    }
  }

  private mutating func writePage(kind: Int, _ details: [Int: ThriftValue?]) throws {
    packed.count = 0
    try packed.append(compressing: page.contents)
    let start = output.count
    ThriftValue.fields(details.merging([1: .int32(kind), 2: .int32(page.count), 3: .int32(packed.count)]) { $1 }).write(
      to: output)
    summary.unpackedSize += output.count - start + page.count
    output.append(packed.contents)
    summary.packedSize += output.count - start
    page.count = 0
  }
}
