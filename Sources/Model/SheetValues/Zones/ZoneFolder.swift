import SheetBase
import SheetPlatform

/// Where tzdata has a file for each zone.
package struct ZoneFolder {
  package static var usual: String { Machine.environment("TZDIR") ?? "/usr/share/zoneinfo" }

  /// The largest real ones have a few thousand bytes.
  private static var largestFile: Int { 1 << 20 }
  /// As in `America/Argentina/Salta`.
  private static var mostParts: Int { 3 }

  let path: String

  func file(named name: String) throws -> ZoneFile {
    guard Self.isName(name), FileStamp(path: path + "/" + name)?.isRegular ?? false else { throw unknown(name) }
    let bytes = try Descriptor(path: path + "/" + name).readAll(limit: Self.largestFile)
    guard let file = bytes.flatMap(ZoneFile.init) else {
      throw Failure("'\(name.abridged)' in \(path) is damaged, counts leap seconds, or is no time zone")
    }
    return file
  }

  /// With no dot and no empty part, it cannot lead out of the folder.
  private static func isName(_ name: String) -> Bool {
    name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).allSatisfy { part in
      !part.isEmpty && part.allSatisfy { $0.isLetter || $0.isDigit || $0.isPlusOrMinus || $0 == "_" }
    }
  }

  private func unknown(_ name: String) -> Failure {
    let known = names(under: "", depth: Self.mostParts)
    let ending = "/" + name.lowercased().replacing(" ", with: "_")
    let nearest = known.first { ("/" + $0.lowercased()).hasSuffix(ending) } ?? name.nearest(among: known)
    let advice = known.isEmpty ? "\(path) has none, so install tzdata or give" : "give one such as Europe/Oslo, or"
    let hint = nearest.map { "did you mean '\($0)'?" } ?? "\(advice) an offset"
    return Failure("no time zone named '\(name.abridged)'; \(hint)")
  }

  /// Those of zones start with a capital, unlike those of tzdata's tables and of its variants.
  private func names(under prefix: String, depth: Int) -> [String] {
    guard depth > 0, let entries = try? Folder.names(in: path + "/" + prefix) else { return [] }
    return entries.filter { $0.first?.isUppercase ?? false }.sorted().flatMap { entry in
      let name = prefix + entry
      let isFolder = FileStamp(path: path + "/" + name)?.isFolder ?? false
      return isFolder ? names(under: name + "/", depth: depth - 1) : [name]
    }
  }
}
