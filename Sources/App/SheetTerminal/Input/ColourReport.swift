import SheetOptions

/// What follows `ESC ]` when the terminal tells a colour, as in `11;rgb:1e1e/1e1e/1e1e` for its background.
struct ColourReport {
  private static let backgroundPrefix: String = "11;"
  /// How bright red, green and blue look, in tenths.
  private static let channelWeights: [Int] = [3, 6, 1]
  private static let midGreyBrightness: Int = 128 * 10

  /// With its terminator.
  let length: Int
  private let text: String

  /// Nil until all of its terminator has come: a bell, or an escape and a backslash.
  init?(_ body: ArraySlice<UInt8>) {
    guard let end = body.firstIndex(where: { $0 == ControlCode.bell || $0 == ControlCode.escape }) else { return nil }
    let terminatorLength = body[end] == ControlCode.bell ? 1 : 2
    guard end + terminatorLength <= body.endIndex else { return nil }
    length = end - body.startIndex + terminatorLength
    text = String(decoding: body[..<end], as: UTF8.self)
  }

  /// Nil for a report on anything but the background.
  var theme: Settings.Theme? {
    guard text.hasPrefix(Self.backgroundPrefix), let colour = text.split(separator: ":").last else { return nil }
    let channels = colour.split(separator: "/").compactMap { Int($0.prefix(2), radix: 16) }
    guard channels.count >= Self.channelWeights.count else { return nil }
    let brightness = zip(channels, Self.channelWeights).map(*).reduce(0, +)
    return brightness > Self.midGreyBrightness ? .light : .dark
  }
}
