//! The `source` request.
