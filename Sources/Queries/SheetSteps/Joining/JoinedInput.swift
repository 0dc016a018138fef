import SheetBase
import SheetPlatform

/// What `--join` names: a file, a sheet of the input, or a sheet of another file, as in `book.xlsx#Prices`.
package enum JoinedInput: Equatable, Sendable {
  case file(String, sheet: String?)
  case sheet(String)
  /// A saved view names no file, and leaves that to the command line.
  case awaited

  package static let awaitedText: String = "?"
  private static let sheetSign: Character = "#"

  /// A file comes before a sheet of the same name. What starts with `#` is never a file.
  package init(_ text: String) {
    let path = Path.expanded(text)
    let signs = path.indices.filter { path[$0] == Self.sheetSign }
    if text == Self.awaitedText {
      self = .awaited
    } else if text.first == Self.sheetSign {
      self = .sheet(String(text.dropFirst()))
    } else if text == "-" || FileStamp(path: path) != nil {
      self = .file(path, sheet: nil)
    } else if let sign = signs.last(where: { FileStamp(path: String(path[..<$0])) != nil }) {
      self = .file(String(path[..<sign]), sheet: String(path[sign...].dropFirst()))
    } else {
      self = text.contains("/") ? .file(path, sheet: nil) : .sheet(text)
    }
  }

  /// As `--join` takes it.
  package var text: String {
    switch self {
    case .file(let path, let sheet):
      (Self.namesNoFile(path) ? "./" : "") + path + (sheet.map { String(Self.sheetSign) + $0 } ?? "")
    case .sheet(let name): String(Self.sheetSign) + name
    case .awaited: Self.awaitedText
    }
  }

  package var path: String? {
    if case .file(let path, _) = self { path } else { nil }
  }

  /// For titles.
  package var name: String {
    switch self {
    case .file(let path, let sheet): sheet ?? Path.name(of: path)
    case .sheet(let name): name
    case .awaited: Self.awaitedText
    }
  }

  /// Whether `text` can never open a file, whatever files there are.
  package static func namesNoFile(_ text: String) -> Bool { text == awaitedText || text.first == sheetSign }
}
