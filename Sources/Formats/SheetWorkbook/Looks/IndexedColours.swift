import SheetBase

/// Excel's numbered colours: eight fixed ones, and from 8 to 63 those that a workbook may change.
package struct IndexedColours: Sendable {
  package static let firstChangeable: Int = 8

  private static let usual: [UInt32] = [
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF,
    0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF,
    0x800000, 0x008000, 0x000080, 0x808000, 0x800080, 0x008080, 0xC0C0C0, 0x808080,
    0x9999FF, 0x993366, 0xFFFFCC, 0xCCFFFF, 0x660066, 0xFF8080, 0x0066CC, 0xCCCCFF,
    0x000080, 0xFF00FF, 0xFFFF00, 0x00FFFF, 0x800080, 0x800000, 0x008080, 0x0000FF,
    0x00CCFF, 0xCCFFFF, 0xCCFFCC, 0xFFFF99, 0x99CCFF, 0xFF99CC, 0xCC99FF, 0xFFCC99,
    0x3366FF, 0x33CCCC, 0x99CC00, 0xFFCC00, 0xFF9900, 0xFF6600, 0x666699, 0x969696,
    0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366, 0x333399, 0x333333,
  ]

  private var colours: [RGB] = Self.usual.map { RGB($0) }

  /// `changed` replaces the usual colours from the number `first` on.
  package init(changed: [RGB] = [], from first: Int = IndexedColours.firstChangeable) {
    for (index, colour) in zip(colours.indices.dropFirst(first), changed) { colours[index] = colour }
  }

  /// Of a colour as a number format names it: `Red`, or `Color 3`, which counts the changeable ones from 1.
  static func number(named name: String) -> Int? {
    let name = name.lowercased()
    let fixed = ["black", "white", "red", "green", "blue", "yellow", "magenta", "cyan"]
    guard name.hasPrefix("color") else { return fixed.firstIndex(of: name) }
    guard let rank = UInt8(String(name.dropFirst("color".count)).trimmed), rank > 0 else { return nil }
    return firstChangeable + Int(rank) - 1
  }

  /// The nearest colour as a number format names it, in brackets.
  package func code(nearest wanted: RGB) -> String {
    func distance(_ index: Int) -> Int {
      let channels = [\RGB.red, \.green, \.blue]
      return channels.map { abs(Int(colours[index][keyPath: $0]) - Int(wanted[keyPath: $0])) }.reduce(0, +)
    }
    let nearest = colours.indices.dropFirst(Self.firstChangeable).min { distance($0) < distance($1) }
    return "[Color\((nearest ?? Self.firstChangeable) - Self.firstChangeable + 1)]"
  }

  /// Nil for the higher numbers, which stand for the system's own colours.
  package subscript(index: Int) -> RGB? { colours[ifPresent: index] }
}
