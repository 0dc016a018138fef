import SheetIO
import SheetPlatform
import SheetTable

extension Input {
  /// Whether bytes that are read from it now may differ from those that were read before.
  var wasRewritten: Bool { (source as? FileSource)?.wasRewritten ?? false }
}

extension Document {
  /// Whether its database has a commit that it lacks, and that the file itself does not show yet.
  package var isBehindLog: Bool { (base as? any DatabaseTable)?.isBehindLog ?? false }

  /// Whether a watched file was emptied before all of it had been copied.
  package var isCutShortByRewrite: Bool {
    guard !(base is any DatabaseTable) else { return false }
    guard let input, input.mode == .snapshot, let path = input.path, let stamp = input.stamp else { return false }
    let copy = input.source.status
    guard copy.phase == .done, copy.failure == nil else { return false }
    if copy.size == 0 { return true }
    // Files under /sys are always shorter than they say.
    return copy.size < stamp.size && FileStamp(path: path) != stamp
  }
}
