//! The `table` request.
