import SheetBase
import SheetTable
import SheetWorkbook

/// Gathers a sheet's notes. BIFF8 keeps the text of each in a drawing object, which the note then names.
struct NoteReader {
  /// Stands for the row in the further pieces of a long note, before BIFF8.
  private static let continuedRow: Int = 0xFFFF

  private let version: Version
  private let decoder: TextDecoder
  private var lastObject: Int?
  private var objectTexts: [Int: String] = [:]
  private var objectNotes: [(place: Place, object: Int, author: String)] = []
  /// In the code page, since a piece may end within a character.
  private var plainNotes: [(place: Place, bytes: [UInt8])] = []

  init(version: Version, decoder: TextDecoder) {
    self.version = version
    self.decoder = decoder
  }

  mutating func read(_ record: Record) throws {
    var fields = record.fields
    switch record.kind {
    case .object:
      let headAndKindSize = 6
      lastObject = nil
      try fields.skip(headAndKindSize)
      lastObject = try fields.word()
    case .objectText: try readText(of: record)
    case .note where version == .biff8:
      let place = try Place(from: &fields)
      _ = try fields.word()  // Whether it is always shown.
      objectNotes.append((place, try fields.word(), (try? decoder.string(.word, from: &fields)) ?? ""))
    case .note:
      let place = try Place(from: &fields)
      _ = try fields.word()  // Its length.
      if place.row != Self.continuedRow || plainNotes.isEmpty { plainNotes.append((place, [])) }
      plainNotes[plainNotes.count - 1].bytes += fields.rest
    default: break
    }
  }

  func addNotes(to outline: inout SheetOutline) throws {
    for note in plainNotes {
      outline.addNote(try note.bytes.withUnsafeBufferPointer(decoder.string), by: "", at: note.place.address)
    }
    for note in objectNotes { outline.addNote(objectTexts[note.object] ?? "", by: note.author, at: note.place.address) }
  }

  /// The text is in the continuations that follow.
  private mutating func readText(of record: Record) throws {
    guard let lastObject else { return }
    var fields = record.fields
    let placementSize = 10
    try fields.skip(placementSize)
    let count = try fields.word()
    try fields.skip(fields.rest.count)
    objectTexts[lastObject] = try decoder.text(count: count, from: &fields).string
  }
}
