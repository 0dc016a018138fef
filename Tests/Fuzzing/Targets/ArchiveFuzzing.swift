import SheetFormats
import SheetIO
import SheetTable

/// Zip archives, xz and bzip2.
enum ArchiveFuzzing {
  /// Input that is not packed is wrapped in a sound zip: zero bytes part its files, and a line feed ends each name.
  static func fault(in input: [UInt8]) -> String? {
    let isPacked = input.starts(with: "PK".utf8) || input.withUnsafeBufferPointer(Compression.init) != nil
    let bytes = isPacked ? input : archive(of: input)
    FuzzTarget.read(bytes)
    let opened = try? OpenedTable(Input(source: MemorySource(bytes)), options: ReadingOptions(), FuzzTarget.work)
    guard let opened, !opened.entries.isEmpty, !opened.entries.indices.contains(opened.index) else { return nil }
    return "table \(opened.index) of \(opened.entries.count) was opened"
  }

  private static func archive(of input: [UInt8]) -> [UInt8] {
    var files: [String: [UInt8]] = [:]
    for file in input.split(separator: 0) {
      let name = file.prefix { $0 != UInt8(ascii: "\n") }
      files[String(decoding: name, as: UTF8.self)] = Array(file.dropFirst(name.count + 1))
    }
    return ZipWriter().archive(files)
  }
}
