import SheetBase
import SheetColumns
import SheetTable

/// What the footer says, for the panel that describes a file.
struct FileFacts {
  /// Writers keep whole schemas of their own among the metadata.
  private static let longestValue: Int = 4000

  let file: ParquetFile

  var all: [Fact] { overview + schema + storage + rowGroups + metadata }

  private var overview: [Fact] {
    var facts = [
      Fact("file", "rows", file.rowCount.grouped),
      Fact("file", "row groups", file.footer.rowGroups.count.grouped),
    ]
    if !file.footer.writer.isEmpty { facts.append(Fact("file", "written by", file.footer.writer)) }
    return facts
  }

  private var schema: [Fact] {
    file.columns.map { Fact("schema", $0.name, $0.field.typeName + ($0.isOptional ? "" : ", required")) }
  }

  private var storage: [Fact] {
    file.columns.compactMap { column in
      let chunks = file.footer.rowGroups.indices.flatMap { group in
        column.field.leaves.compactMap { try? file.metadata(of: $0, inGroup: group) }
      }
      return chunks.isEmpty ? nil : Fact("storage", column.name, Self.describe(chunks))
    }
  }

  private var rowGroups: [Fact] {
    file.footer.rowGroups.enumerated().map { index, group in
      let size = "\(group.rowCount.counted("row")), \(group.unpackedSize.counted("byte")) unpacked"
      return Fact("row groups", (index + 1).grouped, "from row \((file.groupStarts[index] + 1).grouped): \(size)")
    }
  }

  private var metadata: [Fact] {
    file.footer.keyValues.map { key, value in
      let start = value.prefix(Self.longestValue)
      return Fact("metadata", key, start.endIndex == value.endIndex ? value : start + "…")
    }
  }

  private static func describe(_ chunks: [ChunkMetadata]) -> String {
    guard !chunks.contains(where: \.isEncrypted) else { return "encrypted" }
    let codecs = chunks.map(\.codec).withoutRepeats().map(\.name).joined(separator: ", ")
    let encodings = chunks.flatMap(\.encodings).withoutRepeats().map(\.name).joined(separator: ", ")
    let packed = chunks.reduce(0) { $0 &+ $1.packedSize }
    let unpacked = chunks.reduce(0) { $0 &+ $1.unpackedSize }
    return "\(codecs); \(packed.counted("byte")), \(unpacked.grouped) unpacked; \(encodings)"
  }
}
