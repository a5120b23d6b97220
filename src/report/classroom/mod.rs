//! Wording for checking, marking and generating.
