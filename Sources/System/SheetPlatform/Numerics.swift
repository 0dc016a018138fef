import Glibc

/// What the C library knows of floating point, and the standard library does not.
package enum Numerics {
  package static func logarithm(_ value: Double) -> Double { log10(value) }

  package static func ten(toThe power: Int) -> Double { pow(10, Double(power)) }

  package static func power(_ base: Double, _ exponent: Double) -> Double { pow(base, exponent) }

  /// `text` ends in a zero, and has no decimal mark, since that would be taken from the locale.
  package static func nearestDouble(to text: UnsafePointer<CChar>) -> Double { strtod(text, nil) }
}
