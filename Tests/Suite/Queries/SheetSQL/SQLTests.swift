import SheetPlatform
import SheetSQL
import SheetTable
import SheetValues
import SheetWork
import Testing

@testable import SheetKeys
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Suite struct SQLTests {
  private let folder = Scratch()
  private let orders = """
    id,city,amount,day,paid
    1,Oslo,0.1,31/01/2025,true
    2,Lagos,"1,000.20",01/02/2025,false
    3,Oslo,0.2,,true
    4,,NA,15/03/2025,true
    5,Pisa,7,02/02/2025,false

    """

  private func answer(_ query: String, _ flags: String = "") -> [String] { csv(orders, flags, "--sql", query) }

  private func refusal(_ query: String) -> String {
    let outcome = run(orders, "--to=csv", "--sql", query)
    #expect(outcome.status == 2 && outcome.output.isEmpty)
    return outcome.errors
  }

  @Test func cellsArriveAsTheyWereRead() {
    #expect(
      answer("select typeof(id) a, amount / 2 b, day, city is null c, paid from t where id in (2, 4, 5)") == [
        "a,b,day,c,paid", "integer,500.1,2025-02-01,0,false", "integer,,2025-03-15,1,true",
        "integer,3.5,2025-02-02,0,false",
      ])
    #expect(answer("select count(*) n from t where paid and id <> '1'") == ["n", "2"])
    #expect(answer("select typeof(id) i from t limit 1", "--type id=text") == ["i", "text"])
    #expect(run(orders, "--type nothing=text --count", "--sql", "select 1 x").errors.contains("no column named"))
  }

  @Test func anUnreadableValueStaysTextAndIsTold() {
    let outcome = run("n\n1\n2\n3\ntbd\n4\n", "--to=csv", "--sql", "select sum(n), avg(n), max(n) from t")
    #expect(outcome.lines.last == "10,2.5,4")
    #expect(outcome.errors.contains("'tbd'"))
  }

  @Test func sumsAreExact() {
    #expect(answer("select sum(amount), sum(amount * 3), avg(amount) from t where id in (1, 3)").last == "0.3,0.9,0.15")
    #expect(answer("select sum(id), total(id) from t where 0").last == ",0")
    #expect(
      answer("select sum(amount) over (order by id rows 1 preceding) s from t") == [
        "s", "0.1", "1000.3", "1000.4", "0.2", "7",
      ])
    let long = "k,n\na,12345678901234567.89\nb,0.02\nc,9223372036854775807\n"
    #expect(csv(long, "", "--sql", "select sum(n) from t").last == "9235717715756010374.91")
    #expect(csv(long, "", "--sql", "select n from t order by n limit 1 offset 1").last == "12345678901234567.89")
    let close = "k,n\na,1.00000000000000000001\nb,1.00000000000000000002\n"
    #expect(run(close, "--to=csv", "--sql", "select n from t").errors.contains("are rounded"))
  }

  @Test func filesAreNamedByTheirStems() {
    let files = [
      folder.write(orders, to: "all.csv"), folder.write("city,land\noslo,NO\nLagos,NG\n", to: "in-2025.csv"),
    ]
    let query = "select t.id, land from t left join in_2025 c on c.city = t.city collate nocase where id < 4"
    #expect(sheetview(files + ["--sql", query, "--to=csv"]).lines == ["id,land", "1,NO", "2,NG", "3,NO"])
    #expect(sheetview(files + ["--sql", "select * from in_2052", "--count"]).errors.contains("mean 'in_2025'?"))
    let book = projectRoot + "/samples/report.xlsx"
    #expect(sheetview([book, "--sql", "select count(*) > 0 n from report", "--to=csv"]).lines == ["n", "1"])
  }

  @Test func runsInADatabaseAndJoinsOtherFiles() {
    let path = folder.database(
      """
      CREATE TABLE lands (city TEXT PRIMARY KEY, land); INSERT INTO lands VALUES ('Oslo', 'NO'), ('Pisa', 'IT');
      CREATE VIEW north AS SELECT * FROM lands WHERE land = "NO";
      """, named: "geo.db")
    let files = [path, folder.write(orders, to: "orders.csv")]
    func answer(_ query: String) -> Outcome { sheetview(files + ["--sql", query, "--to=csv"]) }
    #expect(answer("select land, sum(amount) from orders join t using (city) group by 1").lines.last == "NO,0.3")
    #expect(answer("select rowid, city from lands where land = 'IT'").lines.last == "2,Pisa")
    #expect(answer("select city from north").lines.last == "Oslo")
    #expect(answer("select lnad from geo").errors.contains("did you mean 'land'?"))
    #expect(answer("with x as (select 1) delete from lands").errors.contains("can only read"))
    #expect(names(in: folder.path) == ["geo.db", "orders.csv"])
  }

  @Test func aQueryCanOnlyRead() {
    let target = folder.path + "/made.db"
    for query in ["attach '\(target)' as x", "vacuum into '\(target)'", "/* select */ pragma threads", "drop table t"] {
      #expect(refusal(query).contains("can only read"))
    }
    #expect(refusal("select 1; select 2").contains("one statement"))
    #expect(refusal("select load_extension('nothing')").contains("not authorized"))
    #expect(names(in: folder.path).isEmpty)
    #expect(answer("-- first\nselect 1 x; -- last") == ["x", "1"])
  }

  @Test func mistakesAreNamed() {
    #expect(refusal("select t.citty from t").contains("no column named 't.citty'; did you mean 'city'?"))
    #expect(refusal("select * from t where city = \"Oslo\"").contains("single quotes"))
    #expect(refusal("select * form t").contains("syntax error"))
    #expect(refusal("select json('{') from t").contains("malformed JSON"))
  }

  @Test func otherOptionsActOnTheResult() {
    let query = "select city, count(*) n from t where city not null group by 1"
    #expect(answer(query, "--where=n<2 --sort=city:desc --columns=city") == ["city", "Pisa", "Lagos"])
    #expect(run(orders, "--to=jsonl", "--sql", query).lines.first == #"{"city":"Lagos","n":1}"#)
    #expect(run(orders, "--dump-source", "--sql", query).output.contains(#""sql""#))
  }

  @Test(arguments: [
    "select a.id, b.id from a join b on a.k = b.k", "select a.id, b.id from b left join a on a.k = b.k and a.s = b.s",
    "select a.id, b.id from a join b on a.k = b.s", "select a.id, b.id from a join b on a.s = b.s collate nocase",
    "select id, (select count(*) from b where b.k < a.k) from a where k in (1, 2, 3)",
    "select a.id, b.id from a join b on a.k = b.k or a.s = b.s", "select x.id, y.id from a x join a y on x.k = y.id",
    "select k, s, count(*), sum(id), min(rowid) from a group by s, k, s",
    "select a.s, a.k, max(b.s), count(*) from a join b using (k) group by 1, 2",
    "select id, (select count(*) from a where a.id > b.id group by s) from b",
  ])
  func joinsAndGroupsAgreeWithStoredTables(query: String) {
    var dice = Dice(seed: 14)
    var script = ""
    var files: [String] = []
    for (name, count) in [("a", 300), ("b", 40)] {
      let rows = (1...count).map {
        ["\($0)", dice.pick(["", "1", "2", "3", "7.5"]), dice.pick(["x", "X", "yy", "zz", "2"])]
      }
      files.append(folder.write("id,k,s\n" + rows.map { $0.joined(separator: ",") + "\n" }.joined(), to: name + ".csv"))
      let values = rows.map { "(\($0[0]), \($0[1].isEmpty ? "NULL" : $0[1]), '\($0[2])')" }.joined(separator: ", ")
      script += "CREATE TABLE \(name) (id, k NUMERIC, s TEXT); INSERT INTO \(name) VALUES \(values);"
    }
    let flags = ["--sql", query + " order by 1, 2", "--to=csv"]
    let wanted = sheetview([folder.database(script)] + flags).lines
    #expect(wanted.count > 10 && sheetview(files + flags).lines == wanted)
  }

  @Test func aJoinReadsEachTableOnceBesidesItsTypes() throws {
    let tables = [2000, 500].map { count in
      CountingTable(schema: Schema(derived: [("k", .number)]), rows: (0..<count).map { ["\($0)"] })
    }
    let files = zip(["a", "b"], tables).map { QueryFile(path: $0, table: $1, source: nil, index: 0) }
    let result = try SQLQuery.prepare(
      "select count(*) from b join a using (k)", over: files, options: .init(), WorkHandle())().table
    #expect(try cells(of: result) == [["500"]])
    #expect(tables[0].reads.current < 3 * 2000)
    #expect(tables[1].reads.current < 3 * 500)
  }

  @Test func theCommandSeesTheOpenFilesAndIsUndone() throws {
    let files = [folder.write(orders, to: "orders.csv"), folder.write("city,land\nPisa,Italy\n", to: "lands.csv")]
    let session = try Session(files: files, in: folder)
    try session.type(":sql select id, land from t join lands using (city)<Enter>")
    #expect(session.text.contains("Italy") && !session.text.contains("Lagos"), "\(session.text)")
    try session.type(":command<Enter>")
    #expect(session.copied?.contains("lands.csv --sql") == true)
    try session.type("<Esc>:sql select nothing_here from t<Enter>")
    #expect(session.status.contains("no column named") && session.text.contains("Italy"), "\(session.text)")
    try session.type("u")
    #expect(session.text.contains("Lagos"))
  }

  @Test func theFlagMakesOneTabThatWatchesEveryFile() throws {
    let files = [folder.write(orders, to: "orders.csv"), folder.write("city,land\nPisa,Italy\n", to: "lands.csv")]
    let query = ["--sql", "select id, land from t join lands using (city)"]
    let session = try Session(files: files + query, "--watch", isLive: true, in: folder)
    try session.wait(for: "Italy")
    #expect(session.viewer.workspace.tabs.all.count == 1)
    folder.write("city,land\nPisa,Italy\nOslo,Norway\n", to: "lands.csv")
    try session.wait(for: "Norway")
  }

  @Test func escapeStopsAQuery() throws {
    let session = try Session(orders, isLive: true)
    for key in try Key.sequence(":sql select count(*) from t, \(series(to: .max).replacing("<", with: "!="))<Enter>") {
      session.viewer.handle(.key(key))
    }
    #expect(session.viewer.workspace.jobs.isBusy)
    try session.type("<Esc>")
    #expect(session.status.contains("stopped") && session.text.contains("Lagos"))
  }
}
