import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook

/// The sheets of an .xls workbook. Its stream is held in memory, since cells may come in any order.
struct BinaryWorkbook: WorkbookSource {
  private static let largestStream: Int = 1 << 30

  private let stream: [UInt8]
  private let isSecret: Bool
  private let globals: Globals
  let options: ReadingOptions

  static func check(size: Int) throws {
    guard size <= largestStream else {
      throw Failure("the workbook is over the limit of 1 GiB for .xls and for encrypted ones")
    }
  }

  init(_ stream: [UInt8], isSecret: Bool, options: ReadingOptions, work: WorkHandle) throws {
    self.stream = stream
    self.isSecret = isSecret
    self.options = options
    globals = try stream.withUnsafeBufferPointer { try Globals($0, encoding: options.encoding, work: work) }
  }

  var entries: [TableEntry] { globals.sheets.map { TableEntry(name: $0.name, isHidden: $0.isHidden) } }

  var origin: Origin {
    var origin = Origin(format: "xls")
    origin.encoding = globals.codePage?.name
    origin.isSecret = isSecret
    return origin
  }

  func lack(ofSheet index: Int) -> SheetLack? {
    switch globals.sheets[index].kind {
    case .chart: .chart
    case .program: .other
    case .grid: nil
    }
  }

  func definitions(_ work: WorkHandle) throws -> Definitions {
    let decoder = try TextDecoder(encoding: globals.codePage?.name)
    let names = globals.names.definedNames(version: globals.version, decoder: decoder)
    var definitions = Definitions(
      sheets: globals.sheets.map(\.name), names: names, dateSystem: globals.styles.sheet.dateSystem)
    definitions.iteration = stream.withUnsafeBufferPointer {
      Self.iteration(ofSheetAt: globals.sheets[0].offset, in: $0)
    }
    return definitions
  }

  func readers(_ work: WorkHandle) -> SheetReaders {
    SheetReaders(styles: globals.styles.sheet) { index, work in
      try BinarySheet(
        at: index, title: Self.title(ofSheet: globals.sheets[index].name), in: stream, globals: globals, work: work)
    }
  }

  /// Each sheet states it among its first records.
  private static func iteration(ofSheetAt offset: Int, in stream: Bytes) -> Definitions.Iteration? {
    guard let start = Record(at: offset, in: stream) else { return nil }
    let records = Array(sequence(first: start, next: \.next).prefix(16))
    func fields(of kind: RecordKind) -> Fields { records.first { $0.kind == kind }?.fields ?? Fields(.none) }
    var (isOn, rounds, tolerance) = (
      fields(of: .iterates), fields(of: .iterationRounds), fields(of: .iterationTolerance)
    )
    guard (try? isOn.word()) == 1 else { return nil }
    return Definitions.Iteration(rounds: try? rounds.word(), tolerance: try? tolerance.double())
  }
}
