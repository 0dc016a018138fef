/// The input is what lies within the root.
enum XML2003Fuzzing {
  static func fault(in input: [UInt8]) -> String? {
    let root = #"<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">"#
    FuzzTarget.read(Array(root.utf8) + input + "</Workbook>".utf8)
    return nil
  }
}
