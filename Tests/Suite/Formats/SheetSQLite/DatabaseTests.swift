import SheetDocument
import SheetFormats
import SheetIO
import SheetOptions
import SheetPlatform
import SheetTable
import SheetWork
import Testing

@testable import SheetSQLite
@testable import TestSupport

/// Makes a database too large for its tables to be copied.
let ballast = "CREATE TABLE ballast AS SELECT zeroblob(4300000);"

func openDatabase(_ path: String, sheet: String? = nil) throws -> OpenedTable {
  var options = ReadingOptions()
  options.sheet = sheet
  return try OpenedTable(Input(path: path, signal: testSignal), options: options, WorkHandle())
}

@Suite struct DatabaseTests {
  private let folder = Scratch()
  private let orders = """
    CREATE TABLE orders (id INTEGER PRIMARY KEY, city TEXT NOT NULL, amount REAL, day TEXT, code TEXT);
    INSERT INTO orders VALUES (1, 'Oslo', 80, '2025-03-01', '007'), (5, 'Lagos', 120.5, '2025-01-15', '10'),
      (9, '', NULL, NULL, '9'), (12, 'Oslo', 0.1, '2024-12-31', 'NA');
    """

  private func printed(_ script: String, _ flags: String...) -> Outcome {
    sheetview([folder.database(script, named: "\(names(in: folder.path).count).db")] + flags)
  }

