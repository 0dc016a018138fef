import CFuzzer
import FuzzTargets
import Glibc

/// A C callback cannot capture, so the choice is a global.
enum Chosen {
  static let target: FuzzTarget? = getenv("SHEETVIEW_FUZZ").flatMap { FuzzTarget(rawValue: String(cString: $0)) }
}

guard Chosen.target != nil else { fatalError("set SHEETVIEW_FUZZ to one of \(FuzzTarget.allCases)") }
var count: Int32 = CommandLine.argc
var arguments: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? = CommandLine.unsafeArgv
exit(
  LLVMFuzzerRunDriver(&count, &arguments) { data, size in
    if let fault = Chosen.target?.fault(in: Array(UnsafeBufferPointer(start: data, count: size))) { fatalError(fault) }
    return 0
  })
