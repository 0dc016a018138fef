import SheetWork
import SheetXML
import SheetZip

/// The links from one part of a workbook to others. Those that lead out of the file are kept apart, and never followed.
struct Relationships {
  struct Link {
    /// The last word of its type, which is the same in strict OOXML: `worksheet`, `styles`.
    var kind: String
    var path: String
  }

  private(set) var byID: [String: Link] = [:]
  /// The targets of hyperlinks as they are spelled, by ID.
  private(set) var hyperlinks: [String: String] = [:]
  private var all: [Link] = []

  /// An empty `part` stands for the package itself.
  init(of part: String, in archive: ZipArchive, work: WorkHandle) throws {
    let steps = Self.steps(of: part)
    let folder = Array(steps.dropLast())
    let listingName = (steps.last ?? "") + ".rels"
    let listing = (folder + ["_rels", listingName]).joined(separator: "/")
    var links: [(id: String, link: Link)] = []
    var hyperlinks: [String: String] = [:]
    try archive.walk(listing, work: work) { name, _, attributes, _ in
      guard name == "Relationship", let target = attributes.string("Target") else { return }
      let id = attributes.string("Id") ?? ""
      let kind = attributes.string("Type")?.split(separator: "/").last ?? ""
      if kind == "hyperlink" { hyperlinks[id] = target }
      guard kind != "hyperlink", attributes.string("TargetMode") != "External" else { return }
      let relative = Self.resolve(target, from: folder)
      // Writers differ in whether they escape a target, and in where they start it from.
      let spellings = [relative, relative.withoutPercentEscapes, Self.resolve(target, from: [])]
      let link = Link(kind: kind.lowercased(), path: spellings.first(where: archive.contains) ?? relative)
      links.append((id, link))
    }
    self.hyperlinks = hyperlinks
    all = links.map(\.link)
    byID = Dictionary(links.map { ($0.id, $0.link) }) { first, _ in first }
  }

  func paths(ofKind kind: String) -> [String] { all.filter { $0.kind == kind }.map(\.path) }

  private static func steps(of path: String) -> [String] { path.split { $0 == "/" || $0 == "\\" }.map(String.init) }

  private static func resolve(_ target: String, from folder: [String]) -> String {
    let isAbsolute = target.first == "/" || target.first == "\\"
    var path = isAbsolute ? [] : folder
    for step in steps(of: target) where step != "." {
      if step == ".." { _ = path.popLast() } else { path.append(step) }
    }
    return path.joined(separator: "/")
  }
}
