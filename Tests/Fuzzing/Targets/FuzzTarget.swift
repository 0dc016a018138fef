import SheetDocument
import SheetExport
import SheetFormats
import SheetIO
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook

/// What libFuzzer feeds, and the tests replay its seeds through. Refusing an input is never a fault.
package enum FuzzTarget: String, CaseIterable, Sendable {
  case delimited, text, workbook, formats, expressions, arguments
  case parquet, json, sqlite, archive, xls, ods, xml2003, html, plainxml, rule, stored, zone
  case delta, arrow, tree, sql, formula, batches, xlsb, encrypted, log

  static let work: WorkHandle = WorkHandle(signal: ProgressSignal())

  /// What went wrong short of a crash.
  package func fault(in input: [UInt8]) -> String? {
    let text = String(decoding: input, as: UTF8.self)
    switch self {
    case .delimited: return ParserTwins.disagreement(on: input)
    case .text: Self.read(input)
    case .workbook: Self.read(input.starts(with: "PK".utf8) ? input : StoredZip.workbook(from: input))
    case .formats: Self.format(by: text)
    case .expressions: return ExpressionFuzzing.fault(in: input)
    case .parquet: return ParquetFuzzing.fault(in: input)
    case .json: return JSONFuzzing.fault(in: input)
    case .sqlite: return SQLiteFuzzing.fault(in: input)
    case .archive: return ArchiveFuzzing.fault(in: input)
    case .xls: return XLSFuzzing.fault(in: input)
    case .ods: return ODSFuzzing.fault(in: input)
    case .xml2003: return XML2003Fuzzing.fault(in: input)
    case .html: return HTMLFuzzing.fault(in: input)
    case .plainxml: return PlainXMLFuzzing.fault(in: input)
    case .rule: return RuleFuzzing.fault(in: input)
    case .stored: return StoredFuzzing.fault(in: input)
    case .formula: return FormulaFuzzing.fault(in: input)
    case .sql: return QueryFuzzing.fault(in: text)
    case .zone: return ZoneFuzzing.fault(in: input)
    case .delta: return MetadataFuzzing.fault(inDelta: input)
    case .arrow: return MetadataFuzzing.fault(inArrow: input)
    case .batches, .encrypted: Self.read(input)
    case .xlsb: Self.read(BinaryBook(everyPart: input).bytes)
    case .log: Self.read(input, as: .log)
    case .tree: return MetadataFuzzing.fault(inTree: input)
    case .arguments: return Self.roundTripFault(of: text.split(separator: "\n").map(String.init))
    }
    return nil
  }

  static func read(_ bytes: [UInt8], as format: ReadingOptions.Format? = nil) {
    var options = ReadingOptions()
    options.format = format
    guard let table = try? OpenedTable(Input(source: MemorySource(bytes)), options: options, work).table,
      let extent = try? table.finish(work), extent.rows * extent.columns < 100_000
    else { return }
    _ = try? Export(Relation(table), as: .table).write(work) { _ in }
    _ = try? Statistics.table(of: nil, in: Relation(table), as: .screen, work)
  }

  private static func format(by code: String) {
    let format = NumberFormat(code, system: code.utf8.count % 2 == 0 ? .from1900 : .from1904)
    for value in [0, 0.5, -1, 60, 1234.5678, 45_000.99999, 2_958_466, -1e15, 1e-300, 1.7e308] {
      _ = (format.text(for: value), format.storedText(for: value))
    }
    _ = format.text(for: "text")
  }

  /// The command line that a view prints must give that view again.
  private static func roundTripFault(of arguments: [String]) -> String? {
    guard let settings = try? Settings(arguments: arguments) else { return nil }
    _ = try? Key.sequence(settings.keys)
    let printed = settings.view.arguments
    guard let again = try? Settings(arguments: printed) else { return "refused: \(printed)" }
    return again.view.arguments == printed ? nil : "\(printed) became \(again.view.arguments)"
  }
}
