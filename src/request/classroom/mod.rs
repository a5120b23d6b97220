//! Checking, marking and generating.
