import SheetBase

/// The functions of texts. They count UTF-16 units, as Excel does.
extension Function {
  static let texts: [Function] = spellings + parts + joins

  /// The characters that Windows has from 128 on, where Unicode has control codes.
  private static let windowsCharacters: [UInt16] = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)

  private static let spellings: [Function] = [
    ofText("LOWER", #"LOWER("ÆB") → æb"#) { $0.lowercased() },
    ofText("UPPER", #"UPPER("aß") → Aß"#) {
      $0.map { $0.uppercased().count == 1 ? $0.uppercased() : String($0) }.joined()
    },
    ofText("TRIM", #"TRIM(" a   b ") → a b"#) { $0.split(separator: " ").joined(separator: " ") },
    ofText("CLEAN", #"CLEAN("a"&CHAR(9)) → a"#) { String(decoding: $0.utf8.filter { $0 >= .space }, as: UTF8.self) },
    ofText("PROPER", #"PROPER("o'NEIL 2nd") → O'Neil 2Nd"#) { text in
      zip(" " + text, text).map { $0.isLetter ? $1.lowercased() : $1.uppercased() }.joined()
    },
    Function("LEN", "v", "LEN(1/4) → 4") { Operand(try $0.text(0).utf16.count) },
    Function("EXACT", "vv", #"EXACT("a","A") → FALSE"#) { Operand(try $0.text(0) == $0.text(1)) },
    Function("CHAR", "v", "CHAR(128) → €") { call in
      let code = try call.whole(0)
      try call.require((1...255).contains(code), else: .value)
      return Operand(units: [windowsCharacters[ifPresent: code - 128] ?? UInt16(code)])
    },
    Function("CODE", "v", #"CODE("Ab") → 65"#) { call in
      guard let unit = try call.text(0).utf16.first else { throw ErrorValue.value }
      return Operand(
        windowsCharacters.firstIndex(of: unit).map { $0 + 128 } ?? (unit < 256 ? Int(unit) : Int(UInt8(ascii: "?"))))
    },
    Function("UNICHAR", "v", "UNICHAR(8364) → €") { call in
      guard let scalar = Unicode.Scalar(UInt32(clamping: try call.whole(0))), scalar != "\0" else {
        throw ErrorValue.value
      }
      return Operand(String(scalar))
    },
    Function("UNICODE", "v", #"UNICODE("€") → 8364"#) { call in
      guard let scalar = try call.text(0).unicodeScalars.first else { throw ErrorValue.value }
      return Operand(Int(scalar.value))
    },
    figure("VALUE", "n", #"VALUE("$1,250.50") → 1250.5"#) { try $0.number(0) },
    Function("TEXT", "vv", #"TEXT(45000,"d mmm yyyy") → 15 Mar 2023"#) { call in
      let (value, format) = (try call.value(0).checked(), try call.text(1))
      let number = value.boolean == nil ? try? value.number(call.conventions) : nil
      return Operand(
        format.isEmpty
          ? ""
          : call.conventions.spell(number.map(FormulaValue.number) ?? .text(value.spelled(call.conventions)), format))
    },
    Function("FIXED", "v?vv", "FIXED(1234.567,1) → 1,234.6") { call in
      let (number, places) = (try call.number(0), try call.whole(1, or: 2))
      try call.require(places <= 127, else: .value)
      let format = (try call.truth(2) ? "0" : "#,##0") + (places > 0 ? "." + String(repeating: "0", count: places) : "")
      return Operand(
        call.conventions.spell(FormulaValue(number.rounded(.toNearestOrAwayFromZero, places: places)), format))
    },
  ]

  private static let parts: [Function] = [
    Function("LEFT", "v?v", #"LEFT("abc") → a"#) { Operand(units: try $0.text(0).utf16.prefix($0.length(1))) },
    Function("RIGHT", "v?v", #"RIGHT("abc",2) → bc"#) { Operand(units: try $0.text(0).utf16.suffix($0.length(1))) },
    Function("MID", "vvv", #"MID("abcd",2,9) → bcd"#) {
      Operand(units: try $0.text(0).utf16.dropFirst($0.offset(1)).prefix($0.length(2)))
    },
    Function("REPLACE", "vvvv", #"REPLACE("abcd",2,2,"-") → a-d"#) { call in
      let (units, start, length) = (Array(try call.text(0).utf16), try call.offset(1), try call.length(2))
      return Operand(units: units.prefix(start) + (try call.text(3).utf16) + units.dropFirst(start + length))
    },
    Function("FIND", "vv?v", #"FIND("b","aBb") → 3"#) { try $0.find(isLoose: false) },
    Function("SEARCH", "vv?v", #"SEARCH("b?","aBbc",3) → 3"#) { try $0.find(isLoose: true) },
    Function("SUBSTITUTE", "vvv?v", #"SUBSTITUTE("a-b-c","-","+",2) → a-b+c"#) { call in
      let (units, old, new) = (Array(try call.text(0).utf16), try call.text(1), try call.text(2))
      var places = try call.places(of: [old], in: units, ignoresCase: false)
      if call.count > 3 { places = [places[ifPresent: try call.offset(3)]].compactMap(\.self) }
      try call.require(
        units.count + places.count * (new.utf16.count - old.utf16.count) <= FormulaValue.longestText, else: .value)
      let kept = zip([0] + places.map(\.upperBound), places.map(\.lowerBound) + [units.count]).map { units[$0..<$1] }
      return Operand(units: Array(kept.joined(separator: new.utf16)))
    },
    Function("TEXTBEFORE", "va?vvvv", #"TEXTBEFORE("a.b.c",".",-1) → a.b"#) { try $0.side { $0[..<$1.lowerBound] } },
    Function("TEXTAFTER", "va?vvvv", #"TEXTAFTER("a.b",";",1,0,0,"none") → none"#) {
      try $0.side { $0[$1.upperBound...] }
    },
  ]

  private static let joins: [Function] = [
    Function("CONCATENATE", "v+v", #"CONCATENATE("a",1,TRUE) → a1TRUE"#) { call in
      Operand(try (0..<call.count).map(call.text).joined())
    },
    Function("CONCAT", "r+r", "CONCAT(A1:B2) → 1red2blue") {
      Operand(try $0.joined(from: 0, by: [""], skipsEmpty: true))
    },
    Function("TEXTJOIN", "rvr+r", #"TEXTJOIN("-",TRUE,A:A) → 1-2-3"#) { call in
      let separators = try call.matrix(0).values.map { try $0.text(call.conventions) }
      return Operand(try call.joined(from: 2, by: separators, skipsEmpty: !call.has(1) || call.truth(1)))
    },
    Function("REPT", "vv", #"REPT("ab",2.9) → abab"#) { call in
      let (text, times) = (try call.text(0), try call.length(1))
      try call.require(text.utf16.count * times <= FormulaValue.longestText, else: .value)
      return Operand(text.isEmpty ? "" : String(repeating: text, count: times))
    },
  ]

  private static func ofText(_ name: String, _ example: String, _ body: @escaping @Sendable (String) -> String)
    -> Function
  {
    Function(name, "v", example) { Operand(body(try $0.text(0))) }
  }
}

extension Operand {
  fileprivate init(units: some Collection<UInt16>) { self.init(String(decoding: units, as: UTF16.self)) }
}

extension Call {
  /// 1 where it is not there.
  fileprivate func length(_ index: Int) throws -> Int {
    try require(number(index, or: 1) >= 0, else: .value)
    return try whole(index, or: 1)
  }

  /// Of a place that counts from 1.
  fileprivate func offset(_ index: Int) throws -> Int {
    let place = try whole(index, or: 1)
    try require(place >= 1, else: .value)
    return place - 1
  }

  fileprivate func find(isLoose: Bool) throws -> Operand {
    let (wanted, text, start) = (try text(0), try text(1), try offset(2))
    try require(start <= text.utf16.count, else: .value)
    let rest = String(decoding: text.utf16.dropFirst(start), as: UTF16.self)
    try require(!isLoose || wanted.unicodeScalars.count <= TextSearch.longestPattern, else: .value)
    try cells.spend(rest.utf8.count * (1 + wanted.utf8.count / TextSearch.longestPattern))
    guard let found = TextSearch(wanted, isLoose: isLoose).firstOffset(in: rest) else { throw ErrorValue.value }
    return Operand(start + rest.unicodeScalars.prefix(found).reduce(1) { $0 + $1.utf16.count })
  }

  /// From the left, with none overlapping. An empty text is found nowhere.
  fileprivate func places(of texts: [String], in units: [UInt16], ignoresCase: Bool) throws -> [Range<Int>] {
    func folded(_ unit: UInt16) -> UInt16 {
      ignoresCase ? Unicode.Scalar(unit).flatMap { String($0).lowercased().utf16.first } ?? unit : unit
    }
    let (wanted, units) = (texts.filter { !$0.isEmpty }.map { $0.utf16.map(folded) }, units.map(folded))
    var places: [Range<Int>] = []
    try cells.spend(units.count * wanted.count)
    for start in units.indices where start >= places.last?.upperBound ?? 0 {
      if let found = wanted.first(where: units[start...].starts) { places.append(start..<start + found.count) }
    }
    return places
  }

  fileprivate func side(_ cut: ([UInt16], Range<Int>) -> ArraySlice<UInt16>) throws -> Operand {
    let (units, marks) = (Array(try text(0).utf16), try matrix(1).values.map { try $0.text(conventions) })
    let (instance, ignoresCase, takesEnd) = (try option(2, or: 1), try option(3, or: 0), try option(4, or: 0))
    try require(
      instance != 0 && abs(instance) <= max(1, units.count) && [ignoresCase, takesEnd].allSatisfy((0...1).contains),
      else: .value)
    let (start, end) = (0..<0, units.count..<units.count)
    guard !marks.allSatisfy(\.isEmpty) else { return Operand(units: cut(units, instance > 0 ? start : end)) }
    var places = try places(of: marks, in: units, ignoresCase: ignoresCase == 1)
    if instance < 0 { places.reverse() }
    if takesEnd == 1 { places.append(instance > 0 ? end : start) }
    if let place = places[ifPresent: abs(instance) - 1] { return Operand(units: cut(units, place)) }
    return .value(has(5) ? try value(5) : .error(.notAvailable))
  }

  /// The separators take turns.
  fileprivate func joined(from start: Int, by separators: [String], skipsEmpty: Bool) throws -> String {
    var (whole, count) = ("", 0)
    func add(_ value: FormulaValue, times: Int) throws {
      let text = try value.text(conventions)
      guard !text.isEmpty || !(skipsEmpty || separators == [""]) else { return }
      for _ in 0..<times {
        whole += (count == 0 ? "" : separators[(count - 1) % separators.count]) + text
        count += 1
        try cells.spend(1)
        try require(whole.utf8.count <= FormulaValue.longestText * 3, else: .value)
      }
    }
    try forEachArgument(from: start) {
      try add($0, times: 1)
    } listed: {
      try $0.forEachValue(add)
    }
    return whole
  }
}
