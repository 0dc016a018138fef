import Testing

@testable import TestSupport

private let new = "id,city,note\n1,Lagos,a\n2,Bergen,b\n3,Lima\n"

private func comparedSession(_ flags: String = "") throws -> Session {
  let folder = Scratch()
  let old = folder.write("id,city,note\n1,Lagos,a\n2,Oslo,b\n3,Lima,gone\n", to: "old.csv")
  return try Session(new, "--diff \(old) --key id \(flags)", in: folder)
}

@Test func findGoesToACellByItsOldText() throws {
  let session = try comparedSession().type("/oslo<Enter>")
  #expect(session.cursor == "B3" && session.text.contains("1 of 1"))
}

@Test(arguments: ["oslo", "bergen", "gone"]) func aFilterKeepsARowByItsOldOrItsNewText(text: String) throws {
  #expect(try comparedSession("--filter \(text)").viewer.result.relation.count == 1)
}
