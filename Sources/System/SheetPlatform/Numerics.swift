import Glibc

/// What the C library knows of floating point, and the standard library does not.
package enum Numerics {
  package static func logarithm(_ value: Double) -> Double { log10(value) }

  package static func ten(toThe power: Int) -> Double { pow(10, Double(power)) }

  package static func power(_ base: Double, _ exponent: Double) -> Double { pow(base, exponent) }

  package static func naturalLogarithm(_ value: Double) -> Double { log(value) }
  package static func exponential(_ value: Double) -> Double { exp(value) }
  package static func sine(_ radians: Double) -> Double { sin(radians) }
  package static func cosine(_ radians: Double) -> Double { cos(radians) }
  package static func tangent(_ radians: Double) -> Double { tan(radians) }
  package static func arcsine(_ value: Double) -> Double { asin(value) }
  package static func arccosine(_ value: Double) -> Double { acos(value) }
  package static func angle(x: Double, y: Double) -> Double { atan2(y, x) }

  /// `text` ends in a zero, and has no decimal mark, since that would be taken from the locale.
  package static func nearestDouble(to text: UnsafePointer<CChar>) -> Double { strtod(text, nil) }
}
