import SheetBase
import SheetWorkbook

/// Finds the records in the pieces of a part. Each starts with its number and its size, of seven bits to a byte.
struct RecordCutter {
  let part: String
  private let rest: Buffer<UInt8> = Buffer()
  private var futureDepth: Int = 0

  init(part: String) { self.part = part }

  var isBetweenRecords: Bool { rest.count == 0 }

  mutating func cut(_ piece: Bytes, _ take: (_ number: Int, inout Fields) throws -> Void) throws {
    rest.append(piece)
    var offset = 0
    func number(ofAtMost size: Int, at place: inout Int) -> Int? {
      var value = 0
      for index in 0..<size {
        guard place < rest.count else { return nil }
        value |= Int(rest[place] & 0x7F) << (7 * index)
        place += 1
        if rest[place - 1] < 0x80 { break }
      }
      return value
    }
    while true {
      var start = offset
      guard let kind = number(ofAtMost: 2, at: &start), let size = number(ofAtMost: 4, at: &start) else { break }
      guard size <= Limit.rowBytes else { throw Refusal.overLimit(part: part, "64 MiB in one record") }
      guard start + size <= rest.count else { break }
      offset = start + size
      var fields = Fields(rest.contents.part(start, offset))
      switch PartRecord(rawValue: kind) {
      case .futureStart, .alternativeStart: futureDepth += 1
      case .futureEnd, .alternativeEnd: futureDepth -= 1
      case _ where futureDepth > 0: break
      default:
        do { try take(kind, &fields) } catch is Fields.Malformed {
          throw Refusal.damaged("\(part) has a record that cannot be read")
        }
      }
    }
    rest.removeFirst(offset)
  }
}
