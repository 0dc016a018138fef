import SheetBase
import SheetPlatform

/// One argument that names an option, as in `--sort=name`, `-d` or `-d;`.
struct Flag {
  /// With its dashes, and without its value.
  let spelling: String
  let option: Option
  /// What follows the name in the same argument, without the `=` between them.
  let attached: String?

  var isLong: Bool { spelling.hasPrefix("--") }

  /// It is read by scalars, since a value that starts with a combining mark would join the character before it.
  static func parse(_ argument: String) throws -> Flag {
    let scalars = argument.unicodeScalars
    let beforeSign = String(scalars.prefix { $0 != "=" })
    let isLong = scalars.starts(with: "--".unicodeScalars)
    if let flag = isLong ? long(argument, spelling: beforeSign) : short(argument, beforeSign: beforeSign) {
      return flag
    }
    let name = String(beforeSign.drop { $0 == "-" })
    let hint = name.nearest(among: Option.all.map(\.name)).map { "did you mean --\($0)?" } ?? "--help lists them"
    throw Failure("unknown option '\(beforeSign.abridged)'; \(hint)")
  }

  private static func long(_ argument: String, spelling: String) -> Flag? {
    guard let option = Option.all.first(where: { $0.longFlag == spelling }) else { return nil }
    let fromSign = argument.unicodeScalars.drop { $0 != "=" }
    let attached = fromSign.isEmpty ? nil : String(fromSign.dropFirst())
    return Flag(spelling: spelling, option: option, attached: attached)
  }

  private static func short(_ argument: String, beforeSign: String) -> Flag? {
    let isLongWithOneDash = Option.all.contains { "-" + $0.name == beforeSign }
    guard !isLongWithOneDash else { return nil }
    let letter = argument.unicodeScalars.dropFirst().first
    guard let option = Option.all.first(where: { $0.short?.unicodeScalars.first == letter }) else { return nil }
    let spelling = argument.unicodeScalars.prefix(2)
    var attached = argument.unicodeScalars.dropFirst(spelling.count)
    // In `-d=;` the sign only joins the two, but in `-d=` it is the value.
    let hasJoiningSign = beforeSign.count == spelling.count && attached.count > 1
    if hasJoiningSign { attached = attached.dropFirst() }
    return Flag(spelling: String(spelling), option: option, attached: attached.isEmpty ? nil : String(attached))
  }
}
