//! A run that the caller drives, one visit at a time.
