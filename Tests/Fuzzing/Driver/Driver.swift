import FuzzTargets
import Glibc

private let target: FuzzTarget? = getenv("SHEETVIEW_FUZZ").flatMap { FuzzTarget(rawValue: String(cString: $0)) }

/// libFuzzer has the `main`, and calls this with each input.
@_cdecl("LLVMFuzzerTestOneInput") public func testOneInput(_ data: UnsafePointer<UInt8>?, _ size: Int) -> Int32 {
  guard let target else { fatalError("set SHEETVIEW_FUZZ to one of \(FuzzTarget.allCases)") }
  if let fault = target.fault(in: Array(UnsafeBufferPointer(start: data, count: size))) { fatalError(fault) }
  return 0
}
