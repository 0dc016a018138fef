import Glibc
import SheetCommand
import SheetPlatform
import Testing

@testable import TestSupport

private func orders(shift: Int, count: Int = 300) -> String {
  "id,status\n" + (0..<count).map { "\(1000 + $0),\(($0 + shift) % 3 == 0 ? "open" : "paid")\n" }.joined()
}

/// Prints a file, and makes `change` to it at the first output.
private func statusOfPrinting(change: @escaping @Sendable (Scratch) -> Void) -> SheetCommand.ExitStatus {
  let folder = Scratch()
  let pendingChange = Locked<(@Sendable (Scratch) -> Void)?>(change)
  let streams = Streams(output: { _ in pendingChange.with { $0.take() }?(folder) }, error: { _ in })
  return Program(streams: streams).run([folder.write(orders(shift: 0)), "--to=csv"])
}

@Test(arguments: [299, 300, 301]) func printingFailsIfTheFileIsRewrittenMeanwhile(count: Int) {
  #expect(statusOfPrinting { $0.write(orders(shift: 1, count: count)) } == .failed)
}

@Test func printingGoesOnIfTheFileGrowsOrIsReplacedMeanwhile() {
  #expect(statusOfPrinting { $0.append("9999,open\n") } == .done)
  #expect(statusOfPrinting { rename($0.write("new\n", to: "draft"), $0.path + "/t.csv") } == .done)
}

@Test func aSaveNeverHoldsRowsThatFailItsFilter() throws {
  let session = try Session(orders(shift: 0), "--where status=open")
  session.folder.write(orders(shift: 1))
  try session.type(":write \(session.folder.path)/saved.csv<Enter>")
  #expect(session.viewer.feedback.message?.text.hasSuffix("the file changed while it was being read") == true)
  #expect(names(in: session.folder.path) == ["t.csv"])
}
