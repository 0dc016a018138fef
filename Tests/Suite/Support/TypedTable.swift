import SheetValues

/// One random table of typed values, which each format stores in its own way.
struct TypedTable {
  struct Record {
    let id: Int
    let cents: Int?
    let permille: Int?
    /// Since 1970.
    let day: Int?
    let minute: Int?
    let ok: Bool?
    let city: String?
    let zip: String
  }

  static let names = ["id", "amount", "rate", "day", "at", "ok", "city", "zip"]
  /// 2025-03-01, so that the changes of the clocks fall within the instants.
  static let firstDay = 20148

  let records: [Record]

  init(_ dice: inout Dice) {
    func maybe<Value>(_ value: Value) -> Value? { dice.oneIn(8) ? nil : value }
    records = (1...dice.roll(20...60)).map { id in
      let cents = dice.oneIn(3) ? dice.pick([0, 100, 150, -250]) : dice.roll(-50_000...900_000)
      let (permille, day) = (dice.roll(0...40) * 5, Self.firstDay + dice.roll(0...70))
      let minute = (Self.firstDay + dice.pick([0, 8, 29])) * 1440 + dice.roll(0...24) * 20 + 1
      let (ok, city) = (dice.oneIn(2), dice.pick(["Oslo", "Zürich", "東京", "Lima"]))
      // The first row shows that the day comes first, and that the digits are codes.
      guard id > 1 else {
        return Record(
          id: 1, cents: 123_456, permille: 55, day: Self.firstDay + 24, minute: minute, ok: ok, city: city, zip: "01067"
        )
      }
      return Record(
        id: id, cents: maybe(cents), permille: maybe(permille), day: maybe(day), minute: maybe(minute), ok: maybe(ok),
        city: maybe(city), zip: dice.pick(["01067", "1067", "10115", "00501"]))
    }
  }

  static func decimal(_ digits: Int, places: Int, mark: DecimalMark = .point, padded: Bool = false) -> String {
    BigDecimal(Int128(digits), exponent: -places).spelled(decimal: mark, isGrouped: padded, places: padded ? places : 0)
  }

  static func date(_ day: Int) -> String { Moment(seconds: day * 86400).description }

  static func instant(_ minute: Int, offset: Int = 0) -> String {
    var moment = Moment(seconds: minute * 60, hasTime: true)
    moment.offset = offset
    return moment.description + (offset == 0 ? "Z" : "")
  }

  /// As people type it: one value has several spellings.
  func csv(_ dice: inout Dice) -> String {
    let mark = dice.pick(DecimalMark.allCases)
    let isDayFirst = dice.oneIn(2)
    let lines = records.map { record in
      let cells: [String?] = [
        String(record.id),
        record.cents.map { Self.decimal($0, places: 2, mark: mark, padded: record.id == 1 || dice.oneIn(2)) },
        record.permille.map { Self.decimal($0, places: 1, mark: mark, padded: dice.oneIn(2)) + "%" },
        record.day.map {
          isDayFirst ? Self.date($0).split(separator: "-").reversed().joined(separator: ".") : Self.date($0)
        },
        record.minute.map { Self.instant($0, offset: dice.pick([0, 3600, -18000, 19800])) },
        record.ok.map { $0 ? dice.pick(["yes", "Yes", "true"]) : dice.pick(["no", "false"]) }, record.city, record.zip,
      ]
      return cells.map { $0 ?? "" }.joined(separator: ";")
    }
    return ([Self.names.joined(separator: ";")] + lines).map { $0 + "\n" }.joined()
  }

  func jsonLines(_ dice: inout Dice) -> String {
    let quotesNumbers = dice.oneIn(2)
    func quoted(_ text: String) -> String { "\"\(text)\"" }
    return records.map { record in
      let values: [String?] = [
        String(record.id), record.cents.map { Self.decimal($0, places: 2) }.map { quotesNumbers ? quoted($0) : $0 },
        record.permille.map { quotesNumbers ? quoted(Self.decimal($0, places: 1) + "%") : Self.decimal($0, places: 3) },
        record.day.map { quoted(Self.date($0)) }, record.minute.map { quoted(Self.instant($0)) },
        record.ok.map(String.init), record.city.map(quoted), quoted(record.zip),
      ]
      return "{" + zip(Self.names, values).map { "\(quoted($0)):\($1 ?? "null")" }.joined(separator: ",") + "}\n"
    }.joined()
  }

