import SheetBase
import SheetPlatform
import Testing

@testable import TestSupport

private let samples = projectRoot + "/Tests/Delta"

/// Copies what `Tests/Delta/make.py` writes, but for the files whose names have `word`.
private func copy(_ from: String = samples + "/sales", to name: String, in folder: Scratch, without word: String = "?")
{
  guard FileStamp(path: from)?.isFolder ?? false else {
    if !from.contains(word) { folder.write(contents(of: from), to: name) }
    return
  }
  for inner in names(in: from) { copy(from + "/" + inner, to: name + "/" + inner, in: folder, without: word) }
}

@Suite struct DeltaTests {
  private static let rows = ["id,amount,shop,who.name", "1,10,007,", "3,35,a b/c,", "4,40,,", "5,50,007,Ann"]
  private let folder = Scratch()
  private let first = "t/_delta_log/00000000000000000001"

  private func sorted(_ more: String...) -> Outcome { sheetview([folder.path + "/t", "--sort=id", "--to=csv"] + more) }

  @Test(arguments: [[], ["--concat"]]) func onlyTheNewestVersionIsRead(flags: [String]) {
    let outcome = sheetview([samples + "/sales", "--sort=id", "--to=csv"] + flags)
    #expect(outcome.lines == Self.rows)
    #expect(outcome.errors == "")
  }

  @Test func theLogGivesTheTypes() {
    let table = samples + "/sales"
    #expect(
      sheetview([table, "--where=id = 1", "--to=jsonl"]).lines == [
        #"{"id":1,"amount":10,"shop":"007","who":null}"#
      ])
    #expect(sheetview([table, "--dump-source"]).output.contains(#""format": "delta""#))
    #expect(
      sheetview([table, "--sql=select sum(amount) n from sales where shop = '007'", "--to=csv"]).lines == ["n", "60"])
    #expect(sheetview([table, "--where=amount > 30", "--count"]).output == "3\n")
  }

  @Test func theFactsHaveItsVersionAndItsSchema() throws {
    let text = try Session(files: [samples + "/sales"], size: .init(x: 120, y: 24), in: folder).type("i").text
    #expect(text.contains(/version\W+3/))
    #expect(text.contains(/shop\W+string, a partition/))
  }

  @Test func insideAFolderItIsReadByItsLog() {
    copy(to: "year=2025/t", in: folder)
    folder.write("id,amount\n9,1\n", to: "year=2024/more.csv")
    #expect(
      sheetview([folder.path, "--pivot=year", "--aggregate=sum(amount)", "--to=csv"]).lines.dropFirst() == [
        "2024,1", "2025,135",
      ])
  }

  @Test func aCheckpointInPartsCountsOnlyWhenWhole() {
    copy(to: "t", in: folder, without: ".checkpoint")
    copy(samples + "/adds.parquet", to: first + ".checkpoint.0000000001.0000000002.parquet", in: folder)
    #expect(sorted().errors.contains("has a gap: version 0 is missing"))
    copy(samples + "/others.parquet", to: first + ".checkpoint.0000000002.0000000002.parquet", in: folder)
    #expect(sorted().lines == Self.rows)
  }

  @Test func aCheckpointMayHaveSidecars() {
    copy(to: "t", in: folder, without: ".checkpoint")
    let actions = """
      {"checkpointMetadata":{"version":1}}
      {"protocol":{"minReaderVersion":3,"readerFeatures":["v2Checkpoint"]}}
      {"sidecar":{"path":"a%20b.parquet"}}
      """
    folder.write(actions, to: first + ".checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.json")
    #expect(sorted().errors.contains("_sidecars/a b.parquet: no such file"))
    copy(samples + "/adds.parquet", to: "t/_delta_log/_sidecars/a b.parquet", in: folder)
    #expect(sorted().lines == Self.rows)
  }

  @Test func aMissingCommitOrFileIsNamed() {
    copy(to: "t", in: folder, without: "00000000000000000002.json")
    #expect(sorted().errors.contains("has a gap: version 2 is missing"))
    copy(to: "u", in: folder, without: "HIVE")
    let outcome = sheetview([folder.path + "/u", "--count"])
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("no such file"))
  }

  @Test func aPartitionIsNotReadAlone() {
    #expect(sheetview([samples + "/sales/shop=007", "--count"]).errors.contains("part of a Delta Lake table"))
  }

  @Test(arguments: [
    ("metadata/v1.metadata.json", "", "Iceberg"), ("metadata/00001-a.metadata.json", "/data", "Iceberg"),
    (".hoodie/hoodie.properties", "", "Hudi"), ("data/.hoodie_partition_metadata", "/data", "Hudi"),
  ])
  func otherKindsOfTableAreRefusedByName(marker: String, part: String, name: String) {
    folder.write("{}", to: "t/" + marker)
    folder.write(ParquetWriter.twoColumns.bytes, to: "t/data/old.parquet")
    #expect(sheetview([folder.path + "/t" + part, "--count"]).errors.contains(name))
    #expect(sheetview([folder.path, "--count"]).errors.contains(name))
  }
}
