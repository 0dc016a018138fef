import SheetBase
import SheetTable
import SheetWorkbook

/// Turns the records of styles into XML.
struct StyleTranslator {
  private static let horizontal: [String?] = [
    nil, "left", "center", "right", "fill", "justify", "centerContinuous", "distributed",
  ]
  private static let vertical: [String?] = ["top", "center", nil, "justify", "distributed"]
  private static let lines: [String] = [
    "none", "thin", "medium", "dashed", "dotted", "thick", "double", "hair", "mediumDashed", "dashDot", "mediumDashDot",
    "dashDotDot",
    "mediumDashDotDot", "slantDashDot",
  ]
  private static let patterns: [String] = ["none", "solid", "mediumGray", "darkGray", "lightGray"]

  let xml: XMLWriter

  /// Returns whether it was such a record.
  func translate(_ kind: PartRecord, _ fields: inout Fields) throws -> Bool {
    switch kind {
    case .numberFormat: xml.element("numFmt", ["numFmtId": try fields.word(), "formatCode": try fields.wideString()])
    case .font: try writeFont(&fields)
    case .fill: try writeFill(pattern: fields.long(), foreground: fields.take(8), background: fields.take(8))
    case .border: try writeBorder(&fields)
    case .style: try writeStyle(&fields)
    case .styleChange: try writeChange(&fields)
    case .scaleColour: try writeColour("color", fields.take(8))
    default: return false
    }
    return true
  }

  private func writeFont(_ fields: inout Fields) throws {
    _ = try fields.word()  // Its height.
    let (flags, weight) = (try fields.word(), try fields.word())
    _ = try fields.word()  // Whether it is raised or lowered.
    let isUnderlined = try fields.long().bits(0...7) != 0
    xml.open("font")
    for (name, isOn) in [
      ("b", weight >= CellStyle.leastBoldWeight), ("i", flags.bit(1)), ("strike", flags.bit(3)), ("u", isUnderlined),
    ] where isOn {
      xml.element(name)
    }
    try writeColour("color", fields.take(8))
    xml.close("font")
  }

  private func writeFill(pattern: Int?, foreground: Bytes?, background: Bytes?) throws {
    xml.open("fill")
    xml.open("patternFill", ["patternType": pattern.map { Self.patterns[ifPresent: $0] ?? "gray125" }])
    if let foreground { try writeColour("fgColor", foreground) }
    if let background { try writeColour("bgColor", background) }
    xml.close("patternFill")
    xml.close("fill")
  }

  private func writeBorder(_ fields: inout Fields) throws {
    _ = try fields.byte()  // Its diagonals.
    xml.open("border")
    for side in ["top", "bottom", "left", "right"] {
      xml.element(side, ["style": Self.lines[ifPresent: Int(try fields.take(10)[0])]])
    }
    xml.close("border")
  }

  private func writeStyle(_ fields: inout Fields) throws {
    _ = try fields.word()  // The style that it is based on.
    xml.open(
      "xf",
      [
        "numFmtId": try fields.word(), "fontId": try fields.word(), "fillId": try fields.word(),
        "borderId": try fields.word(),
      ])
    let (indent, flags) = (try fields.word().bits(8...15), try fields.word())
    let vertical = Self.vertical[ifPresent: flags.bits(3...5)] ?? nil
    xml.element(
      "alignment",
      [
        "horizontal": Self.horizontal[flags.bits(0...2)], "vertical": vertical, "indent": indent,
        "wrapText": flags.bit(6),
      ])
    xml.close("xf")
  }

  /// What a conditional format does: a list of properties, each after its number and its size.
  private func writeChange(_ fields: inout Fields) throws {
    let (flagsSize, headSize) = (6, 4)
    try fields.skip(flagsSize)
    var properties: [Int: Bytes] = [:]
    for _ in 0..<(try fields.word()) {
      let number = try fields.word()
      properties[number] = try fields.take(max(0, fields.word() - headSize))
    }
    xml.open("dxf")
    xml.open("font")
    if var weight = properties[25].map({ Fields($0) }) {
      xml.element("b", ["val": try weight.word() >= CellStyle.leastBoldWeight])
    }
    for (number, name) in [(26, "u"), (28, "i"), (29, "strike")] where properties[number]?.first ?? 0 != 0 {
      xml.element(name)
    }
    if let colour = properties[5] { try writeColour("color", colour) }
    xml.close("font")
    if properties[1] != nil || properties[2] != nil {
      try writeFill(pattern: properties[0]?.first.map(Int.init), foreground: properties[1], background: properties[2])
    }
    xml.close("dxf")
  }

  private func writeColour(_ name: String, _ bytes: Bytes) throws {
    var fields = Fields(bytes)
    let (kind, index, tint) = (
      try fields.byte() >> 1, try fields.byte(), Double(try fields.signedWord()) / Double(Int16.max)
    )
    let rgb = String(UInt32(try fields.long()).byteSwapped >> 8, radix: 16)
    xml.element(
      name,
      [
        "auto": kind == 0, "indexed": kind == 1 ? index : nil, "rgb": kind == 2 ? rgb : nil,
        "theme": kind == 3 ? index : nil, "tint": tint,
      ])
  }
}
