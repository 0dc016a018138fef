import SheetBase
import SheetFormula
import SheetTable

/// The sheets, other workbooks and defined names that formulas refer to by number.
struct NameTable: Sendable {
  private struct LinkedBook {
    var isOwn: Bool = false
    /// Nil for this workbook, and for the add-ins.
    var fileName: String?
    var sheets: [String] = []
    var names: [String] = []
  }

  private struct SheetRange {
    let book: Int
    let first: Int
    let last: Int
  }

  private struct DefinedName {
    let text: String
    /// The index of the sheet that it is local to.
    let sheet: Int?
    /// Its formula, as it is stored.
    let tokens: [UInt8]
    let extras: [UInt8]
  }

  private static let ownBookMark: Int = 0x0401
  private static let addInsMark: Int = 0x3A01
  private static let builtInBit: Int = 5
  private static let filterName: String = "_FilterDatabase"
  private static let builtInNames: [String] = [
    "Consolidate_Area", "Auto_Open", "Auto_Close", "Extract", "Database", "Criteria", "Print_Area", "Print_Titles",
    "Recorder", "Data_Form", "Auto_Activate", "Auto_Deactivate", "Sheet_Title", filterName,
  ]

  var ownSheets: [String] = []
  /// By a sheet's index: the number of the row that its filter starts at.
  private(set) var filterNumbers: [Int: Int] = [:]
  /// What could not be read is nil, so that the others keep their numbers.
  private var books: [LinkedBook?] = []
  private var names: [DefinedName?] = []
  private var ranges: [SheetRange] = []
  /// In the order of the file.
  private var tables: [(id: Int, name: String, columns: [String])] = []

  /// Damage here costs only the text of the formulas that need what is damaged.
  mutating func read(_ record: Record, version: Version, decoder: TextDecoder) {
    var fields = record.fields
    switch record.kind {
    case .name: names.append(try? readName(&fields, version: version, decoder: decoder))
    case .linkedBook: books.append(try? Self.book(&fields, decoder: decoder))
    case .linkedName where !books.isEmpty:
      let flagsAndScopeSize = 6
      try? fields.skip(flagsAndScopeSize)
      books[books.count - 1]?.names.append((try? decoder.string(.byte, from: &fields)) ?? "")
    case .linkedSheets where version == .biff8:
      _ = try? fields.word()
      while let range = try? SheetRange(book: fields.word(), first: fields.signedWord(), last: fields.signedWord()) {
        ranges.append(range)
      }
    default: break
    }
  }

  func definedNames(version: Version, decoder: TextDecoder) -> [Definitions.Name] {
    names.compactMap { name in
      guard let name, name.sheet ?? 0 < ownSheets.count else { return nil }
      let context = FormulaDecoder.Context(version: version, names: self, sheet: name.sheet ?? -1, decoder: decoder)
      let text = name.tokens.withUnsafeBufferPointer { tokens in
        name.extras.withUnsafeBufferPointer { extras in
          FormulaDecoder.text(
            of: StoredFormula(tokens: tokens, extras: extras), at: Place(row: 0, column: 0), in: context)
        }
      }
      return Definitions.Name(name.text, sheet: name.sheet, formula: text ?? StoredFormula.unreadable)
    }
  }

  /// Names are numbered from 1. That of another sheet than `sheet` comes after that sheet's.
  func name(_ number: Int, seenFrom sheet: Int) throws -> String {
    guard let name = names[ifPresent: number - 1] ?? nil else { throw Fields.Malformed() }
    guard let owner = name.sheet, owner != sheet else { return name.text }
    return try prefix(first: owner, last: owner) + name.text
  }

  func name(_ number: Int, inRange range: Int, seenFrom sheet: Int) throws -> String {
    let book = try book(ofRange: range)
    if book.isOwn { return try name(number, seenFrom: sheet) }
    guard let name = book.names[ifPresent: number - 1], !name.isEmpty else { throw Fields.Malformed() }
    guard let fileName = book.fileName else { return name }
    // A link with no sheets is to another program, and has a syntax of its own.
    guard !book.sheets.isEmpty else { throw Fields.Malformed() }
    return Self.prefix(of: [fileName]) + name
  }

  /// As in `Sales!`, `'Q1:Q4'!` or `'[old.xls]Sales'!`.
  func prefix(ofRange index: Int) throws -> String {
    let book = try book(ofRange: index)
    return try prefix(first: ranges[index].first, last: ranges[index].last, in: book.isOwn ? nil : book)
  }

  func prefix(first: Int, last: Int) throws -> String { try prefix(first: first, last: last, in: nil) }

  private func prefix(first: Int, last: Int, in book: LinkedBook?) throws -> String {
    guard first >= 0, last >= 0 else { return ErrorCode.badReference }
    var sheets = try [first, last].withoutRepeats().map { index in
      guard let name = (book?.sheets ?? ownSheets)[ifPresent: index] else { throw Fields.Malformed() }
      return name
    }
    if let fileName = book?.fileName { sheets[0] = "[\(fileName)]" + sheets[0] }
    return Self.prefix(of: sheets)
  }

