import SheetBase
import SheetTable

/// The icon sets of Excel and LibreOffice, as signs that are one terminal cell wide.
package enum IconSet {
  private static let red: RGB = RGB(0xD65532)
  private static let pink: RGB = RGB(0xE6A0A0)
  private static let yellow: RGB = RGB(0xE0B030)
  private static let green: RGB = RGB(0x4E9E6E)
  private static let blue: RGB = RGB(0x4F81BD)
  private static let grey: RGB = RGB(0x808080)
  private static let lights: [RGB] = [red, yellow, green]

  /// From the icon of the lowest values up. One sign or one colour serves for all.
  private static let sets: [String: (signs: String, colours: [RGB])] = [
    "3Arrows": ("↓→↑", lights), "3ArrowsGray": ("↓→↑", [grey]), "3Flags": ("⚑", lights),
    "3TrafficLights1": ("●", lights), "3TrafficLights2": ("●", lights), "3Signs": ("◆▲●", lights),
    "3Symbols": ("✗!✓", lights), "3Symbols2": ("✗!✓", lights), "3Stars": ("☆✫★", [yellow]),
    "3Triangles": ("▼–▲", lights), "3Smilies": ("☹–☺", [yellow]), "3ColorSmilies": ("☹–☺", lights),
    "4Arrows": ("↓↘↗↑", [red, yellow, yellow, green]), "4ArrowsGray": ("↓↘↗↑", [grey]),
    "4RedToBlack": ("●", [grey, RGB(0xB0B0B0), pink, red]), "4Rating": ("▂▄▆█", [blue]),
    "4TrafficLights": ("●", [grey] + lights), "5Arrows": ("↓↘→↗↑", [red, yellow, yellow, yellow, green]),
    "5ArrowsGray": ("↓↘→↗↑", [grey]), "5Rating": ("▁▂▄▆█", [blue]), "5Quarters": ("○◔◑◕●", [grey]),
    "5Boxes": ("·▖▄▙█", [blue]),
  ]

  /// None for a name that is not known.
  package static func icons(named name: String) -> [CellDetail.Icon] {
    guard let (text, colours) = sets[name] else { return [] }
    let signs = Array(text.unicodeScalars)
    return (0..<max(signs.count, colours.count)).map {
      CellDetail.Icon(signs[$0 % signs.count], colours[$0 % colours.count])
    }
  }
}