  var databaseScript: String {
    let rows = records.map { record in
      let values: [String?] = [
        String(record.id), record.cents.map { Self.decimal($0, places: 2) },
        record.permille.map { Self.decimal($0, places: 3) }, record.day.map { "'\(Self.date($0))'" },
        record.minute.map { "datetime(\($0 * 60), 'unixepoch')" }, record.ok.map { $0 ? "1" : "0" },
        record.city.map { "'\($0)'" }, "'\(record.zip)'",
      ]
      return "(" + values.map { $0 ?? "NULL" }.joined(separator: ",") + ")"
    }
    return """
      CREATE TABLE t (id INTEGER, amount REAL, rate REAL, day DATE, at DATETIME, ok BOOLEAN, city TEXT, zip TEXT);
      INSERT INTO t VALUES \(rows.joined(separator: ","))
      """
  }

  /// Its formats hide digits, days and minutes.
  var workbook: [UInt8] {
    let serialOf1970 = 25569.0
    func text(_ text: String) -> String { #"<c t="inlineStr"><is><t>\#(text)</t></is></c>"# }
    func number(_ value: Double, style: Int) -> String { #"<c s="\#(style)"><v>\#(value)</v></c>"# }
    let rows = records.map { record in
      let cells: [String?] = [
        number(Double(record.id), style: 0), record.cents.map { number(Double($0) / 100, style: 1) },
        record.permille.map { number(Double($0) / 1000, style: 2) },
        record.day.map { number(Double($0) + serialOf1970, style: 3) },
        record.minute.map { number(Double($0) / 1440 + serialOf1970, style: 4) },
        record.ok.map { #"<c t="b"><v>\#($0 ? 1 : 0)</v></c>"# }, record.city.map(text), text(record.zip),
      ]
      return "<row>" + cells.map { $0 ?? "<c/>" }.joined() + "</row>"
    }
    var book = Book(rows: "<row>" + Self.names.map(text).joined() + "</row>" + rows.joined())
    let styles = [0, 3, 9, 17, 22].map { #"<xf numFmtId="\#($0)"/>"# }
    book.parts["xl/styles.xml"] = "<styleSheet><cellXfs>\(styles.joined())</cellXfs></styleSheet>"
    return book.bytes
  }

  var parquet: [UInt8] {
    func column<Value>(_ values: [Value?], type: Int, _ more: [Int: Thrift] = [:], _ encode: ([Value]) -> [UInt8])
      -> (leaf: [Int: Thrift], chunk: ParquetWriter.Chunk)
    {
      var page = ParquetWriter.Page.of([], definitions: values.map { $0 == nil ? 0 : 1 })
      page.body += encode(values.compactMap(\.self))
      return (more.with([1: .int(type)]), ParquetWriter.Chunk(pages: [page], details: [1: .int(type)]))
    }
    func texts(_ texts: [String]) -> [UInt8] { texts.flatMap { littleEndian([$0.utf8.count]) + $0.utf8 } }
    func bits(_ truths: [Bool]) -> [UInt8] {
      stride(from: 0, to: truths.count, by: 8).map {
        truths.dropFirst($0).prefix(8).reversed().reduce(0) { $0 << 1 | ($1 ? 1 : 0) }
      }
    }
    let columns = [
      column(records.map(\.id), type: 1) { littleEndian($0) },
      column(records.map(\.cents), type: 1, [6: .int(5), 7: .int(2), 8: .int(9)]) { littleEndian($0) },
      column(records.map(\.permille), type: 5) {
        littleEndian($0.map { Int((Double($0) / 1000).bitPattern) }, size: 8)
      },
      column(records.map(\.day), type: 1, [6: .int(6)]) { littleEndian($0) },
      column(records.map(\.minute), type: 2, [6: .int(9)]) { littleEndian($0.map { $0 * 60_000 }, size: 8) },
      column(records.map(\.ok), type: 0, [:], bits),
      column(records.map(\.city), type: 6, [6: .int(0)], texts),
      column(records.map(\.zip), type: 6, [6: .int(0)], texts),
    ]
    return ParquetWriter(
      schema: zip(Self.names, columns).map { ParquetWriter.leaf($0, .optional, $1.leaf) }, fieldCount: columns.count,
      groups: [(records.count, columns.map(\.chunk))]
    ).bytes
  }

  /// The paths of the five files. Their names put them in a random order.
  func save(in folder: Scratch, _ dice: inout Dice) -> [String] {
    let stems = ["a", "b", "c", "d", "e"].shuffled(using: &dice)
    return [
      folder.write(csv(&dice), to: stems[0] + ".csv"), folder.write(workbook, to: stems[1] + ".xlsx"),
      folder.write(parquet, to: stems[2] + ".parquet"), folder.write(jsonLines(&dice), to: stems[3] + ".jsonl"),
      folder.database(databaseScript, named: stems[4] + ".db"),
    ]
  }
}
