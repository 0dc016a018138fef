import SheetBase
import SheetTable
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// Reads a part of notes, or of threaded comments.
final class NoteReader: XMLHandler {
  let xml: XMLReader
  private var outline: SheetOutline
  /// By their IDs, or for notes by their places in the part's own list.
  private var authors: [String: String]
  /// Cells that have a thread. Their notes only stand in for it, in programs that know no threads.
  private let threaded: Set<Address>
  private var current: (cell: Address, author: String)?
  private var content: [UInt8] = []
  private var isPhonetic: Bool = false

  /// Spreadsheets stop at 32,767 characters.
  private static let longestNote: Int = 1 << 17
  private static let mostAuthors: Int = 10_000

  private init(part: String, outline: SheetOutline, authors: [String: String]) {
    xml = XMLReader(part: part)
    self.outline = outline
    self.authors = authors
    threaded = Set(outline.design.notes.keys)
  }

  /// Adds the notes of the sheet that has these `links`.
  static func read(
    _ links: Relationships, peoplePath: String?, in archive: ZipArchive, into outline: inout SheetOutline,
    work: WorkHandle
  ) throws {
    func read(_ kind: String, authors: [String: String]) throws {
      guard let part = try links.paths(ofKind: kind).first.flatMap(archive.open) else { return }
      let reader = NoteReader(part: part.name, outline: outline, authors: authors)
      defer { outline = reader.outline }
      try reader.read(part, work: work)
    }
    var people: [String: String] = [:]
    try archive.walk(peoplePath, work: work) { _, _, attributes, _ in
      guard let id = attributes.string("id"), people.count < mostAuthors else { return }
      people[id] = attributes.string("displayName")
    }
    try read("threadedcomment", authors: people)
    try read("comments", authors: [:])
  }

  func start(_ name: Bytes, _ attributes: XMLAttributes) {
    switch name {
    case "comment", "threadedComment":
      let author = (attributes.string("authorId") ?? attributes.string("personId")).flatMap { authors[$0] }
      current = attributes.string("ref").flatMap { CellRange($0) }.map { ($0.first, author ?? "") }
      content = []
    case "author":
      content = []
      xml.wantsText = true
    // A note has its text in runs, and a thread has it bare.
    case "t": xml.wantsText = !isPhonetic
    case "text": xml.wantsText = xml.depth == 3
    case "rPh": isPhonetic = true
    default: break
    }
  }

  func text(_ text: Bytes) {
    if content.count < Self.longestNote { content += text }
  }

  func end(_ name: Bytes) {
    xml.wantsText = false
    var text: String { String(decoding: content, as: UTF8.self).decodingEscapes }
    switch name {
    case "author" where authors.count < Self.mostAuthors: authors[String(authors.count)] = text.abridged
    case "comment", "threadedComment":
      guard let current, !threaded.contains(current.cell) else { return }
      outline.addNote(text, by: current.author, at: current.cell)
    case "rPh": isPhonetic = false
    default: break
    }
  }
}
