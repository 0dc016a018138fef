import Glibc

/// Tells when a file may have changed, for as long as it is held.
package final class FileWatcher: Sendable {
  private let stopper: Wakeup = Wakeup()
  private let reported: Locked<FileStamp?>

  /// `changed` is called on another thread, once writing has paused for `quiet` seconds or gone on for ten times that.
  /// A file that is rewritten in place is empty first, so an empty file has to stay so for the longer time.
  package init(path: String, quiet: Double, usesInotify: Bool = true, changed: @escaping @Sendable () -> Void) {
    let initial = Watch(path: path, quiet: quiet, usesInotify: usesInotify)
    reported = Locked(initial.stamp)
    NativeThread.detachEndless { [stopper, reported] in
      var watch = initial
      watch.run(until: stopper) { stamp in
        reported.with { $0 = stamp }
        changed()
      }
    }
  }

  /// The file as it was at the last report, or else at the start.
  package var reportedStamp: FileStamp? { reported.current }

  deinit { stopper.send() }
}

/// What a watcher's thread knows of the file.
private struct Watch {
  /// How often a file that has no events is looked at.
  private static let pollingMilliseconds: Int32 = 500
  /// A file that is written without a pause is reported after this many quiet periods.
  private static let mostQuietPeriods: Double = 10

  private let path: String
  private let quiet: Double
  private let usesInotify: Bool
  private var events: FileEvents?
  private(set) var stamp: FileStamp?
  private var lastChangeTime: Double = 0
  /// When the oldest change that has not been reported was seen.
  private var unreportedSince: Double?

  init(path: String, quiet: Double, usesInotify: Bool) {
    self.path = path
    self.quiet = quiet
    self.usesInotify = usesInotify
    events = usesInotify ? FileEvents(path: path) : nil
    stamp = FileStamp(path: path)
  }

  mutating func run(until stopper: Wakeup, changed: (FileStamp?) -> Void) {
    while true {
      var stopRequest = pollfd(stopper.file.number, for: POLLIN)
      var requests = [stopRequest, pollfd(events?.queue.number, for: POLLIN)]
      guard poll(&requests, nfds_t(requests.count), timeoutMilliseconds) >= 0 else { continue }
      let isStopped = requests[0].isReady
      let hasEvents = requests[1].isReady
      if isStopped { return }
      if hasEvents { drainEvents() }
      let isChanging = updateStamp()
      if takeDueReport(isChanging: isChanging) {
        changed(stamp)
      } else if hasEvents {
        // A busy writer raises an event for each write; they can wait.
        poll(&stopRequest, 1, Int32(quietMilliseconds / 2))
      }
    }
  }

  private var quietMilliseconds: Double { quiet * 1000 }

  private var timeoutMilliseconds: Int32 {
    if unreportedSince != nil { return Int32(quietMilliseconds) }
    return events == nil ? Self.pollingMilliseconds : pollfd.noTimeout
  }

  private mutating func drainEvents() {
    let isStillWatching = events?.drain() ?? false
    if !isStillWatching { events = nil }
  }

  /// True where the file differs from the last look.
  private mutating func updateStamp() -> Bool {
    let previous = stamp
    stamp = FileStamp(path: path)
    let isAnotherFile = stamp != nil && stamp?.identity != previous?.identity
    if usesInotify, isAnotherFile { events = FileEvents(path: path) }
    return stamp != previous
  }

  private mutating func takeDueReport(isChanging: Bool) -> Bool {
    if isChanging, unreportedSince == nil { unreportedSince = Machine.now }
    if isChanging { lastChangeTime = Machine.now }
    let longestDelay = quiet * Self.mostQuietPeriods
    let isJustEmptied = stamp?.size == 0 && Machine.now - lastChangeTime < longestDelay
    guard !isJustEmptied else { return false }
    let delay = isChanging ? longestDelay : quiet
    guard let start = unreportedSince, Machine.now - start >= delay else { return false }
    unreportedSince = isChanging ? Machine.now : nil
    return true
  }
}
