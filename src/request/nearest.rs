//! The `nearest` request.
