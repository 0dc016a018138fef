import SheetBase

extension RGB {

  /// From a name, `#rgb`, `#rrggbb` or `rgb(…)`, in small letters. Nil for all else, `transparent` too.
  init?(css text: String) {
    if let packed = NamedColours.all[text] {
      self.init(packed)
    } else if text == "windowtext" {
      self = .black
    } else if text.hasPrefix("rgb") {
      self.init(function: text)
    } else {
      self.init(hex: text)
    }
  }

  /// Old pages leave the `#` out of six digits.
  private init?(hex text: String) {
    let isMarked = text.hasPrefix("#")
    let digits = text.dropFirst(isMarked ? 1 : 0)
    let full = isMarked && digits.count == 3 ? String(digits.flatMap { [$0, $0] }) : String(digits)
    self.init(hash: "#" + full)
  }

  /// One that is partly transparent is seen against white.
  private init?(function text: String) {
    let parts = text.drop { $0 != "(" }.split { "(), /".contains($0) }
    let channels = parts.prefix(3).compactMap { Self.share($0, of: 255) }.map { UInt8(($0 * 255).rounded()) }
    let opacity = parts.dropFirst(3).first.flatMap { Self.share($0, of: 1) } ?? 1
    guard channels.count == 3, opacity > 0 else { return nil }
    self = RGB.white.blended(with: RGB(red: channels[0], green: channels[1], blue: channels[2]), share: opacity)
  }

  /// From 0 to 1, of a percentage or of a number up to `whole`.
  private static func share(_ text: Substring, of whole: Double) -> Double? {
    let isPercentage = text.hasSuffix("%")
    guard let number = text.dropLast(isPercentage ? 1 : 0).number else { return nil }
    return (number / (isPercentage ? 100 : whole)).clamped(0, 1)
  }
}
