import Testing

@testable import TestSupport

/// A database may name a collation that only its own program has.
@Suite struct CollationTests {
  private let folder = Scratch()
  private let path: String

  init() {
    path = folder.database(
      """
      CREATE TABLE t (name TEXT COLLATE NOCASE PRIMARY KEY, n) WITHOUT ROWID;
      INSERT INTO t VALUES ('a', 1), ('B', 2);
      PRAGMA writable_schema = ON;
      UPDATE sqlite_master SET sql = replace(sql, 'NOCASE', 'UNICODE');
      """)
  }

  @Test func itsTablesAreRead() { #expect(sheetview([path, "--to=csv"]).lines == ["name,n", "a,1", "B,2"]) }

  @Test func aQueryThatComparesByItIsRefused() {
    let outcome = sheetview([path, "--sql=select n from t where name = 'B'", "--to=csv"])
    #expect(outcome.errors.contains("the collation 'UNICODE'"))
    #expect(outcome.lines.count <= 1)
    #expect(
      sheetview([path, "--sql=select n from t where name = 'B' collate binary", "--to=csv"]).lines == ["n", "2"])
  }
}
