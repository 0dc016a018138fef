import SheetExport
import SheetPlatform
import SheetWork

func exported(_ export: Export) throws -> [UInt8] {
  let output = Locked<[UInt8]>([])
  try export.write(WorkHandle()) { bytes in output.with { $0 += bytes } }
  return output.current
}
