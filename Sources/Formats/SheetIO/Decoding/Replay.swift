import SheetBase
import SheetPlatform

/// Converts a source once more as it is read, for a spool that has no room to keep the result.
/// That serves a few passes from start to end, but no reading at random.
final class Replay: Sendable {
  private struct Pass {
    let converter: any Converter
    var inputOffset: Int
    /// The latest of the result.
    let window: Buffer<UInt8> = Buffer()
    var windowStart: Int = 0

    var windowEnd: Int { windowStart + window.count }
  }

  /// The threads of a scan read this far apart.
  private static let keptSize: Int = 24 << 20
  /// Small, since it may unpack to a thousand times as much.
  private static let pieceSize: Int = 16 << 10
  private static let mostPasses: Int = 6

  private let source: any ByteSource
  private let start: Int
  private let makeConverter: @Sendable () throws -> any Converter
  private let state: Locked<(pass: Pass?, count: Int)> = Locked((pass: nil, count: 0))

  init(_ source: any ByteSource, from start: Int, by makeConverter: @escaping @Sendable () throws -> any Converter) {
    self.source = source
    self.start = start
    self.makeConverter = makeConverter
  }

  /// `range` is known to be part of the result. False once too many passes have been needed.
  func read(_ range: Range<Int>, into target: UnsafeMutablePointer<UInt8>) throws -> Bool {
    try state.with { state in
      if range.lowerBound < state.pass?.windowStart ?? .max {
        guard state.count < Self.mostPasses else { return false }
        state.count += 1
        state.pass = Pass(converter: try makeConverter(), inputOffset: start)
      }
      guard var pass = state.pass.take() else { return false }
      while pass.windowEnd < range.upperBound { try convertPiece(&pass, keepingFrom: range.lowerBound) }
      target.update(from: pass.window.base + (range.lowerBound - pass.windowStart), count: range.count)
      state.pass = pass
      return true
    }
  }

  private func convertPiece(_ pass: inout Pass, keepingFrom offset: Int) throws {
    let window = pass.window
    let spent = min(offset, pass.windowEnd) - Self.keptSize - pass.windowStart
    if spent > Self.keptSize {
      window.base.update(from: window.base + spent, count: window.count - spent)
      window.count -= spent
      pass.windowStart += spent
    }
    let piece = try source.read(pass.inputOffset..<pass.inputOffset + Self.pieceSize)
    pass.inputOffset += piece.count
    guard piece.isEmpty else {
      return try piece.withUnsafeBufferPointer { try pass.converter.convert($0) { window.append($0) } }
    }
    let before = window.count
    try pass.converter.finish { window.append($0) }
    guard window.count > before else { throw Failure.inputChanged }
  }
}
