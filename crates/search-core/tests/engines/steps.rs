//! A run that the caller drives.
