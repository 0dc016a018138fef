import SheetBase
import SheetWork

/// Reads a small part, where ease matters more than speed.
final class ElementWalker: XMLReader {
  /// `text` may be set to a closure, which is given the element's text when it ends.
  typealias Visit = (_ name: String, _ parent: String, XMLAttributes, _ text: inout ((String) -> Void)?) -> Void

  private let visit: Visit
  private var ancestors: [String] = []
  private var takeText: ((String) -> Void)?
  private var content: [UInt8] = []

  fileprivate init(part: String, visit: @escaping Visit) {
    self.visit = visit
    super.init(part: part)
  }

  /// Of alternative content only the fallback is read, as if it stood in the wrapper's place.
  override func start(_ name: Bytes, _ attributes: XMLAttributes) {
    let (name, parent) = (name.string, ancestors.last ?? "")
    let isWrapper = name == "AlternateContent" || name == "Fallback"
    ancestors.append(isWrapper || parent == "Choice" ? parent : name)
    guard !isWrapper, parent != "Choice" else { return }
    visit(name, parent, attributes, &takeText)
    wantsText = takeText != nil
  }

  override func text(_ text: Bytes) {
    if content.count < 4096 { content += text }
  }

  override func end(_ name: Bytes) {
    ancestors.removeLast()
    takeText.take()?(String(decoding: content, as: UTF8.self))
    (content, wantsText) = ([], false)
  }
}

extension ZipArchive {
  /// Visits each element of a part, if there is such a part.
  func walk(_ path: String?, work: WorkHandle, _ visit: @escaping ElementWalker.Visit) throws {
    guard let reader = try path.flatMap(open) else { return }
    try ElementWalker(part: reader.name, visit: visit).read(reader, work: work)
  }
}
