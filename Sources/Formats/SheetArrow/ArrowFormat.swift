import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// Arrow's files, which are also called Feather, and its streams.
package struct ArrowFormat: FileFormat {
  package init() {}

  package func claims(_ opening: Opening) throws -> Bool {
    let head = try opening.head()
    // A stream's first message has a size that is a multiple of 8, and not huge.
    let isStream = head.count == 8 && head.starts(with: Message.mark) && head[4] % 8 == 0 && head[7] < 16
    return opening.options.format == nil && (isStream || head == BatchIndex.signature + [0, 0])
  }

  package func source(for opening: Opening) throws -> any Source {
    var origin = Origin(format: "arrow")
    origin.compression = opening.compression
    origin.labels = ["Arrow"]
    guard try opening.head().starts(with: BatchIndex.signature) else {
      return try Self.source(ofStream: opening, origin: origin)
    }
    try opening.waitForEnd(of: "an Arrow file")
    return SingleSource(try ArrowTable(BatchIndex(file: opening.bytes), of: opening, origin: origin))
  }

  /// Its batches are taken as they come.
  package static func source(ofStream opening: Opening, origin: Origin, facts: [Fact] = []) throws -> any Source {
    var schema: Message?
    try opening.work.wait(deadline: opening.deadline) {
      let status = opening.bytes.status
      if case .whole(let first) = try Message.read(at: 0, in: opening.bytes) { schema = first }
      guard schema == nil, status.phase != .reading else { return schema != nil }
      throw status.failure ?? Failure.arrowDamage("it is cut short within its schema")
    }
    guard let schema else { throw Opening.Incomplete() }
    return SingleSource(
      try ArrowTable(BatchIndex(stream: opening.bytes, schema: schema), of: opening, origin: origin, facts: facts))
  }
}
