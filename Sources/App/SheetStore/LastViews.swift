import SheetBase
import SheetOptions
import SheetPlatform

/// The view that each file had last. Each is a saved view of its own, so viewers of different files never meet.
package struct LastViews: Sendable {
  package static let mostViews: Int = 500
  private static let mostBytes: Int = 64 << 10
  /// The paths are noted only for one who reads the folder.
  private static let longestRemark: Int = 1000
  private static let ending: String = ".view"

  private let folder: String

  package init?(in folders: UserFolders) {
    guard let state = folders.state else { return nil }
    folder = state + "/views"
  }

  /// That of one file, or of several that made one table. One that cannot be read has only a notice.
  package func view(of paths: [String]) -> SavedView? {
    guard let subject = Self.subject(of: paths) else { return nil }
    return view(at: place(of: subject))
  }

  /// Nothing is kept of a pipe.
  package func keep(_ view: SavedView, of paths: [String]) throws {
    guard let subject = Self.subject(of: paths) else { return }
    let place = place(of: subject)
    do {
      guard view.commands.map(\.description.utf8.count).reduce(0, +) <= Self.mostBytes else {
        throw Failure("it is over \(Self.mostBytes >> 10) KiB")
      }
      guard isUnderstood(place) else { throw Failure("what is there is damaged or newer; remove it to start again") }
      try Folder.makePrivate(folder)
      try view.write(to: place, remark: String(subject.prefix(Self.longestRemark)), isPrivate: true)
      try removeOldest(but: place)
    } catch {
      throw Failure("the last view is not kept in \(place): \(error)")
    }
  }

  private func view(at place: String) -> SavedView? {
    let name = "the last view"
    do {
      return try StoredText.found(at: place, as: .view).map { SavedView($0, name: name) }
    } catch {
      return SavedView(unreadable: name, for: error)
    }
  }

  private func isUnderstood(_ place: String) -> Bool { view(at: place)?.notices.isEmpty ?? true }

  private func removeOldest(but newest: String) throws {
    let places = try Folder.names(in: folder).filter { $0.hasSuffix(Self.ending) }.map { "\(folder)/\($0)" }
    guard places.count > Self.mostViews else { return }
    let dated = places.filter { $0 != newest }.map { (place: $0, time: FileStamp(path: $0)?.modificationTime ?? []) }
    let oldestFirst = dated.sorted { $0.time.lexicographicallyPrecedes($1.time) }.map(\.place)
    for place in oldestFirst.lazy.filter(isUnderstood).prefix(places.count - Self.mostViews) { Path.remove(place) }
  }

  /// The same however the paths are spelled. Nil unless each is a file or a folder.
  private static func subject(of paths: [String]) -> String? {
    let resolved = paths.filter { $0 != "-" }.compactMap(Path.resolved).filter { path in
      FileStamp(path: path).map { $0.isRegular || $0.isFolder } ?? false
    }
    guard !paths.isEmpty, resolved.count == paths.count else { return nil }
    return ShellWords.line(resolved)
  }

  /// Named by FNV-1a, which is part of the format: another hash would lose every view.
  private func place(of subject: String) -> String {
    let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
    let prime: UInt64 = 0x100_0000_01B3
    let hash = subject.utf8.reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime }
    return "\(folder)/\(String(hash, radix: 16))\(Self.ending)"
  }
}