  @Test func spellsEachSortOfValue() {
    let script = """
      CREATE TABLE v (x, u UUID);
      INSERT INTO v VALUES (-9223372036854775808, x'00112233445566778899aabbccddeeff'), (0.1 + 0.2, NULL),
        (9e999, 'a'), (x'c3a9', ''), (x'ff00', 1), ('007', 2.5);
      """
    #expect(
      printed(script, "--to=csv").lines == [
        "x,u", "-9223372036854775808,00112233-4455-6677-8899-aabbccddeeff", "0.30000000000000004,", "Infinity,a", "é,",
        "\\xff00,1", "007,2.5",
      ])
  }

  @Test func typesComeFromTheValuesAndTheFlags() throws {
    let table = try openDatabase(folder.database(orders)).table
    #expect(table.schema.columns.map(\.type.kind) == [.number, .text, .number, .date, .text])
    #expect(table.schema.origin.format == "sqlite")
    #expect(table.row(at: 2)?.number == 3)
    #expect(table.row(at: 2)?.forms.map(\.kind) == [.number, .text, .null, .null, .text])
    let flags = ["--type=code=number", "--null=NA", "--where=code > 8", "--sort=code", "--columns=code", "--to=csv"]
    #expect(sheetview([folder.path + "/t.db"] + flags).lines == ["code", "9", "10"])
    #expect(printed(orders, "--where=day < 2025-02-01", "--columns=id", "--to=csv").lines == ["id", "5", "12"])
  }

  @Test func tablesAndViewsAreTabs() throws {
    let path = folder.database(
      """
      CREATE VIEW first AS SELECT json_extract('{"a": 2}', '$.a') AS a;
      CREATE TABLE "a ""b"" c" (id INTEGER PRIMARY KEY AUTOINCREMENT, "x y" INT, twice AS ("x y" * 2));
      INSERT INTO "a ""b"" c" VALUES (1, 21);
      CREATE VIRTUAL TABLE words USING fts5(body); INSERT INTO words VALUES ('hello');
      CREATE VIRTUAL TABLE boxes USING rtree(id, low, high); INSERT INTO boxes VALUES (1, 2, 3);
      """, named: "odd ?#%41.db")
    let shown = try openDatabase(path).entries.filter { !$0.isHidden }.map(\.name)
    #expect(shown == ["first", "a \"b\" c", "words", "boxes"])
    #expect(sheetview([path, "--to=csv"]).lines == ["id,x y,twice", "1,21,42"])
    #expect(sheetview([path, "--sheet=first", "--to=csv"]).lines == ["a", "2"])
    #expect(sheetview([path, "--sheet=words", "--to=csv"]).lines == ["body", "hello"])
    #expect(sheetview([path, "--sheet=boxes", "--to=csv"]).lines == ["id,low,high", "1,2,3"])
  }

  @Test func aTableThatCannotBeReadSaysWhyAndSparesTheOthers() {
    let path = folder.database(
      orders + """
        CREATE VIEW loads AS SELECT load_extension('nothing'); CREATE VIEW tunes AS SELECT * FROM pragma_optimize;
        PRAGMA writable_schema = ON;
        INSERT INTO sqlite_master VALUES ('table', 'v', 'v', 0, 'CREATE VIRTUAL TABLE v USING vec0(a)');
        """)
    #expect(sheetview([path, "--count"]).output == "4\n")
    #expect(sheetview([path, "--sheet=v", "--to=csv"]).errors.contains("module 'vec0'"))
    for view in ["loads", "tunes"] {
      let outcome = sheetview([path, "--sheet", view, "--to=csv"])
      #expect(outcome.status == 2 && outcome.errors.contains("view '\(view)': "), "\(outcome)")
    }
  }

  @Test func factsGiveTheDefinition() throws {
    let path = folder.database(orders + "CREATE INDEX by_city ON orders (city);")
    let facts = try openDatabase(path).table.facts
    #expect(facts.first?.value.hasPrefix("CREATE TABLE orders") == true)
    #expect(facts.contains(Fact("column", "city", "TEXT NOT NULL")))
    #expect(facts.contains(Fact("index", "by_city", "CREATE INDEX by_city ON orders (city)")))
    #expect(facts.contains(Fact("database", "encoding", "UTF-8")))
  }

  @Test(arguments: [
    ("(a INTEGER PRIMARY KEY, b)", "i", true), ("(a INTEGER PRIMARY KEY, b)", "i * i - 5000", true),
    ("(rowid, b)", "-i", true), ("(a, b, PRIMARY KEY (a, b)) WITHOUT ROWID", "i % 7", true),
    ("(a, b, PRIMARY KEY (a DESC, b DESC)) WITHOUT ROWID", "i % 7 + 0.5", true),
    ("(a, b, PRIMARY KEY (a COLLATE NOCASE)) WITHOUT ROWID", "char(65 + i % 2 * 32) || i", true),
    ("(a, b, PRIMARY KEY (a, b DESC)) WITHOUT ROWID", "i % 7", false),
  ])
  func anyRowOfALargeTableIsFoundByItsKey(definition: String, key: String, isSought: Bool) throws {
    let path = folder.database(
      "CREATE TABLE t \(definition); INSERT INTO t SELECT \(key), i FROM \(series(to: 5200)); \(ballast)")
    let wanted = try Database.file(path).snapshot(WorkHandle()).connection.run("SELECT * FROM t").map {
      $0.map(\.string)
    }
    let table = try openDatabase(path).table
    #expect(table is StoredTable == isSought)
    #expect(try table.finish(WorkHandle()).rows == wanted.count)
    for index in [5199, 4096, 4095, 1024, 0, 3000, 2047] { #expect(table.row(at: index)?.cells == wanted[index]) }
    #expect(try cells(of: table) == wanted)
    let flags = ["--where=b > 5198", "--sort=b:desc", "--columns=b", "--to=csv"]
    #expect(sheetview([path] + flags).lines == ["b", "5200", "5199"])
  }

  @Test(arguments: ["DELETE", "WAL"]) func bytesWithoutAFileAreRead(mode: String) throws {
    let bytes = contents(of: folder.database("PRAGMA journal_mode = \(mode); PRAGMA encoding = 'UTF-16';" + orders))
    #expect(try cells(of: open(bytes).table).map { $0[1] } == ["Oslo", "Lagos", "", "Oslo"])
  }

  @Test func damageGetsOneLineAfterWhatCouldBeRead() throws {
    let rows = "CREATE TABLE t AS SELECT i, 'row ' || i AS s FROM \(series(to: 9000));"
    let bytes = contents(of: folder.database(rows + ballast))
    var spoiled = bytes
    spoiled.replaceSubrange(20 * 4096..<21 * 4096, with: repeatElement(0xEE, count: 4096))
    for (damaged, cause) in [(Array(bytes.prefix(20 * 4096 + 900)), "cut short"), (spoiled, "table 't', after row")] {
      let outcome = run(damaged, ["--sheet=t", "--to=csv"])
      #expect(outcome.status == 2 && outcome.errors.contains(cause), "\(outcome.errors)")
      #expect(
        outcome.lines.count > 3000 && outcome.lines.last == "\(outcome.lines.count - 1),row \(outcome.lines.count - 1)")
    }
    #expect(run(Array(bytes.prefix(60)), ["--count"]).errors.contains("cut short"))
    let cipher = folder.write((0..<4096).map { UInt8(truncatingIfNeeded: $0 * 167 + 13) }, to: "secret.db")
    #expect(sheetview([cipher, "--count"]).errors.contains("encrypted"))
  }

  @Test func comparesWithAnotherFormat() {
    let old = folder.write("id,city\n1,Oslo\n2,Rome\n")
    let path = folder.database("CREATE TABLE t (id, city); INSERT INTO t VALUES (1, 'Oslo'), (2, 'Pisa');")
    let outcome = sheetview([path, "--diff", old, "--key=id", "--to=csv"])
    #expect(outcome.status == 1 && outcome.lines.count == 2 && outcome.output.contains("Rome,Pisa"), "\(outcome)")
  }
}
