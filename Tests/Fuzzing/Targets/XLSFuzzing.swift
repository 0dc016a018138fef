/// The first byte says what the rest is: `8` or `5`, records of that version; `f`, the tokens of a formula;
/// `c`, changes to a compound file, each an offset of two bytes and a new byte. Anything else is a whole file.
enum XLSFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    let rest = Array(input.dropFirst().prefix(Int(Int16.max)))
    switch input.first.map(Unicode.Scalar.init) {
    case "8", "5":
      let isBIFF8 = input.first == UInt8(ascii: "8")
      FuzzTarget.read(BIFFWriter.stream(globals: rest, sheets: [.init(records: rest)], isBIFF8: isBIFF8))
    case "f":
      let formula = BIFFWriter.record(
        0x0006, [UInt8](repeating: 0, count: 20), BIFFWriter.words(rest.count), rest, rest)
      for isBIFF8 in [true, false] {
        FuzzTarget.read(BIFFWriter.stream(sheets: [.init(records: formula)], isBIFF8: isBIFF8))
      }
    case "c": FuzzTarget.read(compoundFile(changedBy: rest))
    default: FuzzTarget.read(input)
    }
    return nil
  }

  private static func compoundFile(changedBy changes: [UInt8]) -> [UInt8] {
    let cell = BIFFWriter.record(0x027E, BIFFWriter.words(0, 0, 0, 6, 0))
    var file = CompoundWriter().file(BIFFWriter.stream(sheets: [.init(records: cell)]))
    for start in stride(from: 0, to: changes.count - 2, by: 3) {
      let offset = Int(changes[start]) | Int(changes[start + 1]) << 8
      file[offset % file.count] = changes[start + 2]
    }
    return file
  }
}
