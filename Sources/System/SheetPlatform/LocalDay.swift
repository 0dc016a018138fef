import Glibc

extension Machine {
  package static var secondsSince1970: Int { time(nil) }

  /// The days from 1 January 1970 to today, in the local time zone.
  package static var today: Int {
    let secondsPerDay = 86_400
    return localSeconds / secondsPerDay
  }

  /// The same in seconds, to now.
  package static var localSeconds: Int {
    var now = time(nil)
    var local = tm()
    localtime_r(&now, &local)
    return now + local.tm_gmtoff
  }
}
