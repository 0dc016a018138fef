import SheetDelta
import SheetPlatform

/// A folder that keeps the files of a table's old versions, so that reading them all would bring deleted rows back.
enum ManagedFolder: String {
  case delta = "Delta Lake"
  case iceberg = "Iceberg"
  case hudi = "Hudi"

  /// `names` are what is in it. A Delta table may have the others' metadata besides its own.
  init?(_ path: String, names: [String]) {
    if names.contains(DeltaTable.logName) {
      self = .delta
    } else if names.contains(where: { $0 == ".hoodie" || $0.hasPrefix(".hoodie_partition_metadata") }) {
      self = .hudi
    } else if names.contains("metadata"), Self.hasIcebergVersion(in: path + "/metadata") {
      self = .iceberg
    } else {
      return nil
    }
  }

  var refusal: Failure {
    Failure("this is an Apache \(rawValue) table, which is not supported; its files include deleted rows")
  }

  /// Throws for a folder of a table's data files, such as `sales/year=2025`.
  static func checkIsNoPart(_ path: String) throws {
    var folder = Path.resolved(path) ?? path
    while isNamedLikePart(Path.name(of: folder)) {
      folder = Path.folder(of: folder)
      guard let kind = ManagedFolder(folder, names: (try? Folder.names(in: folder)) ?? []) else { continue }
      guard kind == .delta else { throw kind.refusal }
      throw Failure("this is part of a Delta Lake table, and may have deleted rows; open \(folder), and filter that")
    }
  }

  /// Delta may spread its files over folders with two random letters, and Iceberg has them under `data`.
  private static func isNamedLikePart(_ name: String) -> Bool {
    name.contains("=") || name.count == 2 || name == "data"
  }

  /// As in `v3.metadata.json`, and `00003-UUID.gz.metadata.json`.
  private static func hasIcebergVersion(in folder: String) -> Bool {
    ((try? Folder.names(in: folder)) ?? []).contains { name in
      let isNumbered = name.dropFirst(name.hasPrefix("v") ? 1 : 0).first?.isNumber ?? false
      return isNumbered && (name.hasSuffix(".metadata.json") || name.hasSuffix(".metadata.json.gz"))
    }
  }
}
