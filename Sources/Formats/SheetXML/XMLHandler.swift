import SheetBase
import SheetWork
import SheetZip

/// Takes the elements of a document as they come. The bytes that it is given last only for the call.
package protocol XMLHandler: AnyObject {
  /// Its own reader, which knows the depth, and has to be told when text is wanted.
  var xml: XMLReader { get }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws

  func end(_ name: Bytes) throws

  /// One text may come in several calls.
  func text(_ text: Bytes) throws
}

extension XMLHandler {
  /// The document may be cut anywhere between calls.
  package func feed(_ bytes: Bytes, isLast: Bool) throws { try xml.feed(bytes, isLast: isLast, to: self) }

  package func read(_ reader: PartReader, work: WorkHandle) throws {
    try reader.readToEnd(work) { try feed($0, isLast: reader.isAtEnd) }
  }
}
