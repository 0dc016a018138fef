import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct PlainXMLTests {
  private static let sound: [UInt8] = Array(
    #"<row r="1" x:h="2"><c t="s" /><x:t a="é">ü &amp;&#10;&#x3B1;]] ></x:t></row>"#.utf8)

  @Test func readsWhatProgramsWrite() {
    #expect(PlainXMLFuzzing.isPlain(Self.sound))
    #expect(PlainXMLFuzzing.fault(in: Self.sound) == nil)
  }

  @Test(arguments: [
    #"<a b="1" b="2"/>"#, "<a>&#0;</a>", "<a>&#xD800;</a>", "<a>&e;</a>", "<a>\r</a>", "<a>]]></a>", "<a></b>", "<a>",
    "</a>", "<a>\u{FFFF}</a>", "<!-- -->", #"<a b="1"c="2"/>"#, #"<a b=">"#,
  ])
  func leavesTheRestToExpat(_ text: String) {
    #expect(!PlainXMLFuzzing.isPlain(Array(text.utf8)))
  }

  @Test func agreesWithExpatAfterAnyOneChange() {
    for index in Self.sound.indices {
      for replacement in "<>/&;#\"'= \t\n:x1]\u{1}".utf8.map({ [$0] }) + [[], [0xC3]] {
        var bytes = Self.sound
        bytes.replaceSubrange(index...index, with: replacement)
        #expect(PlainXMLFuzzing.fault(in: bytes) == nil, "\(String(decoding: bytes, as: UTF8.self))")
      }
    }
  }
}
