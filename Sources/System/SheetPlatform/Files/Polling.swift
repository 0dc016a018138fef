import Glibc

extension pollfd {
  static let noTimeout: Int32 = -1

  /// `poll` passes over a request that has no descriptor.
  init(_ number: Int32?, for event: Int32) { self.init(fd: number ?? -1, events: Int16(event), revents: 0) }

  /// True too after an error or a hang-up.
  var isReady: Bool { revents != 0 }
}
