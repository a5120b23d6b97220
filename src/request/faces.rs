//! The `faces` request.
