/// Reads its input as what lies in the root of a flat OpenDocument spreadsheet.
enum ODSFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    let root = #"<office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet">"#
    FuzzTarget.readWithLooks(root.utf8 + input + "</office:document>".utf8)
    return nil
  }
}
