import SheetIO
import SheetPlatform
import SheetTable

extension Input {
  /// A folder's own stamp says nothing of the files in it.
  package var canBeWatched: Bool { canBeReopened && folder == nil }

  /// Whether bytes that are read from it now may differ from those that were read before.
  var wasRewritten: Bool { (source as? FileSource)?.wasRewritten ?? false }
}

extension Document {
  /// The files besides its input whose change puts its table out of date: the logs of databases, and what is joined to it.
  package var otherWatchedPaths: [String] { databaseTables.compactMap(\.logPath) + otherInputs.compactMap(\.path) }

  /// Whether both are of one table of their input, though perhaps of two versions.
  package func isOfSameTable(as other: Document) -> Bool {
    opened.index == other.opened.index && isGathered == other.isGathered
  }

  /// Whether one of those has changed.
  package var hasChangedElsewhere: Bool {
    databaseTables.contains(where: \.isBehindLog)
      || otherInputs.contains { $0.path.flatMap(FileStamp.init) != $0.stamp }
  }

  /// A database's table sees to that itself.
  var wasRewritten: Bool { !(base is any DatabaseTable) && input?.wasRewritten ?? false }

  private var databaseTables: [any DatabaseTable] { parts.compactMap { $0.base as? any DatabaseTable } }
  private var otherInputs: [Input] {
    (parts.dropFirst().compactMap(\.input) + options.joinedPaths.compactMap { others[$0] }).filter(\.canBeWatched)
  }

  /// Whether a watched file was emptied before all of it had been copied.
  package var isCutShortByRewrite: Bool {
    guard !isGathered else { return parts.contains(where: \.isCutShortByRewrite) }
    guard !(base is any DatabaseTable) else { return false }
    guard let input, input.mode == .snapshot, let path = input.path, let stamp = input.stamp else { return false }
    let copy = input.source.status
    guard copy.phase == .done, copy.failure == nil else { return false }
    if copy.size == 0 { return true }
    // Files under /sys are always shorter than they say.
    return copy.size < stamp.size && FileStamp(path: path) != stamp
  }
}
