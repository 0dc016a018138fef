import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// The tables of an HTML page or fragment, which is what many web applications save as ".xls".
package struct HTMLFormat: FileFormat {
  private static let kind: String = "an HTML document"

  package init() {}

  /// A page with no table is left to be shown as text.
  package func claims(_ opening: Opening) throws -> Bool {
    if let format = opening.options.format { return format == .html }
    guard opening.options.delimiter == nil, let head = try opening.markupHead() else { return false }
    switch head.withUnsafeBufferPointer(Likeness.init) {
    case .other: return false
    case .tables: return true
    case .page:
      guard !opening.options.follows else { return false }
      try opening.waitForEnd(of: Self.kind)
      return try Self.mentionsTable(opening)
    }
  }

  package func source(for opening: Opening) throws -> any Source {
    // An endless pipe is refused as soon as it is over the limit.
    let status = try opening.bytes.wait(forSize: HTMLLimit.size + 1, opening.work, deadline: opening.deadline)
    guard status.size <= HTMLLimit.size else { throw HTMLLimit.tooLarge }
    try opening.waitForEnd(of: Self.kind)
    return try Page(PageText(opening), options: opening.options, work: opening.work)
  }

  private static func mentionsTable(_ opening: Opening) throws -> Bool {
    let pieceSize = 1 << 20
    let overlap = 64
    for start in stride(from: 0, to: opening.bytes.status.size, by: pieceSize) {
      try opening.work.check()
      let narrowed = try opening.bytes.read(start..<start + pieceSize + overlap).filter { $0 != 0 }
      if narrowed.withUnsafeBufferPointer({ $0.position(ofCaseless: "<table") }) != nil { return true }
    }
    return false
  }
}
