import SheetBase
import SheetXML

/// Holds the scanner of plain XML to expat: whatever it accepts, expat must read alike.
enum PlainXMLFuzzing {
  private final class Recorder: XMLHandler {
    let xml: XMLReader = XMLReader(part: "part")
    private(set) var events: [UInt8] = []

    init() { xml.wantsText = true }

    func start(_ name: Bytes, _ attributes: XMLAttributes) {
      events += [1] + name
      attributes.forEachPair { name, value in events += [2] + Array(name) + [3] + Array(value) }
      events.append(4)
    }

    func end(_ name: Bytes) { events += [5] + Array(name) + [6] }

    func text(_ text: Bytes) { events += text }
  }

  static func isPlain(_ input: [UInt8]) -> Bool { plainEvents(in: input) != nil }

  static func fault(in input: [UInt8]) -> String? {
    guard let plain = plainEvents(in: input) else { return nil }
    let thorough = Recorder()
    do {
      try ("<r>".utf8 + input + "</r>".utf8).withUnsafeBufferPointer { try thorough.feed($0, isLast: true) }
    } catch {
      return "only expat refuses it: \(error)"
    }
    return thorough.events == plain ? nil : "expat reads it otherwise"
  }

  private static func plainEvents(in input: [UInt8]) -> [UInt8]? {
    let quick = Recorder()
    do {
      try "<r>".withBytes { try quick.feed($0, isLast: false) }
      guard try input.withUnsafeBufferPointer({ try quick.xml.readPlain($0, into: quick) }) else { return nil }
      try "</r>".withBytes { try quick.feed($0, isLast: true) }
    } catch {
      return nil
    }
    return quick.events
  }
}
