import SheetBase
import SheetText

/// Collects the XML that records are turned into.
struct XMLWriter {
  /// One that is nil is left out.
  typealias Attributes = KeyValuePairs<String, (any CustomStringConvertible)?>

  let bytes: Buffer<UInt8> = Buffer()

  func open(_ name: String, _ attributes: Attributes = [:]) {
    bytes.append("<" + name)
    for case (let key, let value?) in attributes { bytes.append(" \(key)=\"\(XMLText.escaped(value.description))\"") }
    bytes.append(">")
  }

  func close(_ name: String) { bytes.append("</\(name)>") }
  func write(_ text: String) { text.withBytes { XMLText.append($0, to: bytes) } }

  func element(_ name: String, _ attributes: Attributes = [:], text: String = "") {
    open(name, attributes)
    write(text)
    close(name)
  }
}
