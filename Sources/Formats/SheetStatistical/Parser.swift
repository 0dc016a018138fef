import CReadStat
import SheetBase
import SheetIO
import SheetPlatform

/// Runs ReadStat over some bytes.
struct Parser: Sendable {
  typealias Variable = UnsafeMutablePointer<readstat_variable_t>?

  /// What ReadStat calls back. Rows are read only where there is a `value`.
  final class Handlers {
    var metadata: ((UnsafeMutablePointer<readstat_metadata_t>?) throws -> Void)?
    var variable: ((Variable, _ labelSet: String?) throws -> Void)?
    var label: ((_ set: String, readstat_value_t, _ label: String) throws -> Void)?
    var value: ((Variable, readstat_value_t) throws -> Void)?
    fileprivate var failure: (any Error)?

    fileprivate static func run(_ context: UnsafeMutableRawPointer?, _ body: (Handlers) throws -> Void) -> Int32 {
      guard let handlers = context.map({ Unmanaged<Handlers>.fromOpaque($0).takeUnretainedValue() }) else {
        return Int32(READSTAT_HANDLER_ABORT)
      }
      do { try body(handlers) } catch { handlers.failure = error }
      return Int32(handlers.failure == nil ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT)
    }
  }

  private static let library: LoadedLibrary<ReadStatFunctions> = LoadedLibrary(
    ReadStatFunctions(), package: "libreadstat1", by: loadReadStat)

  let kind: FileKind
  let functions: ReadStatFunctions
  private let source: any ByteSource
  private let encoding: String?

  init(_ kind: FileKind, of source: any ByteSource, encoding: String?) throws {
    self.kind = kind
    self.source = source
    self.encoding = encoding
    functions = try Self.library.functions()
  }

  func run(_ handlers: Handlers) throws {
    guard let parser = functions.readstat_parser_init() else { throw Failure("out of memory") }
    defer { functions.readstat_parser_free(parser) }
    let cursor = Cursor(source)
    connect(cursor, to: parser)
    connect(handlers, to: parser)
    let parse =
      switch kind {
      case .dta: functions.readstat_parse_dta
      case .sav: functions.readstat_parse_sav
      case .por: functions.readstat_parse_por
      case .sas7bdat: functions.readstat_parse_sas7bdat
      case .xpt: functions.readstat_parse_xport
      }
    let status = (encoding ?? "").withCString { name in
      if encoding != nil { _ = functions.readstat_set_file_character_encoding(parser, name) }
      return withExtendedLifetime(cursor) {
        parse?(parser, "", Unmanaged.passUnretained(handlers).toOpaque()) ?? READSTAT_ERROR_OPEN
      }
    }
    if let failure = handlers.failure { throw failure }
    guard status != READSTAT_OK else { return }
    let cause = Self.text(functions.readstat_error_message(status)) ?? "an unknown error"
    let isOfEncoding = [
      READSTAT_ERROR_CONVERT_BAD_STRING, READSTAT_ERROR_CONVERT_SHORT_STRING, READSTAT_ERROR_UNSUPPORTED_CHARSET,
    ].contains(status)
    throw Failure(
      "the \(kind.program) file cannot be read: \(cause.prefix(1).lowercased() + cause.dropFirst())"
        + (isOfEncoding ? "; try --encoding" : ""))
  }

  /// Nil for an empty one.
  static func text(_ pointer: UnsafePointer<CChar>?) -> String? {
    pointer.map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  private func connect(_ handlers: Handlers, to parser: UnsafeMutablePointer<readstat_parser_t>) {
    _ = functions.readstat_set_metadata_handler(parser) { metadata, context in
      Handlers.run(context) { try $0.metadata?(metadata) }
    }
    _ = functions.readstat_set_variable_handler(parser) { _, variable, set, context in
      Handlers.run(context) { try $0.variable?(variable, Parser.text(set)) }
    }
    guard handlers.value == nil else {
      _ = functions.readstat_set_value_handler(parser) { _, variable, value, context in
        Handlers.run(context) { try $0.value?(variable, value) }
      }
      return
    }
    _ = functions.readstat_set_value_label_handler(parser) { set, value, label, context in
      Handlers.run(context) { try $0.label?(Parser.text(set) ?? "", value, Parser.text(label) ?? "") }
    }
  }

  private func connect(_ cursor: Cursor, to parser: UnsafeMutablePointer<readstat_parser_t>) {
    _ = functions.readstat_set_io_ctx(parser, Unmanaged.passUnretained(cursor).toOpaque())
    _ = functions.readstat_set_open_handler(parser) { _, _ in 0 }
    _ = functions.readstat_set_close_handler(parser) { _ in 0 }
    _ = functions.readstat_set_update_handler(parser) { _, _, _, _ in READSTAT_OK }
    _ = functions.readstat_set_seek_handler(parser) { offset, whence, context in
      Cursor.at(context)?.seek(offset, from: whence) ?? -1
    }
    _ = functions.readstat_set_read_handler(parser) { target, count, context in
      Cursor.at(context)?.read(count, into: target) ?? -1
    }
  }
}

/// A place in some bytes, which ReadStat takes a few at a time.
private final class Cursor {
  private static let pieceSize: Int = 256 << 10

  private let source: any ByteSource
  private let size: Int
  private let piece: Buffer<UInt8> = Buffer()
  private var pieceOffset: Int = 0
  private var offset: Int = 0

  init(_ source: any ByteSource) {
    self.source = source
    size = source.status.size
  }

  static func at(_ context: UnsafeMutableRawPointer?) -> Cursor? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  func seek(_ distance: Int, from whence: readstat_io_flags_t) -> Int? {
    let start = whence == READSTAT_SEEK_SET ? 0 : whence == READSTAT_SEEK_CUR ? offset : size
    guard (-start...size - start).contains(distance) else { return nil }
    offset = start + distance
    return offset
  }

  func read(_ wanted: Int, into target: UnsafeMutableRawPointer?) -> Int? {
    let count = wanted.clamped(0, size - offset)
    if offset < pieceOffset || offset + count > pieceOffset + piece.count {
      pieceOffset = offset
      guard (try? source.read(offset..<offset + max(count, Self.pieceSize), into: piece)) != nil, piece.count >= count
      else { return nil }
    }
    target?.copyMemory(from: piece.base + (offset - pieceOffset), byteCount: count)
    offset += count
    return count
  }
}
