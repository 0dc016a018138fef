import SheetTable
import SheetValues
import Testing

@testable import TestSupport

@Test func aColumnThatIsDeclaredBooleanIsOne() throws {
  let folder = Scratch()
  let path = folder.database(
    """
    CREATE TABLE t (id INT, ok BOOLEAN, unset BOOL, n INT);
    INSERT INTO t VALUES (1, 1, NULL, 1), (2, 0, NULL, 0), (3, NULL, NULL, 1);
    """)
  #expect(try openDatabase(path).table.schema.columns.map(\.type.kind) == [.number, .boolean, .boolean, .number])
  #expect(sheetview([path, "--where=ok", "--to=jsonl"]).lines == [#"{"id":1,"ok":true,"unset":null,"n":1}"#])
  #expect(sheetview([path, "--sql=select id from t where ok = 0", "--to=csv"]).lines == ["id", "2"])
  withExtendedLifetime(folder) {}
}
