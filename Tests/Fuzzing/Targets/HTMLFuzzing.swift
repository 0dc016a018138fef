/// The input as it is, and then where it is sure to be taken for HTML.
enum HTMLFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    FuzzTarget.read(input)
    FuzzTarget.read(Array("<table><tr><td>a".utf8) + input)
    return nil
  }
}
