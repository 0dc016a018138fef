import SheetBase
import SheetWork
import SheetZip

/// Reads a small part, where ease matters more than speed.
package final class ElementWalker: XMLHandler {
  /// `text` may be set to a closure, which is given the element's text when it ends.
  package typealias Visit = (_ name: String, _ parent: String, XMLAttributes, _ text: inout ((String) -> Void)?) -> Void

  package let xml: XMLReader
  private let visit: Visit
  private var ancestors: [String] = []
  private var takeText: ((String) -> Void)?
  private var content: [UInt8] = []

  /// Once this much of a text is kept, the rest is dropped.
  private static let enoughText: Int = 32 << 10

  package init(part: String, visit: @escaping Visit) {
    self.visit = visit
    xml = XMLReader(part: part)
  }

  /// Of alternative content only the fallback is read, as if it had no wrapper.
  package func start(_ name: Bytes, _ attributes: XMLAttributes) {
    let name = name.string
    let parent = ancestors.last ?? ""
    let isWrapper = name == "AlternateContent" || name == "Fallback"
    let isSkipped = isWrapper || parent == "Choice"
    ancestors.append(isSkipped ? parent : name)
    guard !isSkipped else { return }
    visit(name, parent, attributes, &takeText)
    xml.wantsText = takeText != nil
  }

  package func text(_ text: Bytes) {
    if content.count < Self.enoughText { content += text }
  }

  package func end(_ name: Bytes) {
    ancestors.removeLast()
    takeText?(String(decoding: content, as: UTF8.self))
    takeText = nil
    content = []
    xml.wantsText = false
  }
}

extension ZipArchive {
  /// Visits each element of a part, if there is such a part.
  package func walk(_ path: String?, work: WorkHandle, _ visit: @escaping ElementWalker.Visit) throws {
    guard let reader = try path.flatMap(open) else { return }
    try ElementWalker(part: reader.name, visit: visit).read(reader, work: work)
  }
}
