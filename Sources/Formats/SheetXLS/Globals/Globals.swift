import SheetBase
import SheetWork
import SheetWorkbook

/// What the sheets of a workbook share, and where each of them is.
struct Globals: Sendable {
  let version: Version
  /// Nil for BIFF8, whose text is Unicode.
  let codePage: CodePage?
  private(set) var styles: CellStyles = CellStyles()
  private(set) var sheets: [SheetEntry] = []
  private(set) var strings: StringTable = StringTable()
  private(set) var names: NameTable = NameTable()

  /// `encoding` is the user's choice.
  init(_ stream: Bytes, encoding: String?, work: WorkHandle) throws {
    guard let first = Substream(at: 0, in: stream) else { throw Refusal.damaged("its first record is missing") }
    guard first.content != .bundle else { throw Refusal.otherSpreadsheet("an Excel 4 workbook of several sheets") }
    version = first.version
    codePage = version == .biff8 ? nil : CodePage(of: stream, given: encoding)
    let decoder = try TextDecoder(encoding: codePage?.name)
    var lists = StyleLists(version: version)
    let damage = try first.forEachRecord(of: "what its sheets share", work) { record in
      switch record.kind {
      case .sheet: sheets.append(try SheetEntry(record, decoder: decoder))
      case .sharedStrings: strings = StringTable(record, decoder: decoder)
      case .name, .linkedBook, .linkedName, .linkedSheets: names.read(record, version: version, decoder: decoder)
      default: try lists.read(record, decoder: decoder)
      }
    }
    if first.content == .globals {
      if let damage { throw damage }
      guard !sheets.isEmpty else { throw Refusal.damaged("it lists no sheets") }
    } else {
      // A lone sheet has all of this among its own records, and tells of any damage after its rows.
      sheets = [SheetEntry(lone: first.content)]
    }
    names.ownSheets = sheets.map(\.name)
    styles = CellStyles(lists)
  }
}

/// A sheet as its workbook lists it.
struct SheetEntry: Sendable {
  enum Kind { case grid, chart, program }

  private static let kinds: [Int: Kind] = [2: .chart, 6: .program]

  /// Where its records start in the stream.
  let offset: Int
  let isHidden: Bool
  let kind: Kind
  let name: String

  fileprivate init(_ record: Record, decoder: TextDecoder) throws {
    var fields = record.fields
    offset = try fields.long()
    isHidden = try fields.byte().bits(0...1) != 0
    kind = Self.kinds[try fields.byte()] ?? .grid
    name = try decoder.string(.byte, from: &fields)
  }

  fileprivate init(lone content: Substream.Content) {
    offset = 0
    isHidden = false
    kind = content == .chart ? .chart : .grid
    name = "Sheet1"
  }
}
