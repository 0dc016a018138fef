/// What `body` throws, in words; empty if it throws nothing. Nearly every error is a `Failure`, so its type proves little.
func messageThrown<Result>(by body: () throws -> Result) -> String {
  do {
    _ = try body()
    return ""
  } catch {
    return "\(error)"
  }
}
