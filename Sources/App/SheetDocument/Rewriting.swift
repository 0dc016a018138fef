import SheetIO
import SheetPlatform

extension Input {
  /// Whether bytes that are read from it now may differ from those that were read before.
  var wasRewritten: Bool { (source as? FileSource)?.wasRewritten ?? false }
}

extension Document {
  /// Whether a watched file was emptied before all of it had been copied.
  package var isCutShortByRewrite: Bool {
    guard let input, input.mode == .snapshot, let path = input.path, let stamp = input.stamp else { return false }
    let copy = input.source.status
    guard copy.phase == .done, copy.failure == nil else { return false }
    if copy.size == 0 { return true }
    // Files under /sys are always shorter than they say.
    return copy.size < stamp.size && FileStamp(path: path) != stamp
  }
}
