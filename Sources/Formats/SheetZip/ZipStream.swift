import SheetBase

/// Writes a zip file from start to end, and never goes back, so that it can go into a pipe.
package final class ZipStream {
  private let emit: (Bytes) throws -> Void
  private var entries: [ZipArchive.Entry] = []
  private var part: PartPacker?
  private var offset: Int = 0

  package init(to emit: @escaping (Bytes) throws -> Void) { self.emit = emit }

  /// Ends the part before it.
  package func begin(part name: String) throws {
    try endPart()
    let packer = try PartPacker(name: name, headerOffset: offset)
    try ZipRecords(usesZip64: false).header(of: packer.entry).withUnsafeBufferPointer(put)
    part = packer
  }

  package func write(_ bytes: Bytes) throws { try part?.pack(bytes, emit: put) }

  package func finish() throws {
    try endPart()
    try ZipRecords(for: entries, end: offset).directory(of: entries, at: offset).withUnsafeBufferPointer(put)
  }

  private func endPart() throws {
    guard let packer = part.take() else { return }
    try packer.finish(emit: put)
    let entry = packer.entry
    entries.append(entry)
    try ZipRecords(for: [entry], end: entry.packedSize).descriptor(of: entry).withUnsafeBufferPointer(put)
  }

  private func put(_ bytes: Bytes) throws {
    offset += bytes.count
    try emit(bytes)
  }
}