  private static func prefix(of names: [String]) -> String {
    let joined = names.joined(separator: ":")
    return (names.allSatisfy { $0.asSheetName == $0 } ? joined : joined.asSheetName) + "!"
  }

  private func book(ofRange index: Int) throws -> LinkedBook {
    guard let range = ranges[ifPresent: index], let book = books[ifPresent: range.book] ?? nil else {
      throw Fields.Malformed()
    }
    return book
  }

  private static func book(_ fields: inout Fields, decoder: TextDecoder) throws -> LinkedBook {
    let sheetCount = try fields.word()
    let pathLength = try fields.word()
    if pathLength == ownBookMark || pathLength == addInsMark { return LinkedBook(isOwn: pathLength == ownBookMark) }
    // Control characters stand between the parts of a path.
    let path = try decoder.text(count: pathLength, from: &fields)
    let fileName = path.split { $0 < .space || $0 == "/" || $0 == "\\" }.last
    guard let fileName = fileName.map({ String(decoding: $0, as: UTF8.self) }) else { throw Fields.Malformed() }
    return LinkedBook(
      fileName: fileName, sheets: try (0..<sheetCount).map { _ in try decoder.string(.word, from: &fields) })
  }

  private mutating func readName(_ fields: inout Fields, version: Version, decoder: TextDecoder) throws -> DefinedName {
    let flags = try fields.word()
    _ = try fields.byte()  // Its shortcut key.
    let length = try fields.byte()
    let size = try fields.word()
    _ = try fields.word()  // BIFF8 does not use it.
    let sheetNumber = try fields.word()
    _ = try fields.long()  // The lengths of its texts for menus and help.
    let stated = try decoder.text(count: length, from: &fields)
    let builtIn = flags.bit(Self.builtInBit) ? stated.first.flatMap { Self.builtInNames[ifPresent: Int($0)] } : nil
    // BIFF5 counts these sheets in a list of its own, which is not read.
    let isLocal = sheetNumber > 0 && version == .biff8
    let name = DefinedName(
      text: builtIn ?? stated.string, sheet: isLocal ? sheetNumber - 1 : nil, tokens: Array(fields.rest.prefix(size)),
      extras: Array(fields.rest.dropFirst(size)))
    if name.text == Self.filterName, let sheet = name.sheet, Token(code: try fields.byte()) == .sheetArea {
      _ = try fields.word()  // The sheet again.
      filterNumbers[sheet] = try Reference(from: &fields, isArea: true, version: version).firstRowNumber
    }
    return name
  }
}

/// The same in an .xlsb.
extension NameTable {
  mutating func read(_ kind: PartRecord, _ fields: inout Fields) throws {
    switch kind {
    case .sheet: ownSheets.append(try BinarySheetEntry(&fields).name)
    case .ownBook, .sameSheet: books.append(LinkedBook(isOwn: true))
    case .addIns, .otherBook: books.append(nil)
    case .linkedSheets:
      for _ in 0..<(try fields.long()) {
        ranges.append(try SheetRange(book: fields.long(), first: fields.signedLong(), last: fields.signedLong()))
      }
    case .name:
      let flagsAndKeySize = 5
      try fields.skip(flagsAndKeySize)
      let (sheet, text) = (try fields.signedLong(), try fields.wideString())
      let tokens = Array(try fields.take(fields.long()))
      names.append(
        DefinedName(
          text: text, sheet: sheet < 0 ? nil : sheet, tokens: tokens, extras: Array(try fields.take(fields.long()))))
    case .table:
      let table = try BinaryTable(&fields)
      tables.append((table.id, table.name, []))
    case .tableColumn where !tables.isEmpty:
      tables[tables.count - 1].columns.append(try BinaryTable.nameOfColumn(&fields))
    default: break
    }
  }

  /// As in `Sales[[#This Row],[Price]]`.
  func tableReference(from tokens: inout Fields) throws -> String {
    let kindAndSheetSize = 3
    try tokens.skip(kindAndSheetSize)
    let (flags, id, ends) = (try tokens.word(), try tokens.long(), try [tokens.word(), tokens.word()])
    guard let table = tables.first(where: { $0.id == id }) else { throw Fields.Malformed() }
    let parts = ["#All", "#Headers", "#Data", "#Totals", "#This Row"].enumerated().filter { flags.bit(2 + $0.offset) }
      .map { "[\($0.element)]" }
    let columns = try ends.prefix(flags.bits(0...1)).map { index in
      guard let name = table.columns[ifPresent: index] else { throw Fields.Malformed() }
      return "[" + name.map { "[]#'".contains($0) ? "'\($0)" : String($0) }.joined() + "]"
    }
    let items = parts + (columns.isEmpty ? [] : [columns.joined(separator: ":")])
    return table.name + (parts.count + columns.count == 1 ? items[0] : "[" + items.joined(separator: ",") + "]")
  }
}
