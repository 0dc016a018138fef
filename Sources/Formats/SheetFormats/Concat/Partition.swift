import SheetBase

/// What a folder named like `year=2025` says of the rows in it.
struct Partition: Sendable {
  /// What Hive and its kin write for a null.
  private static let nullValue: String = "__HIVE_DEFAULT_PARTITION__"

  let name: String
  /// Empty for a null.
  let value: String

  /// Those of the folders on a file's path, outermost first.
  static func all(of path: String) -> [Partition] {
    path.utf8.split(separator: UInt8(ascii: "/")).dropLast().compactMap { Partition(folder: Array($0)) }
  }

}

extension Partition {
  private init?(folder: [UInt8]) {
    guard let sign = folder.firstIndex(of: UInt8(ascii: "=")), sign > 0 else { return nil }
    name = String(decoding: folder[..<sign], as: UTF8.self).withoutPercentEscapes
    let text = String(decoding: folder[sign...].dropFirst(), as: UTF8.self).withoutPercentEscapes
    value = text == Self.nullValue ? "" : text
  }
}
