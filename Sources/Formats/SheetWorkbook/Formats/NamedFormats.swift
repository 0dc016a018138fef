extension NumberFormat {
  /// The code of a format that Excel's XML and HTML may give by its name, as `Short Date`. Other codes stay.
  package static func code(named name: String) -> String {
    switch name.lowercased() {
    case "", "general", "general number": "General"
    case "general date": "yyyy-mm-dd h:mm"
    case "long date": "dddd, mmmm d, yyyy"
    case "medium date": "d-mmm-yy"
    case "short date": "yyyy-mm-dd"
    case "long time": "h:mm:ss AM/PM"
    case "medium time": "h:mm AM/PM"
    case "short time": "h:mm"
    case "currency": "$#,##0.00_);[Red]($#,##0.00)"
    case "euro currency": "[$€-2] #,##0.00_);[Red]([$€-2] #,##0.00)"
    case "fixed": "0.00"
    case "standard": "#,##0.00"
    case "percent": "0.00%"
    case "scientific": "0.00E+00"
    case "yes/no": #""Yes";"Yes";"No""#
    case "true/false": #""True";"True";"False""#
    case "on/off": #""On";"On";"Off""#
    default: name
    }
  }
}
