extension NumberFormat {
  /// The code of a format that a workbook names only by its number.
  ///
  /// The short dates are those of whoever opens the file, so they are given in ISO order, which no reader can take
  /// for another day. The same goes for the East Asian and Thai dates.
  package static func builtInCode(_ id: Int) -> String {
    switch id {
    case 1, 59: "0"
    case 2, 60: "0.00"
    case 3, 61: "#,##0"
    case 4, 62: "#,##0.00"
    case 5: "$#,##0_);($#,##0)"
    case 6: "$#,##0_);[Red]($#,##0)"
    case 7: "$#,##0.00_);($#,##0.00)"
    case 8: "$#,##0.00_);[Red]($#,##0.00)"
    case 9, 67: "0%"
    case 10, 68: "0.00%"
    case 11: "0.00E+00"
    case 12, 69: "# ?/?"
    case 13, 70: "# ??/??"
    case 14, 27...31, 36, 50...58, 71, 81: "yyyy-mm-dd"
    case 15, 72: "d-mmm-yy"
    case 16, 73: "d-mmm"
    case 17, 74: "mmm-yy"
    case 18: "h:mm AM/PM"
    case 19: "h:mm:ss AM/PM"
    case 20, 32, 34, 75: "h:mm"
    case 21, 33, 35, 76: "h:mm:ss"
    case 22, 77: "yyyy-mm-dd h:mm"
    case 37: "#,##0_);(#,##0)"
    case 38: "#,##0_);[Red](#,##0)"
    case 39: "#,##0.00_);(#,##0.00)"
    case 40: "#,##0.00_);[Red](#,##0.00)"
    case 41: #"_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)"#
    case 42: #"_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)"#
    case 43: #"_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)"#
    case 44: #"_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)"#
    case 45, 78: "mm:ss"
    case 46, 79: "[h]:mm:ss"
    case 47, 80: "mm:ss.0"
    case 48: "##0.0E+0"
    case 49: "@"
    default: "General"
    }
  }
}
