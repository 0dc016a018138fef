import SheetIO
import SheetPlatform
import SheetTable

/// SQLite databases, read through the system's library.
package struct SQLiteFormat: FileFormat {
  private static let usualEndings: [String] = [".db", ".db3", ".sqlite", ".sqlite3", ".sqlcipher"]
  /// Of the smallest page's bytes. Random ones have about 220 different values, and no text has as many as this.
  private static let fewestValuesInCipher: Int = 190

  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    // The rest of the signature is waited for only where its start is there.
    guard try opening.head().starts(with: DatabaseHeader.signature.prefix(Opening.signatureSize)) else {
      return try Self.seemsEncrypted(opening)
    }
    return try opening.head(DatabaseHeader.signature.count) == DatabaseHeader.signature
  }

  package func source(for opening: Opening) throws -> any Source {
    guard try opening.head(DatabaseHeader.signature.count) == DatabaseHeader.signature else {
      throw Failure("this seems to be an encrypted database; decrypt it first")
    }
    guard !opening.options.follows else { throw Failure("a database cannot be followed; use --watch") }
    if let path = opening.path.flatMap(Path.resolved) { return try SQLiteSource(.file(path), opening: opening) }
    // What an archive that is cut short did give is still shown.
    let status = try opening.bytes.wait(forSize: .max, opening.work, deadline: opening.deadline)
    guard status.phase == .done else { throw Opening.Incomplete() }
    return try SQLiteSource(.bytes(opening.bytes), opening: opening)
  }

  /// Encryption hides the signature too, which leaves only the name, whole pages and random bytes to go by.
  private static func seemsEncrypted(_ opening: Opening) throws -> Bool {
    guard let path = opening.path?.lowercased(), usualEndings.contains(where: path.hasSuffix) else { return false }
    let smallestPage = DatabaseHeader.pageSizes.lowerBound
    guard let size = opening.path.flatMap(FileStamp.init)?.size, size.isMultiple(of: smallestPage) else { return false }
    return try Set(opening.head(smallestPage)).count >= fewestValuesInCipher
  }
}
