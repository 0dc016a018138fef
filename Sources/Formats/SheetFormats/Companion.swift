import SheetPlatform

/// The files that come with data and are none, though a short one may pass for a table of one column.
enum Companion {
  private static let stems: Set<Substring> = ["readme", "license", "licence", "copying", "changelog"]
  private static let endings: Set<Substring> = ["md", "txt", "rst", "html"]

  static func isOne(_ path: String) -> Bool {
    let parts = Path.name(of: path).lowercased().split(separator: ".")
    guard let stem = parts.first else { return false }
    return stems.contains(stem) && parts.dropFirst().allSatisfy(endings.contains)
  }
}
