import SheetValues

/// The tabular Islamic calendar that Windows and its spreadsheets use. It has 11 leap years in each 30.
enum HijriCalendar {
  static let arabicMonths: [String] = [
    "محرم", "صفر", "ربيع الأول", "ربيع الثاني", "جمادى الأولى", "جمادى الثانية", "رجب", "شعبان", "رمضان", "شوال",
    "ذو القعدة", "ذو الحجة",
  ]
  static let latinMonths: [String] = [
    "Muharram", "Safar", "Rabi I", "Rabi II", "Jumada I", "Jumada II", "Rajab", "Shaban", "Ramadan", "Shawwal",
    "Dhu al-Qadah", "Dhu al-Hijjah",
  ]

  /// 15 July 622 of the Julian calendar, counted from 1970.
  private static let firstDay: Int = -492_149
  private static let daysPerCycle: Int = 10631

  /// Nil before its first year.
  static func date(of gregorian: DateSystem.Date) -> DateSystem.Date? {
    guard let day = Moment.day(year: gregorian.year, month: gregorian.month, day: gregorian.day), day >= firstDay else {
      return nil
    }
    let years = (30 * (day - firstDay) + 15) / daysPerCycle
    let dayOfYear = day - firstDay - (years * daysPerCycle + 14) / 30
    // Months have 30 and 29 days in turn, and a leap year's last has 30.
    let months = min(11, 2 * dayOfYear / 59)
    return (years + 1, months + 1, dayOfYear - (59 * months + 1) / 2 + 1)
  }
}
