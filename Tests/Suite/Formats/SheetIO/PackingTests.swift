import SheetIO
import Testing

@testable import TestSupport

/// `a,b` and `1,2` as two lines, and then 100,000 lines `3,4`.
private let samples: [Compression: [[UInt8]]] = [
  .xz: [
    """
    fd377a585a000004e6d6b4460200210116000000742fe5a3010007612c620a312c320a00be9cbd49b5122afe00012008bb19d9bb1fb6f37d
    010000000004595a
    """,
    """
    fd377a585a000004e6d6b4460200210116000000742fe5a3e61a7f00835d00198b02eac57d0c3eadd2b42a5a88a88be986cae513754536f2
    b1363af25758361a0b68a1b827781f7d928a8bd3e8e6b478219e55ffa90c103362b3cbfffa37541bb78fbc593370374e5c529fc908ad1c2e
    11d1efb70749fe1de887a989870eff1093f8717859f80bcdff9528460fa9fc7cdefb9a302e56c08f85f38381bc2fb7f000000000cc7894a7
    6c30679100019f0180b51800624bd2beb1c467fb020000000004595a
    """,
  ].map { bytes(hex: $0) },
  .bzip2: [
    """
    425a6839314159265359bf87407f00000359000010000430003000200030c00869b28823278bb9229c28485fc3a03f80
    """,
    """
    425a6839314159265359c54721080249efd800001000040c00200050669a052a3d3024a0b024a0be09282c09282e177245385090c5472108
    """,
  ].map { bytes(hex: $0) },
]

@Suite struct PackingTests {
  @Test(arguments: [Compression.xz, .bzip2]) func readsSeveralStreams(_ kind: Compression) {
    let packed = samples[kind]![0] + [0, 0, 0, 0] + samples[kind]![1] + samples[kind]![0]
    #expect(run(packed, ["--count"]).output == "100003\n")
    #expect(run(samples[kind]![0], ["--dump-source"]).output.contains("\"compression\": \"\(kind)\""))
    #expect(run(packed + "junk".utf8, ["--count"]).errors.contains("what follows the \(kind) data is left out"))
  }

  @Test(arguments: [Compression.xz, .bzip2]) func takesInputInAnyPieces(_ kind: Compression) throws {
    let decoder = try kind.makeDecoder()
    var size = 0
    for byte in samples[kind]!.joined() {
      try [byte].withUnsafeBufferPointer { try decoder.convert($0) { size += $0.count } }
    }
    try decoder.finish { size += $0.count }
    #expect(size == 400_008)
  }

  @Test(arguments: [Compression.xz, .bzip2]) func showsWhatComesBeforeDamage(_ kind: Compression) {
    var second = samples[kind]![0]
    let cut = run(second + second.prefix(20), ["--to=csv"])
    #expect(cut.status == 2 && cut.output == "a,b\n1,2\n" && cut.errors.contains("\(kind) data is truncated"))
    second[8] ^= 0xFF
    let damaged = run(samples[kind]![0] + second, ["--to=csv"])
    #expect(damaged.status == 2 && damaged.output == "a,b\n1,2\n" && damaged.errors.contains("damaged (before byte"))
  }

  @Test func textMayStartAsBzip2Does() { #expect(csv("BZh9,b\n1,2\n") == ["BZh9,b", "1,2"]) }
}
