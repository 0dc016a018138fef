import SheetPlatform

/// GNU screen knows no OSC 52, but hands what is in a device control string to the terminal outside it.
enum GNUScreen {
  /// It prints the rest of a string that is longer than 768 bytes, or 256 in older versions.
  private static let pieceLength: Int = 240

  static var isInUse: Bool { Machine.environment("STY") != nil }

  /// Over ssh, only the terminal's type tells of it, and tmux may use the same type.
  static var mayBeInUse: Bool {
    let hasScreensType = Machine.environment("TERM")?.hasPrefix("screen") ?? false
    return isInUse || (hasScreensType && Machine.environment("TMUX") == nil)
  }

  /// `sequence` is ASCII, and holds no string terminator.
  static func passingThrough(_ sequence: String) -> String {
    let bytes = Array(sequence.utf8)
    let pieces = stride(from: 0, to: bytes.count, by: pieceLength).map { start in
      String(decoding: bytes[start...].prefix(pieceLength), as: UTF8.self)
    }
    return pieces.map { "\u{1B}P\($0)\u{1B}\\" }.joined()
  }
}
