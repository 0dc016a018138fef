/// Reads well-formed CSV without any of the product's code.
func rfc4180Rows(_ text: String) -> [[String]] {
  var (rows, row, cell, isQuoted, previous) = ([[String]](), [String](), [UInt8](), false, UInt8(0))
  for byte in text.utf8 {
    if byte == 34 {
      isQuoted.toggle()
      if isQuoted, previous == 34 { cell.append(byte) }
    } else if !isQuoted, byte == 44 || byte == 10 {
      row.append(String(decoding: cell, as: UTF8.self))
      cell = []
      if byte == 10 {
        rows.append(row)
        row = []
      }
    } else {
      cell.append(byte)
    }
    previous = byte
  }
  return rows
}
