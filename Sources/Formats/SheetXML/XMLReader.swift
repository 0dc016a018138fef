import CExpat
import SheetBase
import SheetPlatform
import SheetWorkbook

/// Streams XML through expat to an `XMLHandler`.
///
/// Names come without their prefixes, and namespaces are not looked at, so strict OOXML reads as the usual kind does.
/// A document type is refused, which leaves no way to declare an entity.
@usableFromInline package final class XMLReader {
  /// The name of the workbook part, for messages.
  package let part: String
  /// How many elements are open, counting the one that is starting or ending.
  @usableFromInline package private(set) var depth: Int
  /// Whether `text` is called.
  @usableFromInline package var wantsText: Bool = false
  package private(set) var isUTF8: Bool = true

  private let parser: XML_Parser?
  /// Set only while it is being fed, since the handler owns its reader.
  private var handler: (any XMLHandler)?
  private let pairs: Buffer<XMLAttributes.Pair> = Buffer()
  private var failure: (any Error)?
  private var parsedSize: Int = 0
  /// Bytes kept back while expat is within a long tag, which it would scan again at every call.
  private let held: Buffer<UInt8> = Buffer()
  private var unfinishedSize: Int = 0

  private static let longestTag: Int = 16 << 20
  /// An unfinished tag beyond this size makes `feed` hold bytes back.
  private static let longTag: Int = 1 << 20

  /// `depth` is how many elements lie around the root of what will be fed.
  package init(part: String, depth: Int = 0) {
    self.part = part
    self.depth = depth
    parser = XML_ParserCreate(nil)
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    setContentHandlers()
    setDeclarationHandlers()
  }

  private func setContentHandlers() {
    XML_SetStartElementHandler(parser) { context, name, attributes in
      XMLReader.dispatch(context) { reader in
        reader.depth += 1
        guard reader.depth <= Limit.depth else {
          throw Refusal.overLimit(part: reader.part, "\(Limit.depth) levels of XML")
        }
        try reader.handler?.start(Bytes(localName: name), reader.gather(attributes))
      }
    }
    XML_SetEndElementHandler(parser) { context, name in
      XMLReader.dispatch(context) { reader in
        try reader.handler?.end(Bytes(localName: name))
        reader.depth -= 1
      }
    }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      let start = UnsafeRawPointer(text)?.assumingMemoryBound(to: UInt8.self)
      XMLReader.dispatch(context) { reader in
        if reader.wantsText { try reader.handler?.text(Bytes(start: start, count: Int(count))) }
      }
    }
  }

  private func setDeclarationHandlers() {
    XML_SetXmlDeclHandler(parser) { context, _, encoding, _ in
      let name = encoding.map { String(cString: $0).lowercased() } ?? "utf-8"
      XMLReader.dispatch(context) { reader in reader.isUTF8 = name == "utf-8" }
    }
    XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in
      XMLReader.dispatch(context) { reader in
        throw Failure(
          "\(reader.part) has a DOCTYPE, which is refused since it can declare entities; save the workbook again")
      }
    }
  }

  deinit { XML_ParserFree(parser) }

  /// Within `end`: whether the tag is the very last thing that was fed.
  package var isAtEndOfInput: Bool {
    Int(XML_GetCurrentByteIndex(parser)) + Int(XML_GetCurrentByteCount(parser)) == parsedSize
  }

  func feed(_ bytes: Bytes, isLast: Bool, to handler: any XMLHandler) throws {
    self.handler = handler
    defer { self.handler = nil }
    let holdsBack = held.count > 0 || unfinishedSize > Self.longTag
    guard holdsBack else { return try parse(bytes, isLast: isLast) }
    held.append(bytes)
    guard isLast || held.count >= min(unfinishedSize, Self.longestTag / 4) else { return }
    defer { held.count = 0 }
    try parse(held.contents, isLast: isLast)
  }

  /// Hands over `elements`, which are UTF-8 and lie side by side in the open one, with no help from expat.
  /// False if they turn out not to be plain, when the handler has had a part of them and is of no more use.
  package func readPlain(_ elements: Bytes, into handler: any XMLHandler) throws -> Bool {
    var scanner = PlainScanner(elements)
    defer { withExtendedLifetime(scanner) {} }
    guard scanner.hasOnlyXMLCharacters else { return false }
    let outer = depth
    while true {
      switch scanner.next() {
      case .start(let name, let attributes):
        depth += 1
        guard depth <= Limit.depth else { return false }
        try handler.start(name, attributes)
      case .end(let name):
        try handler.end(name)
        depth -= 1
      case .text(let text): if wantsText { try handler.text(text) }
      case .finished: return depth == outer
      case .notPlain: return false
      }
    }
  }

  /// `list` has names and values in turn, and then nil.
  @inline(__always) private func gather(_ list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) -> XMLAttributes {
    pairs.count = 0
    var rest = list
    while let pair = rest, let name = pair[0] {
      pairs.append(XMLAttributes.Pair(name: Bytes(localName: name), value: Bytes(terminated: pair[1])))
      rest = pair + 2
    }
    return XMLAttributes(pairs: pairs.contents)
  }

  private func parse(_ bytes: Bytes, isLast: Bool) throws {
    parsedSize += bytes.count
    let start = UnsafeRawPointer(bytes.baseAddress)?.assumingMemoryBound(to: CChar.self)
    let status = XML_Parse(parser, start, Int32(bytes.count), isLast ? 1 : 0)
    if let failure { throw failure }
    guard status == XML_STATUS_OK else {
      let cause = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "out of memory"
      throw Refusal.damaged("\(part) has bad XML (\(cause))")
    }
    let reached = Int(XML_GetCurrentByteIndex(parser))
    unfinishedSize = reached < 0 ? unfinishedSize + bytes.count : parsedSize - reached
    guard isLast || unfinishedSize <= Self.longestTag else { throw Refusal.overLimit(part: part, "16 MiB in one tag") }
  }

  /// An error cannot pass through expat, so it stops the parser and is thrown again by `parse`.
  @inline(__always) private static func dispatch(
    _ context: UnsafeMutableRawPointer?, _ body: (XMLReader) throws -> Void
  ) {
    guard let context else { return }
    Unmanaged<XMLReader>.fromOpaque(context)._withUnsafeGuaranteedRef { reader in
      guard reader.failure == nil else { return }
      do {
        try body(reader)
      } catch {
        reader.failure = error
        XML_StopParser(reader.parser, 0)
      }
    }
  }
}
