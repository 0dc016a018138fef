import CZlib
import SheetBase
import SheetPlatform
import SheetText

/// What the log says of the rows that were deleted from a file which was not written anew.
struct DeletionVector: Sendable {
  struct Place: Hashable {
    /// `i` for bytes in the log itself, `u` for a file that is named by a UUID, and `p` for a path.
    let storage: String
    let text: String
    let offset: Int?
  }

  static var damage: Failure { Failure("its deletion vector is damaged") }

  private static let z85Digits: [UInt8] = Array(
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#".utf8)
  private static let uuidLengthInZ85: Int = 20

  let place: Place
  private let size: Int
  private let count: Int

  init(_ descriptor: JSON) throws {
    guard let storage = descriptor["storageType"]?.string, let text = descriptor["pathOrInlineDv"]?.string else {
      throw Self.damage
    }
    place = Place(storage: storage, text: text, offset: descriptor["offset"]?.integer)
    size = descriptor["sizeInBytes"]?.integer ?? 0
    count = descriptor["cardinality"]?.integer ?? 0
  }

  /// In order.
  func rows(in folder: TableFolder) throws -> [Range<Int>] {
    let rows = try RoaringBitmap(bytes(in: folder)).runs
    guard rows.map(\.count).reduce(0, +) == count else { throw Self.damage }
    return rows
  }

  private func bytes(in folder: TableFolder) throws -> [UInt8] {
    switch place.storage {
    case "i": return try Self.decoded(z85: Array(place.text.utf8))
    case "p": return try bytes(inFile: folder.path(of: place.text.withoutPercentEscapes))
    case "u":
      let text = Array(place.text.utf8)
      let prefix = String(decoding: text.dropLast(Self.uuidLengthInZ85), as: UTF8.self)
      let name = Buffer<UInt8>()
      name.append("deletion_vector_")
      try Self.decoded(z85: text.suffix(Self.uuidLengthInZ85)).withUnsafeBufferPointer(name.append(uuid:))
      return try bytes(inFile: folder.path(of: (prefix.isEmpty ? "" : prefix + "/") + name.string + ".bin"))
    default:
      throw Failure("its deletion vector is stored as '\(place.storage.abridged)', which is not supported")
    }
  }

  /// There its size comes before it, and its checksum after it.
  private func bytes(inFile path: String) throws -> [UInt8] {
    guard let stamp = FileStamp(path: path) else { throw Failure.system("its deletion vector, \(path)") }
    let wordSize = MemoryLayout<UInt32>.size
    // The file starts with its version.
    let offset = place.offset ?? 1
    guard stamp.isRegular, (0...stamp.size).contains(offset), size >= 0, size <= stamp.size - offset - 2 * wordSize
    else {
      throw Self.damage
    }
    var framed = [UInt8](repeating: 0, count: size + 2 * wordSize)
    _ = try Descriptor(path: path).read(at: offset, count: framed.count, into: &framed)
    let bytes = Array(framed.dropFirst(wordSize).dropLast(wordSize))
    let checksum = framed.suffix(wordSize).reduce(0) { $0 << 8 | UInt($1) }
    guard crc32_z(0, bytes, bytes.count) == checksum else { throw Self.damage }
    return bytes
  }

  /// Five digits stand for four bytes.
  private static func decoded(z85 text: [UInt8]) throws -> [UInt8] {
    guard text.count.isMultiple(of: 5) else { throw damage }
    return try stride(from: 0, to: text.count, by: 5).flatMap { start in
      let word = try text[start..<start + 5].reduce(0) { word, digit in
        guard let value = z85Digits.firstIndex(of: digit) else { throw damage }
        return word * z85Digits.count + value
      }
      return [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: word >> $0) }
    }
  }
}
