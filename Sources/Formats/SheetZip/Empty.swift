// A module needs one file.
