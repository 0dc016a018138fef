import Testing

@testable import TestSupport

@Test func aFilterThatOnlyLooksLikeAnExpressionSaysWhatWasDone() throws {
  let session = try Session(stock).type("&qyt>5<Enter>")
  #expect(session.text.contains("searched for 'qyt>5' as text; not an expression: no column named 'qyt'"))
}

@Test(arguments: ["qty from 1 to 5", "unit price > 1", "colour is red"])
func wordsThatLookLikeATestAreExplained(text: String) throws {
  let message = try Session(stock).type("&\(text)<Enter>").viewer.feedback.message
  #expect(message?.text.hasPrefix("searched for '\(text)' as text") ?? false)
}

@Test func plainTextAndWholeExpressionsNeedNoExplanation() throws {
  #expect(try Session(stock).type("&hex bolt<Enter>").viewer.feedback.message == nil)
  #expect(try Session(stock).type("&part not contains t<Enter>").status.contains("2 of 5 rows"))
}
