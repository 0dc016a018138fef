extension Book {
  /// A header and rows of numbers, where each column has one number format. Nil leaves a cell out.
  init(columns: KeyValuePairs<String, String>, numbers: [[Double?]], hiding hidden: Int? = nil) {
    let header = columns.map { #"<c t="inlineStr"><is><t>\#($0.key)</t></is></c>"# }.joined()
    let rows = numbers.enumerated().map { index, row in
      let cells = row.enumerated().map { column, number in
        number.map { #"<c s="\#(column + 1)"><v>\#($0)</v></c>"# } ?? "<c/>"
      }
      return #"<row hidden="\#(index == hidden)">\#(cells.joined())</row>"#
    }
    self.init(rows: "<row>\(header)</row>" + rows.joined())
    let formats = columns.enumerated().map { #"<numFmt numFmtId="\#(164 + $0)" formatCode='\#($1.value)'/>"# }
    let styles = columns.indices.map { #"<xf numFmtId="\#(164 + $0)"/>"# }
    parts["xl/styles.xml"] =
      "<styleSheet><numFmts>\(formats.joined())</numFmts><cellXfs><xf/>\(styles.joined())</cellXfs></styleSheet>"
  }
}
