import CGumbo
import SheetBase
import SheetPlatform
import SheetWork

/// Has Gumbo build a page's tree, and owns the memory of it.
final class Tree {
  private static let library: LoadedLibrary<GumboFunctions> = LoadedLibrary(
    GumboFunctions(), package: "libgumbo1", by: loadGumbo)

  /// A sound page needs well under these. Formatting tags that are left open are made again in each paragraph, which
  /// lets a small page ask for any amount.
  private static let bytesPerElement: Int = 1024
  private static let bytesPerByte: Int = 8
  private static let spareBytes: Int = 16 << 20

  private let work: WorkHandle
  private let allowance: Int
  private var used: Int = 0
  private var chunks: [Buffer<UInt8>] = []

  private init(allowance: Int, work: WorkHandle) {
    self.allowance = allowance
    self.work = work
  }

  /// The elements last only as long as the call of `body`.
  static func withRoot<Result>(of markup: ReducedMarkup, work: WorkHandle, _ body: (Element) throws -> Result) throws
    -> Result
  {
    var gumbo = try library.functions()
    let fair = markup.elementCount * bytesPerElement + markup.text.count * bytesPerByte + spareBytes
    let tree = Tree(allowance: min(fair, Machine.memory / 2), work: work)
    defer { withExtendedLifetime((tree, markup)) {} }
    let supply: ChunkSupplier = { context, size in
      context.flatMap { Unmanaged<Tree>.fromOpaque($0).takeUnretainedValue().chunk(of: size) }
    }
    let root = parseInChunks(
      &gumbo, markup.text.base, markup.text.count, supply, Unmanaged.passUnretained(tree).toOpaque())
    try work.check()
    guard let root else {
      let limit = (tree.allowance >> 20).grouped
      throw Failure("the HTML needs over the limit of \(limit) MiB for its tree; export the table as CSV or .xlsx")
    }
    return try body(Element(root, depth: 0))
  }

  /// By `GumboTag`. That of unknown elements is empty.
  static let tagNames: [String] = (0..<GUMBO_TAG_LAST.rawValue).map { tag in
    (try? library.functions())?.gumbo_normalized_tagname(GumboTag(tag)).map { String(cString: $0) } ?? ""
  }

  private func chunk(of size: Int) -> UnsafeMutableRawPointer? {
    used += size
    guard used <= allowance, !work.isStopped else { return nil }
    let chunk = Buffer<UInt8>(capacity: size)
    chunks.append(chunk)
    return UnsafeMutableRawPointer(chunk.base)
  }
}
